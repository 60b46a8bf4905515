// Box blurs in each direction, which take the same time at any radius.

#include "gui/masking/feather.h"

#include "base/parallel.h"
#include "base/rounding.h"
#include "base/vectorised.h"

#include <numeric>
#include <utility>

namespace satin::gui {
namespace {

/// Lines are blurred side by side, so that their running sums fill a vector.
constexpr int lanes = 32;
using Lanes = std::array<std::uint16_t, lanes>;
/// One less than the width of each box.
using Spans = std::array<int, 4>;

/// A box of width w has the variance (w * w - 1) / 12, so these add up to the square of sigma. The spans add
/// up to an even number, which keeps the result centred.
Spans spansFor(int sigma)
{
    return {2 * sigma - 1, 2 * sigma - 1, 2 * sigma - 1, 1};
}

/// Leaves the line shorter by `span`.
void blurWithBox(std::vector<Lanes>& line, std::size_t span)
{
    const double share = 1.0 / static_cast<double>(span + 1);
    std::array<int, lanes> sums{};
    for (std::size_t last = 0; last < line.size(); ++last) {
        for (int lane = 0; lane < lanes; ++lane)
            sums[lane] += line[last][lane];
        for (int lane = 0; last >= span && lane < lanes; ++lane) {
            // NOLINTNEXTLINE(bugprone-incorrect-roundings): the sum is never negative, and this vectorises.
            const auto mean = static_cast<std::uint16_t>(sums[lane] * share + 0.5);
            sums[lane] -= std::exchange(line[last - span][lane], mean);
        }
    }
    line.resize(line.size() - span);
}

/// Blurs `count` lines of `length` samples in place. The steps are between a line's samples, and between
/// lines.
void blurLines(std::uint16_t* samples, int length, std::ptrdiff_t step, int count, std::ptrdiff_t lineStep,
               const Spans& spans)
{
    const int margin = std::accumulate(spans.begin(), spans.end(), 0) / 2;
    parallelFor(piecesOf(count, lanes), [&](int bundle, int) {
        std::uint16_t* first = samples + lineStep * bundle * lanes;
        const int used = std::min(lanes, count - bundle * lanes);
        std::vector<Lanes> line(length + 2 * margin);
        for (int index = 0; index < std::ssize(line); ++index) {
            const std::uint16_t* from = first + std::clamp(index - margin, 0, length - 1) * step;
            for (int lane = 0; lane < used; ++lane)
                line[index][lane] = from[lane * lineStep];
        }
        for (const int span : spans)
            vectorised<blurWithBox>(line, span);
        for (int index = 0; index < length; ++index) {
            for (int lane = 0; lane < used; ++lane)
                first[index * step + lane * lineStep] = line[index][lane];
        }
    });
}

} // namespace

Mask feathered(const Mask& mask, int radius)
{
    if (radius == 0)
        return mask;
    Image image = mask.toImage();
    auto* samples = image.edit().row<std::uint16_t>(0);
    blurLines(samples, image.width(), 1, image.height(), image.width(), spansFor(radius));
    blurLines(samples, image.height(), image.width(), image.width(), 1, spansFor(radius));
    return Mask(image.view());
}

} // namespace satin::gui
