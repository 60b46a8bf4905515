#pragma once

#include <system_error>

namespace satin::platform {

/// Why the calling thread's last system call failed.
std::error_code lastError();

// Errors that `std::errc` lacks. One that a system does not have is no error there.
std::error_code quotaExceeded();
std::error_code staleFileHandle();
std::error_code heldByAnotherProgram();

} // namespace satin::platform
