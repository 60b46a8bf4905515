#include "figures/light_figures.h"

#include "base/parallel.h"

#include <bit>
#include <cmath>

// Lights are counted by the high bits of their floats, which are nearly a logarithm. Each bin also sums the
// low bits, in integers, so its mean is exact and does not depend on the threads. A logarithm is then taken
// for each bin, and not for each pixel.

namespace satin {
namespace {

/// That leaves 1,024 bins a stop.
constexpr int lowBits = 13;
/// Level 1 of a 16-bit picture with a gamma of 2.8 is 2^-45, and a channel's share may be 2^-14.
constexpr float faintest = 0x1p-60F;
constexpr float brightest = 4;
constexpr std::uint32_t firstBin = std::bit_cast<std::uint32_t>(faintest) >> lowBits;
constexpr std::uint32_t lastBin = std::bit_cast<std::uint32_t>(brightest) >> lowBits;

struct Bin {
    std::uint64_t count = 0;
    std::uint64_t lowSum = 0;
};

struct LightCounts {
    void add(std::span<const float> lights)
    {
        for (const float light : lights) {
            if (light >= faintest) {
                const auto bits = std::bit_cast<std::uint32_t>(std::min(light, brightest));
                Bin& bin = bins[(bits >> lowBits) - firstBin];
                ++bin.count;
                bin.lowSum += bits % (1U << lowBits);
            } else if (!std::isnan(light)) {
                ++black;
            }
        }
    }

    std::vector<Bin> bins = std::vector<Bin>(lastBin - firstBin + 1);
    std::uint64_t black = 0;
};

/// So many pixels, whose lights are nearly alike and have this mean.
struct Group {
    double light;
    std::uint64_t count;
};

/// From dark to bright, without black.
std::vector<Group> groupsOf(const std::vector<LightCounts>& parts)
{
    std::vector<Group> groups;
    for (std::uint32_t index = firstBin; index <= lastBin; ++index) {
        Bin sum;
        for (const LightCounts& part : parts)
            sum = {sum.count + part.bins[index - firstBin].count,
                   sum.lowSum + part.bins[index - firstBin].lowSum};
        if (sum.count == 0)
            continue;
        const double start = std::bit_cast<float>(index << lowBits);
        const double end = std::bit_cast<float>((index + 1) << lowBits);
        const double share = static_cast<double>(sum.lowSum) / static_cast<double>(sum.count << lowBits);
        groups.push_back({std::lerp(start, end, share), sum.count});
    }
    return groups;
}

} // namespace

std::optional<LightFigures> lightFiguresOf(const View& pixels, const LinearLight& light,
                                           const std::stop_token& stop)
{
    constexpr std::int64_t pixelsPerThread = 1 << 20;
    const auto threads =
        static_cast<int>(std::min<std::int64_t>(coreCount(), pixels.size.area() / pixelsPerThread + 1));
    std::vector<LightCounts> parts(threads);
    parallelFor(threads, [&](int part, int /*slot*/) {
        std::vector<float> lights(pixels.size.width);
        const int bottom = pixels.size.height * (part + 1) / threads;
        for (int y = pixels.size.height * part / threads; y < bottom && !stop.stop_requested(); ++y) {
            light.readRow(pixels, y, lights);
            parts[part].add(lights);
        }
    });

    const std::vector<Group> groups = groupsOf(parts);
    std::uint64_t black = 0;
    for (const LightCounts& part : parts)
        black += part.black;
    if (stop.stop_requested() || (groups.empty() && black == 0))
        return std::nullopt;
    LightFigures figures{.candelasAtOne = light.candelasAtOne()};
    if (groups.empty())
        return figures;

    // Black has no logarithm, so there it counts as the faintest light that the picture has.
    const double floor = groups.front().light;
    std::uint64_t total = black;
    double sum = 0;
    double logSum = static_cast<double>(black) * std::log2(floor);
    for (const Group& group : groups) {
        total += group.count;
        sum += static_cast<double>(group.count) * group.light;
        logSum += static_cast<double>(group.count) * std::log2(group.light);
    }
    const auto percentile = [&](std::uint64_t percent) {
        Group reached{0, black};
        for (auto next = groups.begin(); 100 * reached.count < percent * total; ++next)
            reached = {next->light, reached.count + next->count};
        return reached.light;
    };
    figures.mean = sum / static_cast<double>(total);
    figures.logAverage = std::exp2(logSum / static_cast<double>(total));
    figures.p1 = percentile(1);
    figures.p99 = percentile(99);
    figures.max = groups.back().light;
    figures.stops = std::log2(std::max(figures.p99, floor) / std::max(figures.p1, floor));
    return figures;
}

} // namespace satin
