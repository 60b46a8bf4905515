#include "skin/find_skin.h"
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
