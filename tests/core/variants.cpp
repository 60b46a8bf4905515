#include "core/variants.h"

#include "builtin/builtin_backend.h"
#include "engine/opencl_backend.h"
#include "support/reference.h"
#include "support/test_device.h"
#include "support/test_images.h"

#include <cmath>
#include <iostream>

namespace satin::test {

using opencl::Shape;

namespace {

/// Times a program's build, with its first launch, at which some drivers go on compiling. It prints each new
/// record.
void timeBuilds(DriverStage stage)
{
    static std::optional<Stopwatch> watch;
    static Milliseconds longest{1000};
    if (stage == DriverStage::Build && !watch)
        watch.emplace();
    if (stage != DriverStage::Run || !watch)
        return;
    if (const Milliseconds time = std::exchange(watch, std::nullopt).value().elapsed(); time > longest) {
        longest = time;
        std::cout << "The longest build so far took " << std::lround(time.count()) << " ms\n" << std::flush;
    }
}

} // namespace

opencl::Tuning Variant::tuning() const
{
    opencl::Tuning tuning = opencl::Tuning::forDevice(testQueue());
    tuning.shape = shape.value();
    tuning.method = method;
    tuning.pairs = pairs;
    tuning.portable = portable;
    tuning.narrow = narrow;
    tuning.nvidiaPtx = tuning.nvidiaPtx && !narrow;
    tuning.nvidiaMatrices = tuning.nvidiaMatrices && !narrow;
    // The GPU shapes also take a GPU's way for their pixels.
    tuning.inPlace = tuning.inPlace && shape == Shape::Cpu;
    return tuning;
}

Backend& Variant::backend() const
{
    static std::map<std::string, std::unique_ptr<Backend>> backends;
    auto& backend = backends[name];
    if (!backend && shape)
        backend =
            std::make_unique<opencl::OpenClBackend>(opencl::Engine(testQueue(), tuning(), {}), timeBuilds);
    else if (!backend)
        backend = std::make_unique<BuiltinBackend>(
            builtin::SurfaceBlurForm({method, pairs}, builtin::usableTileBlurs().at(instructions)));
    return *backend;
}

const std::vector<Variant>& blurVariants()
{
    static const std::vector<Variant> variants = [] {
        std::vector<Variant> all{
            {"CpuPairs", Shape::Cpu, BlurMethod::Direct, true},
            {"CpuDirect", Shape::Cpu, BlurMethod::Direct},
            {"CpuLevels", Shape::Cpu, BlurMethod::Levels},
            {"CpuByteLevels", Shape::Cpu, BlurMethod::Levels, true},
            {"CpuPortable", Shape::Cpu, {}, true, true},
            {"GpuPairs", Shape::Gpu, BlurMethod::Direct, true},
            {"GpuDirect", Shape::Gpu, BlurMethod::Direct},
            {"GpuLevels", Shape::Gpu, BlurMethod::Levels},
            {"GpuPairedLevels", Shape::Gpu, BlurMethod::Levels, true},
            {.name = "GpuNarrow", .shape = Shape::Gpu, .narrow = true},
        };
        // The built-in engine has the forms of the first four, for each set of instructions.
        for (std::size_t set = 0; set < builtin::usableTileBlurs().size(); ++set) {
            for (Variant variant : std::vector(all.begin(), all.begin() + 4)) {
                variant.name.replace(0, 3, "Builtin" + std::to_string(set));
                variant.shape.reset();
                variant.instructions = set;
                all.push_back(variant);
            }
        }
        return all;
    }();
    return variants;
}

const std::vector<Variant>& tallyVariants()
{
    static const std::vector<Variant> variants{{"Builtin"}, {"Cpu", Shape::Cpu}, {"Gpu", Shape::Gpu}};
    return variants;
}

Image blurred(Backend& backend, const Image& source, BlurSettings settings)
{
    Image result = noiseImage(source.size(), source.format(), 999);
    backend.apply({source, source.bounds(), result}, {{SurfaceBlur::of(settings)}});
    return result;
}

std::string brokenPromise(const Image& source, BlurSettings settings, const Image& result)
{
    const Image expected = referenceBlur(source.view(), settings);
    if (BlurPlan(settings, source.format(), true).requiredMethod() != BlurMethod::Levels)
        return differences(result.view(), expected.view());
    BuiltinBackend builtin;
    return differences(result.view(), expected.view(), 257) +
           differences(result.view(), blurred(builtin, source, settings).view());
}

} // namespace satin::test
