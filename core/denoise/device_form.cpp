// Denoise on an OpenCL device: the host's side of kernels/denoise.

#include "opencl/device_form.h"
#include "denoise/denoise_plan.h"
#include "image/test_card.h"
#include "image/tile_grid.h"
#include "opencl/pixel_kernel.h"

namespace satin {
namespace opencl {
namespace {

using denoise::PassStep;
using denoise::PyramidStep;

constexpr std::size_t groupItems = std::size_t{kernels::BLOCK} * kernels::GROUP_COLUMNS;

cl_int2 pairOf(int first, int second)
{
    return {{first, second}};
}

const char* kernelFor(PyramidStep::Kind kind)
{
    constexpr std::array names{"halve", "subtractFine", "addCoarse"};
    return names.at(static_cast<std::size_t>(kind));
}

class DenoiseForm final : public DeviceForm<Denoise> {
public:
    explicit DenoiseForm(const Tuning& tuning)
        : m_tuning(tuning),
          m_usesGroups(tuning.shape == Shape::Gpu && tuning.largestWorkGroup >= groupItems &&
                       tuning.localMemoryBytes >= kernels::GROUP_LOCAL_BYTES)
    {
    }

    std::vector<ProgramRecipe> programsFor(const Denoise& /*step*/, PixelTraits pixels) const override
    {
        return {stagesProgram(pixels.format), passesProgram()};
    }

    Interval enqueue(ProgramCache& programs, const Denoise& step, const DeviceTask& task) override
    {
        // A CPU gains from planes that stay in its caches, and a GPU from launches that fill it.
        const std::size_t scratchBytes =
            std::min(m_tuning.largestBufferBytes, std::size_t{m_usesGroups ? 512U : 80U} << 20);
        const TileGrid pieces(task.rect,
                              denoise::pieceSizeFor(task.rect.size(), task.source.format, scratchBytes));
        Interval whole;
        for (int index = 0; index < pieces.count(); ++index) {
            const Interval piece = enqueuePiece(programs, step, task, pieces.tile(index));
            whole = {index == 0 ? piece.first : whole.first, piece.last};
        }
        return whole;
    }

    /// With no noise measured, a kernel that computes nothing would pass. So the test has noise of its own.
    Denoise testStep(const Denoise& /*step*/) const override
    {
        NoiseProfile noise = NoiseProfile::white(8);
        noise.curve.back() = {400, 2};
        return {.hotPixels = HotPixels::Remove, .measurement = {{noise, NoiseProfile::white(3).spectra}}};
    }

    Image testCard(const Denoise& /*step*/, PixelTraits pixels) const override
    {
        return noiseCard(pixels.format, 48 * pixels.format.unitsPerLevel(), pixels.hasTransparency);
    }

    std::vector<Denoise> representatives() const override { return {testStep({})}; }

private:
    ProgramRecipe stagesProgram(PixelFormat format) const
    {
        ProgramRecipe recipe = m_tuning.recipeFor(format);
        recipe.add({"denoise/stages.cl"});
        return recipe;
    }

    /// The passes see only planes of floats, so one program serves every pixel format.
    ProgramRecipe passesProgram() const
    {
        ProgramRecipe recipe = m_tuning.recipeFor({Channels::Grey, Depth::Eight});
        recipe.add({m_usesGroups ? "denoise/passes_gpu.cl" : "denoise/passes_cpu.cl"});
        return recipe;
    }

    Interval enqueuePiece(ProgramCache& programs, const Denoise& step, const DeviceTask& task, Rect piece)
    {
        const DeviceImage& source = task.source;
        const Program& stages = programs.get(stagesProgram(source.format));
        const Program& passes = programs.get(passesProgram());
        const denoise::Plan plan(step, piece, source.format);
        const Buffer<float>& table = tableFor(stages.queue, step);
        const Buffer<float>& scratch = m_scratch.reserve(stages.queue, plan.scratchSize);

        const cl::Event first = launchOnPixels(m_tuning, stages, "split", plan.splitSize, source,
                                               source.extent(), scratch, plan.split);
        for (const auto& planned : plan.steps) {
            if (const auto* pyramid = std::get_if<PyramidStep>(&planned))
                launchOnPixels(m_tuning, stages, kernelFor(pyramid->kind), pyramid->rect.size(),
                               pairOf(pyramid->rect.x, pyramid->rect.y), scratch, pyramid->fine,
                               pyramid->coarse);
            else
                launchPass(passes, std::get<PassStep>(planned), source.format.colourCount(), scratch, table);
        }
        return {first, launchOnPixels(m_tuning, stages, "clean", piece.size(), pairOf(piece.x, piece.y),
                                      source, source.extent(), scratch, plan.clean,
                                      task.target.cropped(piece.relativeTo(task.rect.origin())))};
    }

    void launchPass(const Program& passes, const PassStep& step, std::size_t colours,
                    const Buffer<float>& scratch, const Buffer<float>& table) const
    {
        const std::size_t width = step.pass.region.right - step.pass.region.left;
        const std::size_t bands = step.bands();
        const std::size_t groupsAcross =
            piecesOf<std::size_t>(width, kernels::GROUP_COLUMNS - kernels::COLUMN_HALO);
        Kernel<Buffer<float>, Buffer<float>, kernels::Pass>(passes,
                                                            step.guided ? "wienerPass" : "thresholdPass")
            .launch(m_usesGroups ? Grid{{groupsAcross, bands, colours}, groupItems}
                                 : Grid{{1, bands, colours}, 1},
                    scratch, table, step.pass);
    }

    /// Writing a buffer waits for the queue, so it is done only when the settings have changed.
    const Buffer<float>& tableFor(const Queue& queue, const Denoise& step)
    {
        std::vector<float> values = denoise::tableOf(step);
        const Buffer<float>& table = m_table.reserve(queue, values.size());
        if (values != m_tableValues) {
            m_tableValues.clear();
            table.write(values);
            m_tableValues = std::move(values);
        }
        return table;
    }

    Tuning m_tuning;
    bool m_usesGroups;
    ScratchBuffer<float> m_scratch;
    ScratchBuffer<float> m_table;
    std::vector<float> m_tableValues;
};

} // namespace
} // namespace opencl

std::unique_ptr<opencl::DeviceForm<Denoise>> Denoise::deviceForm(const opencl::Tuning& tuning)
{
    return std::make_unique<opencl::DenoiseForm>(tuning);
}

} // namespace satin
