#pragma once

#include "base/message.h"
#include "image/image.h"
#include "io/common/format_traits.h"
#include "noise/jpeg_noise.h"

#include <optional>
#include <string>
#include <vector>

namespace satin::io {

/// Things the user should hear of. Each is in lower case and without the file's name, such as "only the first
/// of 3 pages was read".
using Notes = std::vector<Message>;

/// In pixels an inch.
struct Resolution {
    double x = 0;
    double y = 0;

    bool operator==(const Resolution&) const = default;
};

/// What a file says about its pixels, ready to be written beside a blurred copy of them: it holds no
/// thumbnail and no orientation. The strings are bytes, and empty where the file has none.
struct Metadata {
    /// The ICC profile of the pixels as they were read: grey for grey pixels, RGB otherwise. Empty means
    /// sRGB.
    std::string profile;
    /// A TIFF structure, with no `Exif` prefix.
    std::string exif;
    /// An XML packet.
    std::string xmp;
    /// IIM records, with no Photoshop wrapper.
    std::string iptc;
    std::optional<Resolution> resolution;

    bool operator==(const Metadata&) const = default;
};

/// A decoded file.
struct Picture {
    /// Upright, with the values as stored.
    Image image;
    Metadata metadata;
    FileFormat format = FileFormat::Png;
    Notes notes;
    JpegQuantisation quantisation;
};

} // namespace satin::io
