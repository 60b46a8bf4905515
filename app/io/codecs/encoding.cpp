#include "io/codecs/encoding.h"

#include "base/error.h"

#include <bit>
#include <cstring>

namespace satin::io {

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

void copyRowBigEndian(const View& pixels, int y, void* target)
{
    if (pixels.format.depth == Depth::Sixteen && std::endian::native == std::endian::little)
        swab(pixels.row(y), target, static_cast<ssize_t>(pixels.rowBytes()));
    else
        std::memcpy(target, pixels.row(y), pixels.rowBytes());
}

} // namespace satin::io
