// Denoise in the built-in engine. It runs the kernels' own functions, on every core.

#include "base/parallel.h"
#include "base/vectorised.h"
#include "denoise/denoise_plan.h"
#include "denoise/learned.h"
#include "denoise/line_plan.h"
#include "image/sample_layout.h"
#include "image/tile_grid.h"
#include "kernels/denoise/band.h"
#include "kernels/denoise/pixels.h"
#include "kernels/denoise/pyramid.h"

namespace satin {
namespace denoise {
namespace {

constexpr std::size_t scratchBytes = std::size_t{80} << 20;

template <typename Sample, int Channels>
void splitRow(const View& source, float* scratch, kernels::Conversion conversion, int width, int y)
{
    kernels::splitRow(pictureOf<Sample, Channels>(source), scratch, conversion, width, y);
}

template <typename Sample, int Channels>
void cleanRow(const View& source, const float* scratch, kernels::Conversion conversion, Rect row,
              std::uint8_t* target)
{
    kernels::cleanRow(pictureOf<Sample, Channels>(source), scratch, conversion, row.x, row.width, row.y,
                      target);
}

void runOnRow(PyramidStep step, float* scratch, int channel, int y)
{
    const auto forEachPixel = [&](const auto& function) {
        for (int x = step.rect.x; x < step.rect.right(); ++x)
            function(scratch, step.fine, step.coarse, channel, x, y);
    };
    switch (step.kind) {
    case PyramidStep::Kind::Halve:
        return forEachPixel([](auto... arguments) { kernels::halvePixel(arguments...); });
    case PyramidStep::Kind::SubtractFine:
        return forEachPixel([](auto... arguments) { kernels::subtractFinePixel(arguments...); });
    case PyramidStep::Kind::AddCoarse:
        return forEachPixel([](auto... arguments) { kernels::addCoarsePixel(arguments...); });
    }
}

template <bool Guided>
void runOnBand(kernels::Pass pass, float* scratch, const float* table, int channel, int band)
{
    kernels::filterBand(scratch, table, &pass, Guided, channel, band);
}

template <typename Call>
void forEachRow(Rect rect, const Call& call)
{
    parallelRows(rect.y, rect.bottom(), rect.width, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            call(y);
    });
}

class DenoiseForm final : public BuiltinForm<Denoise> {
public:
    void run(const Denoise& step, const HostTask& task) override
    {
        if (step.onlyEvensLines())
            return evenLines(step, task);
        if (step.isLearned())
            return m_learned->run(step, task);
        const Image& source = task.source;
        m_table = tableOf(step);
        m_colours = source.format().colourCount();
        const MutableView pixels = task.target.edit();
        const TileGrid pieces(task.rect, pieceSizeFor(task.rect.size(), source.format(), scratchBytes));
        withSampleLayout(source.format(), [&]<typename Sample>(Sample, auto channels) {
            for (int index = 0; index < pieces.count(); ++index)
                clean<Sample, channels>(step, source.view(), pieces.tile(index), task.origin, pixels);
        });
    }

private:
    template <typename Sample, int Channels>
    void clean(const Denoise& operation, const View& source, Rect piece, Point origin,
               const MutableView& target)
    {
        const Plan plan(operation, piece, source.format, origin);
        if (m_scratch.size() < plan.scratchSize) {
            m_scratch = std::vector<float>();
            m_scratch.resize(plan.scratchSize);
        }
        forEachRow(Rect::of(plan.splitSize), [&](int y) {
            vectorised<splitRow<Sample, Channels>>(source, m_scratch.data(), plan.split, plan.splitSize.width,
                                                   y);
        });
        for (const auto& step : plan.steps)
            std::visit([this](const auto& kind) { this->runStep(kind); }, step);
        forEachRow(piece, [&](int y) {
            vectorised<cleanRow<Sample, Channels>>(source, m_scratch.data(), plan.clean,
                                                   {piece.x, y, piece.width, 1},
                                                   target.cropped(piece).row<std::uint8_t>(y - piece.y));
        });
    }

    void runStep(const PyramidStep& step)
    {
        forEachRow(step.rect, [&](int y) {
            for (int channel = 0; channel < m_colours; ++channel)
                vectorised<runOnRow>(step, m_scratch.data(), channel, y);
        });
    }

    void runStep(const PassStep& step)
    {
        parallelFor(step.bands() * m_colours, [&](int index, int) {
            (step.guided ? vectorised<runOnBand<true>>
                         : vectorised<runOnBand<false>>)(step.pass, m_scratch.data(), m_table.data(),
                                                         index % m_colours, index / m_colours);
        });
    }

    std::unique_ptr<BuiltinForm<Denoise>> m_learned = learnedForm();
    std::vector<float> m_scratch;
    std::vector<float> m_table;
    int m_colours = 1;
};

} // namespace
} // namespace denoise

std::unique_ptr<BuiltinForm<Denoise>> Denoise::builtinForm()
{
    return std::make_unique<denoise::DenoiseForm>();
}

} // namespace satin
