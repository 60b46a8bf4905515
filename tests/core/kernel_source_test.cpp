// The text of the kernels, through clang. No device is needed.
//
// A new program is found by itself, and compiled for every pixel format. If it needs definitions of its own,
// it fails here until `hostVariants` asks its host code for them.

#include "base/parallel.h"
#include "base/text.h"
#include "kernels/kernel_sources.h"
#include "opencl/device_tally.h"
#include "opencl/device_waveform.h"
#include "support/temporary_folder.h"
#include "support/test_images.h"
#include "surface_blur/opencl/cpu_blur.h"
#include "surface_blur/opencl/gpu_blur.h"
#include "texture/device_texture.h"

#include <gmock/gmock.h>

#include <cstdio>
#include <regex>
#include <set>

namespace satin::test {
namespace {

namespace fs = std::filesystem;
using namespace opencl;

const fs::path kernelFolder = fs::path(SATIN_SOURCES) / "kernels";

constexpr std::string_view warnings = " -fsyntax-only -Wall -Wextra -Wundef -Werror ";

std::string shellWord(const std::string& text)
{
    return "'" + std::regex_replace(text, std::regex("'"), R"('\'')") + "'";
}

struct Outcome {
    bool succeeded;
    std::string output;
};

/// Runs clang in the root of the sources, which is also its include path.
Outcome clang(const std::string& arguments)
{
    static const std::string start = "cd " + shellWord(SATIN_SOURCES) + " && " + shellWord(CLANG) + " -I. ";
    // NOLINTNEXTLINE(bugprone-command-processor): the words are the test's own.
    std::FILE* pipe = popen((start + arguments + " 2>&1").c_str(), "r");
    if (pipe == nullptr)
        return {false, "clang could not be started"};
    std::string output;
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe))
        output += static_cast<char>(letter);
    return {pclose(pipe) == 0, output};
}

/// Compiles with each list of arguments, and reports the first few that fail.
void expectAllCompile(const std::set<std::string>& commands)
{
    ASSERT_FALSE(commands.empty());
    const std::vector list(commands.begin(), commands.end());
    std::vector<Outcome> outcomes(list.size());
    parallelFor(static_cast<int>(list.size()),
                [&](int index, int) { outcomes[index] = clang(list[index] + std::string(warnings)); });
    int failures = 0;
    for (std::size_t index = 0; index < list.size(); ++index) {
        if (!outcomes[index].succeeded && ++failures <= 3)
            ADD_FAILURE() << "clang " << list[index] << '\n' << outcomes[index].output;
    }
    EXPECT_EQ(failures, 0) << "of " << list.size();
}

/// The files in the folders of kernels/ that end so, named as in `tally/tally_gpu.cl`.
std::set<std::string> filesEndingIn(std::string_view extension)
{
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(kernelFolder)) {
        const fs::path& path = entry.path();
        if (path.extension() == extension && path.parent_path() != kernelFolder)
            names.insert(path.lexically_relative(kernelFolder));
    }
    return names;
}

/// Each radius that has a program of its own, then enough others, with thresholds throughout their range.
std::vector<BlurSettings> manySettings()
{
    std::vector<BlurSettings> settings;
    for (int radius = 1; radius <= BlurSettings::maximumRadius; radius += radius < 20 ? 1 : 8) {
        for (int tenths = 1; tenths <= BlurSettings::maximumThresholdTenths; tenths += tenths < 8 ? 1 : 47)
            settings.push_back({radius, tenths});
    }
    return settings;
}

void addBlurVariants(Tuning tuning, PixelFormat format, std::set<ProgramRecipe>& variants)
{
    static const std::vector<BlurSettings> settings = manySettings();
    for (const BlurMethod method : {BlurMethod::Direct, BlurMethod::Levels}) {
        for (const bool pairs : {false, true}) {
            tuning.method = method;
            tuning.pairs = pairs;
            const CpuBlur cpu(tuning);
            const GpuBlur gpu(tuning);
            for (const BlurSettings each : settings) {
                for (const bool transparency : {false, true}) {
                    const BlurPlan plan(each, format, transparency);
                    variants.insert(tuning.shape == Shape::Cpu ? cpu.recipeFor(plan) : gpu.recipeFor(plan));
                }
            }
        }
    }
}

/// What the host code asks for, on each kind of device.
std::set<ProgramRecipe> hostVariants()
{
    const std::array<Tuning, 5> devices{
        {{.shape = Shape::Cpu},
         {.shape = Shape::Cpu, .portable = true},
         {.shape = Shape::Gpu, .localMemoryBytes = 32'768},
         {.shape = Shape::Gpu, .localMemoryBytes = 65'536, .narrow = true},
         {.shape = Shape::Gpu, .nvidiaPtx = true, .localMemoryBytes = 49'152}}};
    std::set<ProgramRecipe> variants;
    for (const Tuning& tuning : devices) {
        for (const PixelFormat format : allFormats) {
            addBlurVariants(tuning, format, variants);
            for (const bool channels : {false, true}) {
                variants.insert(TallyKernel(tuning).recipeFor(format, {.channelHistograms = channels}));
                variants.insert(WaveformKernel(tuning).recipeFor(format, {.parade = channels}));
            }
            for (const bool hasTransparency : {false, format.hasAlpha()})
                variants.insert(TextureKernels(tuning).recipeFor({format, hasTransparency}));
        }
    }
    return variants;
}

struct Compilation {
    std::string program;
    /// The language, the target and the definitions.
    std::string options;
    /// The program, the depth, the type of its sums, and whether it takes any compiler's extensions.
    std::string kind;
};

Compilation variantOf(const ProgramRecipe& recipe, const std::string& program)
{
    const auto valueOf = [&](std::string_view name) {
        const auto found = recipe.definitions.find(name);
        return found == recipe.definitions.end() ? 0 : found->second;
    };
    const bool plain = valueOf("PORTABLE") != 0 || recipe.definitions.contains("NVIDIA_PTX");
    const std::string target = valueOf("NVIDIA_PTX") != 0 ? "nvptx64-nvidia-nvcl"
                               : plain                    ? "spir64"
                                                          : "x86_64-linux-gnu -mavx2";
    std::string options = "-x cl -cl-std=CL1.2 --target=" + target;
    for (const auto& [name, value] : recipe.definitions)
        options.append(" -D").append(name).append("=").append(std::to_string(value));
    return {program, options,
            program + std::to_string(valueOf("DEPTH")) + std::to_string(valueOf("FLOAT_SUMS")) + target};
}

const std::vector<Compilation>& allVariants()
{
    static const std::vector<Compilation> variants = [] {
        std::vector<Compilation> found;
        std::set<std::string> others = filesEndingIn(".cl");
        for (const ProgramRecipe& recipe : hostVariants()) {
            found.push_back(variantOf(recipe, std::string(recipe.files.back())));
            others.erase(found.back().program);
        }
        for (const std::string& program : others) {
            for (const PixelFormat format : allFormats) {
                for (const Tuning& tuning :
                     {Tuning{.shape = Shape::Cpu}, Tuning{.shape = Shape::Gpu, .portable = true}})
                    found.push_back(variantOf(tuning.recipeFor(format), program));
            }
        }
        return found;
    }();
    return variants;
}

std::vector<Compilation> oneVariantOfEachKind()
{
    std::set<std::string> kinds;
    std::vector<Compilation> variants = allVariants();
    std::erase_if(variants, [&](const Compilation& variant) { return !kinds.insert(variant.kind).second; });
    return variants;
}

TEST(KernelSources, EveryVariantCompilesWithoutAWarning)
{
    std::set<std::string> commands;
    for (const Compilation& variant : allVariants())
        commands.insert(variant.options + " kernels/" + variant.program);
    expectAllCompile(commands);
}

TEST(KernelSources, EveryHeaderIsUsedAndCompilesAlone)
{
    std::set<std::string> headers = filesEndingIn(".clh");
    headers.merge(filesEndingIn(".h"));
    std::set<std::string> unused = headers;
    std::set<std::string> commands;
    for (const Compilation& variant : oneVariantOfEachKind()) {
        const std::string included = clang(variant.options + " -MM kernels/" + variant.program).output;
        for (const std::string& header : headers) {
            if (included.find("kernels/" + header) != std::string::npos) {
                commands.insert(variant.options + " -include kernels/" + header + " /dev/null");
                unused.erase(header);
            }
        }
    }
    EXPECT_THAT(unused, testing::IsEmpty());
    for (const std::string& header : filesEndingIn(".h"))
        commands.insert("-x c++ -std=c++20 -include kernels/" + header + " /dev/null");
    expectAllCompile(commands);
}

/// Each token of a preprocessed program, with the file, line and column that a message would give for it.
std::vector<std::string> tokensOf(const std::string& options, const std::string& file)
{
    const Outcome outcome = clang(options + " -cl-no-stdinc -fsyntax-only -Xclang -dump-tokens " + file);
    EXPECT_TRUE(outcome.succeeded) << file;
    std::vector<std::string> tokens;
    for (const std::string_view line : split(outcome.output, '\n')) {
        const std::size_t place = line.find("kernels/", line.find("Loc=<"));
        if (place != std::string_view::npos && !line.starts_with("eof")) {
            tokens.emplace_back(line.substr(0, line.find('\t')))
                .append(line.substr(place, line.find_first_of(" >", place) - place));
        }
    }
    return tokens;
}

TEST(KernelSources, TheEmbeddedTextIsWhatACompilerReadsFromTheFiles)
{
    const TemporaryFolder folder;
    for (const Compilation& variant : oneVariantOfEachKind()) {
        // As `Tuning::recipeFor` begins it, so that the include guards are needed.
        const fs::path embedded = folder.write(
            "embedded.cl",
            std::string(kernelSource("common/pixels.clh")).append(kernelSource(variant.program)));
        const auto expected =
            tokensOf(variant.options + " -include kernels/common/pixels.clh", "kernels/" + variant.program);
        const auto found = tokensOf(variant.options, shellWord(embedded));
        ASSERT_FALSE(expected.empty());
        ASSERT_EQ(found.size(), expected.size()) << variant.kind;
        for (std::size_t index = 0; index < found.size(); ++index)
            ASSERT_EQ(found[index], expected[index]) << variant.kind;
    }
}

} // namespace
} // namespace satin::test
