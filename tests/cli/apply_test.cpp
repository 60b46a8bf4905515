#include "base/text.h"
#include "cli/program.h"
#include "recipes/recipe.h"

#include <nlohmann/json.hpp>

namespace satin::test {
namespace {

class Apply : public Program {
protected:
    Apply()
    {
        save("in.png", source);
        save("mask.png", noiseImage(source.size(), grey8, 2));
        folder.write("two.json", R"({"version": 2, "layers": [
            {"operation": "surface-blur", "name": "Grain", "radius": 2, "threshold": 30, "passes": 2},
            {"operation": "surface-blur", "radius": 9, "visible": false},
            {"operation": "surface-blur", "radius": 6, "threshold": 50, "amount": 70, "mask": "mask.png"}]})");
    }

    void expectSameBytes(const std::string& first, const std::string& second) const
    {
        EXPECT_TRUE(!folder.read(first).empty() && folder.read(first) == folder.read(second))
            << first << " and " << second;
    }

    const Image source = sceneImage({61, 47}, rgb8, 1);
};

TEST_F(Apply, TwoLayersEqualTwoRunsThroughALosslessFile)
{
    succeed("blur in.png -o first.png -r 2 -t 30 --passes 2");
    succeed("blur first.png -o second.png -r 6 -t 50 --amount 70 --mask mask.png");
    succeed("apply in.png -o applied.png --recipe two.json");
    expectSameBytes("applied.png", "second.png");
    succeed("blur in.png -o blurred.png --recipe two.json --device builtin");
    expectSameBytes("blurred.png", "second.png");
}

TEST_F(Apply, TakesEveryOutputOptionAsBlurDoes)
{
    save("tree/deep/a.png", source);
    for (const std::string name : {"blur", "apply"}) {
        const std::string folderName = name + "/";
        succeed(
            joined({name, "tree -R --preset jpeg --format jpg --quality 60 --depth 8 --strip --overwrite -o",
                    folderName, "--detail", folderName + "high.tif", "--save-recipe", folderName + "a.json"},
                   " "));
    }
    for (const std::string file : {"deep/a.jpg", "high.tif", "a.json"})
        expectSameBytes("apply/" + file, "blur/" + file);
    EXPECT_THAT(folder.read("apply/a.json"), HasSubstr("\"version\": 1"));
}

TEST_F(Apply, ALayeredEditSurvivesARecipeAndAPreset)
{
    succeed("apply in.png -o out/ --recipe two.json --save-recipe out/again.json");
    succeed("apply in.png -o again.png --recipe out/again.json");
    expectSameBytes("again.png", "out/in.png");

    succeed("presets --save mine --recipe two.json");
    EXPECT_THAT(succeed("presets").output,
                testing::ContainsRegex("mine +Grain \\+ surface-blur \\+ surface-blur"));
    const Edit preset = parseRecipe(succeed("presets --show mine").output);
    EXPECT_EQ(preset, readRecipeAlone(folder / "two.json"));
    EXPECT_EQ(preset.layers.at(2).mask.file(), "");
    succeed("apply in.png -o a.png --preset mine");
    succeed("blur in.png -o b.png --preset mine");
    expectSameBytes("a.png", "b.png");
}

TEST_F(Apply, AFilterOptionNeedsOneSurfaceBlurLayer)
{
    folder.write("none.json", R"({"version": 2, "layers": []})");
    folder.write("hidden.json", R"({"version": 2, "layers": [{"visible": false}]})");
    folder.write("one.json", R"({"version": 2, "layers": [{"name": "Skin", "threshold": 40}]})");
    expectRefusal(wordsOf("blur in.png -o a.png --recipe two.json -r 3"), 2,
                  "--radius applies to the only Surface Blur layer, but this edit has 3");
    expectRefusal(wordsOf("blur in.png -o a.png --recipe none.json --mask mask.png"), 2, "has none");
    expectRefusal(wordsOf("blur in.png -o a.png --recipe hidden.json --tones 1,2"), 2, "is hidden");
    expectRefusal(wordsOf("apply in.png -o a.png --recipe one.json -r 3"), 2, "no option -r");
    succeed("blur in.png -o a.png --recipe one.json -r 3");
    succeed("blur in.png -o b.png -r 3 -t 40");
    expectSameBytes("a.png", "b.png");
}

TEST_F(Apply, JsonGivesEveryLayerAsUsed)
{
    const std::string line =
        succeed("blur in.png -o a.png --json -r 3 -t auto --mode luma --passes 2 --amount 60 --tones 5,200")
            .output;
    const nlohmann::json one = jsonLines(line).at(0);
    const nlohmann::json expected{{"radius", 3},    {"threshold", autoThreshold(source.view(), 3) / 10.0},
                                  {"mode", "luma"}, {"passes", 2},
                                  {"amount", 60},   {"tones", {{"low", 5}, {"high", 200}, {"softness", 16}}}};
    for (const auto& item : expected.items()) {
        EXPECT_EQ(one.at(item.key()), item.value());
        EXPECT_EQ(one.at("layers").at(0).at(item.key()), item.value());
    }
    EXPECT_THAT(succeed("blur in.png -o b.png --json").output, HasSubstr("\"threshold\":15.0,"));

    const nlohmann::json layered =
        jsonLines(succeed("apply in.png -o c.png --json --recipe two.json").output).at(0);
    EXPECT_TRUE(layered.at("radius").is_null());
    EXPECT_EQ(layered.at("layers").at(0).at("name"), "Grain");
    EXPECT_EQ(layered.at("layers").at(1).at("visible"), false);
    EXPECT_EQ(layered.at("layers").at(2).at("mask"), "./mask.png");
}

TEST_F(Apply, WithoutARecipeEachPictureHasItsSidecar)
{
    for (const char* name : {"shoot/a.png", "shoot/b.png", "shoot/c.png"})
        save(name, source);
    folder.write("shoot/a.png.satin", R"({"version": 2, "layers": [{"radius": 2, "mask": "../mask.png"}]})");
    EXPECT_THAT(succeed("apply shoot -o out/").errors, HasSubstr("1 done, 2 unedited"));
    EXPECT_THAT(filesIn(folder / "out"), ElementsAre("a.png"));
    succeed("blur in.png -o flags.png -r 2 --mask mask.png");
    expectSameBytes("out/a.png", "flags.png");
    succeed("apply in.png -o opened.png --recipe shoot/a.png.satin");
    expectSameBytes("opened.png", "flags.png");

    folder.write("shoot/b.png.satin", R"({"version": 2, "layers": [{"oper)");
    const Finished damaged = run(wordsOf("apply shoot -o again/ --json"));
    EXPECT_EQ(damaged.status, 1);
    EXPECT_THAT(damaged.errors, AllOf(HasSubstr("b.png.satin: it is not valid JSON"),
                                      HasSubstr("1 done, 1 unedited, 1 failed")));
    const nlohmann::json unedited = jsonLines(damaged.output).at(1);
    EXPECT_TRUE(unedited.at("skipped") == true && unedited.at("unedited") == true);

    expectRefusal(wordsOf("apply in.png -o a.png"), 0, "there is no in.png.satin");
    expectRefusal(wordsOf("apply none.png -o a.png"), 1, "none.png: cannot be read");
    expectRefusal(wordsOf("apply - -o a.png"), 2, "standard input has no sidecar");
    expectRefusal(wordsOf("apply shoot -o more/ --save-recipe a.json"), 2, "each of these pictures");
}

TEST_F(Apply, NamesTheLayerWhoseMaskIsMissingOrDoesNotFit)
{
    const Words arguments = wordsOf("apply in.png -o a.png --recipe two.json --device builtin");
    std::filesystem::remove(folder / "mask.png");
    expectRefusal(arguments, 1, "layer 3: the mask cannot be opened: ./mask.png: cannot be read");
    save("mask.png", Image({8, 6}, grey8));
    expectRefusal(arguments, 2, "layer 3: ./mask.png: the mask is 8 x 6");
}

} // namespace
} // namespace satin::test
