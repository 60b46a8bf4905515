#include "app/support/peers.h"
#include "builtin/builtin_backend.h"
#include "cli/program.h"
#include "files/reading.h"
#include "files/recipe_files.h"
#include "recipes/presets.h"
#include "render/render.h"
#include "support/reference.h"

#include <nlohmann/json.hpp>

namespace satin::test {
namespace {

class Blur : public Program {
protected:
    Blur()
    {
        save("in.png", source);
        save("mask.png", mask);
    }

    void expectRendered(const std::string& name, const Layer& layer) const
    {
        BuiltinBackend backend;
        Image expected(source.size(), source.format());
        render(backend, source, {{layer}}, expected);
        EXPECT_EQ(differences(load(name).view(), expected.view()), "") << name;
    }

    const Image source = sceneImage({61, 47}, rgb8, 1);
    const Image mask = noiseImage(source.size(), grey8, 2);
};

TEST_F(Blur, A512PixelBmpComesOutExactBordersIncluded)
{
    const Image image = sceneImage({512, 512}, rgb8, 3);
    magickWrite(image.view(), "", folder / "in.bmp", "BMP3:");
    const Image expected = referenceBlur(image.view(), {7, 150});
    for (const std::string device : {"auto", "cpu", "builtin"}) {
        succeed("blur in.bmp -o out.bmp -r 7 -t 15 --overwrite --device " + device);
        EXPECT_EQ(differences(magickRead(folder / "out.bmp", rgb8).view(), expected.view()), "") << device;
    }
}

TEST_F(Blur, PrintsOneJsonLineAnInput)
{
    const auto lines = jsonLines(succeed("blur in.png mask.png -o out/ --json").output);
    ASSERT_EQ(lines.size(), 2U);
    const nlohmann::json& first = lines[0];
    EXPECT_EQ(first.at("input"), "in.png");
    EXPECT_EQ(first.at("output"), "out/in.png");
    EXPECT_EQ(std::pair(first.at("width").get<int>(), first.at("height").get<int>()), std::pair(61, 47));
    EXPECT_NE(first.at("device"), "");
    EXPECT_GT(first.at("compute_ms").get<double>(), 0);
    EXPECT_GE(first.at("blur_ms").get<double>(), first.at("compute_ms").get<double>());
    expectRendered("out/in.png", {SurfaceBlur{5, 150}});
}

TEST_F(Blur, EachFlagReachesTheEngine)
{
    const Finished finished = succeed("blur in.png -o a.png --radius=3 --threshold 7,5 --device builtin");
    EXPECT_EQ(finished.output + finished.errors, "");
    expectRendered("a.png", {SurfaceBlur{3, 75}});
    succeed("blur in.png -o b.png -r4 -t 40 --amount 60% --mode chroma --passes 3 --tones 40,180,20 --mask "
            "mask.png");
    expectRendered("b.png", {SurfaceBlur{4, 400, Mode::Chroma, 3}, {60, {40, 180, 20}}, Mask(mask.view())});
}

TEST_F(Blur, TakesTheSpellingsThatPeopleType)
{
    succeed(
        "blur in.png -o a.jpg --preset colour-noise -r 7 --mode luma --quality 90 --depth 8 --skip-existing");
    succeed("blur in.png -o b.jpg --preset color-noise -r 7.0 --mode Luma --quality 90% --depth 8.0 "
            "--skip_existing");
    succeed(
        "blur in.png -o c.jpg --preset Color_Noise --Radius=7px --mode LUMA --quality 90,0 --depth 8-bit");
    EXPECT_TRUE(folder.read("a.jpg") == folder.read("b.jpg") && folder.read("a.jpg") == folder.read("c.jpg"));

    const std::string figures = succeed("stats in.png --json --weights rec601 --region 1,2,30,20").output;
    for (const std::string weights : {"Rec.601", "Rec. 601", "REC-601", "BT.601"})
        EXPECT_EQ(
            run({"stats", "in.png", "--json", "--weights", weights, "--region", "1.0, 2, 30.0, 20"}).output,
            figures);

    succeed("blur in.png --format png -o --Strip");
    EXPECT_TRUE(exists(folder / "--Strip")) << "a value is never respelled";
}

TEST_F(Blur, OutputFlagsReachTheFile)
{
    exiftoolWrite(folder / "in.png", {"-EXIF:Artist=Ada"});
    succeed("blur in.png -o kept/ --format TIF --depth 16");
    EXPECT_EQ(load("kept/in.TIF").format(), rgb16);
    EXPECT_THAT(folder.read("kept/in.TIF"), HasSubstr("Ada"));
    succeed("blur in.png -o stripped.jpg --strip --quality 40");
    EXPECT_THAT(folder.read("stripped.jpg"), Not(HasSubstr("Ada")));
    EXPECT_EQ(outputOf({"identify", "-format", "%Q", folder / "stripped.jpg"}), "40");
    EXPECT_THAT(succeed("blur in.png -o a.bmp").errors,
                HasSubstr("in.png: BMP cannot hold this metadata, so it was dropped: EXIF"));
}

TEST_F(Blur, AutoTakesTheSuggestedThresholdAndSaysWhich)
{
    const int tenths = autoThreshold(source.view(), 3);
    EXPECT_THAT(succeed("blur in.png -o out.png -r 3 -t auto").errors,
                HasSubstr("threshold of " + thresholdText(tenths) + "\n"));
    expectRendered("out.png", {SurfaceBlur{3, tenths}});
}

TEST_F(Blur, TheDetailLayerGivesTheSourceBackInLinearLight)
{
    succeed("blur in.png -o low.png -t 60 --detail high.tif");
    const Image low = load("low.png");
    const Image high = load("high.tif");
    ASSERT_EQ(high.format(), rgb16);
    ASSERT_NE(differences(low.view(), source.view(), 2), "");
    const Image restored = drawImage(source.size(), rgb16, [&](Point point, int channel) {
        return std::clamp(257 * low.view().sample(point, channel) + 2 * high.view().sample(point, channel) -
                              65'535,
                          0, 65'535);
    });
    EXPECT_EQ(differences(restored.view(), magickRead(folder / "in.png", rgb16).view(), 2), "");
}

TEST_F(Blur, TheVersionOneRecipeRunsAndFlagsOverrideIt)
{
    std::filesystem::copy(SATIN_SOURCES "/tests/app/fixtures/recipe-version-1.json", folder / "recipe.json");
    Layer layer{SurfaceBlur{7, 125, Mode::Luma, 2}, {80, {20, 200, 30}}, Mask(mask.view())};
    succeed("blur in.png -o a.png --recipe recipe.json");
    expectRendered("a.png", layer);
    succeed("blur in.png -r 2 -o b.png --recipe recipe.json --mode rgb");
    layer.operation = SurfaceBlur{2, 125, Mode::Rgb, 2};
    expectRendered("b.png", layer);

    std::filesystem::rename(folder / "mask.png", folder / "moved.png");
    expectRefusal(wordsOf("blur in.png -o c.png --recipe recipe.json"), 1, "mask.png: cannot be read");
    succeed("blur in.png -r 2 -o c.png --recipe recipe.json --mode rgb --mask moved.png");
    expectRendered("c.png", layer);
}

TEST_F(Blur, ARecipeAndItsMaskReproduceAnExportByteForByte)
{
    std::filesystem::create_directory(folder / "recipes");
    succeed("blur in.png -o first.tif -r 9 -t 22,5 --amount 70 --mode luma --tones 10,240 --mask mask.png "
            "--save-recipe recipes/a.json");
    succeed("blur in.png -o second.tif --recipe recipes/a.json --device builtin");
    EXPECT_TRUE(folder.read("first.tif") == folder.read("second.tif"));
    expectRendered("second.tif", {SurfaceBlur{9, 225, Mode::Luma}, {70, {10, 240}}, Mask(mask.view())});
}

TEST_F(Blur, PresetsAreListedSavedUsedAndRemoved)
{
    succeed("presets --save mine --preset skin --passes 2");
    EXPECT_THAT(
        succeed("presets").output,
        AllOf(HasSubstr("painted"), testing::ContainsRegex("mine +-r 12 -t 14 --amount 65 --passes 2")));
    succeed("blur in.png -o out.png --preset Mine -r 3");
    Layer layer = parseRecipe(succeed("presets --show mine").output).layers.at(0);
    setValue(layer.operation, "radius", 3);
    expectRendered("out.png", layer);
    succeed("presets --remove mine");
    expectRefusal(wordsOf("blur in.png -o other.png --preset mine"), 2, "no preset \"mine\"");
}

TEST_F(Blur, ADashIsStandardInputOrOutput)
{
    const Image expected = referenceBlur(source.view(), {});
    const Words pipeline{
        "env", "-C", folder.path(), "sh", "-c", "cat in.png | \"$0\" blur - -o - | cat", programFile()};
    const Picture same = *decodePicture(outputOf(pipeline), "piped");
    EXPECT_EQ(same.format, FileFormat::Png);
    EXPECT_EQ(differences(same.image.view(), expected.view()), "");
    const Picture tiff = *decodePicture(succeed("blur in.png -o - --format tif").output, "piped");
    EXPECT_EQ(tiff.format, FileFormat::Tiff);
    EXPECT_EQ(differences(tiff.image.view(), expected.view()), "");
}

TEST_F(Blur, DevStdoutWorksWhenItLeadsToAFile)
{
    const Finished finished =
        run(wordsOf("blur in.png -o /dev/stdout --device builtin"), {"sh", "-c", R"("$0" "$@" >out.png)"});
    ASSERT_EQ(finished.status, 0) << finished.errors;
    expectRendered("out.png", {});
}

TEST_F(Blur, ARecipeMayGoIntoTheFolderThatTheResultsMake)
{
    succeed("blur in.png -o new/out/ -r 3 --save-recipe new/recipe.json --device builtin");
    EXPECT_EQ(valueOf(readRecipeAlone(folder / "new/recipe.json").layers.at(0).operation, "radius"), 3);
}

TEST_F(Blur, TakesNamesAsPeopleHaveThem)
{
    const Words names{"two words.png", "写真.png", "a[1].png", "[a,b]",    "UPPER.PNG",
                      "caf\xe9.png",   "stats",    "50%d.png", "a\nb.png", "-dash.png"};
    for (const std::string& name : names)
        folder.write(name, folder.read("in.png"));
    const Finished finished = run(Words{"blur", "-o", "[out]/", "--json"} +
                                  Words(names.begin(), names.end() - 1) + Words{"--", names.back()});
    EXPECT_EQ(finished.status, 0) << finished.errors;
    EXPECT_EQ(filesIn(folder / "[out]"), std::set(names.begin(), names.end()));
    EXPECT_EQ(jsonLines(finished.output).size(), names.size());
    succeed("blur ./-dash.png -o -out[Q=1].PNG");
    expectRendered("-out[Q=1].PNG", {});
}

} // namespace
} // namespace satin::test
