#include "cli/program.h"
#include "support/drawn_portrait.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace satin::test {
namespace {

using testing::HasSubstr;

class Portraits : public Program {
protected:
    Portraits() { save("face.png", face); }

    void expectSamePixels(const std::string& first, const std::string& second) const
    {
        EXPECT_EQ(differences(load(first).view(), load(second).view()), "") << first << " and " << second;
    }

    /// The mean difference of green between pixels so far apart, on the cheek.
    double variationOf(const Image& image, int distance) const
    {
        const Rect area = Rect{sitter.cheek().x, sitter.cheek().y, 1, 1}.grown(8);
        const auto meanAt = [&](int x, int y) {
            double sum = 0;
            for (int index = 0; index < distance * distance; ++index)
                sum += image.view().sample({x + index % distance, y + index / distance}, 1);
            return sum / (distance * distance);
        };
        double sum = 0;
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x)
                sum += std::abs(meanAt(x, y + distance) - meanAt(x, y));
        }
        return sum / static_cast<double>(area.area());
    }

    const Sitter sitter{.origin = {300, 260}, .size = 140};
    const Image face = drawPortrait({600, 700}, rgb8, {sitter});
};

TEST_F(Portraits, ThePresetEvensBlotchesKeepsPoresAndLeavesAllElse)
{
    const Finished done = succeed("apply face.png -o out.png --preset portrait --save-mask mask.png --json");
    EXPECT_EQ(jsonLines(done.output).at(0)["faces"], 1);
    const Image result = load("out.png");
    EXPECT_GT(variationOf(result, 1), 0.8 * variationOf(face, 1));
    EXPECT_LT(variationOf(result, 6), 0.7 * variationOf(face, 6));

    const Image mask = load("mask.png");
    EXPECT_GT(mask.view().sample(sitter.cheek(), 0), 60'000);
    const Image outside = drawImage(face.size(), rgb8, [&](Point point, int channel) {
        return (mask.view().sample(point, 0) == 0 ? result : face).view().sample(point, channel);
    });
    EXPECT_EQ(differences(outside.view(), face.view()), "");
}

TEST_F(Portraits, EachPictureOfAFolderGetsItsOwnMaskAndSettings)
{
    std::filesystem::create_directory(folder / "shoot");
    save("shoot/a.png", face);
    save("shoot/b.png",
         drawPortrait({400, 400}, rgb8, {{.origin = {200, 150}, .size = 70, .skin = Sitter::dark}}));
    save("shoot/c.png", sceneImage({200, 150}, rgb8, 1));
    const Finished done = succeed("apply shoot -o out/ --preset portrait --json");
    const auto lines = jsonLines(done.output);
    ASSERT_EQ(lines.size(), 3U);
    const auto settingOf = [&](int picture, const char* key) {
        return lines[picture]["layers"][1][key].get<double>();
    };
    EXPECT_NEAR(settingOf(0, "radius"), 2 * settingOf(1, "radius"), 1.5);
    EXPECT_GT(settingOf(0, "threshold"), 1.3 * settingOf(1, "threshold"));

    EXPECT_EQ(lines[2]["faces"], 0);
    EXPECT_THAT(done.errors, HasSubstr("c.png: no face was found"));
    expectSamePixels("out/c.png", "shoot/c.png");
}

TEST_F(Portraits, ASelectionIsTheSameAsItsSavedMaskAndItsRecipe)
{
    const std::string settings = " -r 9 -t 20 --texture 80 --texture-size 1.5";
    succeed("blur face.png -o selected.png --select skin --save-mask mask.png --save-recipe r.json" +
            settings);
    succeed("blur face.png -o masked.png --mask mask.png --device builtin" + settings);
    succeed("apply face.png -o again.png --recipe r.json");
    expectSamePixels("masked.png", "selected.png");
    expectSamePixels("again.png", "selected.png");
    EXPECT_NE(differences(load("selected.png").view(), face.view()), "");
}

TEST_F(Portraits, StrengthScalesEveryLayer)
{
    const Finished done = succeed("apply face.png -o out.png --preset portrait --strength 40% --json");
    const nlohmann::json layers = jsonLines(done.output).at(0)["layers"];
    EXPECT_EQ(layers[0]["amount"], 40);
    EXPECT_EQ(layers[1]["amount"], 28);
    EXPECT_EQ(layers[2]["amount"], 20);
    expectRefusal({"apply", "face.png", "-o", "o.png", "--strength", "40"}, 2, "--recipe or --preset");
}

TEST_F(Portraits, ATypedNumberDoesNotFollowTheFace)
{
    folder.write("r.json", R"({"version": 2, "layers": [{"radius": 4, "select": "Skin",
                                                         "face": {"size": "35", "contrast": 2}}]})");
    const auto radiusWith = [&](const std::string& flags) {
        const Finished done = succeed("blur face.png -o out.png --overwrite --json --recipe r.json" + flags);
        return jsonLines(done.output).at(0)["radius"].get<int>();
    };
    EXPECT_NEAR(radiusWith(""), 16, 1);
    EXPECT_EQ(radiusWith(" -r 5"), 5);
}

TEST_F(Portraits, NamesWhatIsWrongWithItsOptions)
{
    const auto refuses = [&](Words flags, const std::string& words) {
        flags.insert(flags.begin(), {"blur", "face.png", "-o", "o.png"});
        expectRefusal(flags, 2, words);
    };
    refuses({"--select", "sky"}, "skin, background or none");
    refuses({"--select", "skin", "--mask", "face.png"}, "either --select or --mask");
    refuses({"--save-mask", "mask.jpg"}, "PNG or TIFF");
    refuses({"--save-mask", "o.png"}, "a name of its own");
    refuses({"--texture", "101"}, "0 to 100");
    refuses({"--texture-size", "0.4"}, "0.5 to 20");
    folder.write("r.json",
                 R"({"version": 2, "layers": [{"select": "skin", "face": {"size": 0, "contrast": 1}}]})");
    refuses({"--recipe", "r.json"}, "a size and a contrast");

    save("a.png", noiseImage(face.size(), grey8, 1));
    folder.write("two.json", R"({"version": 2, "layers": [{"mask": "a.png"}, {"select": "skin"}]})");
    refuses({"--recipe", "two.json", "--save-mask", "m.png"}, "different masks");
    expectRefusal({"blur", "face.png", "a.png", "-o", "out/", "--save-mask", "m.png"}, 2, "one input only");
}

} // namespace
} // namespace satin::test
