#pragma once

// What every format's encoder is given. An encoding belongs to one thread.

#include "base/control.h"
#include "picture/picture.h"
#include "picture/samples.h"
#include "storage/output_file.h"

namespace satin {

/// Throws the File error for a file that its encoder could not write.
[[noreturn]] void refuseToEncode(const OutputFile& file, const Message& cause);

/// The pixels and the metadata are already such as the format's traits allow.
struct Encoding {
    View pixels;
    const Metadata& metadata;
    int quality;
    OutputFile& file;
    const Control& control;
    Losses& losses;
    /// What the format is to take over from `Metadata::coding`, in place of `quality`.
    Coding coding;
    /// For a format that `canHold` them: the numbers to write in place of `pixels`, or null.
    const Samples* samples = nullptr;
    int pageCount = 1;
    /// For JPEG: whether the scans of `Metadata::stored` are to be copied, in place of coding `pixels`.
    bool copiesScans = false;
    /// For DNG: what to write in place of `pixels`.
    const SensorLight* light = nullptr;

    /// Of `samples`, or else of `pixels`.
    SampleFormat sampleFormat() const { return samples ? samples->format() : sampleFormatOf(pixels.format); }
    /// Copies a row of those, or one channel of it.
    void copySamples(int y, std::optional<int> channel, std::byte* target) const;
    DataShape shape() const { return {pixels.size, sampleFormat().channels, sampleFormat().type, pageCount}; }

    /// Reports that `rows` rows are written. Gives false once cancelled.
    bool reached(int rows) const;
    /// Appends one piece of `length` bytes for each row. `fill` gets them zeroed, or as it left them before.
    void appendRows(std::size_t length, const std::function<void(int y, char* row)>& fill) const;
    void lose(Loss::Kind kind, const Message& message) const { losses.push_back({kind, message}); }
    [[noreturn]] void fail(const Message& cause) const { refuseToEncode(file, cause); }
};

/// Writes a file of one page or several. It is complete once it has `Encoding::pageCount` of them.
class PageEncoder {
public:
    virtual ~PageEncoder() = default;

    virtual void add(const Encoding& page) = 0;
};

/// 8-bit grey as one bit a pixel, eight to a sample, with 1 for the brighter half. Notes any loss.
Image packedBits(const Encoding& encoding);

/// Copies a row with 16-bit samples most significant byte first, as PNG and PNM store them.
void copyRowBigEndian(const View& pixels, int y, void* target);

} // namespace satin
