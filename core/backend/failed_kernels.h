#pragma once

// The error of a device that works, but not for these settings.

#include "base/error.h"

namespace satin {

inline Error failedKernelsError()
{
    return {Error::Kind::Device,
            Message("kernels-failed-before", "its kernels for these settings have failed")};
}

/// The error itself, or one that names the device in front of it.
inline bool isAboutFailedKernels(const Error& error)
{
    return error.message().code == failedKernelsError().message().code ||
           error.message().code == "device-lacks-kernels";
}

/// Makes the call, and lets every other error through.
template <typename Call>
void ignoringFailedKernels(const Call& call)
{
    try {
        call();
    } catch (const Error& error) {
        if (!isAboutFailedKernels(error))
            throw;
    }
}

} // namespace satin
