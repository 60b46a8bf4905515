#pragma once

#include "image/geometry.h"
#include "image/pixel_format.h"

#include <cstddef>
#include <type_traits>

namespace satin {

/// Pixels that someone else owns: rows of interleaved samples, `stride` bytes apart.
template <typename Byte>
struct BasicView {
    Byte* data = nullptr;
    Size size;
    PixelFormat format;
    std::size_t stride = 0;

    Rect bounds() const { return Rect::of(size); }
    std::size_t rowBytes() const { return static_cast<std::size_t>(size.width) * format.bytesPerPixel(); }
    /// From the first pixel's first byte to the last pixel's last.
    std::size_t spanBytes() const { return (size.height - 1) * stride + rowBytes(); }

    /// The first sample of row `y`.
    template <typename Sample = std::byte>
    auto* row(int y) const
    {
        using Result = std::conditional_t<std::is_const_v<Byte>, const Sample, Sample>;
        return reinterpret_cast<Result*>(data + static_cast<std::size_t>(y) * stride);
    }

    /// One sample at either depth. For single pixels; loops use `row`.
    int sample(Point point, int channel) const
    {
        const int index = point.x * format.channelCount() + channel;
        return format.depth == Depth::Eight ? row<std::uint8_t>(point.y)[index]
                                            : row<std::uint16_t>(point.y)[index];
    }

    BasicView cropped(Rect rect) const
    {
        return {row(rect.y) + rect.x * format.bytesPerPixel(), rect.size(), format, stride};
    }

    BasicView<const std::byte> readOnly() const { return {data, size, format, stride}; }
};

using View = BasicView<const std::byte>;
using MutableView = BasicView<std::byte>;

/// Copies between views of one size and format.
void copyPixels(const View& from, const MutableView& to);

/// Throws a Usage error unless the views have one size and format.
void checkAlike(const View& first, const View& second);

/// Whether size, format and every sample agree.
bool samePixels(const View& first, const View& second);

/// Whether no pixel has any transparency. Runs on the calling thread alone.
bool isOpaque(const View& view);

} // namespace satin
