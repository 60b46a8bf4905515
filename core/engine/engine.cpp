#include "engine/engine.h"

#include "edit/blend_arguments.h"
#include "edit/mask.h"
#include "opencl/pixel_kernel.h"
#include "operation/chain.h"

namespace satin::opencl {
namespace {

void checkImages(const DeviceImage& source, Rect rect, const DeviceImage& target, PixelFormat format)
{
    source.validate();
    target.validate();
    if (rect.empty() || !Rect::of(source.size).contains(rect) || target.size != rect.size() ||
        source.format != format || target.format != format)
        throw Error(Error::Kind::Usage,
                    Message("device-target-unalike",
                            "the target must have the format and the size of what is filtered"));
    if (source.buffer.handle()() == target.buffer.handle()())
        throw Error(Error::Kind::Usage,
                    Message("target-is-source", "a picture cannot be filtered onto itself"));
}

} // namespace

Engine::Engine(const Queue& queue) : Engine(queue, Tuning::forDevice(queue), defaultCacheFolder()) {}

Engine::Engine(const Queue& queue, const Tuning& tuning, std::filesystem::path cacheFolder)
    : m_tuning(tuning), m_programs(queue, std::move(cacheFolder)),
      m_forms([&tuning]<typename Kind>(const Kind&) { return Kind::deviceForm(tuning); }), m_texture(tuning),
      m_tally(tuning), m_waveform(tuning)
{
    if (!queue.info().usable())
        throw Error(Error::Kind::Device, Message("queue-device-unusable", "\"%1\" cannot be used: %2",
                                                 queue.info().name, queue.info().problem));
}

std::filesystem::path Engine::defaultCacheFolder()
{
    return DiskCache::subfolder(DiskCache::userFolder(), "kernels");
}

Interval Engine::apply(const DeviceImage& source, const Operation& operation, const DeviceImage& target)
{
    return apply({source, Rect::of(source.size), target, source.format.hasAlpha()}, operation);
}

Interval Engine::apply(const DeviceTask& task, const Operation& operation)
{
    checkReady(operation);
    checkImages(task.source, task.rect, task.target, task.source.format);
    const std::vector<Operation> steps = stepsOf(operation);
    const std::vector<Rect> rects = outputsFor(stepFootprintsOf(operation), task.rect, task.source.size);

    // Each step's result covers just what the next one reads, and is that one's whole source.
    Interval whole;
    DeviceImage input = task.source;
    Point inputOrigin;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const DeviceImage output =
            index + 1 == rects.size()
                ? task.target
                : m_intermediates[index % 2].reserve(queue(), rects[index].size(), input.format);
        const DeviceTask part{input, rects[index].relativeTo(inputOrigin), output, task.hasTransparency,
                              task.origin + inputOrigin};
        const Interval interval = m_forms.visit(
            steps[index], [&](auto& form, const auto& step) { return form.enqueue(m_programs, step, part); });
        whole = {index == 0 ? interval.first : whole.first, interval.last};
        input = output;
        inputOrigin = rects[index].origin();
    }
    if (const auto texture = textureOf(operation)) {
        const DeviceTask part{input, task.rect.relativeTo(inputOrigin), task.target, task.hasTransparency};
        whole.last =
            m_texture.enqueue(m_programs, *texture, task.source.cropped(rects[steps.size() - 1]), part);
    }
    return whole;
}

cl::Event Engine::blend(const DeviceImage& input, const DeviceImage& filtered, const Blend& blend,
                        const DeviceImage* mask)
{
    blend.validate();
    checkImages(input, Rect::of(input.size), filtered, input.format);
    if (mask != nullptr) {
        mask->validate();
        checkMaskSize(mask->size, input.size);
        if (mask->format != Mask::format)
            throw Error(Error::Kind::Usage,
                        Message("mask-misplaced", "the mask must be 16-bit grey, and cover the region"));
    }
    // Without a mask the kernel reads none, but its parameter still needs a buffer.
    return launchOnPixels(
        m_tuning, m_programs.get(blendProgramFor(input.format)), "blendPixels", input.size, input, filtered,
        mask != nullptr ? *mask : input,
        blendArgumentsOf(blend, input.format, mask != nullptr ? std::optional(Mask::format) : std::nullopt));
}

Tally Engine::tally(const DeviceImage& image, const TallySettings& settings)
{
    image.validate();
    settings.weights.validate();
    return m_tally.count(m_programs.get(recipeFor(image.format, settings)), image, settings);
}

Waveform Engine::waveform(const DeviceImage& image, const WaveformSettings& settings, int overhang)
{
    image.validate();
    settings.validate();
    if (overhang < 0 || overhang >= settings.columnWidth)
        throw Error(Error::Kind::Usage,
                    Message("waveform-overhang", "a waveform's first column must reach into the picture"));
    return m_waveform.count(m_programs.get(waveformProgramFor(image.format, settings)), image, settings,
                            overhang);
}

std::vector<ProgramRecipe> Engine::programsFor(const Operation& step, PixelTraits pixels) const
{
    return m_forms.visit(step,
                         [&](const auto& form, const auto& kind) { return form.programsFor(kind, pixels); });
}

std::vector<ProgramRecipe> Engine::programsChosenFor(const Operation& step, PixelTraits pixels)
{
    return m_forms.visit(
        step, [&](auto& form, const auto& kind) { return form.programsChosenFor(m_programs, kind, pixels); });
}

ProgramRecipe Engine::textureProgramFor(PixelTraits pixels) const
{
    return m_texture.recipeFor(pixels);
}

ProgramRecipe Engine::blendProgramFor(PixelFormat format) const
{
    ProgramRecipe recipe = m_tuning.recipeFor(format);
    recipe.add({"blend/blend.cl"});
    return recipe;
}

ProgramRecipe Engine::recipeFor(PixelFormat format, const TallySettings& settings) const
{
    return m_tally.recipeFor(format, settings);
}

ProgramRecipe Engine::waveformProgramFor(PixelFormat format, const WaveformSettings& settings) const
{
    return m_waveform.recipeFor(format, settings);
}

Operation Engine::testStep(const Operation& step) const
{
    return m_forms.visit(step,
                         [](const auto& form, const auto& kind) { return Operation(form.testStep(kind)); });
}

Image Engine::testCard(const Operation& step, PixelTraits pixels) const
{
    return m_forms.visit(step,
                         [&](const auto& form, const auto& kind) { return form.testCard(kind, pixels); });
}

std::vector<Operation> Engine::representatives() const
{
    std::vector<Operation> steps;
    for (const Operation& operation : allOperations()) {
        m_forms.visit(operation, [&](const auto& form, const auto& /*kind*/) {
            std::ranges::copy(form.representatives(), std::back_inserter(steps));
        });
    }
    return steps;
}

} // namespace satin::opencl
