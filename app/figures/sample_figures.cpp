// Two passes over the luminances. The first counts them in bins, which tells the bin of each percentile. The
// second keeps only the values in those bins, and the percentiles are selected from them. Sums are taken row
// by row, so they do not depend on the threads.

#include "figures/sample_figures.h"

#include "base/parallel.h"

#include <cmath>
#include <map>
#include <numeric>

namespace satin {
namespace {

constexpr int binCount = 4096;

struct RowSums {
    void add(const RowSums& other)
    {
        count += other.count;
        luminance += other.luminance;
        min = std::min(min, other.min);
        max = std::max(max, other.max);
        std::ranges::transform(colours, other.colours, colours.begin(), std::plus());
        std::ranges::transform(colourCounts, other.colourCounts, colourCounts.begin(), std::plus());
    }

    std::int64_t count = 0;
    long double luminance = 0;
    double min = HUGE_VAL;
    double max = -HUGE_VAL;
    std::array<long double, 3> colours{};
    std::array<std::int64_t, 3> colourCounts{};
};

/// A percentile's bin, and how many of the bin's values come before it.
struct Rank {
    int bin;
    std::int64_t before;
};

class SampleMeter {
public:
    SampleMeter(const Samples& samples, const View& pixels, Rect region, Weights weights,
                ValueRange binnedRange)
        : m_samples(samples), m_pixels(pixels), m_region(region), m_weights(weights), m_low(binnedRange.low),
          m_binsPerUnit(binCount / (binnedRange.high - binnedRange.low)),
          m_threads(std::min<std::size_t>(coreCount(), region.area() / pixelsPerThread + 1),
                    {.row = std::vector<double>(samples.rowSamples())})
    {
    }

    /// The first pass.
    RowSums sum()
    {
        const SampleFormat& format = m_samples.format();
        const bool isGrey = m_pixels.format.colourCount() == 1;
        std::vector<RowSums> rows(m_region.height);
        forEachRow([&](int y, Thread& thread) {
            RowSums sums;
            forEachPixel(y, thread, [&](int x, const double* pixel, double luminance) {
                ++thread.counts[binOf(luminance)];
                ++sums.count;
                sums.luminance += luminance;
                sums.min = std::min(sums.min, luminance);
                sums.max = std::max(sums.max, luminance);
                if (isGrey)
                    return;
                for (int channel = 0; channel < format.colours; ++channel) {
                    const int colour = format.mosaic.empty() ? channel : format.colourAt({x, y});
                    sums.colours.at(colour) += pixel[channel];
                    ++sums.colourCounts.at(colour);
                }
            });
            rows[y - m_region.y] = sums;
        });
        RowSums total;
        for (const RowSums& row : rows)
            total.add(row);
        return total;
    }

    /// Call it between the passes. It marks the percentile's bin, whose values the second pass then keeps.
    Rank rankOf(int percent, std::int64_t count)
    {
        Rank rank{0, std::max<std::int64_t>((count * percent + 99) / 100, 1) - 1};
        for (; rank.before >= countIn(rank.bin); ++rank.bin)
            rank.before -= countIn(rank.bin);
        m_isKept.at(rank.bin) = true;
        return rank;
    }

    /// The second pass.
    long double sumSquaresAbout(double mean)
    {
        std::vector<long double> rows(m_region.height);
        forEachRow([&](int y, Thread& thread) {
            long double squares = 0;
            forEachPixel(y, thread, [&](int, const double*, double luminance) {
                squares += (luminance - mean) * (luminance - mean);
                if (const int bin = binOf(luminance); m_isKept[bin])
                    thread.kept[bin].push_back(luminance);
            });
            rows[y - m_region.y] = squares;
        });
        return std::accumulate(rows.begin(), rows.end(), 0.0L);
    }

    /// After both passes.
    double valueAt(Rank rank)
    {
        std::vector<double>& values = m_threads.front().kept[rank.bin];
        for (Thread& other : std::span(m_threads).subspan(1)) {
            const std::vector<double> more = std::exchange(other.kept[rank.bin], {});
            values.insert(values.end(), more.begin(), more.end());
        }
        std::ranges::nth_element(values, values.begin() + rank.before);
        return values[rank.before];
    }

private:
    static constexpr std::int64_t pixelsPerThread = 1 << 17;

    struct Thread {
        std::vector<double> row;
        std::vector<std::int64_t> counts = std::vector<std::int64_t>(binCount);
        std::map<int, std::vector<double>> kept{};
    };

    /// A greater value never gets a lesser bin, and nothing else matters to the result.
    int binOf(double luminance) const
    {
        const double place = (luminance - m_low) * m_binsPerUnit;
        return place > 0 ? static_cast<int>(std::min(place, binCount - 1.0)) : 0;
    }

    std::int64_t countIn(int bin) const
    {
        std::int64_t count = 0;
        for (const Thread& thread : m_threads)
            count += thread.counts[bin];
        return count;
    }

    void forEachRow(const std::function<void(int y, Thread&)>& visit)
    {
        parallelFor(
            m_region.height, [&](int index, int slot) { visit(m_region.y + index, m_threads[slot]); },
            static_cast<int>(m_threads.size()));
    }

    /// Calls `visit(x, values, luminance)` for those of a row that count.
    template <typename Visit>
    void forEachPixel(int y, Thread& thread, const Visit& visit) const
    {
        const SampleFormat& format = m_samples.format();
        const auto [red, green, blue] = m_weights;
        m_samples.readValues(y, thread.row);
        for (int x = m_region.x; x < m_region.right(); ++x) {
            const double* pixel = &thread.row[static_cast<std::size_t>(x) * format.channels];
            const double luminance =
                format.colours == 1 ? pixel[0]
                                    : (red * pixel[0] + green * pixel[1] + blue * pixel[2]) / Weights::total;
            if (std::isfinite(luminance) &&
                (!m_pixels.format.hasAlpha() || m_pixels.sample({x, y}, m_pixels.format.colourCount()) != 0))
                visit(x, pixel, luminance);
        }
    }

    const Samples& m_samples;
    View m_pixels;
    Rect m_region;
    Weights m_weights;
    double m_low;
    double m_binsPerUnit;
    std::vector<Thread> m_threads;
    std::array<bool, binCount> m_isKept{};
};

} // namespace

std::optional<Values> valuesOfSamples(const Samples& samples, const View& pixels, Rect region,
                                      Weights weights, ValueRange binnedRange)
{
    SampleMeter meter(samples, pixels, region, weights, binnedRange);
    const RowSums sums = meter.sum();
    if (sums.count == 0)
        return std::nullopt;
    const auto meanOf = [](long double sum, std::int64_t count) { return static_cast<double>(sum / count); };
    const auto rankOf = [&](int percent) { return meter.rankOf(percent, sums.count); };
    const std::array percentiles{std::pair{&Values::p1, rankOf(1)}, std::pair{&Values::p5, rankOf(5)},
                                 std::pair{&Values::median, rankOf(50)}, std::pair{&Values::p95, rankOf(95)},
                                 std::pair{&Values::p99, rankOf(99)}};

    Values values{.mean = meanOf(sums.luminance, sums.count), .min = sums.min, .max = sums.max};
    values.stddev = std::sqrt(meanOf(meter.sumSquaresAbout(values.mean), sums.count));
    for (const auto& [figure, rank] : percentiles)
        values.*figure = meter.valueAt(rank);
    // A grey picture's one channel is its luminance, and a small region may miss a colour of a mosaic.
    for (int colour = 0; colour < pixels.format.colourCount(); ++colour) {
        const std::int64_t count = sums.colourCounts.at(colour);
        values.channelMeans.push_back(count > 0 ? meanOf(sums.colours.at(colour), count) : values.mean);
    }
    return values;
}

} // namespace satin
