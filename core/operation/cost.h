#pragma once

namespace satin {

/// Roughly how much work one pixel is for an operation.
struct Cost {
    /// The usual time, where a blur of radius 2 at 8 bits counts 1. It sizes the first slice, and tells
    /// whether a job is worth starting a device for.
    int typical = 1;
    /// The most samples that one sample's result may read. It sets how long a driver may take before it
    /// counts as hung.
    int worstCaseTaps = 1;
};

} // namespace satin
