#include "recipes/presets.h"
#include "skin/face_layers.h"
#include "skin/skin_selection.h"
#include "support/drawn_portrait.h"
#include "support/test_images.h"

#include <gtest/gtest.h>

namespace satin::test {
namespace {

constexpr Size portraitSize{400, 460};

skin::Skin skinOf(const Image& image)
{
    return skin::findSkin({image.view()}).value();
}

double shareAt(const skin::Skin& found, Point point)
{
    return found.mask.at(point) / double{Mask::white};
}

void expectOnlySkin(const skin::Skin& found, const Sitter& sitter)
{
    EXPECT_GT(shareAt(found, sitter.cheek()), 0.85);
    EXPECT_GT(shareAt(found, sitter.neck()), 0.85);
    EXPECT_LT(shareAt(found, sitter.eye()), 0.15);
    EXPECT_LT(shareAt(found, sitter.lips()), 0.3);
    EXPECT_LT(shareAt(found, sitter.hair()), 0.02);
    EXPECT_LT(shareAt(found, sitter.shirt()), 0.02);
    EXPECT_LT(shareAt(found, sitter.at(1.5, 1.5)), 0.02);
}

TEST(FindSkin, MasksFaceAndNeckOfAnyToneAndTilt)
{
    for (const Sitter& sitter :
         {Sitter{}, Sitter{.skin = Sitter::dark}, Sitter{.origin = {220, 150}, .tilt = 15}}) {
        SCOPED_TRACE(testing::Message() << "red " << sitter.skin[0] << ", tilt " << sitter.tilt);
        const skin::Skin found = skinOf(drawPortrait(portraitSize, rgb8, {sitter}));
        ASSERT_EQ(found.faces.size(), 1U);
        expectOnlySkin(found, sitter);
        EXPECT_NEAR(found.scale.value().size, sitter.size, 0.1 * sitter.size);
    }
}

TEST(FindSkin, LearnsEachPersonOfAGroup)
{
    const std::vector<Sitter> sitters{{.origin = {180, 150}, .size = 60},
                                      {.origin = {560, 170}, .skin = Sitter::dark}};
    const skin::Skin found = skinOf(drawPortrait({760, 460}, rgb8, sitters));
    ASSERT_EQ(found.faces.size(), 2U);
    for (const Sitter& sitter : sitters)
        expectOnlySkin(found, sitter);
}

/// Multiplies a disc by the colour.
void stain(Image& image, Point centre, double radius, Sitter::Colour shares)
{
    const MutableView pixels = image.edit();
    const Rect rect = Rect{centre.x, centre.y, 1, 1}.grown(static_cast<int>(2 * radius));
    for (int at = 0; at < 3 * rect.area(); ++at) {
        const Point point = rect.origin() + Point{at / 3 % rect.width, at / 3 / rect.width};
        const double cover =
            std::exp(-std::pow(std::hypot(point.x - centre.x, point.y - centre.y) / radius, 4));
        std::uint8_t& sample = pixels.row<std::uint8_t>(point.y)[3 * point.x + at % 3];
        sample = static_cast<std::uint8_t>(std::lround(sample * std::lerp(1, shares.at(at % 3), cover)));
    }
}

TEST(FindSkin, TakesPimplesTheMostVisibleFirstAndSparesMolesAndABindi)
{
    for (const Sitter::Colour tone : {Sitter::light, Sitter::dark}) {
        const Sitter sitter{.origin = {400, 340}, .size = 160, .skin = tone};
        Image image = drawPortrait({800, 920}, rgb8, {sitter});
        const std::array pimples{sitter.cheek(), sitter.at(0.55, 0.8)};
        const std::array spared{sitter.at(0.6, 0.45), sitter.at(0, -0.4)};
        stain(image, pimples[0], 5, {1, 0.68, 0.7});
        stain(image, pimples[1], 3, {0.98, 0.8, 0.83});
        stain(image, spared[0], 4, {0.6, 0.5, 0.45});
        stain(image, spared[1], 7, {0.95, 0.15, 0.2});
        const skin::Skin found = skinOf(image);
        const std::vector<Spot> healed = Heal{found.blemishes, 50}.healedSpots();
        ASSERT_EQ(healed.size(), 2U);
        for (std::size_t index = 0; index < 2; ++index) {
            EXPECT_TRUE((Rect{pimples[index].x, pimples[index].y, 1, 1})
                            .grown(2)
                            .contains({found.blemishes[index].x, found.blemishes[index].y, 1, 1}));
            EXPECT_GT(shareAt(found, pimples[index]), 0.7);
            EXPECT_EQ(shareAt(found, spared[index]), 0);
        }
    }
}

TEST(FindSkin, GivesFacesOfUnlikeSizeLayersOfTheirOwn)
{
    const std::vector<Sitter> sitters{{.origin = {150, 150}, .size = 50}, {.origin = {520, 190}, .size = 95}};
    const Edit edit = withSkin(portraitEdit(), skinOf(drawPortrait({760, 520}, rgb8, sitters)));
    ASSERT_EQ(edit.layers.size(), 5U);
    const Layer& large = edit.layers[1];
    const Layer& small = edit.layers[2];
    EXPECT_NEAR(1.0 * std::get<SurfaceBlur>(large.operation).radius /
                    std::get<SurfaceBlur>(small.operation).radius,
                1.9, 0.4);
    EXPECT_GT(small.mask.at(sitters[0].cheek()), Mask::white / 2);
    EXPECT_EQ(small.mask.at(sitters[1].cheek()), Mask::black);
    EXPECT_EQ(large.mask.at(sitters[0].cheek()), Mask::black);
    EXPECT_EQ(withFacesJoined(edit).layers.at(1).mask.at(sitters[0].cheek()),
              small.mask.at(sitters[0].cheek()));
}

TEST(FindSkin, SparesAWallOfTheSameColour)
{
    const Sitter sitter;
    const skin::Skin found = skinOf(drawPortrait(portraitSize, rgb8, {sitter}, sitter.skin));
    ASSERT_EQ(found.faces.size(), 1U);
    expectOnlySkin(found, sitter);
    EXPECT_LT(shareAt(found, sitter.at(1.1, 2.05)), 0.15);
}

TEST(FindSkin, ReachesTheEdgeOfATightCrop)
{
    const Sitter sitter{.origin = {62, 170}};
    EXPECT_GT(shareAt(skinOf(drawPortrait(portraitSize, rgb8, {sitter})), {0, sitter.cheek().y}), 0.85);
}

TEST(FindSkin, TakesEveryFormat)
{
    const Sitter sitter;
    for (const PixelFormat format : {grey8, rgba16}) {
        SCOPED_TRACE(nameOf(format));
        expectOnlySkin(skinOf(drawPortrait(portraitSize, format, {sitter})), sitter);
    }
}

TEST(FindSkin, SeesThePictureThroughItsProfile)
{
    const Sitter sitter;
    const Image plain = drawPortrait(portraitSize, rgb16, {sitter});
    const Image negative = drawImage(portraitSize, rgb16, [&](Point point, int channel) {
        return 65'535 - plain.view().sample(point, channel);
    });
    const auto invert = [](const MutableView& patch) {
        for (std::byte& byte : std::span(patch.data, patch.spanBytes()))
            byte = ~byte;
    };
    const skin::Skin found = skin::findSkin({negative.view(), invert}).value();
    EXPECT_EQ(differences(found.mask.toImage().view(), skinOf(plain).mask.toImage().view(), 8 * 257), "");
    EXPECT_GT(shareAt(found, sitter.cheek()), 0.85);
}

TEST(FindSkin, GivesABlackMaskWhereThereIsNoFace)
{
    for (const Size size : {Size{300, 200}, {1, 1}, {900, 2}}) {
        const skin::Skin found = skinOf(sceneImage(size, rgba8, 1));
        EXPECT_EQ(found.faces.size(), 0U);
        EXPECT_FALSE(found.scale);
        EXPECT_EQ(differences(found.mask.toImage().view(), Image(size, Mask::format).view()), "");
    }
}

TEST(FindSkin, GivesNothingWhenStopped)
{
    const std::stop_source stop;
    stop.request_stop();
    EXPECT_FALSE(skin::findSkin({drawPortrait(portraitSize, rgb8, {Sitter{}}).view()}, stop.get_token()));
}

} // namespace
} // namespace satin::test
