#include "gui/document/reduction.h"

#include "base/parallel.h"
#include "base/rounding.h"
#include "image/sample_layout.h"
#include "image/tiling.h"

#include <array>
#include <limits>

namespace satin::gui {
namespace {

template <typename Sample, int Count>
void average(const std::array<const Sample*, 4>& pixels, Sample* __restrict out)
{
    const auto sum = [&](int c) -> std::uint32_t {
        return pixels[0][c] + pixels[1][c] + pixels[2][c] + pixels[3][c];
    };
    if constexpr (Count % 2 == 0) {
        // Colour counts by its alpha, so that what is hidden never shows at an edge.
        const std::uint32_t alpha = sum(Count - 1);
        if (alpha != 0 && alpha != 4U * std::numeric_limits<Sample>::max()) {
            for (int c = 0; c < Count - 1; ++c) {
                std::uint64_t weighted = alpha / 2;
                for (const Sample* pixel : pixels)
                    weighted += std::uint64_t{pixel[c]} * pixel[Count - 1];
                out[c] = static_cast<Sample>(weighted / alpha);
            }
            out[Count - 1] = static_cast<Sample>((alpha + 2) / 4);
            return;
        }
    }
    for (int c = 0; c < Count; ++c)
        out[c] = static_cast<Sample>((sum(c) + 2) / 4);
}

template <typename Sample, int Count>
void halveRow(const View& large, int y, int left, int right, Sample* out)
{
    const Sample* upper = large.row<Sample>(2 * y);
    const Sample* lower = large.row<Sample>(std::min(2 * y + 1, large.size.height - 1));
    const int whole = std::min(right, large.size.width / 2);
    for (int x = left; x < whole; ++x) {
        const int at = 2 * x * Count;
        average<Sample, Count>({upper + at, upper + at + Count, lower + at, lower + at + Count},
                               out + x * Count);
    }
    if (whole < right) {
        const int at = 2 * whole * Count;
        average<Sample, Count>({upper + at, upper + at, lower + at, lower + at}, out + whole * Count);
    }
}

} // namespace

void halve(const View& large, Rect smallRect, const MutableView& small)
{
    withSampleLayout(large.format, [&]<typename Sample>(Sample, auto count) {
        parallelRows(smallRect.y, smallRect.bottom(), smallRect.width, [&](int top, int bottom) {
            for (int y = top; y < bottom; ++y) {
                halveRow<Sample, decltype(count)::value>(large, y, smallRect.x, smallRect.right(),
                                                         small.row<Sample>(y));
            }
        });
    });
}

void reducePixels(const View& pixels, int mip, const MutableView& target)
{
    // A strip of whole tiles at a time, whose halves stay in the cache.
    std::vector<std::array<std::vector<std::byte>, 2>> scratch(coreCount());
    parallelFor(piecesOf(pixels.size.height, Tiling::side), [&](int strip, int slot) {
        const Rect rows =
            pixels.bounds().intersected({0, strip * Tiling::side, pixels.size.width, Tiling::side});
        View large = pixels.cropped(rows);
        for (int step = 1; step < mip; ++step) {
            const Rect half = reduced(large.bounds(), 1);
            std::vector<std::byte>& memory = scratch[slot][step % 2];
            memory.resize(half.area() * large.format.bytesPerPixel());
            const MutableView small{memory.data(), half.size(), large.format, memory.size() / half.height};
            halve(large, half, small);
            large = small.readOnly();
        }
        halve(large, reduced(large.bounds(), 1), target.cropped(reduced(rows, mip)));
    });
}

} // namespace satin::gui
