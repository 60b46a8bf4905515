#include "platform/natural_order.h"

#include <cstring>

namespace satin::platform {

int compareNaturally(const std::string& first, const std::string& second)
{
    return strverscmp(first.c_str(), second.c_str());
}

} // namespace satin::platform
