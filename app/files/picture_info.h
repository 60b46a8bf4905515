#pragma once

#include "image/pixel_format.h"
#include "picture/picture_metadata.h"

namespace satin {

/// What reading a file would give, as far as the header tells.
struct PictureInfo {
    FileFormat format = FileFormat::Png;
    Size size;
    PixelFormat pixelFormat;
    /// Roughly the memory that decoding takes beside the pixels.
    std::uint64_t decoderBytes = 0;
    bool hasExif = false;
    int pageCount = 1;
    /// The bytes of the file's own numbers, where they are kept beside the pixels.
    std::uint64_t sampleBytes = 0;
    Coding coding;
    bool hasGainMap = false;
    /// Whether its 16-bit numbers get their range from their values, if they fill little of their type's.
    bool mayFindRange = false;
    std::optional<SensorFrame> sensor;

    /// Roughly the share of the time to read it that decoding takes. The rest is a raw file's demosaicing.
    double decodingShare() const { return format == FileFormat::Raw ? 0.2 : 1; }

    std::uint64_t pixelBytes() const
    {
        return static_cast<std::uint64_t>(size.area()) * pixelFormat.bytesPerPixel();
    }
};

} // namespace satin
