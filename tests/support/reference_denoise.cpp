#include "support/reference_denoise.h"

#include "support/test_images.h"

#include <cmath>
#include <numbers>

namespace satin::test {
namespace {

/// A multiple of 8, and more than any step reads.
constexpr int border = 80;

struct Plane {
    Plane(int columns, int rows)
        : width(columns), height(rows), values(static_cast<std::size_t>(columns) * rows)
    {
    }

    double& at(int x, int y) { return values[y * width + x]; }
    double at(int x, int y) const
    {
        return values[std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)];
    }

    int width;
    int height;
    std::vector<double> values;
};

Plane drawPlane(int width, int height, const std::function<double(int, int)>& value)
{
    Plane plane(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x)
            plane.at(x, y) = value(x, y);
    }
    return plane;
}

using Block = std::array<double, 64>;

/// The orthonormal DCT along each row, or its inverse, and then a transposition.
Block transformRows(const Block& block, bool inverse)
{
    static const Plane basis = drawPlane(8, 8, [](int x, int frequency) {
        return std::cos((2 * x + 1) * frequency * std::numbers::pi / 16) *
               std::sqrt(frequency == 0 ? 0.125 : 0.25);
    });
    Block result{};
    for (int row = 0; row < 8; ++row) {
        for (int to = 0; to < 8; ++to) {
            for (int from = 0; from < 8; ++from)
                result[to * 8 + row] +=
                    block[row * 8 + from] * basis.values[inverse ? from * 8 + to : to * 8 + from];
        }
    }
    return result;
}

Block dctAt(const Plane& plane, int left, int top)
{
    Block block{};
    for (int at = 0; at < 64; ++at)
        block[at] = plane.at(left + at % 8, top + at / 8);
    return transformRows(transformRows(block, false), false);
}

/// One pass: a threshold without a pilot, and a Wiener filter with one.
Plane noiseByBlocks(const Plane& noisy, const Plane* pilot, double variance, double noiseLeft, int rowStep)
{
    Plane sums(noisy.width, noisy.height);
    Plane weights(noisy.width, noisy.height);
    for (int top = 0; top + 8 <= noisy.height; top += rowStep) {
        for (int left = 0; left + 8 <= noisy.width; ++left) {
            Block block = dctAt(noisy, left, top);
            const Block guide = pilot != nullptr ? dctAt(*pilot, left, top) : block;
            double kept = 1;
            block[0] = 0;
            for (int at = 1; at < 64; ++at) {
                const double energy = guide[at] * guide[at];
                const double aboveThreshold = energy >= 2.5 * 2.5 * variance ? 1 : 0;
                const double signal = pilot != nullptr ? energy / (energy + variance) : aboveThreshold;
                kept += signal * signal;
                block[at] *= 1 - signal;
            }
            block = transformRows(transformRows(block, true), true);
            for (int at = 0; at < 64; ++at) {
                sums.at(left + at % 8, top + at / 8) +=
                    block[at] * (1 - noiseLeft * (kept - 1) / (kept + 1)) / kept;
                weights.at(left + at % 8, top + at / 8) += 1 / kept;
            }
        }
    }
    return drawPlane(noisy.width, noisy.height,
                     [&](int x, int y) { return sums.at(x, y) / weights.at(x, y); });
}

Plane halved(const Plane& fine)
{
    return drawPlane(fine.width / 2, fine.height / 2, [&](int x, int y) {
        return (fine.at(2 * x, 2 * y) + fine.at(2 * x + 1, 2 * y) + fine.at(2 * x, 2 * y + 1) +
                fine.at(2 * x + 1, 2 * y + 1)) /
               4;
    });
}

Plane difference(const Plane& first, const Plane& second)
{
    return drawPlane(first.width, first.height,
                     [&](int x, int y) { return first.at(x, y) - second.at(x, y); });
}

Plane noiseOf(const Plane& noisy, double variance, double noiseLeft, bool isColour, int scale = 0)
{
    const Plane pilot = difference(noisy, noiseByBlocks(noisy, nullptr, variance, 0, scale == 0 ? 4 : 2));
    Plane fine = noiseByBlocks(noisy, &pilot, variance, noiseLeft, scale == 0 && isColour ? 4 : 2);
    if (scale == 2)
        return fine;

    const Plane missed =
        difference(noiseOf(halved(noisy), variance / 4, 0, isColour, scale + 1), halved(fine));
    // Each coarse pixel spreads over six fine ones each way.
    constexpr std::array<double, 6> spread{1, 5, 10, 10, 5, 1};
    for (int y = 1; y < missed.height - 1; ++y) {
        for (int x = 1; x < missed.width - 1; ++x) {
            for (int at = 0; at < 36; ++at)
                fine.at(2 * x - 2 + at % 6, 2 * y - 2 + at / 6) +=
                    missed.at(x, y) * spread[at % 6] * spread[at / 6] / 256;
        }
    }
    return fine;
}

int mirrored(int position, int length)
{
    while (position < 0 || position >= length)
        position = position < 0 ? -1 - position : 2 * length - 1 - position;
    return position;
}

} // namespace

Image referenceDenoise(const View& source, double deviation, int detail)
{
    const int colours = source.format.colourCount();
    const double units = source.format.unitsPerLevel();
    const auto weightOf = [colours](int axis, int channel) {
        constexpr std::array<std::array<double, 3>, 3> axes{{{1, 1, 1}, {1, 0, -1}, {1, -2, 1}}};
        return colours == 1 ? 1
                            : axes[axis][channel] / std::hypot(axes[axis][0], axes[axis][1], axes[axis][2]);
    };
    std::vector<Plane> noise;
    for (int axis = 0; axis < colours; ++axis) {
        const auto padded = [](int length) { return (length + 7) / 8 * 8 + 2 * border; };
        const Plane noisy =
            drawPlane(padded(source.size.width), padded(source.size.height), [&](int x, int y) {
                const Point point{mirrored(x - border, source.size.width),
                                  mirrored(y - border, source.size.height)};
                double sum = 0;
                for (int channel = 0; channel < colours; ++channel)
                    sum += weightOf(axis, channel) * source.sample(point, channel) / units;
                return sum;
            });
        noise.push_back(noiseOf(noisy, deviation * deviation * (axis == 0 ? 0.9 : 1.05),
                                axis == 0 ? 0.006 * detail : 0, axis > 0));
    }
    return drawImage(source.size, source.format, [&](Point point, int channel) {
        double value = source.sample(point, channel);
        for (int axis = 0; axis < colours && channel < colours; ++axis)
            value -= weightOf(axis, channel) * noise[axis].at(point.x + border, point.y + border) * units;
        return std::clamp(static_cast<int>(std::lround(value)), 0, source.format.maximum());
    });
}

Image cleanScene(Size size, PixelFormat format)
{
    return drawImage(size, format, [&](Point point, int channel) {
        const bool inDisc = std::hypot(point.x % 90 - 30, point.y % 70 - 25) < 19;
        const double slope = 50.0 * point.x / size.width + 20.0 * point.y / size.height;
        const double level = 50 + slope + 10 * channel + (inDisc ? 60 - 25 * channel : 0);
        return channel == format.colourCount()
                   ? format.maximum()
                   : static_cast<int>(std::lround(level * format.unitsPerLevel()));
    });
}

Image withGaussianNoise(const View& clean, const std::function<double(double)>& deviation, int grain)
{
    std::mt19937 random(static_cast<unsigned>(clean.size.area()));
    // The sum of twelve uniform numbers, since `std::normal_distribution` differs between libraries.
    const auto normal = [&random](int, int) {
        double sum = -6;
        for (int term = 0; term < 12; ++term)
            sum += static_cast<double>(random()) / static_cast<double>(std::mt19937::max());
        return sum;
    };
    std::vector<Plane> white;
    white.reserve(clean.format.colourCount());
    for (int channel = 0; channel < clean.format.colourCount(); ++channel)
        white.push_back(drawPlane(clean.size.width + grain, clean.size.height + grain, normal));

    const double units = clean.format.unitsPerLevel();
    return drawImage(clean.size, clean.format, [&](Point point, int channel) {
        const int value = clean.sample(point, channel);
        if (channel == clean.format.colourCount())
            return value;
        double sum = 0;
        for (int at = 0; at < grain * grain; ++at)
            sum += white[channel].at(point.x + at % grain, point.y + at / grain);
        const double noisy = value + sum / grain * deviation(value / units) * units;
        return std::clamp(static_cast<int>(std::lround(noisy)), 0, clean.format.maximum());
    });
}

Image withGaussianNoise(const View& clean, double deviation, int grain)
{
    return withGaussianNoise(
        clean, [deviation](double) { return deviation; }, grain);
}

double rmsDifference(const View& first, const View& second)
{
    double sum = 0;
    for (int y = 0; y < first.size.height; ++y) {
        for (int x = 0; x < first.size.width; ++x) {
            for (int channel = 0; channel < first.format.colourCount(); ++channel)
                sum += std::pow(first.sample({x, y}, channel) / double(first.format.unitsPerLevel()) -
                                    second.sample({x, y}, channel) / double(second.format.unitsPerLevel()),
                                2);
        }
    }
    return std::sqrt(sum / static_cast<double>(first.size.area() * first.format.colourCount()));
}

} // namespace satin::test
