#pragma once

#include "base/message.h"

#include <system_error>

namespace satin {

/// The system's reason for a failure, such as "no space left on device". The common reasons have codes; the
/// others come in the system's own words. Any thread may call.
Message systemMessage(std::error_code error);

} // namespace satin
