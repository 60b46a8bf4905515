#include "platform/console.h"

#include "platform/windows/handles.h"

#include <fcntl.h>
#include <io.h>
#include <winternl.h>

#include <cstdio>
#include <cstdlib>

namespace satin::platform {
namespace {

HANDLE handleOfStream(Stream stream)
{
    return GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// The manifest asks for long paths, but Windows grants them only if an administrator has turned them on for
/// the whole machine. This sets the flag that it would then have set. Go's run-time library relies on the
/// same.
void allowLongPaths()
{
    constexpr BYTE isLongPathAware = 0x80;
    PROCESS_BASIC_INFORMATION process{};
    if (NtQueryInformationProcess(GetCurrentProcess(), ProcessBasicInformation, &process, sizeof process,
                                  nullptr) == 0)
        process.PebBaseAddress->Reserved2[0] |= isLongPathAware;
}

} // namespace

bool isTerminal(Stream stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handleOfStream(stream), &mode) != 0;
}

std::optional<int> terminalColumns(Stream stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (GetConsoleScreenBufferInfo(handleOfStream(stream), &screen) == 0)
        return std::nullopt;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void prepareProgram()
{
    allowLongPaths();
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        if (_fileno(stream) >= 0)
            _setmode(_fileno(stream), _O_BINARY);
    }
    if (DWORD mode = 0; GetConsoleMode(handleOfStream(Stream::Errors), &mode) != 0)
        SetConsoleMode(handleOfStream(Stream::Errors), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    // The code page is the console's, and would outlast this program.
    static const UINT previous = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8) != 0)
        std::atexit([] { SetConsoleOutputCP(previous); });
}

} // namespace satin::platform
