#pragma once

#include "picture/picture.h"
#include "picture/samples.h"
#include "picture/value_range.h"
#include <map>

namespace satin {

/// What a file may hold several of.
enum class Parts { Frames, Images };

/// What may come with a picture.
enum class Companion { GainMap, DepthMap, ThermalData, Video, Credentials, Other };

Loss lossOf(Companion companion);

/// What a decoder learns without touching the pixels.
struct Header {
    /// As stored, before any turning.
    Size size;
    PixelFormat format;
    /// EXIF's code from 1 to 8 for the turn that is still to be made. If absent, the EXIF block decides.
    std::optional<int> orientation;
    /// The same for a turn that the decoder makes by itself, although metadata asks for it.
    std::optional<int> decoderOrientation;
    /// Whether the EXIF block's word is in doubt, as the format has a place of its own for the turn.
    bool doubtsExifOrientation = false;
    /// As found, and before any turning: `tidyMetadata` has yet to run.
    Metadata metadata;
    /// Further packets, which belong in `metadata.xmp`.
    std::vector<std::string> moreXmp;
    /// The losses are among them.
    Notes notes;
    Losses losses;
    /// Whether an empty profile is known to mean sRGB, whatever the EXIF block says.
    bool statesColours = false;
    /// Set where an `Image` cannot hold the file's numbers. They then come from `Decoder::decodeSamples`.
    std::optional<SampleFormat> samples;
    /// Set for a camera's raw data, which comes from `Decoder::decodeMosaic`.
    std::optional<SensorFrame> sensor;
    int pageCount = 1;
    SixteenBits sixteenBits = SixteenBits::Levels;

    /// Roughly the memory that decoding takes beside the result. 0 for a decoder that works in a few rows.
    std::uint64_t decoderBytes = 0;

    std::uint64_t pixelBytes() const
    {
        return static_cast<std::uint64_t>(size.area()) * format.bytesPerPixel();
    }
    /// Whether the turn swaps width and height.
    bool isSideways() const { return orientation >= 5; }
    Size uprightSize() const { return isSideways() ? Size{size.height, size.width} : size; }

    /// Throws unless the size is within the limits.
    void setSize(std::int64_t width, std::int64_t height);
    /// Sets `samples`, and `format` and `decoderBytes` to suit, once the size is set.
    void setSamples(const SampleFormat& stored);
    /// Says that only the first was read, if there are several.
    void noteCount(std::uint64_t count, Parts parts);
    /// Says that the picture was read in spite of flaws. `evidence` is a codec's own words, or empty.
    void noteFlaws(const std::string& evidence);
    /// These say what is not read. All the parts that are left out by name are named in one note.
    void lose(Loss::Kind kind, const Message& message);
    void lose(Companion companion);
    void leaveOut(const std::string& name);
    /// Carries each that is small, with all others of its name, and holds no picture. It leaves out the rest,
    /// since they may hold what an edit was to hide.
    void carry(const std::vector<UnknownPiece>& pieces);
    /// Adds a note unless it is there.
    void note(const Message& message);
};

} // namespace satin
