#include "platform/system_errors.h"

#include "platform/windows/handles.h"

namespace satin::platform {

std::error_code lastError()
{
    const DWORD error = GetLastError();
    return error == ERROR_LOCK_VIOLATION ? heldByAnotherProgram()
                                         : std::error_code(static_cast<int>(error), std::system_category());
}

std::error_code quotaExceeded()
{
    return {ERROR_DISK_QUOTA_EXCEEDED, std::system_category()};
}

std::error_code staleFileHandle()
{
    return {};
}

std::error_code heldByAnotherProgram()
{
    return {ERROR_SHARING_VIOLATION, std::system_category()};
}

} // namespace satin::platform
