// Surface Blur on an OpenCL device: the blur's kernels, with those of modes.cl around them.

#include "opencl/device_form.h"
#include "image/test_card.h"
#include "opencl/pixel_kernel.h"
#include "surface_blur/opencl/blur_kernels.h"
#include "surface_blur/surface_blur.h"

namespace satin {
namespace opencl {
namespace {

/// On a grey image, `luma` is the plain blur.
Mode modeFor(const SurfaceBlur& step, PixelFormat format)
{
    return step.mode == Mode::Luma && format.colourCount() == 1 ? Mode::Rgb : step.mode;
}

/// A grey image has no colour to smooth.
bool changesNothing(const SurfaceBlur& step, PixelFormat format)
{
    return step.mode == Mode::Chroma && format.colourCount() == 1;
}

PixelFormat brightnessFormat(PixelFormat format)
{
    return {format.hasAlpha() ? Channels::GreyAlpha : Channels::Grey, format.depth};
}

/// The plan of the blur itself, which in `luma` works on brightness alone.
BlurPlan planFor(const SurfaceBlur& step, PixelTraits pixels)
{
    return {step.settings(), step.mode == Mode::Luma ? brightnessFormat(pixels.format) : pixels.format,
            pixels.hasTransparency};
}

class SurfaceBlurForm final : public DeviceForm<SurfaceBlur> {
public:
    explicit SurfaceBlurForm(const Tuning& tuning) : m_tuning(tuning), m_blur(tuning) {}

    std::vector<ProgramRecipe> programsFor(const SurfaceBlur& step, PixelTraits pixels) const override
    {
        std::vector<ProgramRecipe> programs;
        if (!changesNothing(step, pixels.format))
            programs.push_back(m_blur.recipeFor(planFor(step, pixels)));
        if (modeFor(step, pixels.format) != Mode::Rgb)
            programs.push_back(modesProgram(pixels.format));
        return programs;
    }

    std::vector<ProgramRecipe> programsChosenFor(ProgramCache& programs, const SurfaceBlur& step,
                                                 PixelTraits pixels) override
    {
        std::vector<ProgramRecipe> chosen = programsFor(step, pixels);
        if (!changesNothing(step, pixels.format))
            chosen.front() = m_blur.recipeChosenFor(programs, planFor(step, pixels));
        return chosen;
    }

    Interval enqueue(ProgramCache& programs, const SurfaceBlur& step, const DeviceTask& task) override
    {
        const BlurPlan plan = planFor(step, task.traits());
        const Mode mode = modeFor(step, task.source.format);
        if (mode == Mode::Rgb)
            return m_blur.enqueue(programs, {task.source, task.rect, plan, task.target});

        const Program& modes = programs.get(modesProgram(task.source.format));
        const DeviceImage colours = task.source.cropped(task.rect);
        if (changesNothing(step, colours.format)) {
            const cl::Event copy =
                launchOnPixels(m_tuning, modes, "takeBrightness", colours.size, colours, task.target);
            return {copy, copy};
        }
        if (mode == Mode::Chroma) {
            const Interval blur = m_blur.enqueue(programs, {task.source, task.rect, plan, task.target});
            return {blur.first,
                    launchOnPixels(m_tuning, modes, "restoreBrightness", colours.size, colours, task.target)};
        }

        const DeviceImage brightness = m_brightness.reserve(modes.queue, task.source.size, plan.format);
        const DeviceImage blurred = m_blurred.reserve(modes.queue, task.rect.size(), plan.format);
        const cl::Event first =
            launchOnPixels(m_tuning, modes, "takeBrightness", brightness.size, task.source, brightness);
        m_blur.enqueue(programs, {brightness, task.rect, plan, blurred});
        return {first, launchOnPixels(m_tuning, modes, "replaceBrightness", colours.size, colours, blurred,
                                      task.target)};
    }

    /// Noise over twice the weight's reach, so that weights of every size occur, zero among them.
    Image testCard(const SurfaceBlur& step, PixelTraits pixels) const override
    {
        const BlurPlan plan = planFor(step, pixels);
        return noiseCard(pixels.format, 2 * (plan.peak / plan.slope), pixels.hasTransparency);
    }

    /// `luma` is left out: it would double the list, and few people use it.
    std::vector<SurfaceBlur> representatives() const override
    {
        std::vector<SurfaceBlur> steps;
        for (const BlurSettings settings : representativeSettings())
            steps.push_back(SurfaceBlur::of(settings));
        steps.push_back({.mode = Mode::Chroma});
        return steps;
    }

private:
    ProgramRecipe modesProgram(PixelFormat format) const
    {
        ProgramRecipe recipe = m_tuning.recipeFor(format);
        recipe.add({"surface_blur/modes.cl"});
        return recipe;
    }

    Tuning m_tuning;
    BlurKernels m_blur;
    ScratchImage m_brightness;
    ScratchImage m_blurred;
};

} // namespace

std::vector<BlurSettings> representativeSettings()
{
    // The width of the sums, and so the program, follows the peak and what it has in common with four.
    std::vector thresholds{BlurSettings{}.thresholdTenths, 1, 2};
    for (int top = BlurSettings::maximumThresholdTenths; top > 4; top = top * 3 / 4)
        thresholds.insert(thresholds.end(), {top, top - 1, top - 2, top - 3});

    std::vector<BlurSettings> settings;
    for (const int threshold : thresholds) {
        for (int radius = 1; radius <= BlurSettings::maximumRadius; ++radius)
            settings.push_back({radius, threshold});
    }
    return settings;
}

} // namespace opencl

std::unique_ptr<opencl::DeviceForm<SurfaceBlur>> SurfaceBlur::deviceForm(const opencl::Tuning& tuning)
{
    return std::make_unique<opencl::SurfaceBlurForm>(tuning);
}

} // namespace satin
