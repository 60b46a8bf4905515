#pragma once

// What every format's decoder is made of. A decoder belongs to one thread. Its errors leave out the file's
// name, which the caller adds.

#include "base/control.h"
#include "metadata/header.h"
#include "sensor/mosaic.h"
#include "storage/bytes.h"

namespace satin {

/// Takes rows as they are stored and puts them upright.
class RowSink {
public:
    /// With a `step` above 1, it keeps only one row and one column in so many, and `upright` is that much
    /// smaller, rounded up.
    RowSink(const MutableView& upright, int orientation, const Control& control, int step = 1);

    /// `rows` is as wide as the stored image and starts at its row `top`. Gives false once cancelled.
    bool put(int top, const View& rows);
    /// In place of `put`, for a file whose rows any thread can read in any order. `readRow` fills one.
    bool putAll(const Header& header, const std::function<void(int y, std::byte* row)>& readRow);

    const MutableView& upright() const { return m_upright; }
    const Control& control() const { return m_control; }
    bool keepsEveryPixel() const { return m_step == 1; }

private:
    /// Takes rows of the result's own scale.
    void place(int top, const View& rows);
    void placeSampled(int top, const View& rows);
    void countPut(std::int64_t pixels);

    MutableView m_upright;
    int m_orientation;
    const Control& m_control;
    int m_step;
    std::vector<std::byte> m_sampledRow;
    std::int64_t m_pixelsPut = 0;
    std::int64_t m_percentReported = 0;
};

/// One row's worth of scratch, for decoders that work sample by sample.
class RowBuffer {
public:
    explicit RowBuffer(const Header& header);

    void set(std::size_t index, std::uint32_t sample)
    {
        if (m_format.depth == Depth::Eight)
            reinterpret_cast<std::uint8_t*>(m_samples.data())[index] = static_cast<std::uint8_t>(sample);
        else
            m_samples[index] = static_cast<std::uint16_t>(sample);
    }

    View view() const;
    void* bytes() { return m_samples.data(); }

private:
    int m_width;
    PixelFormat m_format;
    std::vector<std::uint16_t> m_samples;
};

/// A file whose header has been read. The bytes it was opened on must outlive it.
class Decoder {
public:
    virtual ~Decoder() = default;

    /// Gives false when cancelled. May add notes to the header.
    virtual bool decode(RowSink& sink);
    /// The same for a header with `samples`. They are as stored, before any turning.
    virtual std::optional<Samples> decodeSamples(const Control& control);
    /// The same for a header with a `sensor`. Gives null when cancelled.
    virtual std::unique_ptr<Mosaic> decodeMosaic(const Control& control);
    /// For a header with several pages: a decoder for any of them. It must not outlive this one.
    virtual std::unique_ptr<Decoder> openPage(int page) const;
    /// Pages with the same number measure the same thing, and so share a range.
    virtual int seriesOf(int /*page*/) const { return 0; }

    Header header;
};

/// Decodes a picture that is not measured data, and turns it by EXIF's code.
Image decodeWhole(Decoder& decoder, int orientation);

/// HEIF and JPEG XL put the offset of the TIFF structure in front of it.
std::string exifOfBox(std::string_view box);

} // namespace satin
