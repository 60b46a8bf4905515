// The released headers of base/ and image/.

#include "pictures.h"

#include <base/control.h>
#include <base/disk_cache.h>
#include <base/file_descriptor.h>
#include <base/folder_entries.h>
#include <base/parallel.h>
#include <base/rounding.h>
#include <base/stopwatch.h>
#include <base/text.h>
#include <base/vectorised.h>
#include <image/geometry.h>
#include <image/pixel_format.h>
#include <image/shared_memory.h>
#include <image/tile_grid.h>
#include <image/view.h>

#include <gtest/gtest.h>

#include <array>

namespace released {
namespace {

using namespace satin;

SATIN_VECTORISED int twice(int value)
{
    return 2 * value;
}

TEST(Base, AnErrorKeepsItsOwnWords)
{
    const Error error(Error::Kind::File, "no room", "a long log");
    EXPECT_STREQ(static_cast<const std::runtime_error&>(error).what(), "no room");
    EXPECT_EQ(error.kind(), Error::Kind::File);
    EXPECT_EQ(error.details(), "a long log");
    EXPECT_EQ(Error(Error::Kind::Memory, std::string("full")).details(), "");
    EXPECT_STREQ(Error(Error::Kind::Device, "gone", {}).what(), "gone");
}

TEST(Base, AControlReportsItsPartAndSeesAStop)
{
    std::stop_source stop;
    double heard = 0;
    const Control control{.stop = stop.get_token(), .progress = [&](double share) { heard = share; }};
    control.part(0.5, 1).report(0.5);
    EXPECT_EQ(heard, 0.75);
    EXPECT_FALSE(control.cancelled());
    stop.request_stop();
    EXPECT_TRUE(control.cancelled());
}

TEST(Base, TheDiskCacheKeepsValuesInItsFolder)
{
    EXPECT_EQ(DiskCache::userFolder(), std::filesystem::path(environmentText("XDG_CACHE_HOME")) / "satin");
    const std::filesystem::path folder = DiskCache::userFolder() / "a-users-own";
    const DiskCache cache(folder);
    cache.store("key", "a value");
    EXPECT_EQ(cache.load("key"), "a value");
    EXPECT_NE(fileText(entriesOf(folder).at(0)), "");
    cache.clear();
    EXPECT_EQ(cache.load("key"), std::nullopt);
    EXPECT_TRUE(entriesOf(folder).empty());
}

TEST(Base, ADescriptorClosesWithItsLastOwner)
{
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const FileDescriptor reading(ends[0]);
    FileDescriptor writing = FileDescriptor(ends[1]);
    EXPECT_EQ(writing.get(), ends[1]);
    writing = FileDescriptor();
    EXPECT_FALSE(writing);
    char byte = 0;
    EXPECT_EQ(read(reading.get(), &byte, 1), 0);
}

TEST(Base, ParallelLoopsCoverEverythingOnce)
{
    std::atomic<int> sum = 0;
    const auto add = [&](int index, int slot) { sum += slot < coreCount() ? twice(index) : -1; };
    parallelFor(10, add);
    parallelFor(10, add, 1);
    parallelRows(5, 1005, 4000, [&](int top, int bottom) { sum += bottom - top; });
    EXPECT_EQ(sum, 1180);
}

TEST(Base, NumbersAndText)
{
    static_assert(addRounded(1, 1, 2) == 2 && addRounded(2, 1, 2) == 2 && addRounded(5, -7, 4) == 3);
    static_assert(piecesOf(10, 4) == 3 && roundedUp(10, 4) == 12);
    EXPECT_GE(Stopwatch().elapsed(), Milliseconds(0));
    EXPECT_EQ(hashOf("a"), "af63dc4c8601ec8c");
    EXPECT_EQ(lowered(trimmed(" Rec ")), "rec");
    EXPECT_EQ(split("a,b", ','), (std::vector<std::string_view>{"a", "b"}));
    EXPECT_EQ(joined({"a", "b"}, ", "), "a, b");
    EXPECT_EQ(parseInteger("-12"), -12);
    EXPECT_EQ(parseInteger("twelve"), std::nullopt);
    EXPECT_EQ(parseDecimal("7.5"), 7.5);
}

TEST(Images, Geometry)
{
    constexpr Rect rect{.x = 2, .y = 3, .width = 10, .height = 20};
    static_assert(rect.right() == 12 && rect.bottom() == 23 && rect.area() == 200 && !rect.empty());
    static_assert(rect.origin() == Point{.x = 2, .y = 3} && rect.size() == Size{.width = 10, .height = 20});
    static_assert(rect.grown(1).contains(rect) && rect.relativeTo({2, 3}) == Rect::of({10, 20}));
    static_assert(rect.intersected({0, 0, 5, 5}).size().area() == 6);
    const TileGrid grid(rect, {4, 15});
    EXPECT_EQ(grid.rect, rect);
    EXPECT_EQ(grid.tileSize, (Size{4, 10}));
    EXPECT_EQ((std::array{grid.columns(), grid.rows(), grid.count()}), (std::array{3, 2, 6}));
    EXPECT_EQ(grid.tile(5), (Rect{10, 13, 2, 10}));
}

TEST(Images, FormatsAndViews)
{
    constexpr PixelFormat format{.channels = Channels::Rgba, .depth = Depth::Sixteen};
    static_assert(format.channelCount() == 4 && format.colourCount() == 3 && format.hasAlpha());
    static_assert(format.bits() == 16 && format.bytesPerSample() == 2 && format.bytesPerPixel() == 8);
    static_assert(format.maximum() == 65'535 && format.unitsPerLevel() == 257 && PixelFormat{} == rgb8);

    std::array<std::uint8_t, 10> bytes{1, 255, 2, 255, 0, 3, 255, 4, 9, 0};
    const MutableView view{.data = reinterpret_cast<std::byte*>(bytes.data()),
                           .size = {2, 2},
                           .format = {Channels::GreyAlpha, Depth::Eight},
                           .stride = 5};
    const BasicView<const std::byte> top = view.cropped({0, 0, 2, 1}).readOnly();
    EXPECT_EQ(view.bounds(), (Rect{0, 0, 2, 2}));
    EXPECT_EQ(view.rowBytes(), 4U);
    EXPECT_EQ(view.spanBytes(), 9U);
    EXPECT_EQ(view.sample({1, 1}, 0), 4);
    EXPECT_TRUE(isOpaque(top));
    EXPECT_FALSE(isOpaque(view.readOnly()));
    copyPixels(top, view.cropped({0, 1, 2, 1}));
    EXPECT_TRUE(samePixels(top, view.cropped({0, 1, 2, 1}).readOnly()));
    EXPECT_EQ(Image::borrow(view).view().row(1), view.data + 5);
}

TEST(Images, ShareTheirMemory)
{
    const auto memory = std::make_shared<SharedMemory>(6);
    Image image({3, 2}, grey8, memory);
    const std::uint64_t revision = image.revision();
    image.edit().row(1)[2] = std::byte{7};
    EXPECT_NE(image.revision(), revision);
    EXPECT_EQ(image.memory()->id(), memory->id());
    for (const auto access : {SharedMemory::Access::Read, SharedMemory::Access::Write})
        EXPECT_EQ(SharedMemory(memory->descriptor(), memory->size(), access).data()[5], std::byte{7});

    image = Image::copyOf(card().view());
    EXPECT_EQ(image.bounds(), (Rect{0, 0, 24, 16}));
    EXPECT_EQ(image.format(), rgb8);
    EXPECT_EQ(digestOf(image), "edb47dbc47061f06");
    static_assert(maximumSide == 100'000 && maximumPixels == 1'000'000'000);
    EXPECT_EQ(failureOf([] { checkImageSize(maximumSide + 1, 1); }), Error::Kind::File);
}

} // namespace
} // namespace released
