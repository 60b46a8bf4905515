// Too little memory, huge pictures, and files that change while they are read.

#include "app/support/expectations.h"
#include "app/support/peers.h"
#include "batch/listing.h"
#include "files/reading.h"
#include "files/writing.h"
#include "platform/available_memory.h"

namespace satin::test {
namespace {

namespace fs = std::filesystem;

TEST(AvailableMemory, IsTheLeastThatTheSystemAndEachControlGroupLeave)
{
    const TemporaryFolder root;
    root.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 3000 kB\nSwapFree: 1000 kB\n");
    EXPECT_EQ(platform::availableMemoryBytes(root.path()), 4'096'000U);

    root.write("proc/self/cgroup", "0::/user/app\n");
    root.write("sys/fs/cgroup/user/app/memory.max", "max\n");
    root.write("sys/fs/cgroup/user/memory.max", "2000000\n");
    root.write("sys/fs/cgroup/user/memory.current", "1500000\n");
    root.write("sys/fs/cgroup/user/memory.stat",
               "anon 9\nshmem 700000\ninactive_file 200000\nactive_file 100000\n");
    EXPECT_EQ(platform::availableMemoryBytes(root.path()), 800'000U);

    // A container of the first version sees the host's name for its group, and that group as the root.
    root.write("proc/self/cgroup", "5:cpu:/docker/a\n4:memory:/docker/a\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "500000\n");
    root.write("sys/fs/cgroup/memory/memory.usage_in_bytes", "600000\n");
    root.write("sys/fs/cgroup/memory/memory.stat", "total_inactive_file 150000\n");
    EXPECT_EQ(platform::availableMemoryBytes(root.path()), 50'000U);
}

TEST(LargeInput, ThatShrinksWhileItIsReadGivesAnError)
{
    const TemporaryFolder folder;
    constexpr std::uintmax_t pixels = std::uintmax_t{9000} * 8000;
    const std::string header = "P5 9000 8000 255\n";
    // Cutting within the last page raises no signal at all.
    for (const std::uintmax_t left : {pixels / 2, pixels - 1}) {
        const fs::path file = folder.write("large.pgm", header);
        fs::resize_file(file, header.size() + pixels);
        const Control control{{}, [&](double) { fs::resize_file(file, header.size() + left); }};
        EXPECT_THAT(errorOf(Error::Kind::File, [&] { readPicture(file, control); }),
                    AllOf(HasSubstr("large.pgm"), HasSubstr("while it was being read")));
    }
}

TEST(Thumbnail, OfAPictureThatIsSampledShowsItWholeAndUpright)
{
    const TemporaryFolder folder;
    const Image wide = slopeImage({4501, 301}, rgb8);
    const Image expected = slopeImage({90, 6}, rgb8);
    for (const char* name : {"a.png", "a.bmp", "a.jxl", "a.ppm"}) {
        writePicture(folder / name, wide.view(), {}, {.quality = 100});
        EXPECT_EQ(differences(readThumbnail(folder / name, 90)->view(), expected.view(), 8), "") << name;
    }
    magickWrite(wide.view(), "-orient RightTop", folder / "turned.tif");
    const Image turned = drawImage({6, 90}, rgb8, [&](Point point, int channel) {
        return expected.view().sample({point.y, 5 - point.x}, channel);
    });
    EXPECT_EQ(differences(readThumbnail(folder / "turned.tif", 90)->view(), turned.view(), 8), "");
}

TEST(Thumbnail, IsRefusedWhereTheDecoderWouldHoldAHugeImage)
{
    const TemporaryFolder folder;
    magickWrite(sceneImage({16, 16}, rgb8, 1).view(), "-interlace JPEG", folder / "a.jpg");
    std::string bytes = folder.read("a.jpg");
    // The frame's header gets a size of 30,000 x 30,000.
    bytes.replace(bytes.find("\xff\xc2") + 5, 4, "u0u0");
    EXPECT_THAT(errorOf(Error::Kind::Memory, [&] { readThumbnail(folder.write("a.jpg", bytes), 90); }),
                HasSubstr("thumbnail"));
}

TEST(Listing, KnowsMasksAndDetailLayersByNameAndContents)
{
    const TemporaryFolder folder;
    const auto isOwn = [&](const char* name, PixelFormat format, Size size = {8, 6}) {
        writePicture(folder / name, Image(size, format).view(), {}, {});
        return isMaskOrDetailLayer(folder / name);
    };
    EXPECT_FALSE(isOwn("dress.jpg", rgb8));
    EXPECT_TRUE(isOwn("dress-mask.png", grey16));
    EXPECT_TRUE(isOwn("dress-mask-12.tif", grey16));
    EXPECT_TRUE(isOwn("dress-detail.png", rgb16));
    EXPECT_FALSE(isOwn("venice-mask.png", rgb16));
    EXPECT_FALSE(isOwn("carnival-mask.png", grey8));
    EXPECT_FALSE(isOwn("dress-detail.tif", rgb16, {6, 8}));
    EXPECT_FALSE(isOwn("shoe-detail.tif", rgb16));
    EXPECT_FALSE(isMaskOrDetailLayer(folder.write("bad-mask.png", "damaged")));
}

} // namespace
} // namespace satin::test
