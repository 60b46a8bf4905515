#include "engine/engine.h"

namespace satin::opencl {

Engine::Engine(const Queue& queue) : Engine(queue, Tuning::forDevice(queue), defaultCacheFolder()) {}

Engine::Engine(const Queue& queue, const Tuning& tuning, std::filesystem::path cacheFolder)
    : m_tuning(tuning), m_programs(queue, std::move(cacheFolder)), m_cpuBlur(tuning), m_gpuBlur(tuning),
      m_tally(tuning)
{
    if (!queue.info().usable())
        throw Error(Error::Kind::Device,
                    "\"" + queue.info().name + "\" cannot be used: " + queue.info().problem);
}

std::filesystem::path Engine::defaultCacheFolder()
{
    const std::filesystem::path folder = DiskCache::userFolder();
    return folder.empty() ? folder : folder / "kernels";
}

Interval Engine::blur(const DeviceImage& source, BlurSettings settings, const DeviceImage& target)
{
    settings.validate();
    return blur(
        {source, Rect::of(source.size), BlurPlan(settings, source.format, /*anyTransparency=*/true), target});
}

Interval Engine::blur(const BlurJob& job)
{
    job.source.validate();
    job.target.validate();
    if (job.rect.empty() || !Rect::of(job.source.size).contains(job.rect) ||
        job.target.size != job.rect.size() || job.source.format != job.plan.format ||
        job.target.format != job.plan.format)
        throw Error(Error::Kind::Usage, "the target must have the format and the size of what is blurred");
    if (job.source.buffer.handle()() == job.target.buffer.handle()())
        throw Error(Error::Kind::Usage, "an image cannot be blurred onto itself");

    if (m_tuning.shape == Shape::Gpu) {
        if (const auto interval = m_gpuBlur.enqueue(m_programs.get(m_gpuBlur.recipeFor(job.plan)), job))
            return *interval;
    }
    return m_cpuBlur.enqueue(m_programs.get(m_cpuBlur.recipeFor(job.plan)), job);
}

Tally Engine::tally(const DeviceImage& image, const TallySettings& settings)
{
    image.validate();
    settings.weights.validate();
    return m_tally.count(m_programs.get(recipeFor(image.format, settings)), image, settings);
}

ProgramRecipe Engine::recipeFor(const BlurPlan& plan) const
{
    return m_tuning.shape == Shape::Gpu ? m_gpuBlur.recipeFor(plan) : m_cpuBlur.recipeFor(plan);
}

ProgramRecipe Engine::recipeFor(PixelFormat format, const TallySettings& settings) const
{
    return m_tally.recipeFor(format, settings);
}

} // namespace satin::opencl
