#include "platform/interruption.h"

#include "platform/windows/handles.h"

#include <mutex>

namespace satin::platform {
namespace {

constexpr DWORD graceMilliseconds = 1000;

/// Windows calls the handler with nothing that leads to an object.
std::stop_source consoleStop;

void endProgram()
{
    const std::scoped_lock lock(Uninterrupted::ending);
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

/// Each event gets a thread of its own, so a second one cuts the wait short.
BOOL WINAPI onConsoleEvent(DWORD /*event*/)
{
    if (consoleStop.request_stop())
        Sleep(graceMilliseconds);
    endProgram();
    return TRUE;
}

} // namespace

struct Interruption::Watcher {};

Interruption::Interruption()
{
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

Interruption::~Interruption()
{
    SetConsoleCtrlHandler(onConsoleEvent, FALSE);
    if (consoleStop.stop_requested())
        endProgram();
}

std::stop_token Interruption::token() const
{
    return consoleStop.get_token();
}

} // namespace satin::platform
