#include "platform/system_errors.h"

#include <cerrno>

namespace satin::platform {

std::error_code lastError()
{
    return {errno, std::generic_category()};
}

std::error_code quotaExceeded()
{
    return {EDQUOT, std::generic_category()};
}

std::error_code staleFileHandle()
{
    return {ESTALE, std::generic_category()};
}

std::error_code heldByAnotherProgram()
{
    return {};
}

} // namespace satin::platform
