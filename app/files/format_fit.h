#pragma once

// What a format makes of a picture. Any thread may call.

#include "files/file_format.h"
#include "files/write_options.h"
#include "picture/picture.h"

#include <functional>

namespace satin {

/// How a picture has to change to fit a format.
struct Fit {
    PixelFormat pixels;
    Metadata metadata;
    bool convertsToSrgb = false;
    /// What is taken over from the original, and the quality that goes with it.
    Coding coding;
    int quality = 0;
    Losses losses;
};

/// `isTransparent` is asked only where the answer matters, as it may look at every pixel.
Fit fitTo(FileFormat format, const std::string& extension, PixelFormat source, const Metadata& metadata,
          const WriteOptions& options, const std::function<bool()>& isTransparent);

} // namespace satin
