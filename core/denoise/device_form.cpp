// Denoise on an OpenCL device: the host's side of kernels/denoise.

#include "opencl/device_form.h"
#include "denoise/denoise_plan.h"
#include "denoise/learned.h"
#include "denoise/line_plan.h"
#include "image/test_card.h"
#include "image/tile_grid.h"
#include "network/device_runner.h"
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
        : m_tuning(tuning), m_network(tuning),
          m_usesGroups(tuning.shape == Shape::Gpu && tuning.largestWorkGroup >= groupItems &&
                       tuning.localMemoryBytes >= kernels::GROUP_LOCAL_BYTES)
    {
    }

    std::vector<ProgramRecipe> programsFor(const Denoise& step, PixelTraits pixels) const override
    {
        if (step.onlyEvensLines())
            return {stagesProgram(step, pixels.format)};
        std::vector<ProgramRecipe> programs =
            step.isLearned() ? m_network.programs() : std::vector{passesProgram()};
        programs.insert(programs.begin(), stagesProgram(step, pixels.format));
        return programs;
    }

    Interval enqueue(ProgramCache& programs, const Denoise& step, const DeviceTask& task) override
    {
        if (step.onlyEvensLines())
            return enqueueLines(programs, step, task);
        const std::size_t scratchBytes =
            std::min(m_tuning.largestBufferBytes, scratchMegabytesFor(step) << 20);
        const Size size = task.rect.size();
        const TileGrid pieces(task.rect, step.isLearned()
                                             ? network::pieceSizeFor(size, scratchBytes)
                                             : denoise::pieceSizeFor(size, task.source.format, scratchBytes));
        Interval whole;
        for (int index = 0; index < pieces.count(); ++index) {
            const Interval piece = step.isLearned() ? enqueueNetwork(programs, step, task, pieces.tile(index))
                                                    : enqueuePiece(programs, step, task, pieces.tile(index));
            whole = {index == 0 ? piece.first : whole.first, piece.last};
        }
        return whole;
    }

    /// With no noise measured, a kernel that computes nothing would pass. So the test has noise of its own.
    Denoise testStep(const Denoise& step) const override
    {
        if (step.measurement && step.measurement->isSensorLight)
            return {.luminance = 90, .measurement = step.measurement};
        NoiseProfile noise = NoiseProfile::white(8);
        noise.curve.back() = {400, 2};
        noise.falloff = {{20, 30}, 0.8F, 1e-4F, 1.5F};
        const bool evens = step.onlyEvensLines();
        return {.hotPixels = HotPixels::Remove,
                .measurement = {{noise,
                                 NoiseProfile::white(3).spectra,
                                 {},
                                 true,
                                 evens ? LineNoise{4, 6} : LineNoise{},
                                 evens}},
                .method = step.method};
    }

    Image testCard(const Denoise& /*step*/, PixelTraits pixels) const override
    {
        return noiseCard(pixels.format, 48 * pixels.format.unitsPerLevel(), pixels.hasTransparency);
    }

    std::vector<Denoise> representatives() const override
    {
        return {testStep({}), testStep({.method = DenoiseMethod::Classic}),
                testStep({.measurement = {{.onlyLines = true}}})};
    }

private:
    /// A CPU gains from planes that stay in its caches, and a GPU from launches that fill it.
    std::size_t scratchMegabytesFor(const Denoise& step) const
    {
        if (m_tuning.shape == Shape::Cpu)
            return step.isLearned() ? 200 : 80;
        return step.isLearned() && m_tuning.nvidiaMatrices ? 1200 : 512;
    }

    ProgramRecipe stagesProgram(const Denoise& step, PixelFormat format) const
    {
        ProgramRecipe recipe = m_tuning.recipeFor(format);
        if (step.onlyEvensLines())
            recipe.add({"denoise/lines.cl"});
        else if (step.isLearned())
            recipe.add({"denoise/learned_ends.cl"}, {{"SOURCE_KIND", denoise::sourceKindOf(step)}});
        else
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

    Interval enqueueLines(ProgramCache& programs, const Denoise& step, const DeviceTask& task)
    {
        const Program& program = programs.get(stagesProgram(step, task.source.format));
        const denoise::LinePlan plan(step, task.rect, task.source.size);
        const Buffer<int>& strips = m_strips.reserve(program.queue, plan.scratchSize);
        const auto launch = [&](int pass) {
            return launchOnPixels(m_tuning, program, "evenLines", plan.sizeOf(pass), task.source,
                                  task.source.extent(), strips, plan.lines, pass, task.target);
        };
        const cl::Event first = launch(kernels::PASS_MEANS);
        launch(kernels::PASS_VOTES);
        return {first, launch(kernels::PASS_EVEN)};
    }

    Interval enqueueNetwork(ProgramCache& programs, const Denoise& step, const DeviceTask& task, Rect piece)
    {
        const DeviceImage& source = task.source;
        const Program& ends = programs.get(stagesProgram(step, source.format));
        const network::Plan plan = denoise::networkPlanOf(step, piece, source.size, task.origin);
        const Buffer<int>& scratch = m_network.scratchFor(ends.queue, plan);
        const auto launch = [&](const char* name, Rect places, const auto&... target) {
            return launchOnPixels(m_tuning, ends, name, places.size(), pairOf(places.x, places.y), source,
                                  source.extent(), scratch, denoise::networkEndsOf(step, plan, task.origin),
                                  target...);
        };
        const cl::Event first = launch("load", plan.loaded);
        m_network.enqueue(programs, plan, denoise::networkSettingsOf(step));
        return {first, launch("store", piece.relativeTo(plan.corner),
                              task.target.cropped(piece.relativeTo(task.rect.origin())))};
    }

    Interval enqueuePiece(ProgramCache& programs, const Denoise& step, const DeviceTask& task, Rect piece)
    {
        const DeviceImage& source = task.source;
        const Program& stages = programs.get(stagesProgram(step, source.format));
        const Program& passes = programs.get(passesProgram());
        const denoise::Plan plan(step, piece, source.format, task.origin);
        const Buffer<float>& table = m_table.holding(stages.queue, denoise::tableOf(step));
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

    Tuning m_tuning;
    network::DeviceRunner m_network;
    bool m_usesGroups;
    ScratchBuffer<float> m_scratch;
    TableBuffer<float> m_table;
    ScratchBuffer<int> m_strips;
};

} // namespace
} // namespace opencl

std::unique_ptr<opencl::DeviceForm<Denoise>> Denoise::deviceForm(const opencl::Tuning& tuning)
{
    return std::make_unique<opencl::DenoiseForm>(tuning);
}

} // namespace satin
