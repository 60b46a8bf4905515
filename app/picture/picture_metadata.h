#pragma once

// What a file says about its pixels. These are values, for any thread.

#include "image/geometry.h"
#include "noise/jpeg_noise.h"
#include "picture/format_traits.h"
#include "picture/sample_type.h"

#include "picture/loss.h"
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace satin {

class FileBytes;
class Image;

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
    /// Of a sample, where that is neither 8 nor 16. Otherwise 0.
    int bits = 0;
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

/// Its bytes are in its file's order.
struct TiffTag {
    int number = 0;
    int type = 0;
    std::string bytes;

    bool operator==(const TiffTag&) const = default;
};

/// What a page of a TIFF says that only another TIFF can hold.
struct TiffDetails {
    /// Its count of pages leaves out the bands.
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
    /// All that are still true, known or not, and that are nowhere else in the metadata.
    std::vector<TiffTag> tags;
    bool isPlanar = false;
    /// These matter for one bit a pixel, which is read as black and white.
    bool startsAtBlack = false;
    bool isFaxCoded = false;
    bool isBigEndian = false;
    /// Each extra channel that holds measurements is a page of its own, after the one with all the channels.
    /// These are its channel, or 0; how many such bands follow; and how many the whole file has.
    int band = 0;
    int laterBands = 0;
    int bandCount = 0;

    bool operator==(const TiffDetails&) const = default;
};

/// Offsets in a FITS file.
struct FitsUnit {
    std::size_t start = 0;
    std::size_t dataStart = 0;
    std::size_t end = 0;
};

/// A FITS file, and a page's place in it.
struct FitsDetails {
    std::shared_ptr<const FileBytes> file;
    std::shared_ptr<const std::vector<FitsUnit>> units;
    std::size_t unit = 0;
    /// Of that unit alone.
    DataShape shape;
    bool isTopDown = false;
    /// The cards that a result leaves out, in every unit. The last is all but those that the data needs.
    bool hidesSite = false;
    bool hidesSerials = false;
    bool isStripped = false;

    bool operator==(const FitsDetails&) const = default;
};

/// The second picture that says how much brighter each part is on an HDR screen, as a JPEG holds it.
struct GainMap {
    /// The segments that describe it.
    std::string segments;
    /// Its tables and scans, if it came as a JPEG.
    std::string coded;
    /// Takes EXIF's code for the turn that the picture got. It blocks, and throws a File error.
    std::function<Image(int orientation)> decode;
    /// The standards by which the picture itself must announce it. Apple's needs nothing.
    bool isUltraHdr = false;
    bool isIso = false;
};

/// A small segment or chunk that Satin does not know. Only its own format can hold it.
struct UnknownPiece {
    /// That of the bytes after a JPEG's end.
    static constexpr const char* trailer = "trailer";

    std::string name;
    /// A JPEG's segment is whole. Of a chunk, it is the data.
    std::string bytes;

    bool operator==(const UnknownPiece&) const = default;
};

/// The picture as it lies in its file.
struct StoredPicture {
    /// Null unless it is lossy, and a result that changes no pixel can take its coded data over.
    std::shared_ptr<const FileBytes> file;
    /// Upright.
    Size size;
    /// EXIF's code for the turn that it got.
    int orientation = 1;
    /// Whether the file says just what the metadata does.
    bool saysTheSame = false;

    bool operator==(const StoredPicture&) const = default;
};

/// All the sites of a raw file that saw light, and where its picture starts among them, before any turning.
struct SensorFrame {
    Size size;
    Point cropOrigin;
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
    /// What a DNG keeps of the maker's notes. Only another can hold it.
    std::string privateData;
    Coding coding;
    TiffDetails tiff;
    std::optional<FitsDetails> fits;
    std::shared_ptr<const GainMap> gainMap;
    std::vector<UnknownPiece> pieces;
    StoredPicture stored;
    /// What could not be read into any of this.
    Losses losses;

    bool operator==(const Metadata&) const = default;
};

} // namespace satin
