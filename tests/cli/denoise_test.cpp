#include "cli/program.h"
#include "support/reference_denoise.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace satin::test {
namespace {

class Denoising : public Program {
protected:
    Denoising()
    {
        save("clean.png", clean);
        save("noisy.png", withGaussianNoise(clean.view(), 12));
    }

    double errorOf(const std::string& name) const { return rmsDifference(load(name).view(), clean.view()); }

    void expectSamePixels(const std::string& first, const std::string& second) const
    {
        EXPECT_EQ(differences(load(first).view(), load(second).view()), "") << first << " and " << second;
    }

    const Image clean = cleanScene({180, 140}, rgb8);
};

TEST_F(Denoising, NeedsNoSettingsAndIsTheSameEveryWay)
{
    succeed("denoise noisy.png -o command.png");
    EXPECT_LT(errorOf("command.png"), errorOf("noisy.png") / 3);
    succeed("apply noisy.png -o preset.png --preset denoise --device builtin");
    expectSamePixels("preset.png", "command.png");
}

TEST_F(Denoising, EverySettingSurvivesARecipe)
{
    const Finished done =
        succeed("denoise noisy.png -o first.png --luminance 80% --color 150 --detail-kept 60 "
                "--hot-pixels remove --flat-area 60,50,64,32 --precision 16 --save-recipe r.json --json");
    const nlohmann::json line = jsonLines(done.output).at(0);
    EXPECT_EQ(line["precision"], 16);
    EXPECT_EQ(line["layers"][0]["colour"], 150);
    EXPECT_EQ(line["layers"][0]["flat_area"], "60,50,64,32");
    succeed("apply noisy.png -o again.png --recipe r.json");
    expectSamePixels("again.png", "first.png");
}

TEST_F(Denoising, NamesWhatIsWrongWithItsOptions)
{
    expectRefusal({"denoise", "noisy.png", "-o", "o.png", "--luminance", "301"}, 2, "0 to 300");
    expectRefusal({"denoise", "noisy.png", "-o", "o.png", "--precision", "12"}, 2, "must be 16");
    expectRefusal({"denoise", "noisy.png", "-o", "o.png", "--flat-area", "170,0,40,40"}, 2, "180 x 140");
}

TEST_F(Denoising, RepairsAJpegByItsOwnTablesAndLeavesOtherFiles)
{
    succeed("blur clean.png -o coarse.jpg --amount 0 --quality 20");
    succeed("apply coarse.jpg -o repaired.png --preset dejpeg");
    EXPECT_LT(errorOf("repaired.png"), 0.9 * errorOf("coarse.jpg"));

    // The same pixels without the tables.
    save("decoded.png", load("coarse.jpg"));
    succeed("apply decoded.png -o untouched.png --preset dejpeg");
    expectSamePixels("untouched.png", "decoded.png");
}

TEST_F(Denoising, OnlyThePrecisionFillsASixteenBitFile)
{
    succeed("blur noisy.png -o narrow.png");
    succeed("blur noisy.png -o widened.png --depth 16");
    succeed("blur noisy.png -o precise.png --depth 16 --precision 16 --detail detail.png");
    EXPECT_EQ(rmsDifference(load("widened.png").view(), load("narrow.png").view()), 0);
    // Rounding to 8 bits has an RMS error of 0.29 levels.
    EXPECT_NEAR(rmsDifference(load("precise.png").view(), load("narrow.png").view()), 0.29, 0.02);
}

TEST_F(Denoising, DebandingMeasuresTheSteps)
{
    const auto ramp = [](Point point) { return 60 + (point.x + 0.5) / 8; };
    const Image truth = drawImage({800, 12}, grey16, [&](Point point, int) {
        return static_cast<int>(std::lround(257 * ramp(point)));
    });
    for (const int height : {3, 6}) {
        const std::string steps = "steps" + std::to_string(height) + ".png";
        save(steps, drawImage(truth.size(), grey8, [&](Point point, int) {
                 return height * static_cast<int>(std::lround(ramp(point) / height));
             }));
        succeed("apply " + steps + " -o smooth.png --preset deband --depth 16 --overwrite");
        // Steps leave 0.29 of their height.
        EXPECT_LT(rmsDifference(load("smooth.png").view(), truth.view()), 0.1 * height) << height;
    }
}

TEST_F(Denoising, DebandingRestoresARampAndSparesThinClouds)
{
    for (const int stepWidth : {6, 20, 50}) {
        // With an even width, rounding moves as many pixels up as down.
        const std::string steps = "steps" + std::to_string(stepWidth) + ".png";
        const auto ramp = [stepWidth](Point point) { return 60 + (point.x + 0.5) / stepWidth; };
        const Size size{800, 12};
        save(steps, drawImage(size, grey8,
                              [&](Point point, int) { return static_cast<int>(std::lround(ramp(point))); }));
        succeed("apply " + steps + " -o smooth.png --preset deband --depth 16 --overwrite");
        const Image truth = drawImage(
            size, grey16, [&](Point point, int) { return static_cast<int>(std::lround(257 * ramp(point))); });
        EXPECT_LT(rmsDifference(load("smooth.png").view(), truth.view()), 0.1) << stepWidth;
    }

    // A wisp five levels bright, and about 16 pixels wide.
    save("cloud.png", drawImage({300, 12}, grey8, [](Point point, int) {
             return static_cast<int>(std::lround(150 + 5 * std::exp(-std::pow(point.x - 150, 2) / 100)));
         }));
    succeed("apply cloud.png -o spared.png --preset deband --depth 16");
    EXPECT_GT(load("spared.png").view().sample({150, 6}, 0) / 257.0, 154);
}

} // namespace
} // namespace satin::test
