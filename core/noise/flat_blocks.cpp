#include "noise/flat_blocks.h"

#include "base/vectorised.h"
#include "kernels/common/lanes.h"
#include "noise/gain_curve.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

// Which blocks are flat depends on the noise's spectrum and on its gain by brightness, and those are measured
// in the flat blocks. So the three are refined in turn, starting from the mean of all blocks.

namespace satin {
namespace {

using Spectra = NoiseProfile::Spectra;

/// The share of the flat blocks that is passed over as too quiet to be true.
constexpr float quietShare = 0.17F;
/// Added to every variance before it divides, so that an empty frequency gets no huge weight.
constexpr float leastVariance = 0.02F;

float weightedSum(const Spectra& energies, const Spectra& weights, int colours)
{
    kernels::Lanes sums{};
    for (int channel = 0; channel < colours; ++channel) {
        for (std::size_t first = 0; first < weights[channel].size(); first += kernels::FLOAT_LANES)
            sums +=
                kernels::loadLanes(&energies[channel][first]) * kernels::loadLanes(&weights[channel][first]);
    }
    float total = 0;
    for (int lane = 0; lane < kernels::FLOAT_LANES; ++lane)
        total += sums[lane];
    return total;
}

void addWeighted(const Spectra& energies, float weight, int colours, Spectra& sums)
{
    for (int channel = 0; channel < colours; ++channel) {
        for (std::size_t at = 0; at < sums[channel].size(); ++at)
            sums[channel][at] += energies[channel][at] * weight;
    }
}

struct Candidate {
    const SampledBlock* block;
    /// Its place in the sample.
    int index;
    float gain = 1;
    /// Its weighted energy.
    float energy = 0;
    /// The same with its neighbours'. Ranking by its own alone would pick the blocks whose noise happens to
    /// be weak.
    float roughness = 0;
};

/// The blocks of one scale that are of a photograph.
class Candidates {
public:
    Candidates(const BlockSample& sample, int scale)
        : m_colours(sample.colours), m_across(scale == 0 ? BlockSample::blocksAcross(scale) : 1),
          m_places(sample.blocks[scale].size())
    {
        for (int index = 0; const SampledBlock& block : sample.blocks[scale]) {
            if (block.content == SampledBlock::Content::Photograph)
                m_all.push_back({&block, index});
            ++index;
        }
        m_byBrightness.resize(m_all.size());
        std::iota(m_byBrightness.begin(), m_byBrightness.end(), 0);
        std::vector<float> brightnesses(m_all.size());
        std::ranges::transform(m_all, brightnesses.begin(),
                               [](const Candidate& one) { return one.block->brightness; });
        std::ranges::stable_sort(m_byBrightness, {}, [&](int index) { return brightnesses[index]; });
    }

    std::size_t count() const { return m_all.size(); }

    Spectra meanOfAll() const
    {
        return meanWhere([](const Candidate&) { return true; });
    }

    /// The mean of the blocks that are flattest when each frequency counts against `noise`.
    Spectra meanOfFlattest(const Spectra& noise)
    {
        rank(weightsOf(noise, [](int, int) { return 1.0F; }), [](float /*gain*/) { return 1.0F; });
        std::vector<float> roughnesses(m_all.size());
        std::ranges::transform(m_all, roughnesses.begin(), &Candidate::roughness);
        const float roughest = quantileOf(roughnesses, flatShare);
        const float quietest = quantileOf(roughnesses, flatShare * quietShare);
        return meanWhere(
            [&](const Candidate& one) { return one.roughness >= quietest && one.roughness <= roughest; });
    }

    /// Goes by the frequencies at which `noise` is strong, and makes up most of `whole`.
    NoiseProfile::Curve fitCurve(const Spectra& noise, const Spectra& whole)
    {
        const auto importance = [&](int channel, int at) {
            const float variance = noise[channel][at] + leastVariance;
            return std::sqrt(variance) * variance / (whole[channel][at] + leastVariance);
        };
        rank(weightsOf(noise, importance), [](float gain) { return gain; });
        std::vector<GainSample> samples;
        samples.reserve(m_all.size());
        for (const int index : m_byBrightness)
            samples.push_back({m_all[index].block->brightness, m_all[index].energy, m_all[index].roughness});
        const NoiseProfile::Curve curve = fitGainCurve(samples, m_colours);
        setCurve(curve);
        return curve;
    }

    /// Of the energies by which the blocks were last ranked.
    float spread() const
    {
        std::vector<float> energies(m_all.size());
        std::ranges::transform(m_all, energies.begin(),
                               [](const Candidate& one) { return one.energy / one.gain; });
        return quantileOf(energies, 0.4F) / (quantileOf(energies, 0.1F) + leastVariance);
    }

    void setCurve(const NoiseProfile::Curve& curve)
    {
        for (Candidate& one : m_all)
            one.gain = gainAt(curve, one.block->brightness);
    }

    float meanGain() const
    {
        double sum = 0;
        for (const Candidate& one : m_all)
            sum += one.gain;
        return static_cast<float>(sum / static_cast<double>(m_all.size()));
    }

private:
    /// Weights under which a block of pure `noise` has an energy of 1.
    template <typename Importance>
    Spectra weightsOf(const Spectra& noise, const Importance& importance) const
    {
        Spectra weights{};
        float total = 0;
        for (int channel = 0; channel < m_colours; ++channel) {
            for (int at = 1; at < std::ssize(noise[channel]); ++at) {
                total += importance(channel, at);
                weights[channel][at] = importance(channel, at) / (noise[channel][at] + leastVariance);
            }
        }
        for (NoiseProfile::Spectrum& spectrum : weights)
            std::ranges::transform(spectrum, spectrum.begin(),
                                   [total](float weight) { return weight / total; });
        return weights;
    }

    /// `allowance` says how much of a block's energy its gain excuses.
    template <typename Allowance>
    void rank(const Spectra& weights, const Allowance& allowance)
    {
        constexpr float absent = -1;
        std::vector<float> energies(m_places, absent);
        for (Candidate& one : m_all) {
            one.energy = vectorised<weightedSum>(one.block->energies, weights, m_colours);
            energies[one.index] = one.energy / allowance(one.gain);
        }
        for (Candidate& one : m_all) {
            const Point place{one.index % m_across, one.index / m_across % m_across};
            const Rect around = Rect{place.x, place.y, 1, 1}.grown(1).intersected({0, 0, m_across, m_across});
            // The block itself counts half.
            float sum = -energies[one.index] / 2;
            float count = -0.5F;
            for (int y = around.y; y < around.bottom(); ++y) {
                for (int x = around.x; x < around.right(); ++x) {
                    const float energy = energies[one.index + (y - place.y) * m_across + x - place.x];
                    sum += energy == absent ? 0 : energy;
                    count += energy == absent ? 0 : 1;
                }
            }
            one.roughness = sum / count;
        }
    }

    template <typename Condition>
    Spectra meanWhere(const Condition& counts) const
    {
        Spectra sums{};
        float count = 0;
        for (const Candidate& one : m_all) {
            if (!counts(one))
                continue;
            vectorised<addWeighted>(one.block->energies, 1 / one.gain, m_colours, sums);
            ++count;
        }
        for (NoiseProfile::Spectrum& spectrum : sums)
            std::ranges::transform(spectrum, spectrum.begin(), [count](float sum) { return sum / count; });
        return sums;
    }

    int m_colours;
    /// Blocks have neighbours within squares of so many. A half-size block has none, as few flat areas are
    /// that large.
    int m_across;
    std::size_t m_places;
    std::vector<Candidate> m_all;
    std::vector<int> m_byBrightness;
};

} // namespace

std::optional<FlatBlocks> measureFlatBlocks(const BlockSample& sample)
{
    // What little a drawing has besides flat colour and edges is no measure of noise.
    constexpr std::size_t drawnBlocksPerOther = 30;
    Candidates fine(sample, 0);
    const std::size_t noiseless =
        std::ranges::count(sample.blocks[0], SampledBlock::Content::Noiseless, &SampledBlock::content);
    if (fine.count() * drawnBlocksPerOther <= noiseless)
        return std::nullopt;

    FlatBlocks flat;
    const Spectra whole = fine.meanOfAll();
    flat.spectra[0] = fine.meanOfFlattest(whole);
    for (int round = 0; round < 2; ++round) {
        flat.curve = fine.fitCurve(flat.spectra[0], whole);
        flat.spectra[0] = fine.meanOfFlattest(flat.spectra[0]);
    }
    flat.meanGain = fine.meanGain();

    if (Candidates coarse(sample, 1); coarse.count() > 0) {
        coarse.setCurve(flat.curve);
        flat.spectra[1] = coarse.meanOfFlattest(coarse.meanOfFlattest(coarse.meanOfAll()));
        if (constexpr std::size_t fewestBlocks = 256; coarse.count() >= fewestBlocks)
            flat.coarseSpread = coarse.spread();
    }
    return flat;
}

} // namespace satin
