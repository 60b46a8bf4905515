#pragma once

#include <functional>

namespace satin::platform {

/// Calls `work(0)`, and beside it `work(1)` to `work(threads - 1)` on other threads, and waits for them.
/// Those that the system has no thread for are left out, so the calls must take their tasks from a common
/// list. `work` must not throw.
void runSideBySide(int threads, const std::function<void(int slot)>& work);

} // namespace satin::platform
