#include "skin/faces/plane.h"

#include "base/vectorised.h"

#include <numeric>

namespace satin::skin {
namespace {

/// Filters down the columns and then along the rows. `add(sum, value, tap)` takes in one of the taps from 0
/// to `2 * reach`, and a sum starts as `start`.
template <typename Add>
Plane filteredPlainly(const Plane& plane, int reach, float start, const Add& add)
{
    const int side = plane.side;
    const auto addRow = [&](const float* __restrict row, int tap, float* __restrict sums) {
        for (int x = 0; x < side; ++x)
            sums[x] = add(sums[x], row[x], tap);
    };
    Plane result(side);
    std::ranges::fill(result.values, start);
    std::vector<float> columns(side + 2 * reach);
    for (int y = 0; y < side; ++y) {
        std::ranges::fill(columns, start);
        for (int tap = 0; tap <= 2 * reach; ++tap) {
            const std::size_t row = std::clamp(y + tap - reach, 0, side - 1);
            addRow(&plane.values[row * side], tap, &columns[reach]);
        }
        std::fill_n(columns.begin(), reach, columns[reach]);
        std::fill_n(columns.rbegin(), reach, columns[reach + side - 1]);
        for (int tap = 0; tap <= 2 * reach; ++tap)
            addRow(&columns[tap], tap, &result.at(0, y));
    }
    return result;
}

template <typename Add>
Plane filtered(const Plane& plane, int reach, float start, const Add& add)
{
    return vectorised<filteredPlainly<Add>>(plane, reach, start, add);
}

} // namespace

float Plane::sample(Position position) const
{
    const auto x = static_cast<float>(std::clamp(position.real() - 0.5, 0.0, side - 1.0));
    const auto y = static_cast<float>(std::clamp(position.imag() - 0.5, 0.0, side - 1.0));
    const int left = std::min(static_cast<int>(x), side - 2);
    const int top = std::min(static_cast<int>(y), side - 2);
    const auto alongRow = [&](int row) {
        return at(left, row) + (x - static_cast<float>(left)) * (at(left + 1, row) - at(left, row));
    };
    return alongRow(top) + (y - static_cast<float>(top)) * (alongRow(top + 1) - alongRow(top));
}

void fillPolygon(Plane& plane, std::span<const Position> corners)
{
    std::vector<double> crossings;
    for (int y = 0; y < plane.side; ++y) {
        crossings.clear();
        const double level = y + 0.5;
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Position from = corners[index];
            const Position to = corners[(index + 1) % corners.size()];
            if ((from.imag() < level) != (to.imag() < level))
                crossings.push_back(
                    std::lerp(from.real(), to.real(), (level - from.imag()) / (to.imag() - from.imag())));
        }
        std::ranges::sort(crossings);
        const auto columnAt = [&](std::size_t index) {
            return static_cast<int>(std::clamp(std::round(crossings[index]), 0.0, double(plane.side)));
        };
        for (std::size_t index = 0; index < crossings.size(); index += 2)
            std::fill(&plane.at(0, y) + columnAt(index), &plane.at(0, y) + columnAt(index + 1), 1.0F);
    }
}

Plane blurred(const Plane& plane, double sigma)
{
    const auto reach = static_cast<int>(std::ceil(2.5 * sigma));
    std::vector<float> weights;
    for (int tap = -reach; tap <= reach; ++tap)
        weights.push_back(static_cast<float>(std::exp(-tap * tap / (2 * sigma * sigma))));
    const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
    for (float& weight : weights)
        weight /= total;
    return filtered(plane, reach, 0,
                    [&](float sum, float value, int tap) { return sum + weights[tap] * value; });
}

Plane dilated(const Plane& plane, int radius)
{
    return filtered(plane, radius, std::numeric_limits<float>::lowest(),
                    [](float most, float value, int) { return value > most ? value : most; });
}

Plane eroded(const Plane& plane, int radius)
{
    return filtered(plane, radius, std::numeric_limits<float>::max(),
                    [](float least, float value, int) { return value < least ? value : least; });
}

Plane flooded(const Plane& plane, const Plane& seeds)
{
    Plane reached = mapped([](float value, float seed) { return std::min(value, seed); }, plane, seeds);
    // A sweep carries values down and right, or up and left. Skin has no path so winding as to need more.
    constexpr int sweeps = 6;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        const int step = sweep % 2 == 0 ? 1 : -1;
        const int first = step > 0 ? 1 : plane.side - 2;
        for (int y = first; y >= 0 && y < plane.side; y += step) {
            for (int x = first; x >= 0 && x < plane.side; x += step)
                reached.at(x, y) =
                    std::min(plane.at(x, y),
                             std::max({reached.at(x, y), reached.at(x - step, y), reached.at(x, y - step)}));
        }
    }
    return reached;
}

float percentile(const Plane& plane, const Plane& region, double share)
{
    std::vector<float> values;
    for (std::size_t index = 0; index < plane.values.size(); ++index) {
        if (region.values[index] > 0.5F)
            values.push_back(plane.values[index]);
    }
    if (values.empty())
        return 0;
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * double(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

} // namespace satin::skin
