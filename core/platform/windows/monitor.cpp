#include "platform/windows/monitor.h"

#include "platform/windows/handles.h"

#include <array>

namespace satin::platform {

std::filesystem::path profileOfMonitor(void* monitor)
{
    MONITORINFOEXW facts{{.cbSize = sizeof facts}};
    if (GetMonitorInfoW(static_cast<HMONITOR>(monitor), &facts) == 0)
        return {};
    const HDC display = CreateDCW(facts.szDevice, facts.szDevice, nullptr, nullptr);
    std::array<wchar_t, MAX_PATH> file{};
    DWORD room = file.size();
    const bool hasProfile = GetICMProfileW(display, &room, file.data()) != 0;
    DeleteDC(display);
    return hasProfile ? file.data() : L"";
}

} // namespace satin::platform
