// The options that make results ready to publish.

#include "app/support/peers.h"
#include "base/text.h"
#include "cli/program.h"
#include "colour/colour_profile.h"
#include "files/reading.h"
#include "files/writing.h"

namespace satin::test {
namespace {

namespace fs = std::filesystem;
using testing::IsSupersetOf;
using testing::Pair;

class Web : public Program {
protected:
    /// Exports with no layers, so that only the options change anything.
    void publish(const std::string& arguments) const
    {
        folder.write("none.json", R"({"version": 2, "layers": []})");
        succeed("apply --recipe none.json --device builtin --overwrite " + arguments);
    }
};

TEST_F(Web, ResizingSetsTheLongerSideAndNeverEnlarges)
{
    for (const PixelFormat format : allFormats) {
        remove(folder / "in.png");
        save("in.png", slopeImage({301, 450}, format));
        publish("in.png -o small.png --resize 150px");
        EXPECT_EQ(differences(load("small.png").view(), slopeImage({100, 150}, format).view(),
                              format.maximum() / 100),
                  "");
    }
    publish("in.png -o same.png --resize 451");
    EXPECT_EQ(differences(load("same.png").view(), load("in.png").view()), "");
    save("line.png", Image({5000, 2}, rgb8));
    publish("line.png -o short.png --resize 7");
    EXPECT_EQ(load("short.png").size(), (Size{7, 1}));
    expectRefusal(wordsOf("blur in.png -o a.png --resize 50%"), 2, "whole number of pixels");
    expectRefusal(wordsOf("blur in.png -o a.png --resize 50 --detail b.png"), 2, "detail layer");
}

TEST_F(Web, ResizingAveragesFineDetailAndKeepsHiddenColourOut)
{
    // White, opaque columns between red, transparent ones.
    save("in.png", drawImage({400, 400}, rgba8, [](Point point, int channel) {
             return point.x % 2 == 0 || channel == 0 ? 255 : 0;
         }));
    publish("in.png -o small.png --resize 50");
    const Image expected =
        drawImage({40, 40}, rgba8, [](Point, int channel) { return channel == 3 ? 128 : 255; });
    EXPECT_EQ(differences(load("small.png").view().cropped({5, 5, 40, 40}), expected.view(), 1), "");
}

TEST_F(Web, SrgbAgreesWithImageMagickAndSaysSoInTheFile)
{
    if (outputOf({"convert", "-version"}).find(" lcms ") == std::string::npos)
        GTEST_SKIP() << "this ImageMagick cannot apply profiles";
    writePicture(folder / "in.png", slopeImage({40, 30}, rgb16).view(), {.profile = wideProfile()}, {});
    exiftoolWrite(folder / "in.png",
                  {"-EXIF:ColorSpace#=65535", "-EXIF:ExifImageWidth=40", "-EXIF:ExifImageHeight=30"});
    publish("in.png -o out.png --srgb");
    const Image expected =
        magickRead(folder / "in.png", rgb16, {"-profile", folder.write("srgb.icc", srgbProfile())});
    EXPECT_EQ(differences(load("out.png").view(), expected.view(), 257), "");
    EXPECT_NE(differences(load("in.png").view(), expected.view(), 2570), "");
    EXPECT_EQ(profileName(readPicture(folder / "out.png")->metadata.profile), "sRGB");

    publish("in.png -o out.jpg --srgb --resize 20");
    EXPECT_THAT(exiftoolRead(folder / "out.jpg"),
                IsSupersetOf({Pair("EXIF:ColorSpace", "sRGB"), Pair("EXIF:ExifImageWidth", "20")}));
}

TEST_F(Web, TheLocationGoesAndTheCopyrightStaysInEveryFormat)
{
    save("in.jpg", sceneImage({40, 30}, rgb8, 1));
    exiftoolWrite(
        folder / "in.jpg",
        {"-EXIF:Copyright=Ada", "-XMP-dc:Rights=Ada", "-IPTC:CopyrightNotice=Ada",
         "-XMP-iptcCore:CreatorCity=Leeds", "-EXIF:GPSLatitude=12.5", "-EXIF:GPSAreaInformation=Secret",
         "-XMP-exif:GPSLongitude=7.25", "-XMP-drone-dji:AbsoluteAltitude=90", "-XMP-photoshop:City=Secret",
         "-XMP-photoshop:Country=Secret", "-XMP-iptcCore:Location=Secret",
         "-XMP-iptcExt:LocationCreatedCity=Secret", "-IPTC:City=Secret", "-IPTC:Sub-location=Secret",
         "-IPTC:Province-State=Secret", "-IPTC:Country-PrimaryLocationName=Secret"});
    for (const std::string extension : {"jpg", "png", "tif", "webp", "jxl"}) {
        publish("in.jpg --no-location -o out." + extension);
        const auto tags = exiftoolRead(folder / ("out." + extension));
        EXPECT_THAT(tags, IsSupersetOf({Pair("EXIF:Copyright", "Ada"), Pair("XMP:Rights", "Ada"),
                                        Pair("XMP:CreatorCity", "Leeds")}));
        for (const auto& [tag, value] : tags)
            EXPECT_THAT(joined({tag, value}, "="), Not(testing::ContainsRegex("GPS|Altitude|Secret|Warning")))
                << extension;
    }
    EXPECT_THAT(exiftoolRead(folder / "out.jpg"), Contains(Pair("IPTC:CopyrightNotice", "Ada")));
}

TEST_F(Web, NamesFollowAPatternAndDatesAreKept)
{
    save("shoot/b 2.jpg", Image({8, 8}, rgb8));
    save("shoot/b 10.png", Image({8, 8}, rgb8));
    const auto lastYear = std::chrono::floor<std::chrono::microseconds>(
        fs::last_write_time(folder / "shoot/b 2.jpg") - std::chrono::hours(9000));
    fs::last_write_time(folder / "shoot/b 2.jpg", lastYear);
    publish("shoot -o out/ --name v1.{number}-{Name} --keep-dates");
    EXPECT_THAT(filesIn(folder / "out"), ElementsAre("v1.001-b 2.jpg", "v1.002-b 10.png"));
    EXPECT_TRUE(fs::last_write_time(folder / "out/v1.001-b 2.jpg") == lastYear);

    expectRefusal(wordsOf("blur shoot -o more/ --name trip --format jpg"), 2, "add {name} or {number}");
    expectRefusal(wordsOf("blur shoot -o more/ --name {date}"), 2, "{name} and {number}");
    expectRefusal(wordsOf("blur shoot -o more/ --name ../{name}"), 2, "no /");
    expectRefusal(wordsOf("blur shoot -o more/ --name {name}.jpg"), 2, "the format decides");
}

TEST_F(Web, AFileThatCannotFitInMemoryIsRefusedWithTheSizesAndTheRestGoOn)
{
#ifdef SATIN_SANITIZED
    GTEST_SKIP() << "The sanitizers' own memory counts against any limit.";
#endif
    save("shoot/a.png", Image({6000, 5000}, grey8));
    save("shoot/b.png", Image({8, 8}, rgb8));
    const Finished batch = run(wordsOf("blur shoot -o out/ --format jxl --quality 100 --device builtin"),
                               {"prlimit", "--data=1000000000"});
    EXPECT_EQ(batch.status, 1);
    EXPECT_THAT(
        batch.errors,
        testing::ContainsRegex(
            "a.png: there is not enough memory: at 6000 x 5000 pixels this needs about 2... MB, and"));
    EXPECT_THAT(filesIn(folder / "out"), ElementsAre("b.jxl"));
}

} // namespace
} // namespace satin::test
