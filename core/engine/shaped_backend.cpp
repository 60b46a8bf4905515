#include "engine/shaped_backend.h"

#include "base/hash.h"

namespace satin::opencl {
namespace {

/// Such as `surface_blur/levels_gpu.cl 3fa2c1`, where the hash stands for the definitions.
std::string nameOf(const std::vector<ProgramRecipe>& programs)
{
    std::string files;
    std::string options;
    for (const ProgramRecipe& program : programs) {
        files.append(program.files.back()).append(" ");
        options += program.compilerOptions();
    }
    return files + hashOf(options).substr(10);
}

} // namespace

ShapedBackend::ShapedBackend(Queue queue, Setup setup)
    : m_queue(std::move(queue)), m_setup(std::move(setup)), m_backends(m_setup.shapes.size())
{
    backendFor(0);
}

OpenClBackend& ShapedBackend::backendFor(std::size_t shape)
{
    std::unique_ptr<OpenClBackend>& backend = m_backends.at(shape);
    if (!backend) {
        const auto admits = [this](const std::vector<ProgramRecipe>& programs) {
            const std::string name = nameOf(programs);
            if (std::ranges::count(m_setup.failedPrograms, name) > 0)
                return false;
            m_setup.onTrial(name);
            return true;
        };
        backend = std::make_unique<OpenClBackend>(
            Engine(m_queue, Tuning::forShape(m_queue, m_setup.shapes[shape]), m_setup.cacheFolder),
            m_setup.onStage, admits);
    }
    return *backend;
}

template <typename Call>
auto ShapedBackend::onFirstSoundShape(const Call& call)
{
    for (std::size_t shape = 0;; ++shape) {
        try {
            return call(backendFor(shape));
        } catch (const Error& error) {
            if (!isAboutFailedKernels(error) || shape + 1 == m_backends.size())
                throw;
        }
    }
}

void ShapedBackend::prepare(PixelFormat format)
{
    backendFor(0).prepare(format);
}

Timing ShapedBackend::applyChain(const Image& source, Rect rect, Chain effects, Image& target)
{
    return onFirstSoundShape(
        [&](Backend& backend) { return backend.applyChain(source, rect, effects, target); });
}

Tally ShapedBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    return onFirstSoundShape([&](Backend& backend) { return backend.tally(source, rect, settings); });
}

Waveform ShapedBackend::waveform(const Image& source, Rect rect, const WaveformSettings& settings)
{
    return onFirstSoundShape([&](Backend& backend) { return backend.waveform(source, rect, settings); });
}

} // namespace satin::opencl
