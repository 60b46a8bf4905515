#include "codecs/decoder.h"

#include "base/parallel.h"
#include "base/rounding.h"
#include "image/memory_check.h"
#include "picture/turn.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace satin {
namespace {

/// Where the stored pixel (x, y) belongs: `origin + x * alongRow + y * downColumn`, in bytes.
struct Placement {
    std::byte* origin;
    std::ptrdiff_t alongRow;
    std::ptrdiff_t downColumn;
};

Placement placementOf(const MutableView& upright, int orientation)
{
    const Turn turn(orientation);
    const std::ptrdiff_t pixel = upright.format.bytesPerPixel();
    const std::ptrdiff_t across = turn.isFromRight ? -pixel : pixel;
    const std::ptrdiff_t down = static_cast<std::ptrdiff_t>(upright.stride) * (turn.isFromBottom ? -1 : 1);
    std::byte* origin = upright.row(turn.isFromBottom ? upright.size.height - 1 : 0) +
                        (turn.isFromRight ? upright.size.width - 1 : 0) * pixel;
    return turn.isSideways ? Placement{origin, down, across} : Placement{origin, across, down};
}

/// Goes through narrow columns, so that a quarter turn stays within the cache on both sides.
template <std::size_t PixelBytes>
void scatter(const View& rows, const Placement& to)
{
    constexpr int columns = 32;
    for (int left = 0; left < rows.size.width; left += columns) {
        const int right = std::min(left + columns, rows.size.width);
        for (int y = 0; y < rows.size.height; ++y) {
            for (int x = left; x < right; ++x)
                std::memcpy(to.origin + (x * to.alongRow + y * to.downColumn), rows.row(y) + x * PixelBytes,
                            PixelBytes);
        }
    }
}

} // namespace

RowSink::RowSink(const MutableView& upright, int orientation, const Control& control, int step)
    : m_upright(upright), m_orientation(orientation), m_control(control), m_step(step)
{
}

bool RowSink::put(int top, const View& rows)
{
    keepsEveryPixel() ? place(top, rows) : placeSampled(top, rows);
    return !m_control.cancelled();
}

bool RowSink::putAll(const Header& header, const std::function<void(int, std::byte*)>& readRow)
{
    const auto [width, height] = header.size;
    if (m_orientation != 1 || !keepsEveryPixel()) {
        RowBuffer row(header);
        for (int y = 0; y < height; ++y) {
            readRow(y, static_cast<std::byte*>(row.bytes()));
            if (!put(y, row.view()))
                return false;
        }
        return true;
    }
    const int bandRows = piecesOf(height, 20);
    for (int band = 0; band < height && !m_control.cancelled(); band += bandRows) {
        const int rows = std::min(bandRows, height - band);
        parallelRows(band, band + rows, width, [&](int top, int bottom) {
            for (int y = top; y < bottom; ++y)
                readRow(y, m_upright.row(y));
        });
        countPut(Size{width, rows}.area());
    }
    return !m_control.cancelled();
}

void RowSink::placeSampled(int top, const View& rows)
{
    const int width = piecesOf(rows.size.width, m_step);
    const auto pixelBytes = static_cast<std::size_t>(rows.format.bytesPerPixel());
    m_sampledRow.resize(width * pixelBytes);
    for (int y = piecesOf(top, m_step); y * m_step < top + rows.size.height; ++y) {
        for (int x = 0; x < width; ++x)
            std::memcpy(&m_sampledRow[x * pixelBytes], rows.row(y * m_step - top) + x * pixelBytes * m_step,
                        pixelBytes);
        place(y, {m_sampledRow.data(), {width, 1}, rows.format, m_sampledRow.size()});
    }
}

void RowSink::place(int top, const View& rows)
{
    Placement to = placementOf(m_upright, m_orientation);
    to.origin += top * to.downColumn;
    if (m_orientation == 1) {
        for (int y = 0; y < rows.size.height; ++y)
            std::memcpy(to.origin + y * to.downColumn, rows.row(y), rows.rowBytes());
    } else {
        constexpr std::array byPixelBytes{scatter<1>, scatter<2>, scatter<3>, scatter<4>,
                                          scatter<5>, scatter<6>, scatter<7>, scatter<8>};
        byPixelBytes.at(rows.format.bytesPerPixel() - 1)(rows, to);
    }
    countPut(rows.size.area());
}

void RowSink::countPut(std::int64_t pixels)
{
    m_pixelsPut += pixels;
    if (const std::int64_t percent = 100 * m_pixelsPut / m_upright.size.area(); percent > m_percentReported) {
        m_percentReported = percent;
        m_control.report(std::min(1.0, static_cast<double>(percent) / 100));
    }
}

RowBuffer::RowBuffer(const Header& header)
    : m_width(header.size.width), m_format(header.format),
      m_samples(static_cast<std::size_t>(m_width) * m_format.channelCount())
{
}

View RowBuffer::view() const
{
    return {
        reinterpret_cast<const std::byte*>(m_samples.data()), {m_width, 1}, m_format, 2 * m_samples.size()};
}

bool Decoder::decode(RowSink& /*sink*/)
{
    throw std::logic_error("this decoder has no plain pixels");
}

std::unique_ptr<Mosaic> Decoder::decodeMosaic(const Control& /*control*/)
{
    throw std::logic_error("this decoder has no mosaic");
}

std::optional<Samples> Decoder::decodeSamples(const Control& /*control*/)
{
    throw std::logic_error("this decoder has only pixels");
}

std::unique_ptr<Decoder> Decoder::openPage(int /*page*/) const
{
    throw std::logic_error("this decoder has only one page");
}

Image decodeWhole(Decoder& decoder, int orientation)
{
    const Header& header = decoder.header;
    checkMemory(header.size, header.pixelBytes() + header.decoderBytes);
    Image image(Turn(orientation).sizeFor(header.size), header.format);
    const Control unwatched;
    RowSink sink(image.edit(), orientation, unwatched);
    decoder.decode(sink);
    return image;
}

std::string exifOfBox(std::string_view box)
{
    const std::size_t start = box.size() < 4 ? 0 : std::size_t{4} + Bytes(box, std::endian::big).u32(0);
    return std::string(start <= box.size() ? box.substr(start) : box);
}

} // namespace satin
