// Prints every program that a GPU of Intel's or AMD's is given unless it has been benchmarked: a line for
// each, with its file and its compiler's options. scripts/check-spills compiles them.

#include "edit/operation.h"
#include "opencl/device_tally.h"
#include "opencl/device_waveform.h"
#include "support/test_images.h"
#include "surface_blur/opencl/blur_kernels.h"
#include "texture/device_texture.h"

#include <iostream>
#include <set>

int main()
{
    using namespace satin;
    using namespace satin::opencl;
    // Both makers' GPUs have at least these.
    const Tuning tuning{.shape = Shape::Gpu,
                        .pairs = false,
                        .largestWorkGroup = 256,
                        .localMemoryBytes = 65'536,
                        .narrow = true};
    const auto blur = SurfaceBlur::deviceForm(tuning);
    const auto denoise = Denoise::deviceForm(tuning);

    std::set<ProgramRecipe> programs;
    const auto addAll = [&programs](const std::vector<ProgramRecipe>& more) {
        programs.insert(more.begin(), more.end());
    };
    for (const PixelFormat format : test::allFormats) {
        for (const bool hasTransparency : {false, format.hasAlpha()}) {
            for (const SurfaceBlur& step : blur->representatives())
                addAll(blur->programsFor(step, {format, hasTransparency}));
            for (const Denoise& step : denoise->representatives())
                addAll(denoise->programsFor(step, {format, hasTransparency}));
            addAll(Heal::deviceForm(tuning)->programsFor({}, {format, hasTransparency}));
            programs.insert(TextureKernels(tuning).recipeFor({format, hasTransparency}));
        }
        for (const bool channels : {false, true}) {
            programs.insert(TallyKernel(tuning).recipeFor(format, {.channelHistograms = channels}));
            programs.insert(WaveformKernel(tuning).recipeFor(format, {.parade = channels}));
        }
        if (format.depth == Depth::Sixteen && !format.hasAlpha()) {
            for (const ColourFilters& filters : {ColourFilters(), ColourFilters{{1}}})
                addAll(denoise->programsFor({.measurement = {{.isSensorLight = true, .filters = filters}}},
                                            {format}));
        }
        ProgramRecipe blend = tuning.recipeFor(format);
        blend.add({"blend/blend.cl"});
        programs.insert(blend);
    }
    for (const ProgramRecipe& program : programs)
        std::cout << program.files.back() << ' ' << program.compilerOptions() << '\n';
}
