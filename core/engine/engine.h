#pragma once

#include "edit/blend.h"
#include "edit/form_set.h"
#include "opencl/device_form.h"
#include "opencl/device_tally.h"
#include "opencl/device_waveform.h"
#include "texture/device_texture.h"

namespace satin::opencl {

/// The kernels on one queue, for pixels that are already on its device. Each is built when first needed.
/// For one thread at a time.
class Engine {
public:
    /// Tuned for the queue's device, with compiled kernels in the user's cache folder.
    explicit Engine(const Queue& queue);
    Engine(const Queue& queue, const Tuning& tuning, std::filesystem::path cacheFolder);

    /// Where `Engine(queue)` keeps compiled kernels.
    static std::filesystem::path defaultCacheFolder();

    const Queue& queue() const { return m_programs.queue(); }
    const Tuning& tuning() const { return m_tuning; }

    /// Enqueues every step of a measured operation, from a whole image into another of its size and format.
    Interval apply(const DeviceImage& source, const Operation& operation, const DeviceImage& target);
    Interval apply(const DeviceTask& task, const Operation& operation);
    /// Enqueues blending `filtered`, in place, into `input`. `mask` is 16-bit grey, or null. All have one
    /// size.
    cl::Event blend(const DeviceImage& input, const DeviceImage& filtered, const Blend& blend,
                    const DeviceImage* mask);
    /// Blocks until the counts are back.
    Tally tally(const DeviceImage& image, const TallySettings& settings);
    /// The same. For a part of a wider picture, the first column starts `overhang` pixels left of the image.
    Waveform waveform(const DeviceImage& image, const WaveformSettings& settings, int overhang = 0);

    /// The programs that a call with these arguments uses.
    std::vector<ProgramRecipe> programsFor(const Operation& step, PixelTraits pixels) const;
    /// Builds those, and gives the ones that the call then runs.
    std::vector<ProgramRecipe> programsChosenFor(const Operation& step, PixelTraits pixels);
    ProgramRecipe textureProgramFor(PixelTraits pixels) const;
    ProgramRecipe blendProgramFor(PixelFormat format) const;
    ProgramRecipe recipeFor(PixelFormat format, const TallySettings& settings) const;
    ProgramRecipe waveformProgramFor(PixelFormat format, const WaveformSettings& settings) const;
    /// Builds a program ahead of its first use.
    void build(const ProgramRecipe& recipe) { m_programs.get(recipe); }

    /// What the operations' forms say of themselves; see `DeviceForm`.
    Operation testStep(const Operation& step) const;
    Image testCard(const Operation& step, PixelTraits pixels) const;
    std::vector<Operation> representatives() const;

private:
    Tuning m_tuning;
    ProgramCache m_programs;
    FormSet<DeviceForm> m_forms;
    /// The results of an operation's earlier steps, in turn.
    std::array<ScratchImage, 2> m_intermediates;
    TextureKernels m_texture;
    TallyKernel m_tally;
    WaveformKernel m_waveform;
};

} // namespace satin::opencl
