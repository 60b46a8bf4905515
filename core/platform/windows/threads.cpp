#include "platform/threads.h"

#include "platform/windows/handles.h"

#include <atomic>

namespace satin::platform {
namespace {

struct SharedWork {
    const std::function<void(int)>& work;
    std::atomic<int> lastSlot = 0;
};

void CALLBACK takeSlot(PTP_CALLBACK_INSTANCE instance, void* context, PTP_WORK /*item*/)
{
    // So that the pool does not keep other work waiting behind this.
    CallbackMayRunLong(instance);
    auto& shared = *static_cast<SharedWork*>(context);
    shared.work(++shared.lastSlot);
}

} // namespace

// On the system's pool, because Windows tells every DLL of each new thread, and Denoise would start
// thousands.
void runSideBySide(int threads, const std::function<void(int)>& work)
{
    SharedWork shared{work};
    const PTP_WORK item = threads > 1 ? CreateThreadpoolWork(takeSlot, &shared, nullptr) : nullptr;
    if (item == nullptr)
        return work(0);
    for (int slot = 1; slot < threads; ++slot)
        SubmitThreadpoolWork(item);
    work(0);
    WaitForThreadpoolWorkCallbacks(item, /*fCancelPendingCallbacks=*/TRUE);
    CloseThreadpoolWork(item);
}

} // namespace satin::platform
