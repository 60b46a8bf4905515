// An OpenCL.dll for Windows, all of whose functions are this one. The variable FAKE_FAULT says how it fails.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <thread>

extern "C" int failAsAsked()
{
    const std::string_view fault = std::getenv("FAKE_FAULT");
    std::fputs("fake loader: giving up\n", stderr);
    std::fflush(stderr);
    if (fault == "aborts")
        std::abort();
    if (fault == "traps")
        __builtin_trap();
    if (fault == "hangs")
        std::this_thread::sleep_for(std::chrono::hours(1));
    std::_Exit(7);
}
