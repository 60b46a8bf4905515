// Heal in the built-in engine. It copies the picture, and runs the kernels' functions on the cells with
// spots.

#include "base/parallel.h"
#include "heal/heal_plan.h"
#include "image/picture_of.h"
#include "image/sample_layout.h"

namespace satin {
namespace {

template <typename Sample, int Channels>
void healCells(const heal::Plan& plan, const HostTask& task, const MutableView& target)
{
    using namespace kernels;
    const Picture picture = pictureOf<Sample, Channels>(task.source.view());
    std::vector<int> rims(plan.rimWords());
    parallelFor(plan.spotCount, [&](int spot, int) {
        for (int point = 0; point < RIM_POINTS; ++point)
            measureRimPoint(picture, plan.table.data(), rims.data(), spot * RIM_POINTS + point);
    });
    std::vector<Rect> cells;
    for (int y = task.rect.y; y < task.rect.bottom(); y += SPOT_CELL) {
        for (int x = task.rect.x; x < task.rect.right(); x += SPOT_CELL) {
            if (const int cell = cellOf(plan.cells, x, y); plan.table[cell] < plan.table[cell + 1])
                cells.push_back(Rect{x, y, SPOT_CELL, SPOT_CELL}.intersected(task.rect));
        }
    }
    parallelFor(static_cast<int>(cells.size()), [&](int index, int) {
        const Rect cell = cells[index];
        for (int y = cell.y; y < cell.bottom(); ++y) {
            for (int x = cell.x; x < cell.right(); ++x)
                healPixel(picture, plan.table.data(), rims.data(), plan.cells, x, y,
                          target.row<std::uint8_t>(y) + x * Channels * sizeof(Sample));
        }
    });
}

class HealForm final : public BuiltinForm<Heal> {
public:
    void run(const Heal& step, const HostTask& task) override
    {
        const MutableView target = task.target.edit();
        copyPixels(task.source.view().cropped(task.rect), target.cropped(task.rect));
        const heal::Plan plan(step, task.rect, task.origin);
        withSampleLayout(target.format, [&]<typename Sample>(Sample, auto channels) {
            healCells<Sample, channels>(plan, task, target);
        });
    }
};

} // namespace

std::unique_ptr<BuiltinForm<Heal>> Heal::builtinForm()
{
    return std::make_unique<HealForm>();
}

} // namespace satin
