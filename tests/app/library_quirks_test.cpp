// Files that some version of a format's library reads wrongly, or not at all.

#include "app/support/expectations.h"
#include "app/support/peers.h"
#include "files/reading.h"
#include "files/writing.h"

#include <jxl/encode_cxx.h>

namespace satin::test {
namespace {

/// As other programs write it: in the format's own colour space, with the ICC profile kept beside.
std::string lossyJxlOf(const Image& image, const std::string& profile)
{
    const JxlEncoderPtr encoder = JxlEncoderMake(nullptr);
    JxlBasicInfo info;
    JxlEncoderInitBasicInfo(&info);
    info.xsize = image.width();
    info.ysize = image.height();
    JxlEncoderSetBasicInfo(encoder.get(), &info);
    JxlEncoderSetICCProfile(encoder.get(), reinterpret_cast<const std::uint8_t*>(profile.data()),
                            profile.size());
    const JxlPixelFormat layout{3, JXL_TYPE_UINT8, JXL_NATIVE_ENDIAN, 0};
    JxlEncoderAddImageFrame(JxlEncoderFrameSettingsCreate(encoder.get(), nullptr), &layout, image.view().data,
                            image.view().spanBytes());
    JxlEncoderCloseInput(encoder.get());
    std::string file(1 << 20, '\0');
    auto* next = reinterpret_cast<std::uint8_t*>(file.data());
    std::size_t room = file.size();
    EXPECT_EQ(JxlEncoderProcessOutput(encoder.get(), &next, &room), JXL_ENC_SUCCESS);
    return file.substr(0, file.size() - room);
}

TEST(LibraryQuirks, ALossyJpegXlWithAProfileKeepsItsShadows)
{
    const Image shadows = drawImage({256, 32}, rgb8, [](Point point, int) { return point.x / 4; });
    const Picture picture = decodePicture(lossyJxlOf(shadows, bentProfile()), "a.jxl").value();
    EXPECT_EQ(differences(picture.image.view(), shadows.view(), 3), "");
}

TEST(LibraryQuirks, ATiffOfOneLargeCompressedStripOpens)
{
    const TemporaryFolder folder;
    magickWrite(slopeImage({8, 8}, rgb16).view(),
                "-scale 3200x3200 -compress Zip -define tiff:rows-per-strip=3200", folder / "a.tif");
    EXPECT_EQ(readPicture(folder / "a.tif").value().image.size(), (Size{3200, 3200}));
}

} // namespace
} // namespace satin::test
