#include "sensor/sensor_light.h"

#include "base/parallel.h"
#include "picture/turn.h"

namespace satin {

Colour Shading::at(Point point, Size size) const
{
    if (factors.empty())
        return {1, 1, 1};
    const double x = (point.x + 0.5) * (knots - 1) / size.width;
    const double y = (point.y + 0.5) * (knots - 1) / size.height;
    const std::size_t first = static_cast<std::size_t>(y) * knots + static_cast<std::size_t>(x);
    Colour found{};
    for (int colour = 0; colour < 3; ++colour) {
        const auto across = [&](std::size_t left) {
            return std::lerp(factors[left][colour], factors[left + 1][colour], x - std::floor(x));
        };
        found[colour] = std::lerp(across(first), across(first + knots), y - std::floor(y));
    }
    return found;
}

std::pair<double, double> Shading::extremes() const
{
    std::pair found(1.0, 1.0);
    for (const Colour& factor : factors)
        found = {std::min(found.first, std::ranges::min(factor)),
                 std::max(found.second, std::ranges::max(factor))};
    return found;
}

Size SensorLight::pictureSize() const
{
    return Turn(camera.orientation).sizeFor(camera.crop.size());
}

Rect SensorLight::rectOf(Rect pictureRect) const
{
    const Turn turn(camera.orientation);
    const Point first = turn.stored(pictureRect.origin(), pictureSize());
    const Point last = turn.stored({pictureRect.right() - 1, pictureRect.bottom() - 1}, pictureSize());
    return {camera.crop.x + std::min(first.x, last.x), camera.crop.y + std::min(first.y, last.y),
            std::abs(first.x - last.x) + 1, std::abs(first.y - last.y) + 1};
}

Rect SensorLight::sourcesOf(Rect pictureRect) const
{
    return camera.warp ? camera.warp->sourcesOf(rectOf(pictureRect)) : rectOf(pictureRect);
}

Colour SensorLight::meanOver(Rect rect) const
{
    const View view = pixels.view();
    const int channels = view.format.channelCount();
    const bool isMosaic = leastSide() > 1;
    Colour sums{};
    Colour counts{};
    for (int y = rect.y; y < rect.bottom(); ++y) {
        for (int x = rect.x; x < rect.right(); ++x) {
            const int site = isMosaic ? filters.at({x, y}) : 0;
            for (int colour = site; colour <= (isMosaic ? site : 2); ++colour) {
                sums[colour] += lightOfSample(view.row<std::uint16_t>(y)[x * channels + colour % channels]);
                ++counts[colour];
            }
        }
    }
    std::ranges::transform(sums, counts, sums.begin(),
                           [](double sum, double count) { return sum / std::max(count, 1.0); });
    return sums;
}

std::vector<Colour> SensorLight::surveyed(int side) const
{
    const Rect& crop = camera.crop;
    const int step = std::max(side, static_cast<int>(std::sqrt(crop.area() / 50'000)));
    std::vector<Colour> means;
    for (int y = crop.y; y < crop.bottom(); y += step) {
        for (int x = crop.x; x < crop.right(); x += step)
            means.push_back(meanOver(Rect{x, y, side, side}.intersected(pixels.bounds())));
    }
    return means;
}

SensorLight SensorLight::binned(int side) const
{
    const Rect& crop = camera.crop;
    Image small({std::max(crop.width / side, 1), std::max(crop.height / side, 1)}, pixels.format());
    const MutableView target = small.edit();
    const int channels = target.format.channelCount();
    parallelFor(target.size.height, [&](int y, int) {
        for (int x = 0; x < target.size.width; ++x) {
            const Colour mean =
                meanOver(Rect{crop.x + x * side, crop.y + y * side, side, side}.intersected(crop));
            for (int channel = 0; channel < channels; ++channel)
                target.row<std::uint16_t>(y)[x * channels + channel] =
                    sampleOfLight(static_cast<float>(mean[channel]));
        }
    });
    SensorLight light = withPixels(std::move(small));
    light.camera.crop = light.pixels.bounds();
    light.camera.warp.reset();
    return light;
}

SensorLight SensorLight::withPixels(Image other) const
{
    return {std::move(other), {}, true, camera, unit, whites, shading};
}

} // namespace satin
