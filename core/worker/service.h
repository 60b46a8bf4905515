#pragma once

#include "worker/channel.h"

namespace satin::worker {

/// The worker's side: greets, then answers requests until the channel closes. All of a program's OpenCL calls
/// happen here.
void serve(const Channel& channel);

} // namespace satin::worker
