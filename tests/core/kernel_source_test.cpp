// The text of the kernels, through clang. No device is needed.
//
// A new program is found by itself, and compiled for every pixel format. If it needs definitions of its own,
// it fails here until `hostVariants` asks its host code for them.

#include "base/parallel.h"
#include "base/text.h"
#include "kernels/kernel_sources.h"
#include "network/device_runner.h"
#include "opencl/device_tally.h"
#include "opencl/device_waveform.h"
#include "support/temporary_folder.h"
#include "support/test_images.h"
#include "surface_blur/opencl/cpu_blur.h"
#include "surface_blur/opencl/gpu_blur.h"
#include "texture/device_texture.h"

#include <gmock/gmock.h>

#include <cstdio>
#include <fstream>
#include <regex>
#include <set>
#include <sstream>

namespace satin::test {
namespace {

namespace fs = std::filesystem;
using namespace opencl;

const fs::path kernelFolder = fs::path(SATIN_SOURCES) / "kernels";

constexpr const char* withBuiltIns = " -finclude-default-header -fdeclare-opencl-builtins";
// pixels.clh turns the last warning off too, but clang loses track of pragmas after a process's first file.
constexpr std::string_view warnings =
    " -fsyntax-only -Wall -Wextra -Wundef -Werror -Wno-constant-logical-operand ";

std::string shellWord(const std::string& text)
{
    return "'" + std::regex_replace(text, std::regex("'"), R"('\'')") + "'";
}

struct Outcome {
    bool succeeded;
    std::string output;
};

/// Runs a command in the root of the sources.
Outcome run(const std::string& command)
{
    // NOLINTNEXTLINE(bugprone-command-processor): the words are the test's own.
    std::FILE* pipe = popen(("cd " + shellWord(SATIN_SOURCES) + " && " + command + " 2>&1").c_str(), "r");
    if (pipe == nullptr)
        return {false, "clang could not be started"};
    std::string output;
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe))
        output += static_cast<char>(letter);
    return {pclose(pipe) == 0, output};
}

/// Runs clang's front end alone, which takes any number of files in one process.
Outcome clang(const std::string& arguments)
{
    static const std::string ownFiles(trimmed(run(shellWord(CLANG) + " -print-resource-dir").output));
    return run(shellWord(CLANG) + " -cc1 -I. -isystem " + shellWord(ownFiles + "/include") + ' ' + arguments);
}

/// Sources, by the options that they are compiled with.
using Sources = std::map<std::string, std::set<std::string>>;

/// Starting clang takes longer than reading a kernel, so each start compiles many.
void expectAllCompile(const Sources& sources)
{
    ASSERT_FALSE(sources.empty());
    constexpr int filesPerStart = 64;
    const TemporaryFolder folder;
    std::vector<std::string> commands;
    int written = 0;
    for (const auto& [options, texts] : sources) {
        for (int index = 0; const std::string& text : texts) {
            if (index++ % filesPerStart == 0)
                commands.push_back(options + std::string(warnings));
            commands.back() += ' ' + shellWord(folder.write(std::to_string(++written), text));
        }
    }
    std::vector<Outcome> outcomes(commands.size());
    parallelFor(static_cast<int>(commands.size()),
                [&](int index, int) { outcomes[index] = clang(commands[index]); });
    for (const Outcome& outcome : outcomes)
        ASSERT_TRUE(outcome.succeeded) << outcome.output;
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
    const std::array<Tuning, 6> devices{
        {{.shape = Shape::Cpu},
         {.shape = Shape::Cpu, .portable = true},
         {.shape = Shape::Gpu, .localMemoryBytes = 32'768},
         {.shape = Shape::Gpu,
          .mesa = true,
          .largestWorkGroup = 256,
          .localMemoryBytes = 65'536,
          .narrow = true},
         {.shape = Shape::Gpu, .nvidiaPtx = true, .largestWorkGroup = 1024, .localMemoryBytes = 49'152},
         {.shape = Shape::Gpu, .nvidiaPtx = true, .nvidiaMatrices = true, .localMemoryBytes = 49'152}}};
    std::set<ProgramRecipe> variants;
    for (const Tuning& tuning : devices) {
        for (const ProgramRecipe& recipe : network::DeviceRunner(tuning).programs())
            variants.insert(recipe);
        for (const PixelFormat format : allFormats) {
            addBlurVariants(tuning, format, variants);
            for (const bool channels : {false, true}) {
                variants.insert(TallyKernel(tuning).recipeFor(format, {.channelHistograms = channels}));
                variants.insert(WaveformKernel(tuning).recipeFor(format, {.parade = channels}));
            }
            for (const bool hasTransparency : {false, format.hasAlpha()})
                variants.insert(TextureKernels(tuning).recipeFor({format, hasTransparency}));
            for (const int sourceKind : {0, 1, 2}) {
                ProgramRecipe ends = tuning.recipeFor(format);
                ends.add({"denoise/learned_ends.cl"}, {{"SOURCE_KIND", sourceKind}});
                variants.insert(ends);
            }
        }
    }
    return variants;
}

struct Compilation {
    std::string program;
    /// The language and the target.
    std::string language;
    /// As options, and as lines of a source.
    std::string definitions;
    std::string definingLines;
    /// The program, the depth, the type of its sums, and whether it takes any compiler's extensions.
    std::string kind;

    std::string options() const { return language + definitions; }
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
                                                          : "x86_64-linux-gnu -target-feature +avx2";
    Compilation variant{.program = program,
                        .language = "-x cl -cl-std=CL1.2 -triple " + target,
                        .kind = program + std::to_string(valueOf("DEPTH")) +
                                std::to_string(valueOf("FLOAT_SUMS")) + target};
    for (const auto& [name, value] : recipe.definitions) {
        variant.definitions += " -D" + std::string(name) + '=' + std::to_string(value);
        variant.definingLines += "#define " + std::string(name) + ' ' + std::to_string(value) + '\n';
    }
    return variant;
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
    Sources sources;
    for (const Compilation& variant : allVariants()) {
        // Some warnings are for the main file alone, so the program is copied and not included.
        std::ostringstream source;
        source << variant.definingLines << "#line 1 \"kernels/" << variant.program << variant.definitions
               << "\"\n"
               << std::ifstream(kernelFolder / variant.program).rdbuf();
        sources[variant.language + withBuiltIns].insert(source.str());
    }
    expectAllCompile(sources);
}

TEST(KernelSources, EveryHeaderIsUsedAndCompilesAlone)
{
    std::set<std::string> headers = filesEndingIn(".clh");
    headers.merge(filesEndingIn(".h"));
    std::set<std::string> unused = headers;
    Sources sources;
    for (const Compilation& variant : oneVariantOfEachKind()) {
        const std::string included =
            clang(variant.options() + " -Eonly -dependency-file - -MT program kernels/" + variant.program)
                .output;
        for (const std::string& header : headers) {
            if (included.find("kernels/" + header) != std::string::npos) {
                sources[variant.language + withBuiltIns].insert(variant.definingLines +
                                                                "#include \"kernels/" + header + "\"\n");
                unused.erase(header);
            }
        }
    }
    EXPECT_THAT(unused, testing::IsEmpty());
    expectAllCompile(sources);
}

TEST(KernelSources, EverySharedHeaderCompilesAloneAsCpp)
{
    for (const std::string& header : filesEndingIn(".h")) {
        const Outcome outcome = run(shellWord(CLANG) + " -I. -x c++ -std=c++20 -include kernels/" + header +
                                    " /dev/null" + std::string(warnings));
        EXPECT_TRUE(outcome.succeeded) << outcome.output;
    }
}

/// Each token of a preprocessed program, with the file, line and column that a message would give for it.
std::vector<std::string> tokensOf(const std::string& options, const std::string& file)
{
    const Outcome outcome = clang(options + " -dump-tokens " + file);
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
            tokensOf(variant.options() + " -include kernels/common/pixels.clh", "kernels/" + variant.program);
        const auto found = tokensOf(variant.options(), shellWord(embedded));
        ASSERT_FALSE(expected.empty());
        ASSERT_EQ(found.size(), expected.size()) << variant.kind;
        for (std::size_t index = 0; index < found.size(); ++index)
            ASSERT_EQ(found[index], expected[index]) << variant.kind;
    }
}

} // namespace
} // namespace satin::test
