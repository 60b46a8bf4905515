#pragma once

// Running the engine without the GIL, so that other threads go on and Ctrl+C is heard. Call these with the
// GIL held.

#include "backend/backend.h"
#include "base/control.h"

#include <functional>
#include <variant>

namespace satin::python {

class OwnQueue;

/// A device's name, or the caller's own queue.
using Place = std::variant<std::string, OwnQueue*>;

/// Runs `work` on a thread of its own. If a signal's handler raises, it stops the work and raises the same.
/// Work that is slow to stop is ended by `abort`.
void runInterruptibly(const std::function<void(const Control&)>& work,
                      const std::function<void()>& abort = {});

/// The same for work on a backend, whose size `BackendPool::borrow` understands. `isInWorker` tells it that
/// its pixels go to another process. Notices become Python's warnings.
void runOn(const Place& place, std::int64_t size,
           const std::function<void(Backend&, bool isInWorker, const Control&)>& work);

} // namespace satin::python
