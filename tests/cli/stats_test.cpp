#include "base/text.h"
#include "cli/program.h"
#include "support/reference.h"

#include <nlohmann/json.hpp>

namespace satin::test {
namespace {

using nlohmann::json;

class Stats : public Program {
protected:
    /// Three pixels: black, pure red and white.
    Stats()
    {
        save("flag.png", drawImage({3, 1}, rgb8, [](Point point, int channel) {
                 return point.x == 2 || (point.x == 1 && channel == 0) ? 255 : 0;
             }));
    }

    json measured(const std::string& arguments) const
    {
        return jsonLines(succeed("stats --json " + arguments).output).at(0);
    }
};

TEST_F(Stats, JsonHoldsTheFiguresAtFullPrecision)
{
    const json flag = measured("flag.png");
    const json expected{{"input", "flag.png"},
                        {"width", 3},
                        {"height", 1},
                        {"depth", 8},
                        {"pixels", 3},
                        {"min", 0},
                        {"max", 255},
                        {"median", 54},
                        {"mean_red", 170},
                        {"mean_blue", 85},
                        {"linear_mean", nullptr}};
    for (const auto& item : expected.items())
        EXPECT_EQ(flag.at(item.key()), item.value()) << item.key();
    EXPECT_DOUBLE_EQ(flag.at("mean").get<double>(), (255 * 0.2126 + 255) / 3);
    EXPECT_DOUBLE_EQ(flag.at("stddev").get<double>(), std::sqrt((54.0 * 54 + 255 * 255) / 3 - 103.0 * 103));
    EXPECT_DOUBLE_EQ(flag.at("clipped_white").get<double>(), 1.0 / 3);
    EXPECT_NEAR(measured("flag.png --linear").at("linear_mean").get<double>(), 1.2126 / 3, 1e-12);
}

TEST_F(Stats, WeightsAndRegionReachTheHistogram)
{
    const Image image = noiseImage({41, 30}, rgba16, 1);
    save("deep.png", image);
    const Tally expected = referenceTally(image.view().cropped({30, 5, 11, 25}), {Weights::rec601()});
    const json result = measured("deep.png --weights rec601 --region 30,5,11,25");
    EXPECT_EQ(result.at("depth"), 16);
    EXPECT_TRUE(result.at("histogram").get<Histogram>() == expected.luminance);
    EXPECT_TRUE(result.at("channel_histograms").get<std::vector<Histogram>>() == expected.channels);
    EXPECT_EQ(measured("flag.png --weights 1,0,0").at("mean"), 170);
}

TEST_F(Stats, ATransparentImageHasNoFigures)
{
    save("clear.png", Image({4, 4}, rgba8));
    const json result = measured("clear.png");
    EXPECT_EQ(result.at("pixels"), 0);
    for (const char* key : {"mean", "stddev", "min", "max", "median"})
        EXPECT_TRUE(result.at(key).is_null()) << key;
    EXPECT_THAT(succeed("stats clear.png --csv").output, HasSubstr("\nclear.png,4,4,8,4,0,,,,"));
    EXPECT_THAT(succeed("stats clear.png").output, HasSubstr("nothing to measure"));
}

TEST_F(Stats, TheTableIsForPeople)
{
    EXPECT_THAT(succeed("stats flag.png").output,
                AllOf(HasSubstr("flag.png: 3 x 1, 8-bit RGB"), testing::ContainsRegex("Mean +103.07\n"),
                      HasSubstr("0, 54, 255"),
                      HasSubstr("\n  █" + std::string(12, ' ') + "█" + std::string(49, ' ') + "█\n")));
}

TEST_F(Stats, CsvHasOneRowAnImageAndGoesOnPastABadOne)
{
    folder.write("in/a.png", "not a picture");
    folder.write("in/b.png", folder.read("flag.png"));
    folder.write("in/deep/c.png", folder.read("flag.png"));
    const Finished finished = run(wordsOf("stats in -R --csv"), {"LC_ALL=de_DE.UTF-8"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.errors, HasSubstr("in/a.png"));
    const auto lines = split(trimmed(finished.output), '\n');
    ASSERT_EQ(lines.size(), 3U);
    EXPECT_THAT(std::string(lines[0]), testing::StartsWith("input,width,height,depth,channels,pixels,mean,"));
    EXPECT_THAT(std::string(lines[2]), testing::StartsWith("in/deep/c.png,3,1,8,3,3,103.071,"));
    EXPECT_EQ(split(lines[1], ',').size(), split(lines[0], ',').size());
}

TEST_F(Stats, NewColumnsComeAfterTheReleasedOnes)
{
    EXPECT_THAT(
        succeed("stats flag.png --csv").output,
        testing::ContainsRegex(",region_width,region_height,[a-z_,]+,clipped_high_red,clipped_high_green,"));
    const json flag = measured("flag.png");
    EXPECT_DOUBLE_EQ(flag.at("clipped_high_red").get<double>(), 2.0 / 3);
    EXPECT_DOUBLE_EQ(flag.at("clipped_high_blue").get<double>(), 1.0 / 3);
    EXPECT_DOUBLE_EQ(flag.at("clipped_low_green").get<double>(), 2.0 / 3);
}

TEST_F(Stats, SixteenBitLevelsCanBeGivenFromZeroTo255)
{
    save("deep.png", drawImage({4, 4}, grey16, [](Point, int) { return 100 * 257; }));
    EXPECT_EQ(measured("deep.png --scale 255").at("median"), 100);
    EXPECT_EQ(measured("deep.png --scale file").at("median"), 25'700);
}

TEST_F(Stats, AMaskMustFitAndLeaveSomething)
{
    save("middle.png", drawImage({3, 1}, grey8, [](Point point, int) { return point.x == 1 ? 128 : 127; }));
    save("wide.png", Image({4, 1}, grey8));
    EXPECT_EQ(measured("flag.png --mask middle.png").at("median"), 54);
    for (const auto& [options, words] :
         {std::pair{"--mask middle.png --region 0,0,1,1", "middle.png is empty in that region"},
          {"--mask wide.png", "4 x 1"},
          {"--scale 100", "255 or file"}}) {
        const Finished finished = run(wordsOf(std::string("stats flag.png ") + options));
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.errors, HasSubstr(words));
    }
}

TEST_F(Stats, APlotIsDrawnWithoutADisplayAndReplacesNothingUnasked)
{
    for (const auto& [name, start] : {std::pair{"a.png", "\x89PNG"}, {"a.svg", "<?xml"}, {"a.pdf", "%PDF"}}) {
        EXPECT_EQ(run({"stats", "flag.png", "--plot", name}, {"DISPLAY="}).status, 0);
        EXPECT_THAT(folder.read(name), testing::StartsWith(start));
    }
    // Most of a plot is white, and these three pixels have little luminance but at its ends.
    const json plot = measured("a.png");
    EXPECT_GT(plot.at("clipped_white").get<double>(), 0.8);
    EXPECT_LT(plot.at("min"), 60);

    const std::string flag = folder.read("flag.png");
    for (const auto& [options, words] : {std::pair{"--plot a.png", "add --overwrite"},
                                         {"--plot flag.png --overwrite", "would replace flag.png"},
                                         {"a.png --plot b.png", "one picture"},
                                         {"--plot b.txt", ".png, .svg or .pdf"}})
        EXPECT_THAT(run(wordsOf(std::string("stats flag.png ") + options)).errors, HasSubstr(words));
    EXPECT_EQ(folder.read("flag.png"), flag);
    succeed("stats flag.png --plot a.png --overwrite");
}

TEST_F(Stats, NamesStayTextInASpreadsheet)
{
    const std::vector<std::pair<std::string, std::string>> cases{{"=1+1.png", "'=1+1.png"},
                                                                 {"-2.png", "'-2.png"},
                                                                 {"@a,b.png", "\"'@a,b.png\""},
                                                                 {"a\"b.png", R"("a""b.png")"},
                                                                 {"a\nb.png", "\"a\nb.png\""}};
    for (const auto& [name, field] : cases) {
        folder.write(name, folder.read("flag.png"));
        EXPECT_THAT(run({"stats", "--csv", "--device", "builtin", "--", name}).output,
                    HasSubstr("\n" + field + ",3,1,"));
    }
}

} // namespace
} // namespace satin::test
