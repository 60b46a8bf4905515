#include "opencl/device_tally.h"

#include "base/rounding.h"
#include "kernels/tally/tally_layout.h"

#include <utility>

namespace satin::opencl {
namespace {

static_assert(kernels::LUMINANCE_SCALE == Weights::total);

int histogramsFor(PixelFormat format, const TallySettings& settings)
{
    return settings.channelHistograms && format.colourCount() == 3 ? 4 : 1;
}

/// How many copies of each histogram the CPU's kernel counts in. At 16 bits copies would not fit the cache.
int cpuCopiesFor(PixelFormat format, int histograms)
{
    if (format.depth == Depth::Sixteen)
        return 1;
    return histograms == 1 ? 8 : 4;
}

/// The counters may have wrapped, but their growth cannot.
Tally growthOf(const std::vector<cl_uint>& before, const std::vector<cl_uint>& after, PixelFormat format,
               const TallySettings& settings)
{
    Tally tally = Tally::empty(format, settings);
    for (int channel = 0; channel < 3; ++channel) {
        const int low = kernels::lowWordOfSum(channel % format.colourCount());
        const auto sumIn = [low](const std::vector<cl_uint>& words) {
            return (std::uint64_t{words[low + 1]} << 32) | words[low];
        };
        tally.sums[channel] = sumIn(after) - sumIn(before);
    }
    std::size_t word = kernels::FIRST_COUNT;
    for (std::size_t histogram = 0; histogram <= tally.channels.size(); ++histogram) {
        for (std::uint64_t& count : histogram == 0 ? tally.luminance : tally.channels[histogram - 1]) {
            count = after[word] - before[word];
            ++word;
        }
    }
    return tally;
}

} // namespace

bool countsInLocalMemory(const Tuning& tuning)
{
    constexpr std::size_t localWords = kernels::LOCAL_COUNTERS + 3 * kernels::SUM_WORDS_PER_COLOUR;
    return tuning.shape == Shape::Gpu && tuning.localMemoryBytes > localWords * sizeof(cl_uint);
}

cl_uint4 deviceWeightsOf(Weights weights)
{
    return {{static_cast<cl_uint>(weights.red), static_cast<cl_uint>(weights.green),
             static_cast<cl_uint>(weights.blue), 0}};
}

ProgramRecipe TallyKernel::recipeFor(PixelFormat format, const TallySettings& settings) const
{
    ProgramRecipe recipe = m_tuning.recipeFor(format);
    const int histograms = histogramsFor(format, settings);
    if (countsInLocalMemory(m_tuning))
        recipe.add({"tally/tally_gpu.cl"}, {{"HISTOGRAMS", histograms}});
    else
        recipe.add({"tally/tally_cpu.cl"},
                   {{"HISTOGRAMS", histograms}, {"COPIES", cpuCopiesFor(format, histograms)}});
    return recipe;
}

Tally TallyKernel::count(const Program& program, const DeviceImage& image, const TallySettings& settings)
{
    const int histograms = histogramsFor(image.format, settings);
    const int bins = image.format.maximum() + 1;
    std::vector<cl_uint> words(kernels::FIRST_COUNT + histograms * bins);
    const auto& counts = m_counts.reserve(program.queue, words.size());
    std::vector<cl_uint> before = std::exchange(m_known, {});
    if (before.size() != words.size()) {
        counts.fill(0, words.size());
        before = words;
    }

    const cl_uint4 weights = deviceWeightsOf(settings.weights);
    const int units = std::max(1, program.queue.info().computeUnits);
    // Clearing and merging its counters must be a small part of a work-group's time.
    const auto groupsFor = [&](std::int64_t pixelsEach, int most) {
        return static_cast<std::size_t>(
            std::min<std::int64_t>(most, piecesOf(image.size.area(), pixelsEach)));
    };
    if (countsInLocalMemory(m_tuning)) {
        CountingKernel<>& kernel = m_gpuKernels.try_emplace(program.handle(), program, "tally").first->second;
        const std::size_t items = kernel.groupSize(256, m_tuning.largestWorkGroup);
        kernel.launch({{groupsFor(4096, 4 * units), 1, 1}, items}, image.buffer, image.sampleOffset(),
                      image.extent(), image.pitch(), weights, counts);
    } else {
        const std::size_t workers = groupsFor(4 * bins, units);
        // Whole cache lines, so that no two cores write to the same one.
        const int wordsPerItem =
            roundedUp(kernels::firstTableWord(histograms) +
                          kernels::tableWords(histograms, cpuCopiesFor(image.format, histograms), bins),
                      32);
        CountingKernel<Buffer<cl_uint>, cl_int>(program, "tally")
            .launch({{workers, 1, 1}}, image.buffer, image.sampleOffset(), image.extent(), image.pitch(),
                    weights, counts, m_scratch.reserve(program.queue, workers * wordsPerItem), wordsPerItem);
    }
    counts.read(words);
    m_known = std::move(words);
    return growthOf(before, m_known, image.format, settings);
}

} // namespace satin::opencl
