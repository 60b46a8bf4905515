#include "files/reading.h"

#include "app/support/bad_files.h"
#include "app/support/expectations.h"
#include "app/support/peers.h"
#include "colour/colour_profile.h"
#include "files/writing.h"

#include <cmath>

namespace satin::test {
namespace {

using namespace std::string_literals;

struct Kind {
    std::string file;
    PixelFormat drawn;
    std::string options;
    /// For files that two correct decoders round differently.
    int tolerance = 0;
    std::string coder = {};
};

const std::string floats = "-define quantum:format=floating-point -compress zip -define tiff:predictor=1";

const std::vector<Kind> kinds{
    {"grey1.png", grey8, "-threshold 50% -depth 1"},
    {"grey4.png", grey8, "-depth 4"},
    {"palette.png", rgb8, "-colors 50", 0, "PNG8:"},
    {"palette_alpha.png", rgba8, "-colors 50", 0, "PNG8:"},
    {"grey_alpha16.png", greyAlpha16, ""},
    {"interlaced16.png", rgba16, "-interlace PNG"},
    {"baseline.jpg", rgb8, "-sampling-factor 2x2"},
    {"progressive_grey.jpg", grey8, "-interlace JPEG"},
    {"fax.tif", grey8, "-threshold 50% -depth 1 -compress Group4"},
    {"palette.tif", rgb8, "-colors 50 -depth 8 -type Palette"},
    {"big_endian16.tif", rgb16, "-define tiff:endian=msb -compress LZW"},
    {"planar.tif", rgb8, "-interlace plane"},
    {"tiled.tif", rgba16, "-define tiff:tile-geometry=16x16"},
    {"tiled_planar.tif", rgb16, "-interlace plane -define tiff:tile-geometry=16x16"},
    {"bits12.tif", grey16, "-depth 12", 1},
    {"bits10.tif", rgb16, "-depth 10", 1},
    {"bits32.tif", rgb16, "-depth 32", 1},
    {"half.tif", rgb16, floats, 1},
    {"float.tif", rgba16, "-depth 32 " + floats, 1},
    {"double.tif", grey16, "-depth 64 " + floats, 1},
    {"jpeg.tif", rgb8, "-compress JPEG"},
    {"big.tif", rgb8, "", 0, "TIFF64:"},
    {"plain.bmp", rgb8, "", 0, "BMP3:"},
    {"os2.bmp", rgb8, "-colors 50 -type Palette -compress none", 0, "BMP2:"},
    {"mono.bmp", grey8, "-monochrome"},
    {"palette4.bmp", rgb8, "-colors 12 -type Palette -compress none"},
    {"runs.bmp", rgb8, "-colors 50 -type Palette -compress RLE"},
    {"masks565.bmp", rgb8, "-define bmp:subtype=RGB565", 1},
    {"alpha.bmp", rgba8, ""},
    {"lossy.webp", rgb8, ""},
    {"lossless.webp", rgba8, "-define webp:lossless=true"},
    {"opaque.gif", rgb8, ""},
    {"bits.pbm", grey8, "-threshold 50%"},
    {"text.pbm", grey8, "-threshold 50% -compress none"},
    {"text.pgm", grey16, "-compress none"},
    {"deep.ppm", rgb16, ""},
    {"bits12.ppm", rgb16, "-depth 12", 1},
    {"alpha.pam", rgba8, ""},
    {"float.pfm", rgb16, "", 1},
};

class EveryKind : public testing::TestWithParam<Kind> {};

TEST_P(EveryKind, ReadsAsImageMagickDoesWhateverTheName)
{
    const Kind& kind = GetParam();
    const TemporaryFolder folder;
    magickWrite(sceneImage(oddSize, kind.drawn, 1).view(), kind.options, folder / kind.file, kind.coder);
    const auto misnamed = folder.write("misnamed[0].JPG", folder.read(kind.file));

    const Picture picture = *readPicture(misnamed);
    ASSERT_EQ(nameOf(picture.image.format()), nameOf(kind.drawn));
    EXPECT_EQ(
        differences(picture.image.view(), magickRead(folder / kind.file, kind.drawn).view(), kind.tolerance),
        "");
    EXPECT_EQ(picture.format, formatOfExtension((folder / kind.file).extension().string()));
    const PictureInfo info = probePicture(misnamed);
    EXPECT_EQ(info.size, oddSize);
    EXPECT_EQ(info.pixelFormat, kind.drawn);
}

INSTANTIATE_TEST_SUITE_P(Reading, EveryKind, testing::ValuesIn(kinds), [](const auto& test) {
    std::string name = test.param.file;
    return name.replace(name.find('.'), 1, "_");
});

class Reading : public testing::Test {
protected:
    Picture made(const Image& image, const std::string& options, const std::string& name) const
    {
        magickWrite(image.view(), options, folder / name);
        return *readPicture(folder / name);
    }

    TemporaryFolder folder;
};

TEST_F(Reading, TurnsAllEightOrientationsUpright)
{
    // Large enough to arrive in several bands.
    const Image stored = noiseImage({70, 300}, rgb16, 1);
    for (const std::string name : orientationNames) {
        for (const std::string layout : {"", " -depth 32"}) {
            const Picture picture = made(stored, ("-orient " + name).append(layout), "turned.tif");
            EXPECT_EQ(differences(picture.image.view(), magickRead(folder / "turned.tif", rgb16).view()), "")
                << name << layout;
            EXPECT_EQ(probePicture(folder / "turned.tif").size, picture.image.size());
        }
    }
}

TEST_F(Reading, TakesTheOrientationFromExif)
{
    for (const std::string name : {"turned.jpg", "turned.png", "turned.webp"}) {
        const Image stored = std::move(made(sceneImage(oddSize, rgb8, 1), "", name).image);
        exiftoolWrite(folder / name, {"-EXIF:Orientation#=6"});
        const Image expected =
            drawImage({oddSize.height, oddSize.width}, rgb8, [&](Point point, int channel) {
                return stored.view().sample({point.y, oddSize.height - 1 - point.x}, channel);
            });
        EXPECT_EQ(differences(readPicture(folder / name)->image.view(), expected.view()), "") << name;
    }
}

TEST_F(Reading, MakesAssociatedAlphaStraight)
{
    for (const PixelFormat format : {rgba16, greyAlpha16}) {
        const Image straight = drawImage(oddSize, format, [&](Point point, int channel) {
            return channel == format.colourCount() ? 20'000 + 900 * point.y : 1500 * point.x + 999 * channel;
        });
        // ImageMagick 7 would multiply the alpha by itself too. So it is given the products, and the tag is
        // changed afterwards.
        const Image products = drawImage(oddSize, format, [&](Point point, int channel) {
            const double alpha = straight.view().sample(point, format.colourCount()) / 65'535.0;
            const int sample = straight.view().sample(point, channel);
            return channel == format.colourCount() ? sample : static_cast<int>(std::lround(sample * alpha));
        });
        const std::string extraSamples = "\x52\x01\x03\0\x01\0\0\0"s;
        for (const std::string& layout : {""s, " -depth 32 " + floats}) {
            magickWrite(products.view(), "-define tiff:endian=lsb" + layout, folder / "a.tif");
            std::string file = folder.read("a.tif");
            const std::size_t entry = file.rfind(extraSamples + '\2');
            ASSERT_NE(entry, std::string::npos);
            file[entry + extraSamples.size()] = 1;
            EXPECT_EQ(differences(decodePicture(file, "a.tif")->image.view(), straight.view(), 4), "")
                << nameOf(format) << layout;
        }
    }
}

TEST_F(Reading, DecodesHeicAndYCbCrTiff)
{
    const Image image = slopeImage({64, 64}, rgb8);
    EXPECT_EQ(differences(made(image, "-quality 95", "a.heic").image.view(), image.view(), 6), "");
    EXPECT_EQ(differences(made(image, "-colorspace YCbCr", "a.tif").image.view(), image.view(), 3), "");
}

TEST_F(Reading, ConvertsCmykAndSaysSo)
{
    // The left half has cyan ink alone, and the right half none.
    const Image image = drawImage(
        {32, 16}, rgb8, [](Point point, int channel) { return point.x < 16 && channel == 0 ? 0 : 255; });
    for (const std::string name : {"cmyk.jpg", "cmyk.tif"}) {
        const Picture picture = made(image, "-colorspace CMYK", name);
        const View pixels = picture.image.view();
        ASSERT_EQ(pixels.format, rgb8);
        EXPECT_THAT(textsOf(picture.notes), ElementsAre(HasSubstr("CMYK was converted to sRGB")));
        EXPECT_LT(pixels.sample({4, 4}, 0), 40);
        EXPECT_NEAR(pixels.sample({4, 4}, 1), 165, 25) << "printed cyan, not the screen's";
        EXPECT_GT(pixels.sample({28, 4}, 0), 250);
        EXPECT_EQ(picture.metadata.profile, "");
    }
}

TEST_F(Reading, TakesPaddingBeforeAJpegsMarkers)
{
    for (const std::string colours : {"sRGB", "CMYK"}) {
        const Picture plain = made(slopeImage(oddSize, rgb8),
                                   "-units PixelsPerInch -density 240 -colorspace " + colours, "a.jpg");
        const Picture padded = *decodePicture(folder.read("a.jpg").insert(2, "\xff\xff\xff"), "padded");
        EXPECT_EQ(differences(padded.image.view(), plain.image.view()), "") << colours;
        EXPECT_EQ(padded.metadata.resolution, (Resolution{240, 240})) << colours;
    }
}

TEST_F(Reading, SaysThatOnlyTheFirstPageOrFrameWasRead)
{
    const Image image = drawImage(oddSize, rgb8, [](Point, int channel) { return 100 * channel; });
    for (const std::string name : {"pages.tif", "frames.gif", "frames.webp"}) {
        const Picture picture =
            made(image, "( +clone -negate ) ( +clone -roll +1+1 -gamma 2 ) -define webp:lossless=true", name);
        EXPECT_THAT(textsOf(picture.notes), ElementsAre(HasSubstr("only the first of 3"))) << name;
        EXPECT_EQ(picture.image.view().sample({5, 5}, 2), 200) << name;
    }
}

TEST_F(Reading, SaysWhichFloatsBecameBlackAndWhite)
{
    const Picture picture =
        *decodePicture("Pf 4 1 1.0\n\x3f\0\0\0\x40\0\0\0\xbf\x80\0\0\x3f\x80\0\0"s, "floats");
    const std::uint16_t* row = picture.image.view().row<std::uint16_t>(0);
    EXPECT_THAT(std::vector(row, row + 4), ElementsAre(32'768, 65'535, 0, 43'690));
    EXPECT_THAT(textsOf(picture.notes), ElementsAre(HasSubstr("-1 counts as black and 2 as white")));
}

TEST_F(Reading, ScalesPnmByItsMaximumAndSkipsComments)
{
    const Picture picture = *decodePicture("P2\r\n# a comment\r\n3 1 # another\r\n15\r\n0 5 15", "text");
    const std::uint8_t* row = picture.image.view().row<std::uint8_t>(0);
    EXPECT_THAT(std::vector(row, row + 3), ElementsAre(0, 85, 255));
}

TEST_F(Reading, KeepsPngValuesAsStoredAndTheirGammaAsAProfile)
{
    const Image image = noiseImage(oddSize, rgb8, 1);
    magickWrite(image.view(), "", folder / "linear.png");
    exiftoolWrite(folder / "linear.png", {"-PNG:Gamma=1", "-PNG:SRGBRendering="});
    const Picture linear = *readPicture(folder / "linear.png");
    EXPECT_EQ(differences(linear.image.view(), image.view()), "");
    Image grey = drawImage({1, 1}, rgb8, [](Point, int) { return 55; });
    ASSERT_TRUE(convertToSrgb(grey.edit(), linear.metadata.profile));
    EXPECT_NEAR(grey.view().sample({0, 0}, 1), 128, 1);
    EXPECT_EQ(made(image, "", "usual.png").metadata.profile, "");
}

TEST_F(Reading, DropsAProfileThatDoesNotFitThePixels)
{
    writePicture(folder / "a.jpg", slopeImage(oddSize, rgb8).view(), {.profile = linearGreyProfile()}, {});
    const Picture picture = *readPicture(folder / "a.jpg");
    EXPECT_EQ(picture.metadata.profile, "");
    EXPECT_THAT(textsOf(picture.notes), ElementsAre(HasSubstr("does not fit")));
}

TEST_F(Reading, MakesUprightSrgbThumbnails)
{
    const Image image =
        drawImage({800, 400}, grey16, [](Point point, int) { return point.x < 400 ? 55 * 257 : 65'535; });
    for (const std::string name : {"a.jpg", "a.tif"}) {
        writePicture(folder / name, image.view(), {.profile = linearGreyProfile()}, {});
        exiftoolWrite(folder / name, {"-EXIF:Orientation#=6"});
        const Image small = *readThumbnail(folder / name, 64);
        ASSERT_EQ(small.size(), (Size{32, 64}));
        ASSERT_EQ(small.format(), grey8);
        EXPECT_NEAR(small.view().sample({16, 10}, 0), 128, 2);
        EXPECT_EQ(small.view().sample({16, 54}, 0), 255);
    }
}

TEST_F(Reading, ReportsProgressAndStopsWhenCancelled)
{
    for (const std::string& name : writeGoodFiles(folder)) {
        std::vector<double> shares;
        EXPECT_TRUE(readPicture(folder / name, {{}, [&](double share) { shares.push_back(share); }}));
        EXPECT_TRUE(std::ranges::is_sorted(shares) && shares.back() == 1) << name;

        std::stop_source stop;
        const auto picture =
            readPicture(folder / name, {stop.get_token(), [&](double) { stop.request_stop(); }});
        EXPECT_EQ(picture.has_value(), name.ends_with("jxl"))
            << name << "; libjxl decodes a small file in one step";
    }
}

TEST_F(Reading, TakesALargeJpegXlInPiecesAndStopsBetweenThem)
{
    const Image image = noiseImage({700, 600}, rgb8, 1);
    writePicture(folder / "a.jxl", image.view(), {.resolution = Resolution{300, 300}}, {.quality = 100});
    int reports = 0;
    EXPECT_EQ(differences(readPicture(folder / "a.jxl", {{}, [&](double) { ++reports; }})->image.view(),
                          image.view()),
              "");
    EXPECT_GT(reports, 3);

    std::stop_source stop;
    EXPECT_FALSE(readPicture(folder / "a.jxl", {stop.get_token(), [&](double) { stop.request_stop(); }}));
    const std::string bytes = folder.read("a.jxl");
    EXPECT_THAT(errorOf(Error::Kind::File, [&] { decodePicture(bytes.substr(0, bytes.size() - 1000), ""); }),
                HasSubstr("ends too soon"));
}

} // namespace
} // namespace satin::test
