#include "base/parallel.h"

#include "platform/machine.h"
#include "platform/threads.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

namespace satin {

int coreCount()
{
    return platform::usableCoreCount();
}

void parallelFor(int count, const std::function<void(int, int)>& task, int threads)
{
    std::atomic<int> next = 0;
    std::exception_ptr failure;
    std::once_flag failed;
    const auto work = [&](int slot) {
        try {
            for (int index = next++; index < count; index = next++)
                task(index, slot);
        } catch (...) {
            next = count;
            std::call_once(failed, [&] { failure = std::current_exception(); });
        }
    };
    platform::runSideBySide(std::min(threads, count), work);
    if (failure)
        std::rethrow_exception(failure);
}

void parallelRows(int top, int bottom, int width, const std::function<void(int, int)>& task)
{
    constexpr int pixelsPerRun = 1 << 17;
    const int rows = std::max(1, pixelsPerRun / std::max(1, width));
    parallelFor((bottom - top + rows - 1) / rows, [&](int index, int) {
        const int first = top + index * rows;
        task(first, std::min(bottom, first + rows));
    });
}

} // namespace satin
