// The learned Denoise in the built-in engine. It runs the kernels' own functions, on every core.

#include "base/parallel.h"
#include "base/vectorised.h"
#include "denoise/denoise_plan.h"
#include "denoise/learned.h"
#include "image/sample_layout.h"
#include "image/tile_grid.h"

namespace satin::denoise {

namespace {

template <typename Sample, int Channels>
void loadRows(const View& source, int* scratch, kernels::NetworkEnds ends, Rect places)
{
    for (int y = places.y; y < places.bottom(); ++y)
        kernels::loadRow(pictureOf<Sample, Channels>(source), scratch, ends, places.x, places.right(), y);
}

template <typename Sample, int Channels>
void storeRows(const View& source, const int* scratch, kernels::NetworkEnds ends, Rect places,
               const MutableView& target)
{
    for (int y = places.y; y < places.bottom(); ++y)
        kernels::storeRow(pictureOf<Sample, Channels>(source), scratch, ends, places.x, places.right(), y,
                          target.row<std::uint8_t>(ends.top + y) +
                              (ends.left + places.x) * Channels * sizeof(Sample));
}

/// Calls `call(sample, channels, rows)` for runs of the rectangle's rows.
template <typename Call>
void inRuns(PixelFormat format, Rect rect, const Call& call)
{
    withSampleLayout(format, [&](auto sample, auto channels) {
        parallelRows(rect.y, rect.bottom(), rect.width, [&](int top, int bottom) {
            call(sample, channels, Rect{rect.x, top, rect.width, bottom - top});
        });
    });
}

/// Gives the scratch memory, with the plan's result in it.
const int* runOn(const View& source, const Denoise& operation, const network::Plan& plan,
                 const kernels::NetworkEnds& ends, network::HostRunner& runner)
{
    int* scratch = runner.scratchFor(plan);
    inRuns(source.format, plan.loaded, [&]<typename Sample>(Sample, auto channels, Rect rows) {
        vectorised<loadRows<Sample, channels>>(source, scratch, ends, rows);
    });
    runner.run(plan, networkSettingsOf(operation));
    return scratch;
}

class LearnedForm final : public BuiltinForm<Denoise> {
public:
    explicit LearnedForm(network::Convolver convolver) : m_runner(convolver) {}

    void run(const Denoise& step, const HostTask& task) override
    {
        constexpr std::size_t scratchBytes = std::size_t{200} << 20;
        const View source = task.source.view();
        const MutableView target = task.target.edit();
        const TileGrid pieces(task.rect, network::pieceSizeFor(task.rect.size(), scratchBytes));
        for (int index = 0; index < pieces.count(); ++index) {
            const network::Plan plan = networkPlanOf(step, pieces.tile(index), source.size, task.origin);
            const kernels::NetworkEnds ends = networkEndsOf(step, plan, task.origin);
            const int* scratch = runOn(source, step, plan, ends, m_runner);
            inRuns(source.format, pieces.tile(index).relativeTo(plan.corner),
                   [&]<typename Sample>(Sample, auto channels, Rect rows) {
                       vectorised<storeRows<Sample, channels>>(source, scratch, ends, rows, target);
                   });
        }
    }

private:
    network::HostRunner m_runner;
};

} // namespace

std::unique_ptr<BuiltinForm<Denoise>> learnedForm(network::Convolver convolver)
{
    return std::make_unique<LearnedForm>(convolver);
}

/// The mean of what the probe finds in the middle of the area, when it sees nothing else.
std::array<std::uint8_t, kernels::MAP_CHANNELS> givenMapOf(const Original& original)
{
    if (!original.flatArea())
        return {};
    constexpr int longestSide = 512;
    const Rect area = *original.flatArea();
    const Size size{std::min(area.width, longestSide), std::min(area.height, longestSide)};
    const Point corner{area.x + (area.width - size.width) / 2, area.y + (area.height - size.height) / 2};
    const View flat = original.pixels().cropped({corner.x, corner.y, size.width, size.height});
    const Denoise probe{.measurement = {{.isSensorLight = original.filters().has_value(),
                                         .filters = original.filters().value_or(ColourFilters())}}};
    const network::Plan plan = networkPlanOf(probe, flat.bounds(), size, corner, /*endsInMap=*/true);
    network::HostRunner runner;
    const int* scratch = runOn(flat, probe, plan, networkEndsOf(probe, plan, corner), runner);

    std::array<std::uint8_t, kernels::MAP_CHANNELS> map{};
    const Size cells{size.width / network::cell, size.height / network::cell};
    for (int channel = 0; channel < kernels::MAP_CHANNELS; ++channel) {
        int sum = 0;
        for (int index = 0; index < cells.area(); ++index)
            sum +=
                scratch[kernels::wordIndex(plan.result, channel, index % cells.width, index / cells.width)];
        map.at(channel) =
            static_cast<std::uint8_t>(kernels::roundedQuotient(sum, static_cast<int>(cells.area())));
    }
    return map;
}

} // namespace satin::denoise
