#include "noise/falloff.h"

#include "noise/gain_curve.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace satin {
namespace {

constexpr int blocksInPatch = BlockSample::blocksAcross(0) * BlockSample::blocksAcross(0);

struct Patch {
    Point centre;
    /// In any unit.
    float deviation = 0;
};

/// Leaves out the lowest frequencies, in which a scene has most.
float fineEnergyOf(const SampledBlock& block, int colours)
{
    constexpr int side = NoiseProfile::blockSide;
    std::array<float, side> sums{};
    for (int channel = 0; channel < colours; ++channel) {
        for (int u = 2; u < side; ++u) {
            for (int v = 0; v < side; ++v)
                sums[v] += block.energies[channel][u * side + v];
        }
    }
    return std::accumulate(sums.begin() + 2, sums.end(), 0.0F);
}

/// As measured, and with the curve taken out. Where the corners are also darker or lighter, the curve has
/// taken up a part of the falloff.
using Readings = std::array<std::vector<Patch>, 2>;

Readings readingsOf(const BlockSample& sample, const NoiseProfile::Curve& curve)
{
    // An odd step meets every row and column of a patch.
    constexpr int step = 3;
    Readings readings;
    for (std::size_t index = 0; index < sample.centres.size(); ++index) {
        std::array<std::vector<float>, 2> energies;
        for (int place = 0; place < blocksInPatch; place += step) {
            const SampledBlock& block = sample.blocks[0][index * blocksInPatch + place];
            if (block.content != SampledBlock::Content::Photograph)
                continue;
            energies[0].push_back(fineEnergyOf(block, sample.colours));
            energies[1].push_back(energies[0].back() / gainAt(curve, block.brightness));
        }
        for (int kind = 0; kind < 2 && std::ssize(energies[0]) > blocksInPatch / step / 2; ++kind)
            readings.at(kind).push_back(
                {sample.centres[index], std::sqrt(quantileOf(energies.at(kind), 0.3F))});
    }
    return readings;
}

/// The most patches that have nearly one deviation, once the falloff is taken out.
int agreementWith(const NoiseProfile::Falloff& falloff, const std::vector<Patch>& patches)
{
    constexpr float nearly = 1.15F;
    std::vector<float> evened(patches.size());
    std::ranges::transform(patches, evened.begin(), [&](const Patch& patch) {
        return patch.deviation / falloff.factorAt(patch.centre);
    });
    std::ranges::sort(evened);
    // Scenes only add to the noise, so those that agree must be among the quietest.
    std::ptrdiff_t most = 0;
    for (auto first = evened.begin(); first < evened.begin() + std::ssize(evened) / 8; ++first)
        most = std::max(most, std::ranges::upper_bound(evened, *first * nearly) - first);
    return static_cast<int>(most);
}

/// `rise` is by how much the deviation in a corner passes that in the centre. The variance's mean is 1.
NoiseProfile::Falloff falloffOf(float rise, Size size)
{
    const Point centre{size.width / 2, size.height / 2};
    const auto across = static_cast<float>(Size{centre.x, centre.x}.area());
    const float furthest = across + static_cast<float>(Size{centre.y, centre.y}.area());
    // Over a rectangle, the squared distance has a mean of a third of the furthest, and its square this.
    const float meanSquare = 0.2F - 8.0F / 45 * (across / furthest) * (1 - across / furthest);
    const float least = 1 / std::sqrt(1 + 2 * rise / 3 + rise * rise * meanSquare);
    return {centre, least, least * rise / furthest, least * (1 + rise)};
}

} // namespace

std::optional<NoiseProfile::Falloff> fitFalloff(const BlockSample& sample, const NoiseProfile::Curve& curve,
                                                Size size)
{
    constexpr int fewestPatches = 48;
    const Readings readings = readingsOf(sample, curve);
    const int count = static_cast<int>(readings[0].size());
    if (count < fewestPatches)
        return std::nullopt;
    const auto agreementOf = [&](const NoiseProfile::Falloff& falloff) {
        return std::max(agreementWith(falloff, readings[0]), agreementWith(falloff, readings[1]));
    };
    // By tenths of rise.
    std::array<int, 36> agreements{};
    for (int tenths = 0; int& agreement : agreements)
        agreement = agreementOf(falloffOf(static_cast<float>(tenths++) / 10, size));
    const int most = std::ranges::max(agreements);
    if (most <= std::max(agreements[0] * 3 / 2, count * 2 / 5))
        return std::nullopt;
    const auto isAsGood = [most](int agreement) { return agreement * 10 >= most * 9; };
    const auto first = std::ranges::find_if(agreements, isAsGood) - agreements.begin();
    const auto last = agreements.rend() - std::find_if(agreements.rbegin(), agreements.rend(), isAsGood) - 1;
    return falloffOf(static_cast<float>(first + last) / 20, size);
}

void removeFalloff(BlockSample& sample, const NoiseProfile::Falloff& falloff)
{
    for (std::vector<SampledBlock>& blocks : sample.blocks) {
        for (std::size_t index = 0; index < blocks.size(); ++index) {
            if (blocks[index].content != SampledBlock::Content::Photograph)
                continue;
            const float factor =
                falloff.factorAt(sample.centres[index * sample.centres.size() / blocks.size()]);
            for (int channel = 0; channel < sample.colours; ++channel) {
                for (float& energy : blocks[index].energies[channel])
                    energy /= factor * factor;
            }
        }
    }
}

} // namespace satin
