#include "sensor/warp.h"

#include <algorithm>
#include <cmath>

namespace satin {
namespace {

/// Catmull and Rom's, for the four samples around a place that lies so far beyond the second.
std::array<float, 4> cubicWeights(float part)
{
    const float rest = 1 - part;
    return {-0.5F * part * rest * rest, 1 + part * part * (1.5F * part - 2.5F),
            1 + rest * rest * (1.5F * rest - 2.5F), -0.5F * part * part * rest};
}

} // namespace

Warp::Warp(const std::array<Terms, 3>& terms, std::array<double, 2> centre, Size size)
    : m_terms(terms), m_size(size), m_centre{centre[0] * size.width, centre[1] * size.height}
{
    const double across = std::max(m_centre[0], size.width - m_centre[0]);
    const double down = std::max(m_centre[1], size.height - m_centre[1]);
    m_radius = std::sqrt(across * across + down * down);
}

std::array<double, 2> Warp::sourceOf(double x, double y, int colour) const
{
    const Terms& terms = m_terms[colour];
    const double across = (x + 0.5 - m_centre[0]) / m_radius;
    const double down = (y + 0.5 - m_centre[1]) / m_radius;
    const double square = across * across + down * down;
    const double scale = terms[0] + square * (terms[1] + square * (terms[2] + square * terms[3]));
    const double right =
        scale * across + terms[4] * 2 * across * down + terms[5] * (square + 2 * across * across);
    const double below = scale * down + terms[5] * 2 * across * down + terms[4] * (square + 2 * down * down);
    return {std::clamp(m_centre[0] + m_radius * right - 0.5, 0.0, m_size.width - 1.0),
            std::clamp(m_centre[1] + m_radius * below - 0.5, 0.0, m_size.height - 1.0)};
}

void Warp::resample(const View& pixels, Point first, int count, std::uint16_t* target) const
{
    const int channels = pixels.format.channelCount();
    for (int index = 0; index < count * channels; ++index) {
        const int colour = index % channels;
        const int column = first.x + index / channels;
        const auto [x, y] = sourceOf(column, first.y, colour);
        const Point whole{static_cast<int>(x), static_cast<int>(y)};
        const std::array across = cubicWeights(static_cast<float>(x - whole.x));
        const std::array down = cubicWeights(static_cast<float>(y - whole.y));
        std::array<int, 4> offsets{};
        for (int tap = 0; tap < 4; ++tap)
            offsets[tap] = std::clamp(whole.x + tap - 1, 0, m_size.width - 1) * channels + colour;
        float sum = 0.5F;
        for (int tap = 0; tap < 4; ++tap) {
            const auto* row = pixels.row<std::uint16_t>(std::clamp(whole.y + tap - 1, 0, m_size.height - 1));
            const auto weighed = [&](int which) {
                return across[which] * static_cast<float>(row[offsets[which]]);
            };
            sum += down[tap] * (weighed(0) + weighed(1) + weighed(2) + weighed(3));
        }
        target[index] = static_cast<std::uint16_t>(std::clamp(sum, 0.0F, 65'535.0F));
    }
}

Rect Warp::sourcesOf(Rect rect) const
{
    Point least{m_size.width, m_size.height};
    Point most;
    const auto take = [&](int column, int row) {
        for (int colour = 0; colour < 3; ++colour) {
            const auto [x, y] = sourceOf(column, row, colour);
            least = {std::min(least.x, static_cast<int>(x)), std::min(least.y, static_cast<int>(y))};
            most = {std::max(most.x, static_cast<int>(x)), std::max(most.y, static_cast<int>(y))};
        }
    };
    // A lens folds nothing over, so the edges go furthest.
    for (int x = rect.x; x < rect.right(); ++x) {
        take(x, rect.y);
        take(x, rect.bottom() - 1);
    }
    for (int y = rect.y; y < rect.bottom(); ++y) {
        take(rect.x, y);
        take(rect.right() - 1, y);
    }
    return Rect{least.x - 1, least.y - 1, most.x - least.x + 4, most.y - least.y + 4}.intersected(
        Rect::of(m_size));
}

Point Warp::corrected(Point source) const
{
    std::array place{1.0 * source.x, 1.0 * source.y};
    for (int round = 0; round < 4; ++round) {
        const auto [x, y] = sourceOf(place[0], place[1], 1);
        place = {place[0] + source.x - x, place[1] + source.y - y};
    }
    return {static_cast<int>(std::lround(place[0])), static_cast<int>(std::lround(place[1]))};
}

} // namespace satin
