// Texture on the host, a tile at a time. kernels/texture/texture.cl is the same for a device.
//
// Every row here is a flat run of ints, one for each sample, so the loops vectorise whatever the channels.

#include "base/parallel.h"
#include "base/vectorised.h"
#include "image/tile_grid.h"
#include "texture/texture_plan.h"

#include <array>
#include <span>

namespace satin {
namespace {

/// The samples whose sums are held in registers together. Rows are padded to whole runs.
constexpr int runLength = 32;

/// One pass over `count` samples, whose taps are `step` apart.
void blurOpaque(const int* values, std::ptrdiff_t step, std::span<const int> weights, int count, int* means)
{
    for (int first = 0; first < count; first += runLength) {
        const int* centre = values + first;
        std::array<int, runLength> sums{};
        for (int lane = 0; lane < runLength; ++lane)
            sums[lane] = weights[0] * centre[lane];
        for (std::ptrdiff_t tap = 1; tap < std::ssize(weights); ++tap) {
            for (int lane = 0; lane < runLength; ++lane)
                sums[lane] += weights[tap] * (centre[lane - tap * step] + centre[lane + tap * step]);
        }
        for (int lane = 0; lane < runLength; ++lane)
            means[first + lane] = kernels::opaqueMean(sums[lane]);
    }
}

/// The same, where `alphas` has each sample's alpha in the layout of `values`.
void blurWeighted(const int* values, const int* alphas, std::ptrdiff_t step, std::span<const int> weights,
                  int count, int* means, int* meanAlphas)
{
    const std::ptrdiff_t reach = std::ssize(weights) - 1;
    for (int first = 0; first < count; first += runLength) {
        // These hold integers below 2^46 exactly, and multiply faster than vectors of 64-bit integers do.
        std::array<double, runLength> sums{};
        std::array<int, runLength> totals{};
        for (std::ptrdiff_t tap = -reach; tap <= reach; ++tap) {
            const std::ptrdiff_t place = first + tap * step;
            for (int lane = 0; lane < runLength; ++lane) {
                const int weight = weights[std::abs(tap)] * alphas[place + lane];
                sums[lane] += static_cast<double>(weight) * values[place + lane];
                totals[lane] += weight;
            }
        }
        for (int lane = 0; lane < runLength; ++lane) {
            means[first + lane] =
                kernels::weightedMean(static_cast<kernels::Int64>(sums[lane]), totals[lane]);
            meanAlphas[first + lane] = kernels::meanAlpha(totals[lane]);
        }
    }
}

template <typename Sample>
void subtractRow(const Sample* input, const Sample* smoothed, int count, int* changes)
{
    for (int index = 0; index < count; ++index)
        changes[index] = kernels::scaledChange(input[index], smoothed[index], 8 * sizeof(Sample));
}

template <typename Sample>
void restoreRow(kernels::TextureArguments texture, const Sample* input, const Sample* smoothed,
                const int* above, const int* below, int offset, int count, Sample* __restrict target)
{
    for (int index = 0; index < count; ++index)
        target[index] = static_cast<Sample>(kernels::texturedSample(
            texture, input[index], smoothed[index], above[index], below[index], offset, 8 * sizeof(Sample)));
}

/// One thread's memory, and its work on a tile.
template <typename Sample>
class TileWorker {
public:
    TileWorker(const TexturePlan& plan, const View& input, const View& smoothed, const MutableView& target)
        : m_plan(plan), m_input(input), m_smoothed(smoothed), m_target(target),
          m_channels(input.format.channelCount())
    {
    }

    void run(Rect tile)
    {
        const int shift = m_plan.arguments.rowShift;
        const int top = m_plan.firstKeptRow(tile);
        const int keptRows = m_plan.keptRowCount(tile);
        load(Rect{tile.x, top, tile.width, ((keptRows - 1) << shift) + 1}.grown(m_plan.arguments.reach));

        m_means.resize(keptRows * m_pitch);
        for (int row = 0; row < keptRows; ++row)
            blur((row << shift) + m_plan.arguments.reach, tile.width, &m_means[row * m_pitch]);

        for (int y = tile.y; y < tile.bottom(); ++y) {
            const int offset = (y - top) % (1 << shift);
            const int* above = &m_means[((y - top) >> shift) * m_pitch];
            const Sample* input = m_input.row<Sample>(y) + tile.x * m_channels;
            Sample* target = m_target.row<Sample>(y) + tile.x * m_channels;
            // Smoothing never changes alpha, so nor does this.
            vectorised<restoreRow<Sample>>(
                m_plan.arguments, input, m_smoothed.row<Sample>(y) + tile.x * m_channels, above,
                offset > 0 ? above + m_pitch : above, offset, tile.width * m_channels, target);
            for (int index = 0; m_weighsAlpha && index < tile.width * m_channels; index += m_channels) {
                if (input[index + m_channels - 1] == 0)
                    std::copy_n(input + index, m_channels, target + index);
            }
        }
    }

private:
    /// Fills `m_changes`, and `m_alphas` if any pixel has transparency. Edge pixels repeat beyond the image.
    void load(Rect area)
    {
        const Rect inside = area.intersected(m_input.bounds());
        const int before = (inside.x - area.x) * m_channels;
        const int count = inside.width * m_channels;
        m_pitch = roundedUp(area.width * m_channels, runLength) + runLength;
        m_weighsAlpha = !isOpaque(m_input.cropped(inside));
        m_changes.resize(area.height * m_pitch);
        m_alphas.resize(m_weighsAlpha ? m_changes.size() : 0);

        const auto repeatEdges = [&](int* row) {
            for (int index = before - 1; index >= 0; --index)
                row[index] = row[index + m_channels];
            for (int index = before + count; index < area.width * m_channels; ++index)
                row[index] = row[index - m_channels];
        };
        for (int row = 0; row < area.height; ++row) {
            const int y = std::clamp(area.y + row, 0, m_input.size.height - 1);
            const Sample* input = m_input.row<Sample>(y) + inside.x * m_channels;
            int* changes = &m_changes[row * m_pitch];
            vectorised<subtractRow<Sample>>(input, m_smoothed.row<Sample>(y) + inside.x * m_channels, count,
                                            changes + before);
            repeatEdges(changes);
            if (!m_weighsAlpha)
                continue;
            int* alphas = &m_alphas[row * m_pitch];
            // With alpha there are two or four channels, so the last one's index has all the low bits set.
            for (int index = 0; index < count; ++index)
                alphas[before + index] = input[index | (m_channels - 1)];
            repeatEdges(alphas);
        }
    }

    /// Both passes for one row of what was loaded.
    void blur(int row, int width, int* means)
    {
        const int margin = m_plan.arguments.reach * m_channels;
        const int count = width * m_channels;
        const int* changes = &m_changes[row * m_pitch];
        m_columns.resize(m_pitch);
        if (!m_weighsAlpha) {
            vectorised<blurOpaque>(changes, m_pitch, m_plan.columnWeights, count + 2 * margin,
                                   m_columns.data());
            vectorised<blurOpaque>(&m_columns[margin], m_channels, m_plan.rowWeights, count, means);
            return;
        }
        // The second half takes the alphas of the second pass, which nothing reads.
        m_columnAlphas.resize(2 * m_pitch);
        vectorised<blurWeighted>(changes, &m_alphas[row * m_pitch], m_pitch, m_plan.columnWeights,
                                 count + 2 * margin, m_columns.data(), m_columnAlphas.data());
        vectorised<blurWeighted>(&m_columns[margin], &m_columnAlphas[margin], m_channels, m_plan.rowWeights,
                                 count, means, &m_columnAlphas[m_pitch]);
    }

    const TexturePlan& m_plan;
    View m_input;
    View m_smoothed;
    MutableView m_target;
    int m_channels;
    std::ptrdiff_t m_pitch = 0;
    bool m_weighsAlpha = false;
    std::vector<int> m_changes;
    std::vector<int> m_alphas;
    std::vector<int> m_columns;
    std::vector<int> m_columnAlphas;
    std::vector<int> m_means;
};

} // namespace

void applyTexture(Texture texture, const View& input, const View& smoothed, Rect rect,
                  const MutableView& target)
{
    const TexturePlan plan(texture);
    // Small tiles stay in the cache, and large ones waste less on their margins.
    const int side = 8 * plan.arguments.reach;
    const TileGrid grid(rect, {std::max(384, side), std::max(64, side)});
    withSampleType(input.format.depth, [&]<typename Sample>(Sample) {
        std::vector workers(coreCount(), TileWorker<Sample>(plan, input, smoothed, target));
        parallelFor(
            grid.count(), [&](int index, int slot) { workers[slot].run(grid.tile(index)); },
            static_cast<int>(workers.size()));
    });
}

} // namespace satin
