#pragma once

#include "image/geometry.h"
#include "noise/noise_profile.h"

#include <vector>

namespace satin {

/// How coarsely a JPEG file stored its picture.
struct JpegQuantisation {
    struct Component {
        /// In the order of a `NoiseProfile::Spectrum`, for the picture as it is shown.
        std::array<int, 64> steps{};
        /// The pixels that one sample stands for.
        Size subsampling{1, 1};

        bool operator==(const Component&) const = default;
    };

    /// Grey, or Y, Cb and Cr. None for a picture that is not from such a file.
    std::vector<Component> components;

    bool operator==(const JpegQuantisation&) const = default;
};

/// For the picture turned by a quarter.
JpegQuantisation transposed(JpegQuantisation jpeg);

/// The blocks and ringing that this quantisation leaves, as noise that is the same at every brightness.
NoiseProfile::Pyramid artefactsOf(const JpegQuantisation& jpeg);

} // namespace satin
