#pragma once

#include <functional>

namespace satin {

/// The number of cores that this process may run on.
int coreCount();

/// Calls `task(index, slot)` for every index below `count` on up to `threads` threads, the caller's among
/// them, and returns when all are done. `slot` is below `threads` and names the thread, for scratch memory.
/// The first exception is thrown again here.
void parallelFor(int count, const std::function<void(int index, int slot)>& task, int threads = coreCount());

/// Shares the rows `top` to `bottom - 1` among the cores, in runs long enough to be worth a thread.
void parallelRows(int top, int bottom, int width, const std::function<void(int top, int bottom)>& task);

} // namespace satin
