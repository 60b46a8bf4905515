#include "statistics/host_waveform.h"

#include "base/parallel.h"
#include "image/sample_layout.h"

namespace satin {
namespace {

/// Counts `width` pixels of a row in the histograms of one column.
template <int Channels, typename Sample>
void countRun(const Sample* pixel, int width, Weights weights, int planes, std::uint32_t* histograms)
{
    constexpr int shift = 8 * (sizeof(Sample) - 1);
    constexpr int colours = coloursIn<Channels>;
    for (int x = 0; x < width; ++x, pixel += Channels) {
        if (Channels > colours && pixel[Channels - 1] == 0)
            continue;
        if (planes == 1) {
            ++histograms[weights.levelOf(pixel, colours) >> shift];
            continue;
        }
        for (int plane = 0; plane < colours; ++plane)
            ++histograms[plane * Waveform::levels + (pixel[plane] >> shift)];
    }
}

} // namespace

Waveform countWaveform(const View& pixels, const WaveformSettings& settings)
{
    Waveform waveform = Waveform::empty(pixels.format, pixels.size.width, settings);
    // Each thread has columns of its own, so no counts need merging.
    const int columns = waveform.columns();
    const int threads = std::min(coreCount(), columns);
    withSampleLayout(pixels.format, [&]<typename Sample, typename Channels>(Sample, Channels) {
        parallelFor(threads, [&](int share, int /*slot*/) {
            const int first = columns * share / threads;
            const int end = columns * (share + 1) / threads;
            for (int y = 0; y < pixels.size.height; ++y) {
                for (int column = first; column < end; ++column) {
                    const int left = column * settings.columnWidth;
                    countRun<Channels::value>(pixels.row<Sample>(y) + left * Channels::value,
                                              std::min(settings.columnWidth, pixels.size.width - left),
                                              settings.weights, waveform.planes,
                                              &waveform.counts[waveform.indexOf(column, 0, 0)]);
                }
            }
        });
    });
    return waveform;
}

} // namespace satin
