// Three box blurs in each direction, which take the same time at any radius.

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
using Samples = std::array<std::uint16_t, lanes>;
using Reaches = std::array<int, 3>;

/// A box that reaches r pixels has the variance r (r + 1) / 3. So three of `sigma - 1` fall short of the
/// square of sigma by as much as three of `sigma` pass it, and a mix is nearest.
Reaches reachesFor(int sigma)
{
    return {sigma - 1, sigma, sigma == 1 ? 0 : sigma - 1};
}

/// Leaves the line shorter by `reach` at each end.
SATIN_VECTORISED void blurWithBox(std::vector<Samples>& line, int reach)
{
    const std::size_t span = 2 * static_cast<std::size_t>(reach);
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
               const Reaches& reaches)
{
    const int margin = std::accumulate(reaches.begin(), reaches.end(), 0);
    parallelFor(piecesOf(count, lanes), [&](int bundle, int) {
        std::uint16_t* first = samples + lineStep * bundle * lanes;
        const int used = std::min(lanes, count - bundle * lanes);
        std::vector<Samples> line(length + 2 * margin);
        for (int index = 0; index < std::ssize(line); ++index) {
            const std::uint16_t* from = first + std::clamp(index - margin, 0, length - 1) * step;
            for (int lane = 0; lane < used; ++lane)
                line[index][lane] = from[lane * lineStep];
        }
        for (const int reach : reaches)
            blurWithBox(line, reach);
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
    blurLines(samples, image.width(), 1, image.height(), image.width(), reachesFor(radius));
    blurLines(samples, image.height(), image.width(), image.width(), 1, reachesFor(radius));
    return Mask(image.view());
}

} // namespace satin::gui
