#include "picture/resize.h"

#include "support/test_images.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace satin::test {
namespace {

/// The weight of the source's pixel `tap` in the result's pixel `place`, before the weights are made to sum
/// to one.
double lanczosWeight(int tap, int place, int from, int to)
{
    const double step = static_cast<double>(from) / to;
    const double distance = (tap + 0.5 - (place + 0.5) * step) / std::max(1.0, step);
    const auto sinc = [](double x) {
        return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
    };
    return std::abs(distance) < 3 ? sinc(distance) * sinc(distance / 3) : 0;
}

Image referenceResize(const View& source, Size size)
{
    const int width = source.size.width;
    const int height = source.size.height;
    return drawImage(size, source.format, [&](Point point, int channel) {
        double sum = 0;
        double total = 0;
        for (int y = -3 * height; y < 4 * height; ++y) {
            const double down = lanczosWeight(y, point.y, height, size.height);
            for (int x = -3 * width; x < 4 * width && down != 0; ++x) {
                const double weight = down * lanczosWeight(x, point.x, width, size.width);
                sum += weight *
                       source.sample({std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1)}, channel);
                total += weight;
            }
        }
        return std::clamp(static_cast<int>(std::lround(sum / total)), 0, source.format.maximum());
    });
}

TEST(Resize, IsLanczosAtAnyFactorWithTheEdgesRepeated)
{
    for (const PixelFormat format : {grey8, rgb16}) {
        const Image source = noiseImage({23, 17}, format, 1);
        for (const Size size : {Size{22, 16}, Size{5, 4}, Size{1, 1}, Size{30, 2}})
            EXPECT_EQ(differences(resized(source.view(), size).view(),
                                  referenceResize(source.view(), size).view(), 1),
                      "")
                << nameOf(format) << ' ' << size.width;
    }
}

} // namespace
} // namespace satin::test
