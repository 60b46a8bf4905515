#include "gui/canvas/resample.h"

#include "base/parallel.h"
#include "image/sample_layout.h"

#include <QRgb>

#include <array>
#include <cmath>

namespace satin::gui {
namespace {

/// For each device pixel along one axis, the mip's pixel before it and the weight, of 256, of the next.
struct Taps {
    std::vector<int> indices;
    std::vector<std::uint32_t> weights;
};

/// `start` is the centre of the first device pixel and `step` the distance to the next, in mip pixels.
Taps tapsAlong(double start, double step, int count, int mipLength, bool interpolate)
{
    Taps taps{std::vector<int>(count), std::vector<std::uint32_t>(count)};
    for (int at = 0; at < count; ++at) {
        const double place = std::clamp(start + at * step - (interpolate ? 0.5 : 0), 0.0, mipLength - 1.0);
        taps.indices[at] = static_cast<int>(place);
        if (interpolate)
            taps.weights[at] = static_cast<std::uint32_t>((place - taps.indices[at]) * 256);
    }
    return taps;
}

std::array<Taps, 2> tapsFor(Size mipSize, int mip, const ViewTransform& view, Rect deviceRect,
                            bool interpolate)
{
    const double scale = std::ldexp(1.0, -mip);
    const QPointF start = view.toImage({deviceRect.x + 0.5, deviceRect.y + 0.5}) * scale;
    const double step = scale / view.zoom();
    return {tapsAlong(start.x(), step, deviceRect.width, mipSize.width, interpolate),
            tapsAlong(start.y(), step, deviceRect.height, mipSize.height, interpolate)};
}

template <typename Sample>
std::uint32_t eightBitsOf(Sample sample)
{
    return sizeof(Sample) == 1 ? sample : (sample * 255U + 32895) >> 16; // sample / 257, rounded
}

template <int Count, typename Sample, typename Level>
void pack(const Sample* __restrict in, int width, std::uint32_t* __restrict out, const Level& level)
{
    for (int x = 0; x < width; ++x, in += Count) {
        std::uint32_t pixel = Count < 3 ? level(in[0]) * 0x010101 : level(in[0]) << 16;
        if constexpr (Count >= 3)
            pixel |= level(in[1]) << 8 | level(in[2]);
        out[x] = Count % 2 == 0 ? qPremultiply(pixel | eightBitsOf(in[Count - 1]) << 24) : pixel | 0xff000000;
    }
}

/// The last two rows of a mip that were asked for, packed. Going down the screen, most are used twice.
class PackedRows {
public:
    /// Holds the columns from `left` to `right`, and one more so that each has a neighbour.
    PackedRows(const View& pixels, std::span<const std::uint8_t> shownLevels, int left, int right)
        : m_pixels(pixels), m_shownLevels(shownLevels), m_left(left),
          m_width(std::min(right + 2, pixels.size.width) - left)
    {
        for (auto& row : m_rows)
            row.resize(right - left + 2);
    }

    const std::vector<std::uint32_t>& row(int y)
    {
        auto& packed = m_rows[y & 1];
        if (std::exchange(m_held[y & 1], y) != y) {
            withSampleLayout(m_pixels.format, [&]<typename Sample>(Sample, auto count) {
                const auto packWith = [&](const auto& level) {
                    pack<decltype(count)::value>(m_pixels.row<Sample>(y) + m_left * count, m_width,
                                                 packed.data(), level);
                };
                if (m_shownLevels.empty())
                    packWith([](Sample sample) { return eightBitsOf(sample); });
                else
                    packWith([this](Sample sample) -> std::uint32_t { return m_shownLevels[sample]; });
            });
        }
        return packed;
    }

private:
    View m_pixels;
    std::span<const std::uint8_t> m_shownLevels;
    int m_left;
    int m_width;
    std::array<std::vector<std::uint32_t>, 2> m_rows;
    std::array<int, 2> m_held{-1, -1};
};

void mixRows(const std::uint32_t* __restrict upper, const std::uint32_t* __restrict lower,
             std::uint32_t weight, std::size_t width, std::uint32_t* __restrict out)
{
    for (std::size_t x = 0; x < width; ++x)
        out[x] = mix(upper[x], lower[x], weight);
}

void pickColumns(const std::uint32_t* __restrict in, const Taps& columns, bool interpolate,
                 std::uint32_t* __restrict out)
{
    const int* indices = columns.indices.data();
    const std::uint32_t* weights = columns.weights.data();
    const std::size_t width = columns.indices.size();
    if (interpolate) {
        for (std::size_t x = 0; x < width; ++x)
            out[x] = mix(in[indices[x]], in[indices[x] + 1], weights[x]);
    } else {
        for (std::size_t x = 0; x < width; ++x)
            out[x] = in[indices[x]];
    }
}

} // namespace

void resample(const View& pixels, int mip, const ViewTransform& view, Rect deviceRect,
              const MutableView& frame, std::span<const std::uint8_t> shownLevels)
{
    if (deviceRect.empty())
        return;
    const bool interpolate = mip > 0 || (view.zoom() < 2 && view.zoom() != 1);
    std::array<Taps, 2> taps = tapsFor(pixels.size, mip, view, deviceRect, interpolate);
    Taps& columns = taps[0];
    const Taps& rows = taps[1];
    const int left = columns.indices.front();
    const int right = columns.indices.back();
    for (int& index : columns.indices)
        index -= left;

    parallelRows(0, deviceRect.height, deviceRect.width, [&](int top, int bottom) {
        PackedRows packed(pixels, shownLevels, left, right);
        std::vector<std::uint32_t> between(right - left + 2);
        for (int y = top; y < bottom; ++y) {
            const std::uint32_t* line = packed.row(rows.indices[y]).data();
            if (rows.weights[y] != 0) {
                mixRows(line, packed.row(rows.indices[y] + 1).data(), rows.weights[y], between.size(),
                        between.data());
                line = between.data();
            }
            pickColumns(line, columns, interpolate,
                        frame.row<std::uint32_t>(deviceRect.y + y) + deviceRect.x);
        }
    });
}

NearestPixels::NearestPixels(Size mipSize, int mip, const ViewTransform& view, Rect deviceRect)
{
    std::array<Taps, 2> taps = tapsFor(mipSize, mip, view, deviceRect, false);
    columns = std::move(taps[0].indices);
    rows = std::move(taps[1].indices);
}

} // namespace satin::gui
