#pragma once

#include "base/error.h"

namespace satin {

/// The error of a device that works, but has no sound kernels for the settings that it was given.
class KernelsFailed : public Error {
public:
    KernelsFailed()
        : KernelsFailed(Message("kernels-failed-before", "its kernels for these settings have failed"))
    {
    }
    explicit KernelsFailed(Message message, std::string details = {})
        : Error(Kind::Device, std::move(message), std::move(details))
    {
    }
};

/// Makes the call, and lets every other error through.
template <typename Call>
void ignoringFailedKernels(const Call& call)
{
    try {
        call();
    } catch (const KernelsFailed&) {
        // The device goes on working for other settings.
    }
}

} // namespace satin
