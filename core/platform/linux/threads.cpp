#include "platform/threads.h"

#include <system_error>
#include <thread>
#include <vector>

namespace satin::platform {

// New threads cost little here, and unlike a pool they leave nothing for a fork to trip over.
void runSideBySide(int threads, const std::function<void(int)>& work)
{
    std::vector<std::jthread> helpers;
    for (int slot = 1; slot < threads; ++slot) {
        try {
            helpers.emplace_back(std::cref(work), slot);
        } catch (const std::system_error&) {
            break;
        }
    }
    work(0);
}

} // namespace satin::platform
