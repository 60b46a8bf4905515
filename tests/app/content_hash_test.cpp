#include "app/support/expectations.h"
#include "app/support/peers.h"
#include "base/text.h"
#include "files/content_hash.h"
#include "files/picture_file.h"
#include "files/writing.h"

namespace satin::test {
namespace {

TEST(ContentHash, OutlastsAChangeOfMetadataButNotOfOnePatch)
{
    const TemporaryFolder folder;
    const Image first = sceneImage({300, 200}, rgb8, 1);
    const Image second = drawImage(first.size(), rgb8, [&](Point point, int channel) {
        return point.x > 290 && point.y > 190 ? 255 - first.view().sample(point, channel)
                                              : first.view().sample(point, channel);
    });
    for (const FileFormat format : writableFormats()) {
        if (format == FileFormat::Dng)
            continue;
        const std::filesystem::path file = folder / ("a." + std::string(traitsOf(format).extensions.front()));
        const auto contentOf = [&](const Image& image) {
            writePicture(file, image.view(), {}, {.overwrite = true});
            return identifyPicture(file).identity.content;
        };
        const std::string content = contentOf(first);
        if (std::string bytes = fileText(file); format == FileFormat::Fits) {
            bytes.replace(bytes.find("END     "), 83,
                          std::string("OBJECT  = 'M 31'").append(64, ' ') + "END");
            writeFile(file, bytes);
        } else if (format != FileFormat::Bmp) {
            exiftoolWrite(file, {"-m", "-Comment=Hello", "-Artist=Ada", "-XMP:Rating=4",
                                 "-XMP:Description=" + std::string(5000, 'x')});
            EXPECT_NE(fileText(file), bytes);
        }
        EXPECT_EQ(identifyPicture(file).identity.content, content) << file;
        EXPECT_NE(contentOf(second), content) << file;
    }
}

TEST(ContentHash, OfAGifOutlastsAComment)
{
    const TemporaryFolder folder;
    const std::filesystem::path file = folder / "a.gif";
    const auto contentOf = [&](unsigned seed) {
        magickWrite(sceneImage({40, 30}, rgb8, seed).view(), "-colors 16", file);
        return identifyPicture(file).identity.content;
    };
    const std::string content = contentOf(1);
    exiftoolWrite(file, {"-Comment=Hello", "-XMP:Rating=4"});
    EXPECT_EQ(identifyPicture(file).identity.content, content);
    EXPECT_NE(contentOf(2), content);
}

/// Sidecars hold these. The digits are those of `xxhsum -H2`, for the bytes that docs/recipes.md lists.
TEST(ContentHash, IsTheSameInEveryRelease)
{
    using namespace std::string_view_literals;
    const std::string scan = contentHash("\xff\xda\0\2abc"sv, FileFormat::Pnm);
    EXPECT_EQ(contentHash("abc", FileFormat::Pnm), "06b05ab6733a618578af5f94892f3950");
    EXPECT_EQ(contentHash("\x89PNG\r\n\x1a\n\0\0\0\2IDATab....\0\0\0\1tEXtx....\0\0\0\1IDATc...."sv,
                          FileFormat::Png),
              "06b05ab6733a618578af5f94892f3950");
    EXPECT_EQ(contentHash("\xff\xd8\xff\xe1\0\4\xff\xda\xff\xda\0\2abc\xff\xd9 trailer"sv, FileFormat::Jpeg),
              scan);
}

} // namespace
} // namespace satin::test
