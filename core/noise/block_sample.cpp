#include "noise/block_sample.h"

#include "base/parallel.h"
#include "base/vectorised.h"
#include "image/sample_layout.h"
#include "kernels/common/dct.h"
#include "kernels/common/opponent.h"

#include <cmath>
#include <numeric>

namespace satin {
namespace {

using Content = SampledBlock::Content;
using kernels::BLOCK;

constexpr int side = BlockSample::patchSide;
constexpr int mostPatches = 128;
static_assert(BLOCK == NoiseProfile::blockSide && BLOCK == kernels::FLOAT_LANES);

/// Opponent colours in levels. Each smaller scale overwrites the top left corner.
using PatchPlanes = std::array<std::array<std::array<float, side>, side>, 3>;
using Contents = std::array<std::array<Content, side / BLOCK>, side / BLOCK>;

/// Where patches start along a side of the picture, which they cover from end to end.
std::vector<int> patchStarts(int length, int count)
{
    const int room = std::max(0, length - side);
    // In a small picture they overlap, but there is nothing to gain from more than half.
    count = std::clamp(count, 1, (room + side / 2 - 1) / (side / 2) + 1);
    std::vector<int> starts(count, room / 2);
    for (int index = 0; count > 1 && index < count; ++index) {
        // A JPEG's own blocks show less noise than any others, so the patches must not fall in step with
        // them.
        const int even = static_cast<int>(std::int64_t{room} * index / (count - 1));
        starts[index] = std::min(room, even / BLOCK * BLOCK + index * 3 % BLOCK);
    }
    return starts;
}

/// What the pixels of one block say before any transform.
struct PixelCounts {
    int transparent = 0;
    int clipped = 0;
    int equalToTheLeft = 0;
    int equalToTheFirst = 0;
    /// The largest difference between neighbours, in the image's units.
    int steepest = 0;
};

/// The largest difference of two pixels in any colour.
template <int Colours, typename Sample>
int stepBetween(const Sample* first, const Sample* second)
{
    int step = 0;
    for (int channel = 0; channel < Colours; ++channel)
        step = std::max(step, std::abs(first[channel] - second[channel]));
    return step;
}

template <int Colours, typename Sample>
void readPixel(const Sample* pixel, Point point, PatchPlanes& planes)
{
    constexpr float levelsPerUnit = sizeof(Sample) == 1 ? 1 : 1.0F / 257;
    std::array<float, 3> colour{};
    for (int channel = 0; channel < Colours; ++channel)
        colour[channel] = static_cast<float>(pixel[channel]) * levelsPerUnit;
    if constexpr (Colours == 3)
        kernels::toOpponent(colour.data());
    for (int channel = 0; channel < Colours; ++channel)
        planes[channel][point.y][point.x] = colour[channel];
}

template <typename Sample, int Channels>
PixelCounts readBlock(const View& patch, Point corner, PatchPlanes& planes)
{
    constexpr int colours = coloursIn<Channels>;
    const Sample* first = patch.row<Sample>(corner.y) + corner.x * Channels;
    PixelCounts counts;
    for (int y = corner.y; y < corner.y + BLOCK; ++y) {
        for (int x = corner.x; x < corner.x + BLOCK; ++x) {
            const Sample* pixel = patch.row<Sample>(y) + x * Channels;
            const Sample* above = patch.row<Sample>(std::max(y - 1, corner.y)) + x * Channels;
            const int step = stepBetween<colours>(pixel, x > corner.x ? pixel - Channels : pixel + Channels);
            readPixel<colours>(pixel, {x, y}, planes);
            counts.transparent += static_cast<int>(Channels % 2 == 0 && pixel[Channels - 1] == 0);
            counts.clipped +=
                static_cast<int>(*std::max_element(pixel, pixel + colours) == patch.format.maximum());
            counts.equalToTheLeft += static_cast<int>(step == 0);
            counts.equalToTheFirst += static_cast<int>(stepBetween<colours>(pixel, first) == 0);
            counts.steepest = std::max({counts.steepest, step, stepBetween<colours>(pixel, above)});
        }
    }
    return counts;
}

Content contentOf(const PixelCounts& counts, PixelFormat format)
{
    if (counts.transparent > 0)
        return Content::Missing;
    // Text and drawings have runs of one colour beside steep edges. Noise strong enough for such edges leaves
    // no runs.
    constexpr int steepLevels = 48;
    const bool drawn = counts.equalToTheLeft > kernels::BLOCK_AREA / 2 &&
                       counts.steepest > steepLevels * format.unitsPerLevel();
    return drawn || counts.clipped > kernels::BLOCK_AREA / 2 ? Content::Noiseless : Content::Photograph;
}

/// Marks each area of one colour that is 24 pixels or more along a side, and the blocks around it, which may
/// hold its edge. A smaller one is marked only beside lettering: a JPEG of a clean picture has many, and they
/// show it is clean.
void markBorders(const std::array<std::array<bool, side / BLOCK>, side / BLOCK>& constant, Contents& contents)
{
    constexpr int count = side / BLOCK;
    const Rect all{0, 0, count, count};
    const auto forEach = [](Rect blocks, const auto& call) {
        for (int row = blocks.y; row < blocks.bottom(); ++row) {
            for (int column = blocks.x; column < blocks.right(); ++column)
                call(row, column);
        }
    };
    const Contents before = contents;
    forEach(all, [&](int row, int column) {
        if (before[row][column] != Content::Noiseless)
            return;
        forEach(Rect{column, row, 1, 1}.grown(2).intersected(all), [&](int y, int x) {
            if (constant[y][x])
                contents[y][x] = std::max(contents[y][x], Content::Noiseless);
        });
    });
    const auto markIfConstant = [&](Rect blocks) {
        bool isBorder = true;
        forEach(blocks, [&](int y, int x) { isBorder = isBorder && constant[y][x]; });
        if (isBorder)
            forEach(blocks.grown(1).intersected(all),
                    [&](int y, int x) { contents[y][x] = std::max(contents[y][x], Content::Noiseless); });
    };
    forEach(all.grown(-1), [&](int row, int column) { markIfConstant(Rect{column, row, 1, 1}.grown(1)); });
    // A patch may reach only a little way into a border.
    for (const int end : {0, count - 1}) {
        markIfConstant({0, end, count, 1});
        markIfConstant({end, 0, 1, count});
    }
}

template <typename Sample, int Channels>
Contents readPatch(const View& patch, PatchPlanes& planes)
{
    Contents contents;
    std::array<std::array<bool, side / BLOCK>, side / BLOCK> constant{};
    for (int row = 0; row < side / BLOCK; ++row) {
        contents[row].fill(Content::Missing);
        for (int column = 0; row < patch.size.height / BLOCK && column < patch.size.width / BLOCK; ++column) {
            const PixelCounts counts =
                readBlock<Sample, Channels>(patch, {column * BLOCK, row * BLOCK}, planes);
            contents[row][column] = contentOf(counts, patch.format);
            constant[row][column] = counts.equalToTheFirst == kernels::BLOCK_AREA;
        }
    }
    markBorders(constant, contents);
    return contents;
}

void transformBlock(const PatchPlanes& planes, int colours, Point corner, SampledBlock& block)
{
    kernels::Lanes scales{};
    for (int v = 0; v < BLOCK; ++v)
        scales[v] = 1 / kernels::dctEnergyScale(v);
    for (int channel = 0; channel < colours; ++channel) {
        std::array<kernels::Lanes, BLOCK> rows{};
        for (int y = 0; y < BLOCK; ++y)
            rows[y] = kernels::loadLanes(&planes[channel][corner.y + y][corner.x]);
        kernels::forwardDct(rows.data());
        std::array<float, kernels::BLOCK_AREA> transposed{};
        for (int at = 0; at < kernels::BLOCK_AREA; ++at)
            transposed[at] = rows[at % BLOCK][at / BLOCK];
        auto columns = std::bit_cast<std::array<kernels::Lanes, BLOCK>>(transposed);
        kernels::forwardDct(columns.data());
        for (int u = 0; u < BLOCK; ++u)
            kernels::storeLanes(columns[u] * columns[u] * scales * scales[u],
                                &block.energies[channel][u * BLOCK]);
        block.energies[channel][0] = 0;
        if (channel == 0)
            block.brightness = columns[0][0] / kernels::BLOCK_AREA;
    }
}

/// Makes the next scale, which has `across` blocks along a side.
void halve(PatchPlanes& planes, Contents& contents, int across)
{
    for (auto& plane : planes) {
        for (int y = 0; y < across * BLOCK; ++y) {
            for (int x = 0; x < across * BLOCK; ++x)
                plane[y][x] = (plane[2 * y][2 * x] + plane[2 * y][2 * x + 1] + plane[2 * y + 1][2 * x] +
                               plane[2 * y + 1][2 * x + 1]) /
                              4;
        }
    }
    for (int y = 0; y < across; ++y) {
        for (int x = 0; x < across; ++x)
            contents[y][x] = std::max({contents[2 * y][2 * x], contents[2 * y][2 * x + 1],
                                       contents[2 * y + 1][2 * x], contents[2 * y + 1][2 * x + 1]});
    }
}

void samplePatch(const View& patch, int index, BlockSample& sample)
{
    PatchPlanes planes{};
    Contents contents{};
    withSampleLayout(patch.format, [&]<typename Sample>(Sample, auto channels) {
        contents = vectorised<readPatch<Sample, channels>>(patch, planes);
    });
    for (int scale = 0; scale < BlockSample::scales; ++scale) {
        const int across = BlockSample::blocksAcross(scale);
        if (scale > 0)
            halve(planes, contents, across);
        for (int at = 0; at < across * across; ++at) {
            SampledBlock& block = sample.blocks[scale][index * across * across + at];
            block.content = contents[at / across][at % across];
            if (block.content == Content::Photograph)
                vectorised<transformBlock>(planes, sample.colours, {at % across * BLOCK, at / across * BLOCK},
                                           block);
        }
    }
}

} // namespace

BlockSample sampleBlocks(const View& image)
{
    const double aspect = static_cast<double>(image.size.width) / image.size.height;
    const std::vector<int> lefts = patchStarts(
        image.size.width, std::min(mostPatches, static_cast<int>(std::sqrt(mostPatches * aspect))));
    const std::vector<int> tops =
        patchStarts(image.size.height, mostPatches / static_cast<int>(lefts.size()));
    const std::size_t patches = lefts.size() * tops.size();

    BlockSample sample{.colours = image.format.colourCount(), .centres = std::vector<Point>(patches)};
    for (int scale = 0; scale < BlockSample::scales; ++scale)
        sample.blocks[scale].resize(patches * BlockSample::blocksAcross(scale) *
                                    BlockSample::blocksAcross(scale));
    parallelFor(static_cast<int>(patches), [&](int index, int) {
        const Rect patch{lefts[index % lefts.size()], tops[index / lefts.size()], side, side};
        sample.centres[index] = patch.origin() + Point{side / 2, side / 2};
        samplePatch(image.cropped(patch.intersected(image.bounds())), index, sample);
    });
    return sample;
}

int markSmoothBlocks(BlockSample& sample)
{
    constexpr int across = BlockSample::blocksAcross(0);
    // What rounding and dithering leave: half a level, if the colours step together. A slope is in the two
    // lowest frequencies.
    constexpr float mostEnergy = 0.75F * kernels::BLOCK_AREA;
    std::vector<int> smooth;
    for (int index = 0; const SampledBlock& block : sample.blocks[0]) {
        const NoiseProfile::Spectrum& energies = block.energies[0];
        if (block.content == Content::Photograph &&
            std::accumulate(energies.begin(), energies.end(), 0.0F) - energies[1] - energies[BLOCK] <
                mostEnergy)
            smooth.push_back(index);
        ++index;
    }
    for (const int index : smooth) {
        const Rect around =
            Rect{index % across, index / across % across, 1, 1}.grown(1).intersected({0, 0, across, across});
        for (int at = 0; at < around.size().area(); ++at) {
            const Point place{around.x + at % around.width, around.y + at / around.width};
            for (int scale = 0; scale < BlockSample::scales; ++scale) {
                const int count = BlockSample::blocksAcross(scale);
                Content& content =
                    sample
                        .blocks[scale][(index / (across * across) * count + (place.y >> scale)) * count +
                                       (place.x >> scale)]
                        .content;
                content = std::max(content, Content::Noiseless);
            }
        }
    }
    return static_cast<int>(smooth.size());
}

} // namespace satin
