#include "opencl/tally_kernel.h"

#include "base/rounding.h"

#include <utility>

namespace satin::opencl {
namespace {

/// As in tally.cl and tally_cpu.cl.
constexpr std::size_t firstCount = 8;
constexpr int run = 256;
constexpr int tablePadding = 17;

/// The local counters of a work-group: 16 KB, so that several groups fit a compute unit.
constexpr std::size_t localCounts = 4096;

int histogramsFor(PixelFormat format, const TallySettings& settings)
{
    return settings.channelHistograms && format.colourCount() == 3 ? 4 : 1;
}

/// The counters may have wrapped, but their growth cannot.
Tally growthOf(const std::vector<cl_uint>& before, const std::vector<cl_uint>& after, PixelFormat format,
               const TallySettings& settings)
{
    Tally tally = Tally::empty(format, settings);
    for (int channel = 0; channel < 3; ++channel) {
        const int low = 2 * (channel % format.colourCount());
        const auto sumIn = [low](const std::vector<cl_uint>& words) {
            return std::uint64_t{words[low + 1]} << 32 | words[low];
        };
        tally.sums[channel] = sumIn(after) - sumIn(before);
    }
    std::size_t word = firstCount;
    for (std::size_t histogram = 0; histogram <= tally.channels.size(); ++histogram) {
        for (std::uint64_t& count : histogram == 0 ? tally.luminance : tally.channels[histogram - 1]) {
            count = after[word] - before[word];
            ++word;
        }
    }
    return tally;
}

} // namespace

bool TallyKernel::isGpuShaped() const
{
    return m_tuning.shape == Shape::Gpu && m_tuning.localMemoryBytes > (localCounts + 128) * sizeof(cl_uint);
}

int TallyKernel::copiesFor(PixelFormat format, int histograms) const
{
    if (isGpuShaped())
        return static_cast<int>(localCounts) / 256 / histograms;
    // At 16 bits the copies would not fit the cache.
    return format.depth == Depth::Eight ? 8 / (histograms == 1 ? 1 : 2) : 1;
}

ProgramRecipe TallyKernel::recipeFor(PixelFormat format, const TallySettings& settings) const
{
    ProgramRecipe recipe = m_tuning.recipeFor(format);
    recipe.add({isGpuShaped() ? "tally/tally_gpu.cl" : "tally/tally_cpu.cl"});
    const int histograms = histogramsFor(format, settings);
    recipe.definitions.insert({{"HISTOGRAMS", histograms}, {"COPIES", copiesFor(format, histograms)}});
    return recipe;
}

Tally TallyKernel::count(const Program& program, const DeviceImage& image, const TallySettings& settings)
{
    const int histograms = histogramsFor(image.format, settings);
    const int bins = image.format.maximum() + 1;
    std::vector<cl_uint> words(firstCount + histograms * bins);
    const auto& counts = m_counts.reserve(program.queue, words.size());
    std::vector<cl_uint> before = std::exchange(m_known, {});
    if (before.size() != words.size()) {
        counts.fill(0, words.size());
        before = words;
    }

    const auto [red, green, blue] = settings.weights;
    const cl_uint4 weights{
        {static_cast<cl_uint>(red), static_cast<cl_uint>(green), static_cast<cl_uint>(blue), 0}};
    const int units = std::max(1, program.queue.info().computeUnits);
    // Clearing and merging its counters must be a small part of a work-group's time.
    const auto groupsFor = [&](std::int64_t pixelsEach, int most) {
        return static_cast<std::size_t>(
            std::min<std::int64_t>(most, piecesOf(image.size.area(), pixelsEach)));
    };
    if (isGpuShaped()) {
        CountingKernel<>& kernel = m_gpuKernels.try_emplace(program.handle(), program, "tally").first->second;
        const std::size_t items =
            std::clamp<std::size_t>(std::min(kernel.largestGroup(), m_tuning.largestWorkGroup), 1, 256);
        kernel.launch({{groupsFor(4096, 4 * units), 1, 1}, items}, image.buffer, image.sampleOffset(),
                      image.extent(), image.pitch(), weights, counts);
    } else {
        const std::size_t workers = groupsFor(4 * bins, units);
        const int share =
            roundedUp(histograms * (run + copiesFor(image.format, histograms) * (bins + tablePadding)), 32);
        CountingKernel<Buffer<cl_uint>, cl_int>(program, "tally")
            .launch({{workers, 1, 1}}, image.buffer, image.sampleOffset(), image.extent(), image.pitch(),
                    weights, counts, m_scratch.reserve(program.queue, workers * share), share);
    }
    counts.read(words);
    m_known = std::move(words);
    return growthOf(before, m_known, image.format, settings);
}

} // namespace satin::opencl
