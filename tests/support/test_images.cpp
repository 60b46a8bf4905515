#include "support/test_images.h"

#include "edit/operation.h"

#include <cmath>
#include <random>
#include <sstream>

namespace satin::test {
namespace {

int randomAlpha(std::mt19937& random, PixelFormat format)
{
    const auto kind = random() % 4;
    return kind == 0 ? 0 : kind == 1 ? format.maximum() : static_cast<int>(random() & format.maximum());
}

} // namespace

std::string nameOf(PixelFormat format)
{
    constexpr std::array names{"grey", "greyAlpha", "rgb", "rgba"};
    return names.at(format.channelCount() - 1) + std::to_string(format.bits());
}

std::string thresholdText(int tenths)
{
    return findParameter(SurfaceBlur{}, "threshold")->format(tenths);
}

int autoThreshold(const View& pixels, int radius)
{
    return SurfaceBlur{radius, std::nullopt}.measuredOn(Original(pixels)).thresholdTenths.value();
}

Image drawImage(Size size, PixelFormat format, const std::function<int(Point, int)>& sample)
{
    Image image(size, format);
    const MutableView pixels = image.edit();
    withSampleType(format.depth, [&]<typename Sample>(Sample) {
        for (int y = 0; y < size.height; ++y) {
            Sample* next = pixels.row<Sample>(y);
            for (int x = 0; x < size.width; ++x) {
                for (int channel = 0; channel < format.channelCount(); ++channel)
                    *next++ = static_cast<Sample>(sample({x, y}, channel));
            }
        }
    });
    return image;
}

Image noiseImage(Size size, PixelFormat format, unsigned seed)
{
    std::mt19937 random(seed);
    return drawImage(size, format, [&](Point, int channel) {
        return channel == format.colourCount() ? randomAlpha(random, format)
                                               : static_cast<int>(random() & format.maximum());
    });
}

Image sceneImage(Size size, PixelFormat format, unsigned seed)
{
    std::mt19937 random(seed);
    const int unit = format.unitsPerLevel();
    const int shift = static_cast<int>(random() % 97);
    return drawImage(size, format, [&](Point point, int channel) {
        if (channel == format.colourCount())
            return randomAlpha(random, format);
        const int slope = std::abs((point.x + 2 * point.y + 150 * channel + 5 * shift) % 800 - 400);
        const int block = ((point.x + shift) / 53 + point.y / 41) % 3;
        const int grain = static_cast<int>(random() % (12 * unit + 1)) - 6 * unit;
        return std::clamp(slope * unit * 2 / 5 + block * 48 * unit + grain, 0, format.maximum());
    });
}

std::string differences(const View& actual, const View& expected, int tolerance)
{
    if (actual.size != expected.size || actual.format != expected.format)
        return "the sizes or the formats differ";
    std::ostringstream first;
    std::int64_t count = 0;
    for (int y = 0; y < actual.size.height; ++y) {
        for (int x = 0; x < actual.size.width; ++x) {
            for (int channel = 0; channel < actual.format.channelCount(); ++channel) {
                const int found = actual.sample({x, y}, channel);
                const int wanted = expected.sample({x, y}, channel);
                if (std::abs(found - wanted) > tolerance && count++ == 0)
                    first << x << ", " << y << ", channel " << channel << ": " << found << " for " << wanted;
            }
        }
    }
    return count == 0 ? "" : std::to_string(count) + " samples differ, first at " + first.str();
}

Image hardImage(std::mt19937& random, int reach, PixelFormat format)
{
    const int centre = static_cast<int>(random() % 65'536);
    const int jitter = 1 + std::min(600, reach / 8);
    std::array<int, 5> values{};
    for (int& value : values)
        value = centre + reach * (static_cast<int>(random() % 3) - 1) +
                static_cast<int>(random() % (2 * jitter)) - jitter;
    const auto rarity = 1 + random() % 12;
    return drawImage({12, 9}, format, [&](Point, int channel) {
        if (channel == 1)
            return static_cast<int>(random() % 2 == 0 ? 65'535 : random() % 600);
        return std::clamp(values.at(random() % rarity == 0 ? random() % values.size() : 0), 0, 65'535);
    });
}

} // namespace satin::test
