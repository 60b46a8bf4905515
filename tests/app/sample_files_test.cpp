// Walks the folder that SATIN_SAMPLE_FILES names. Real files hold more surprises than generated ones.

#include "app/support/expectations.h"
#include "app/support/peers.h"
#include "base/text.h"
#include "batch/listing.h"
#include "files/reading.h"
#include "files/writing.h"
#include "metadata/tiff_description.h"
#include "picture/mapped_samples.h"

#include <set>

namespace satin::test {
namespace {

namespace fs = std::filesystem;

bool wasConverted(const Picture& picture)
{
    return testing::Value(textsOf(picture.notes), Contains(HasSubstr("converted to sRGB")));
}

std::string orientationOf(const fs::path& path)
{
    const std::string code = outputOf({"exiftool", "-s3", "-n", "-Orientation", path});
    return orientationNames.at(code.empty() ? 0 : code[0] - '1');
}

/// In 8-bit levels: the mean and the largest difference, leaving out colour that is all but transparent.
std::pair<double, double> distance(const View& first, const View& second)
{
    const PixelFormat format = first.format;
    double sum = 0;
    double largest = 0;
    for (int y = 0; y < first.size.height; ++y) {
        for (int x = 0; x < first.size.width; ++x) {
            const double alpha =
                format.hasAlpha() ? first.sample({x, y}, format.colourCount()) : format.maximum();
            for (int channel = 0; channel < format.channelCount(); ++channel) {
                const double weight = channel < format.colourCount() ? alpha / format.maximum() : 1;
                const double levels =
                    weight * std::abs(first.sample({x, y}, channel) - second.sample({x, y}, channel)) /
                    format.unitsPerLevel();
                sum += levels;
                largest = std::max(largest, levels);
            }
        }
    }
    return {sum / static_cast<double>(first.size.area() * format.channelCount()), largest};
}

/// Gives false if ImageMagick cannot read the file.
bool compareWithImageMagick(const fs::path& path, const Picture& picture, const TemporaryFolder& folder)
{
    const bool heif = picture.format == FileFormat::Heic || picture.format == FileFormat::Avif;
    Words options = wordsOf(heif || wasConverted(picture) ? "-colorspace sRGB" : "-set colorspace sRGB");
    if (picture.format == FileFormat::Gif)
        options.emplace_back("-coalesce");
    // ImageMagick 6 does not look for an orientation in a PNG.
    if (picture.format == FileFormat::Png && folder.read(path).find("eXIf") != std::string::npos)
        options = options + Words{"-orient", orientationOf(path), "-auto-orient"};
    if (testing::Value(textsOf(picture.notes), Contains(HasSubstr("through the file's profile"))))
        options = {"-intent", "Perceptual", "-profile", folder.write("srgb.icc", srgbProfile())};
    std::optional<Image> expected;
    try {
        expected = magickRead(path, picture.image.format(), options);
    } catch (const std::runtime_error&) {
        return false;
    }
    EXPECT_EQ(picture.image.size(), expected->size());
    if (picture.image.size() != expected->size())
        return true;
    const auto [mean, largest] = distance(picture.image.view(), expected->view());
    if (testing::Value(textsOf(picture.notes), Contains(HasSubstr("generic profile"))))
        EXPECT_LT(mean, 25) << "ImageMagick takes inks for ideal";
    else if (heif || wasConverted(picture))
        EXPECT_LT(mean, 3) << "the two upsample colour and round differently";
    else
        EXPECT_LE(largest, 1);
    return true;
}

/// ImageMagick clips floats to the range from 0 to 1, and takes counts as they are, whatever their values.
Picture readUnstretched(const fs::path& path)
{
    Picture picture = *readPicture(path);
    if (!picture.samples)
        return picture;
    const SampleType type = picture.samples->samples().format().type;
    if (isFloat(type) || type == SampleType::UInt16)
        return *PictureReader(path, {ValueRange{0, isFloat(type) ? 1.0 : 65535.0}}).read();
    return picture;
}

std::string namesOf(const std::vector<UnknownPiece>& pieces)
{
    std::set<std::string> names;
    for (const UnknownPiece& piece : pieces)
        names.insert(piece.name);
    return joined({names.begin(), names.end()}, ", ");
}

TEST(SampleFiles, ReadAsImageMagickReadsThemAndSurviveACopy)
{
    const char* samples = std::getenv("SATIN_SAMPLE_FILES");
    if (samples == nullptr || *samples == '\0')
        GTEST_SKIP() << "SATIN_SAMPLE_FILES names no folder";
    const TemporaryFolder folder;
    const std::vector<fs::path> paths = listImages(fs::absolute(samples), {.recursive = true});
    std::size_t compared = 0;
    for (const fs::path& path : paths) {
        SCOPED_TRACE(path);
        const Picture picture = readUnstretched(path);
        if (compareWithImageMagick(path, picture, folder))
            ++compared;
        else
            std::cout << "ImageMagick cannot read " << path << "\n";

        for (const char* name : {"copy.png", "copy.tif"}) {
            const Notes losses =
                *writePicture(folder / name, picture.image.view(), picture.metadata, {.overwrite = true});
            const bool isPng = std::string_view(name).ends_with("png");
            const std::vector<UnknownPiece>& pieces = picture.metadata.pieces;
            if (describesMeasurements(picture.metadata.tiff) && isPng)
                EXPECT_THAT(textsOf(losses), ElementsAre(HasSubstr("the tags that only TIFF has")));
            else if (!pieces.empty() && (!isPng || picture.format != FileFormat::Png))
                EXPECT_THAT(textsOf(losses),
                            ElementsAre(testing::EndsWith("so it was dropped: " + namesOf(pieces))))
                    << name;
            else
                EXPECT_THAT(textsOf(losses), IsEmpty()) << name;
            const Picture copy = readUnstretched(folder / name);
            EXPECT_EQ(differences(copy.image.view(), picture.image.view()), "") << name;
            EXPECT_TRUE(copy.metadata.profile == picture.metadata.profile) << name;
            // A TIFF holds texts in its XMP.
            if (copy.metadata.texts == picture.metadata.texts)
                EXPECT_EQ(copy.metadata.xmp, picture.metadata.xmp) << name;
            else
                EXPECT_GT(copy.metadata.xmp.size(), picture.metadata.xmp.size()) << name;
            EXPECT_EQ(copy.metadata.iptc, picture.metadata.iptc) << name;
            EXPECT_THAT(textsOf(copy.notes), testing::Each(HasSubstr("lower it, or set the range to 0,")))
                << name;
        }
    }
    std::cout << compared << " of " << paths.size() << " files compared with ImageMagick\n";
    EXPECT_GT(compared, paths.size() / 2);
}

} // namespace
} // namespace satin::test
