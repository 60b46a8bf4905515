#pragma once

// What a file says about its pixels. These are values, for any thread.

#include "image/geometry.h"
#include "noise/jpeg_noise.h"
#include "picture/format_traits.h"
#include "picture/sample_type.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace satin {

class FileBytes;

/// In pixels an inch, unless said otherwise.
struct Resolution {
    double x = 0;
    double y = 0;

    bool operator==(const Resolution&) const = default;
};

/// A PNG's text chunk, or another format's comment. Both parts are UTF-8.
struct Text {
    static constexpr const char* comment = "Comment";

    std::string keyword;
    std::string text;

    bool operator==(const Text&) const = default;
};

/// How the file's pixels were compressed, so that a result of the same format can be like it.
struct Coding {
    /// Absent for pixels from no file.
    std::optional<FileFormat> format;
    /// For the formats that may be either.
    bool isLossless = false;
    /// One bit a pixel, black or white.
    bool isBilevel = false;
    /// For the picture as it is shown.
    JpegQuantisation jpeg;

    bool operator==(const Coding&) const = default;
};

/// The facts about the samples that a description or a header states. A writer compares them with its own, to
/// tell whether that is still true.
struct DataShape {
    Size size;
    int channels = 0;
    SampleType type = SampleType::UInt8;
    int pageCount = 0;

    bool operator==(const DataShape&) const = default;
};

/// What a page of a TIFF says that only another TIFF can hold.
struct TiffDetails {
    /// One that libtiff passes on without reading it. Its bytes are in the machine's order.
    struct Tag {
        std::uint32_t number = 0;
        int type = 0;
        std::string bytes;

        bool operator==(const Tag&) const = default;
    };

    DataShape shape;
    /// ImageJ's, OME's or tifffile's account of the stack, or any description of a page but the first.
    std::string description;
    /// ImageJ's lookup table for showing grey values: all the reds, then the greens, then the blues.
    std::vector<std::uint16_t> colourMap;
    /// ImageJ's table that shows the lowest value as white.
    bool showsInverted = false;
    /// As the file has them, since the description may name the unit, such as the micron.
    std::optional<Resolution> pixelsAUnit;
    int resolutionUnit = 1;
    std::vector<Tag> tags;
    bool isPlanar = false;
    bool isBigEndian = false;

    bool operator==(const TiffDetails&) const = default;
};

/// The header of a FITS image, and the rest of its file.
struct FitsDetails {
    /// The cards before `END`, of 80 bytes each.
    std::string header;
    DataShape shape;
    bool isTopDown = false;
    /// The other units are its bytes before `unitStart` and from `unitEnd` on.
    std::shared_ptr<const FileBytes> file;
    std::uint64_t unitStart = 0;
    std::uint64_t unitEnd = 0;

    bool operator==(const FitsDetails&) const = default;
};

/// Ready to be written beside a blurred copy of the pixels: it holds no thumbnail and no orientation. The
/// strings are bytes, and empty where the file has none.
struct Metadata {
    /// The ICC profile of the pixels as they were read, however the file stated their colours: grey for grey
    /// pixels, RGB otherwise. Empty means sRGB.
    std::string profile;
    /// A TIFF structure, with no `Exif` prefix.
    std::string exif;
    /// An XML packet.
    std::string xmp;
    /// IIM records, with no Photoshop wrapper.
    std::string iptc;
    std::optional<Resolution> resolution;
    std::vector<Text> texts;
    /// Photoshop's resources that stay true, such as paths.
    std::string photoshop;
    Coding coding;
    TiffDetails tiff;
    std::optional<FitsDetails> fits;

    bool operator==(const Metadata&) const = default;
};

} // namespace satin
