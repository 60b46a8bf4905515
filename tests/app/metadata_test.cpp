#include "app/support/expectations.h"
#include "app/support/peers.h"
#include "colour/colour_profile.h"
#include "files/reading.h"
#include "files/writing.h"

namespace satin::test {
namespace {

/// Every file tells how its own pixels are stored, whatever it was given to hold.
Metadata withoutLayout(Metadata metadata)
{
    metadata.coding = {};
    metadata.stored = {};
    metadata.losses = {};
    metadata.tiff.shape = {};
    metadata.tiff.resolutionUnit = TiffDetails().resolutionUnit;
    return metadata;
}

using testing::IsSupersetOf;
using testing::Key;
using testing::Pair;

/// A sideways phone picture with everything that a camera and a catalogue put into one.
class FileMetadata : public testing::Test {
protected:
    static void SetUpTestSuite()
    {
        const TemporaryFolder folder;
        magickWrite(sceneImage({48, 32}, rgb8, 1).view(), "-units PixelsPerInch -density 300x150",
                    folder / "a.jpg");
        magickWrite(sceneImage({12, 8}, rgb8, 1).view(), "", folder / "thumb.jpg");
        const std::string thumb = folder / "thumb.jpg";
        exiftoolWrite(folder / "a.jpg",
                      {"-ICC_Profile<=" + folder.write("wide.icc", wideProfile()).string(), "-EXIF:Make=Acme",
                       "-EXIF:Copyright=Ada", "-EXIF:ISO=640", "-EXIF:GPSLatitude=12.5",
                       "-EXIF:XPKeywords=windows", "-EXIF:ExifImageWidth=48", "-EXIF:ExifImageHeight=32",
                       "-EXIF:Orientation#=6", "-XMP-tiff:Orientation#=6", "-XMP:Subject=写真",
                       "-IPTC:Keywords=harbour", "-EXIF:ThumbnailImage<=" + thumb,
                       "-XMP-xmp:ThumbnailImage<=" + thumb, "-Photoshop:PhotoshopThumbnail<=" + thumb});
        phone = folder.read("a.jpg");
    }

    Notes copy(std::string_view bytes, const std::string& name, WriteOptions options = {}) const
    {
        const Picture picture = *decodePicture(bytes, "source");
        options.overwrite = true;
        return *writePicture(folder / name, picture.image.view(), picture.metadata, options);
    }

    /// Neither by ExifTool's account, nor as a JPEG's signature or its Base64 anywhere in the file.
    void expectNothingStale(const std::string& name) const
    {
        for (const auto& [tag, value] : exiftoolRead(folder / name))
            EXPECT_THAT(tag, Not(testing::ContainsRegex("Thumbnail|Orientation|Warning"))) << value;
        EXPECT_EQ(folder.read(name).find("\xff\xd8\xff", 1), std::string::npos);
        EXPECT_THAT(folder.read(name), Not(HasSubstr("/9j/")));
    }

    static inline std::string phone;
    TemporaryFolder folder;
};

TEST_F(FileMetadata, SurvivesTwoGenerationsInEveryFormatThatHoldsIt)
{
    for (const FormatTraits& traits : allFileFormats()) {
        if (!traits.holdsExifAndXmp || traits.format == FileFormat::Dng)
            continue;
        const std::string name = std::string("a.").append(traits.extensions.front());
        SCOPED_TRACE(name);
        const Notes notes = copy(phone, name);
        EXPECT_THAT(copy(folder.read(name), name), IsEmpty());

        auto tags = exiftoolRead(folder / name);
        EXPECT_THAT(tags,
                    IsSupersetOf({Pair("EXIF:Make", "Acme"), Pair("EXIF:Copyright", "Ada"),
                                  Pair("EXIF:ISO", "640"), Pair("EXIF:GPSLatitude", "12 deg 30' 0.00\""),
                                  Pair("EXIF:XPKeywords", "windows"), Pair("EXIF:ExifImageWidth", "32"),
                                  Pair("EXIF:XResolution", "150"), Pair("XMP:Subject", "写真")}));
        EXPECT_EQ(tags["IPTC:Keywords"], traits.holdsIptc ? "harbour" : "");
        EXPECT_EQ(testing::Value(textsOf(notes), ElementsAre(HasSubstr("dropped: IPTC"))), !traits.holdsIptc);
        expectNothingStale(name);

        const Picture picture = *readPicture(folder / name);
        EXPECT_EQ(picture.image.size(), (Size{32, 48}));
        EXPECT_EQ(picture.metadata.profile, wideProfile());
        EXPECT_EQ(picture.metadata.resolution, (Resolution{150, 300}));
    }
}

TEST_F(FileMetadata, StripKeepsTheProfileAlone)
{
    for (const std::string name : {"a.png", "a.jpg", "a.tif", "a.webp", "a.avif", "a.jxl"}) {
        EXPECT_THAT(copy(phone, name, {.strip = true}), IsEmpty());
        EXPECT_EQ(withoutLayout(readPicture(folder / name)->metadata), Metadata{.profile = wideProfile()})
            << name;
        EXPECT_THAT(folder.read(name),
                    Not(testing::AnyOf(HasSubstr("Acme"), HasSubstr("harbour"), HasSubstr("xmpmeta"))))
            << name;
    }
}

TEST_F(FileMetadata, ALossyJpegXlKeepsAnSrgbProfileToo)
{
    const Image image = slopeImage({32, 32}, rgb8);
    const Metadata metadata{.profile = srgbProfile()};
    writePicture(folder / "a.jxl", image.view(), metadata, {});
    const Picture picture = *readPicture(folder / "a.jxl");
    EXPECT_EQ(withoutLayout(picture.metadata), metadata);
    EXPECT_EQ(differences(picture.image.view(), image.view(), 8), "");
}

TEST_F(FileMetadata, ShootingDataInTheFirstDirectoryIsKept)
{
    exiftoolWrite(folder.write("a.jpg", phone), {"-IFD0:Contrast#=2"});
    copy(folder.read("a.jpg"), "a.tif");
    EXPECT_EQ(exiftoolRead(folder / "a.tif")["EXIF:Contrast"], "High");
}

TEST_F(FileMetadata, NoneIsInvented)
{
    for (const std::string name : {"a.png", "a.jpg", "a.tif", "a.webp", "a.avif", "a.jxl", "a.bmp"}) {
        writePicture(folder / name, slopeImage({16, 16}, rgb8).view(), {}, {});
        EXPECT_EQ(withoutLayout(readPicture(folder / name)->metadata), Metadata{}) << name;
    }
}

TEST_F(FileMetadata, WhatIsDroppedIsNamed)
{
    EXPECT_THAT(textsOf(copy(phone, "a.bmp")),
                ElementsAre(HasSubstr("converted to sRGB"), HasSubstr("EXIF, XMP, IPTC")));
    EXPECT_EQ(readPicture(folder / "a.bmp")->metadata.resolution, (Resolution{150, 300}));
    EXPECT_THAT(textsOf(copy(phone, "a.ppm")), Contains(HasSubstr("IPTC, resolution")));
}

TEST_F(FileMetadata, AProfileLargerThanAJpegSegmentIsKept)
{
    const std::string profile = wideProfile() + std::string(150'000, 'p');
    writePicture(folder / "a.jpg", slopeImage({16, 16}, rgb8).view(), {.profile = profile}, {});
    EXPECT_TRUE(outputOf({"exiftool", "-b", "-ICC_Profile", folder / "a.jpg"}) == profile);
    EXPECT_EQ(profileName(profile), "Wide");
}

TEST_F(FileMetadata, TagsTooLargeForJpegLoseOnlyTheirLargestEntries)
{
    copy(phone, "a.tif");
    const std::string essay = folder.write("essay", std::string(70'000, 'e'));
    exiftoolWrite(folder / "a.tif", {"-XMP:Description<=" + essay, "-EXIF:ImageDescription<=" + essay});
    EXPECT_THAT(textsOf(copy(folder.read("a.tif"), "a.jpg")), ElementsAre(HasSubstr("64 KB of EXIF")));
    EXPECT_THAT(exiftoolRead(folder / "a.jpg"),
                AllOf(IsSupersetOf({Pair("XMP:Subject", "写真"), Pair("EXIF:Make", "Acme")}),
                      Contains(Key("XMP:Description")), Not(Contains(Key("EXIF:ImageDescription")))));
}

TEST_F(FileMetadata, AGainMapsMarkerDoesNotOutliveIt)
{
    const std::string xmp =
        R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
        hdrgm:Version="1.0" xmp:Rating="4"/></rdf:RDF></x:xmpmeta>)";
    writePicture(folder / "a.jpg", slopeImage({16, 16}, rgb8).view(), {.xmp = xmp}, {});
    const Picture picture = *readPicture(folder / "a.jpg");
    EXPECT_THAT(picture.metadata.xmp, AllOf(HasSubstr("Rating"), Not(HasSubstr("hdrgm"))));
    EXPECT_THAT(textsOf(picture.notes), ElementsAre(HasSubstr("gain map")));
}

TEST_F(FileMetadata, ExtendedXmpIsReadIntoOnePacket)
{
    const std::string essay = folder.write("essay", std::string(70'000, 'e'));
    exiftoolWrite(folder.write("a.jpg", phone), {"-XMP:Description<=" + essay});
    const Picture picture = *readPicture(folder / "a.jpg");
    EXPECT_THAT(picture.notes, testing::IsEmpty());
    EXPECT_THAT(picture.metadata.xmp, AllOf(HasSubstr("写真"), HasSubstr(std::string(70'000, 'e')),
                                            Not(HasSubstr("HasExtendedXMP"))));
}

TEST_F(FileMetadata, DamagedTagsCostANoteAndNotThePicture)
{
    writePicture(folder / "a.webp", slopeImage({16, 16}, rgb8).view(),
                 {.exif = "not a TIFF structure", .xmp = "<x:xmpmeta><"}, {});
    const Picture picture = *readPicture(folder / "a.webp");
    EXPECT_EQ(withoutLayout(picture.metadata), Metadata{});
    EXPECT_THAT(textsOf(picture.notes),
                ElementsAre(HasSubstr("EXIF data is damaged"), HasSubstr("XMP data is damaged")));
}

} // namespace
} // namespace satin::test
