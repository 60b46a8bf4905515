#include "noise/falloff.h"

#include "noise/gain_curve.h"

#include <algorithm>
#include <cmath>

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
    float sum = 0;
    for (int channel = 0; channel < colours; ++channel) {
        for (int at = 2 * side; at < side * side; ++at)
            sum += at % side >= 2 ? block.energies[channel][at] : 0;
    }
    return sum;
}

std::vector<Patch> patchesOf(const BlockSample& sample, const NoiseProfile::Curve& curve)
{
    std::vector<Patch> patches;
    for (std::size_t index = 0; index < sample.centres.size(); ++index) {
        std::vector<float> energies;
        for (const SampledBlock& block :
             std::span(sample.blocks[0]).subspan(index * blocksInPatch, blocksInPatch)) {
            if (block.content == SampledBlock::Content::Photograph)
                energies.push_back(fineEnergyOf(block, sample.colours) / gainAt(curve, block.brightness));
        }
        if (std::ssize(energies) > blocksInPatch / 2)
            patches.push_back({sample.centres[index], std::sqrt(quantileOf(energies, 0.25F))});
    }
    return patches;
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
    // Where the corners are also darker or lighter, the curve has taken up a part of the falloff.
    const std::array readings{patchesOf(sample, curve), patchesOf(sample, {})};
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
