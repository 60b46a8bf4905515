#include "codecs/encoding.h"

#include "base/error.h"
#include "base/rounding.h"
#include "picture/sample_moves.h"

#include <cstring>
#include <utility>

namespace satin {

void Encoding::copySamples(int y, std::optional<int> channel, std::byte* target) const
{
    const SampleFormat format = sampleFormat();
    const std::byte* row = samples != nullptr ? samples->row(y) : pixels.row(y);
    if (!channel || format.channels == 1) {
        std::memcpy(target, row, pixels.size.width * format.pixelBytes());
        return;
    }
    copySpaced(format.type, pixels.size.width, row + *channel * bitsOf(format.type) / 8, format.channels,
               target, 1);
}

bool Encoding::reached(int rows) const
{
    control.report(static_cast<double>(rows) / pixels.size.height);
    return !control.cancelled();
}

void Encoding::appendRows(std::size_t length, const std::function<void(int, char*)>& fill) const
{
    const int bandRows = std::min(static_cast<int>((1 << 20) / length) + 1, pixels.size.height);
    std::string band(bandRows * length, '\0');
    for (int top = 0; top < pixels.size.height && reached(top); top += bandRows) {
        const int rows = std::min(bandRows, pixels.size.height - top);
        for (int index = 0; index < rows; ++index)
            fill(top + index, &band[index * length]);
        file.append({band.data(), rows * length});
    }
}

void refuseToEncode(const OutputFile& file, const Message& cause)
{
    refuseToWrite(file.path(), cause);
}

Image packedBits(const Encoding& encoding)
{
    const View& grey = encoding.pixels;
    Image bits({piecesOf(grey.size.width, 8), grey.size.height}, grey.format);
    const MutableView target = bits.edit();
    bool hasGreys = false;
    for (int y = 0; y < grey.size.height; ++y) {
        for (int x = 0; x < grey.size.width; ++x) {
            const std::uint8_t level = grey.row<std::uint8_t>(y)[x];
            target.row<std::uint8_t>(y)[x / 8] |= (level & 0x80) >> (x % 8);
            hasGreys = hasGreys || (level != 0 && level != 255);
        }
    }
    if (hasGreys)
        encoding.lose(
            Loss::Kind::Asked,
            Message("greys-rounded", "the original has one bit a pixel, so greys became black or white"));
    return bits;
}

void copyRowBigEndian(const View& pixels, int y, void* target)
{
    std::memcpy(target, pixels.row(y), pixels.rowBytes());
    reverseBytes(sampleTypeOf(pixels.format.depth), {static_cast<std::byte*>(target), pixels.rowBytes()});
}

} // namespace satin
