#pragma once

#include "base/error.h"
#include "devices/devices.h"

namespace satin {

/// For a device that has failed while others work beside it.
inline Notice continuingWithout(const Error& failure)
{
    return Notice::of(Message("continuing-without-device", "%1; continuing without it", failure.message()),
                      failure.details());
}

} // namespace satin
