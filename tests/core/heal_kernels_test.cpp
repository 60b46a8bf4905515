// Heal gives the same bytes on every kind of backend, however the picture is cut.

#include "builtin/builtin_backend.h"
#include "core/variants.h"
#include "image/tile_grid.h"
#include "render/render.h"
#include "support/test_images.h"

namespace satin::test {
namespace {

class HealKernels : public testing::TestWithParam<Variant> {};

void expectHealedAlike(Backend& backend, const Heal& heal, Size size, PixelFormat format)
{
    const Image source = sceneImage(size, format, 3);
    const Edit edit = Edit{{{heal}}}.measuredOn(source.view());
    BuiltinBackend builtin;
    Image expected(size, format);
    render(builtin, source, edit, expected);
    ASSERT_TRUE(size.area() < 100 || !samePixels(expected.view(), source.view()));

    // Each tile is given only what it reads.
    Image result = noiseImage(size, format, 6);
    const TileGrid tiles(source.bounds(), {70, 45});
    for (int index = 0; index < tiles.count(); ++index) {
        const Rect read = inputFor(edit, tiles.tile(index), size);
        const Rect inner = tiles.tile(index).relativeTo(read.origin());
        const Image part = Image::copyOf(source.view().cropped(read));
        Image healed(read.size(), format);
        backend.apply({part, inner, healed, read.origin()}, {{edit.layers.front().operation}});
        copyPixels(healed.view().cropped(inner), result.edit().cropped(tiles.tile(index)));
    }
    EXPECT_EQ(differences(result.view(), expected.view()), "") << nameOf(format);
}

TEST_P(HealKernels, GiveTheBuiltInBytesInTiles)
{
    Heal heal{{{0, 0, 4}, {299, 120, 5}, {70, 45, 6}, {250, 199, 3, -9, -20}}};
    for (int x = 120; x < 180; x += 4)
        heal.spots.push_back({x, 60 + x / 4, 4});
    for (const PixelFormat format : {grey8, rgb8, rgba16})
        expectHealedAlike(GetParam().backend(), heal, {300, 200}, format);
}

TEST_P(HealKernels, TakeASpotLargerThanThePicture)
{
    for (const Size size : {Size{1, 1}, Size{9, 2}})
        expectHealedAlike(GetParam().backend(), {{{0, 0, 20}}}, size, rgb8);
}

INSTANTIATE_TEST_SUITE_P(All, HealKernels, testing::ValuesIn(tallyVariants()),
                         testing::PrintToStringParamName());

} // namespace
} // namespace satin::test
