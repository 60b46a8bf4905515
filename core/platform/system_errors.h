#pragma once

#include <system_error>

namespace satin::platform {

/// Why the calling thread's last system call failed.
std::error_code lastError();

// Two conditions that `std::errc` lacks.
std::error_condition quotaExceeded();
std::error_condition staleFileHandle();

} // namespace satin::platform
