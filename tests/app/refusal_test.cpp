#include "app/support/bad_files.h"
#include "app/support/expectations.h"
#include "app/support/peers.h"
#include "files/reading.h"

namespace satin::test {
namespace {

std::string refusalOf(std::string_view bytes)
{
    return errorOf(Error::Kind::File, [&] { decodePicture(bytes, "the name"); });
}

TEST(Refusal, NamesATruncatedFileOfEveryFormat)
{
    const TemporaryFolder folder;
    for (const std::string& name : writeGoodFiles(folder)) {
        const std::string bytes = folder.read(name);
        for (const std::size_t length :
             {std::size_t{20}, std::size_t{100}, bytes.size() / 2, bytes.size() * 9 / 10}) {
            SCOPED_TRACE(name + " cut to " + std::to_string(length));
            EXPECT_THAT(refusalOf(bytes.substr(0, length)),
                        testing::StartsWith("the name: the file is damaged or cut short"));
        }
    }
}

TEST(Refusal, CatchesATiffWhoseDirectoryComesBeforeItsLostPixels)
{
    const TemporaryFolder folder;
    for (const std::string options : {"", "-depth 12", "-compress LZW", "-define tiff:tile-geometry=32x32"}) {
        magickWrite(noiseImage({200, 200}, rgb16, 1).view(), options, folder / "a.tif");
        exiftoolWrite(folder / "a.tif", {"-Artist=moves the directory to the front"});
        const std::string bytes = folder.read("a.tif");
        EXPECT_THAT(refusalOf(bytes.substr(0, bytes.size() * 9 / 10)), HasSubstr("damaged or cut short"))
            << options;
    }
}

TEST(Refusal, CatchesADamagedTileOfATiff)
{
    const TemporaryFolder folder;
    for (const std::string colours : {"sRGB", "CMYK"}) {
        magickWrite(sceneImage({200, 200}, rgb8, 1).view(),
                    "-compress Zip -define tiff:tile-geometry=32x32 -colorspace " + colours,
                    folder / "a.tif");
        std::string bytes = folder.read("a.tif");
        EXPECT_EQ(decodePicture(bytes, "")->image.size(), (Size{200, 200})) << colours;
        EXPECT_THAT(refusalOf(bytes.replace(bytes.size() / 2, 5000, 5000, '\xFF')), HasSubstr("damaged"))
            << colours;
    }
}

TEST(Refusal, IsNotSilentAboutDamageInsideAFile)
{
    const TemporaryFolder folder;
    writeGoodFiles(folder);
    std::string jpeg = folder.read("good.jpg");
    EXPECT_THAT(textsOf(decodePicture(jpeg.erase(jpeg.size() / 2, 500), "")->notes),
                ElementsAre(HasSubstr("the file has flaws")));
    std::string png = folder.read("good.png");
    png[png.size() / 2] ^= 1;
    EXPECT_THAT(refusalOf(png), HasSubstr("damaged"));
    EXPECT_THAT(refusalOf("P2 2 1 15 3 16"), HasSubstr("above the stated maximum"));
    EXPECT_THAT(refusalOf("P2 2 1 15 3 x"), HasSubstr("where a number should"));
}

TEST(Refusal, GivesTheSizeAndTheLimitFromTheHeaderAlone)
{
    const TemporaryFolder folder;
    for (const OversizedFile& file : writeOversizedFiles(folder)) {
        EXPECT_THAT(errorOf(Error::Kind::File, [&] { probePicture(folder / file.name); }),
                    AllOf(HasSubstr(file.name), HasSubstr(file.size), HasSubstr("1,000 megapixels")));
    }
    EXPECT_THAT(refusalOf("P5 100001 1 255 "), HasSubstr("100001 x 1"));
}

TEST(Refusal, SaysWhatAFileIsInstead)
{
    EXPECT_EQ(refusalOf(""), "the name: the file is empty");
    EXPECT_THAT(refusalOf("BMW owners' club, minutes of the meeting"), HasSubstr("not a picture"));
    EXPECT_THAT(refusalOf("%PDF-1.4"), HasSubstr("a PDF document"));
    EXPECT_THAT(refusalOf("<?xml version='1.0'?><svg width='9' height='9'/>"), HasSubstr("an SVG drawing"));
}

TEST(Refusal, NamesMissingFilesAndFolders)
{
    const TemporaryFolder folder;
    EXPECT_THAT(errorOf(Error::Kind::File, [&] { readPicture(folder / "none.png"); }),
                HasSubstr("none.png: cannot be read: no such file"));
    EXPECT_THAT(errorOf(Error::Kind::File, [&] { readPicture(folder.path()); }), HasSubstr("is a directory"));
}

TEST(Refusal, DoesNotPassARawFilesPreviewForThePicture)
{
    const TemporaryFolder folder;
    magickWrite(sceneImage({16, 16}, rgb8, 1).view(), "", folder / "a.tif");
    const auto byName = folder.write("a.NEF", folder.read("a.tif"));
    EXPECT_THAT(errorOf(Error::Kind::File, [&] { readPicture(byName); }), HasSubstr("raw file"));
    exiftoolWrite(folder / "a.tif", {"-DNGVersion=1.4.0.0"});
    EXPECT_THAT(refusalOf(folder.read("a.tif")), HasSubstr("raw file"));
}

} // namespace
} // namespace satin::test
