#include "denoise/line_plan.h"

#include "base/parallel.h"
#include "base/rounding.h"
#include "base/vectorised.h"
#include "image/picture_of.h"
#include "image/sample_layout.h"

namespace satin::denoise {
namespace {

int lineVarianceOf(float deviation)
{
    // The kernels' products must fit 32 bits.
    constexpr float most = 1 << 21;
    return static_cast<int>(std::min(most, deviation * deviation * 32 * 32));
}

template <typename Sample, int Channels>
void runOnStrips(const View& source, int* scratch, kernels::Lines lines, int pass, Rect strips,
                 const MutableView& target)
{
    for (int y = strips.y; y < strips.bottom(); ++y) {
        for (int x = 0; x < strips.width; ++x)
            kernels::runOnStrip(pictureOf<Sample, Channels>(source), scratch, lines, pass, x, y,
                                target.row<std::uint8_t>(0),
                                static_cast<int>(target.stride / sizeof(Sample)));
    }
}

} // namespace

LinePlan::LinePlan(const Denoise& step, Rect rect, Size picture)
{
    using namespace kernels;
    const LineNoise noise = step.measurement.value().lines;
    if (noise.isUpright) {
        rect = {rect.y, rect.x, rect.height, rect.width};
        picture = {picture.height, picture.width};
    }
    const int reach = VOTING_STRIPS + 1;
    const Region held{
        std::max(rect.x / STRIP_PIXELS - reach, 0), std::max(rect.y - COMPARED_LINES, 0),
        std::min(piecesOf(rect.right(), STRIP_PIXELS) + reach, piecesOf(picture.width, STRIP_PIXELS)),
        std::min(rect.bottom() + COMPARED_LINES, picture.height)};
    lines = {noise.isUpright ? 1 : 0,
             lineVarianceOf(noise.deviation),
             lineVarianceOf(noise.stripDeviation),
             std::min(step.luminance, 100),
             held,
             {rect.x, rect.y, rect.right(), rect.bottom()}};
    scratchSize = stripIndex(lines, held.left, held.bottom);
}

Size LinePlan::sizeOf(int pass) const
{
    const kernels::Region strips = kernels::stripsOfPass(lines, pass);
    const Size size{strips.right - strips.left, strips.bottom - strips.top};
    return lines.isUpright != 0 ? Size{size.height, size.width} : size;
}

void evenLines(const Denoise& step, const HostTask& task)
{
    const View source = task.source.view();
    const MutableView target = task.target.edit().cropped(task.rect);
    const LinePlan plan(step, task.rect, source.size);
    std::vector<int> scratch(plan.scratchSize);
    withSampleLayout(source.format, [&]<typename Sample>(Sample, auto channels) {
        for (int pass = 0; pass < kernels::LINE_PASSES; ++pass) {
            const Size size = plan.sizeOf(pass);
            parallelRows(0, size.height, size.width * kernels::STRIP_PIXELS, [&](int top, int bottom) {
                vectorised<runOnStrips<Sample, channels>>(source, scratch.data(), plan.lines, pass,
                                                          {0, top, size.width, bottom - top}, target);
            });
        }
    });
}

} // namespace satin::denoise
