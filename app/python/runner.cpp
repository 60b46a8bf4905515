#include "python/runner.h"

#include "devices/backend_pool.h"
#include "python/own_queue.h"
#include "storage/unicode.h"

#include <pybind11/pybind11.h>

#include <future>

namespace satin::python {
namespace {

namespace py = pybind11;
using namespace std::chrono_literals;

/// Never destroyed, since other threads may be using it as Python ends. Its workers end with the process.
BackendPool& pool()
{
    static auto* const backends = new BackendPool;
    return *backends;
}

/// As `gil_scoped_release`. While Python is ending, it ends any other thread that asks for the GIL by
/// unwinding it, which aborts the process if it starts in a destructor. Here such a thread sleeps until the
/// process has gone.
void withoutGil(const std::function<void()>& work)
{
    PyThreadState* state = PyEval_SaveThread();
    std::exception_ptr failure;
    try {
        work();
    } catch (...) {
        failure = std::current_exception();
    }
    try {
        PyEval_RestoreThread(state);
    } catch (...) {
        for (;;)
            std::this_thread::sleep_for(1h);
    }
    if (failure)
        std::rethrow_exception(failure);
}

bool endsWithin(const std::future<void>& result, std::chrono::milliseconds time)
{
    bool hasEnded = false;
    withoutGil([&] { hasEnded = result.wait_for(time) == std::future_status::ready; });
    return hasEnded;
}

} // namespace

void runInterruptibly(const std::function<void(const Control&)>& work, const std::function<void()>& abort)
{
    constexpr auto tick = 30ms;
    // Longer than a slice, so that only a compiler or a hung driver is aborted.
    constexpr auto patience = 300ms;
    std::stop_source stop;
    std::future<void> result = std::async(std::launch::async, work, Control{stop.get_token()});
    while (!endsWithin(result, tick)) {
        if (PyErr_CheckSignals() == 0)
            continue;
        stop.request_stop();
        if (!endsWithin(result, patience) && abort)
            abort();
        while (!endsWithin(result, patience)) {
        }
        throw py::error_already_set();
    }
    result.get();
}

void runOn(const Place& place, std::int64_t size,
           const std::function<void(Backend&, bool, const Control&)>& work)
{
    if (OwnQueue* const* queue = std::get_if<OwnQueue*>(&place)) {
        if (*queue == nullptr)
            throw py::type_error("the place must be a device's name or a queue");
        return runInterruptibly([&](const Control& control) {
            (*queue)->use([&](Backend& backend) { work(backend, false, control); });
        });
    }
    BackendPool::Loan loan = pool().borrow(std::get<std::string>(place), size);
    // This ends within about a tick. Handing it to another thread would cost much of its time.
    constexpr std::int64_t largestInstantJob = 1'000'000;
    if (loan.isBuiltin() && size <= largestInstantJob)
        return withoutGil([&] { work(loan.backend(), false, {}); });
    runInterruptibly(
        [&](const Control& control) {
            Backend& backend = loan.backend();
            work(backend, backend.device().type != DeviceType::Builtin, control);
        },
        [&loan] { loan.abort(); });
    // Past the package's own two functions, to its caller.
    constexpr int stackLevel = 3;
    for (const Notice& notice : loan.takeNotices()) {
        if (PyErr_WarnEx(PyExc_RuntimeWarning, validUtf8(notice.message.text()).c_str(), stackLevel) != 0)
            throw py::error_already_set();
    }
}

} // namespace satin::python
