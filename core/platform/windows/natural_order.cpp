#include "platform/natural_order.h"

#include "platform/windows/handles.h"

#include <shlwapi.h>

namespace satin::platform {

// This is the order that Explorer shows.
int compareNaturally(const std::string& first, const std::string& second)
{
    return StrCmpLogicalW(std::filesystem::path(first).c_str(), std::filesystem::path(second).c_str());
}

} // namespace satin::platform
