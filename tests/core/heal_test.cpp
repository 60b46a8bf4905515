#include "builtin/builtin_backend.h"
#include "core/errors.h"
#include "render/render.h"
#include "support/reference_denoise.h"
#include "support/test_images.h"

#include <cmath>

namespace satin::test {
namespace {

constexpr Size healedSize{200, 160};

Image healedBy(const Edit& edit, const Image& source)
{
    BuiltinBackend backend;
    Image result(source.size(), source.format());
    render(backend, source, edit, result);
    return result;
}

double slopeAt(Point point)
{
    return 90 + 0.4 * point.x + 0.2 * point.y;
}

/// A slope with grain, which is 50 levels darker where `isMarked`.
Image markedSlope(const std::function<bool(Point)>& isMarked)
{
    const Image plain = drawImage(healedSize, rgb8, [&](Point point, int) {
        return static_cast<int>(std::lround(slopeAt(point))) - (isMarked(point) ? 50 : 0);
    });
    return withGaussianNoise(plain.view(), 4);
}

/// The mean and the deviation of what lies off the slope.
std::pair<double, double> offSlope(const Image& image, Rect rect)
{
    double sum = 0;
    double squares = 0;
    for (int at = 0; at < rect.area(); ++at) {
        const Point point = rect.origin() + Point{at % rect.width, at / rect.width};
        const double off = image.view().sample(point, 1) - slopeAt(point);
        sum += off;
        squares += off * off;
    }
    const auto count = static_cast<double>(rect.area());
    return {sum / count, std::sqrt(squares / count - sum * sum / count / count)};
}

bool isWithin(Point point, Point centre, int radius)
{
    return std::hypot(point.x - centre.x, point.y - centre.y) <= radius;
}

TEST(Healing, GivesTheToneOfTheSurroundingsAndKeepsTheGrain)
{
    const Image source = markedSlope([](Point point) { return isWithin(point, {100, 80}, 11); });
    const Spot spot{100, 80, 12};
    Image result = healedBy({{{Heal{{spot}}}}}, source);
    const auto [mean, deviation] = offSlope(result, {92, 72, 17, 17});
    EXPECT_NEAR(mean, 0, 1);
    EXPECT_NEAR(deviation, 4, 0.6);
    copyPixels(source.view().cropped(spot.bounds()), result.edit().cropped(spot.bounds()));
    EXPECT_EQ(differences(result.view(), source.view()), "");
}

TEST(Healing, TakesAStrokesToneFromBesideIt)
{
    Heal stroke;
    for (int x = 40; x <= 160; x += 5)
        stroke.spots.push_back({x, 80, 5});
    const Image source = markedSlope(
        [](Point point) { return point.x >= 40 && point.x <= 160 && std::abs(point.y - 80) <= 2; });
    const Image result = healedBy({{{stroke}}}, source);
    EXPECT_NEAR(offSlope(result, {60, 78, 80, 5}).first, 0, 1);
    std::ranges::reverse(stroke.spots);
    EXPECT_EQ(differences(healedBy({{{stroke}}}, source).view(), result.view()), "");
}

TEST(Healing, CopiesNoOtherMark)
{
    // Only the right side is clear.
    const Image source = markedSlope([](Point point) {
        return isWithin(point, {100, 80}, 5) ||
               (!isWithin(point, {100, 80}, 13) && point.x < 108 && point.x % 9 < 4 && point.y % 9 < 4);
    });
    EXPECT_NEAR(offSlope(healedBy({{{Heal{{{100, 80, 6}}}}}}, source), {96, 76, 9, 9}).second, 4, 1);
}

TEST(Healing, TakesFoundSpotsUpToItsLevel)
{
    const Heal faint{{{.x = 50, .y = 50}, {.x = 100, .y = 50, .level = 30}, {.x = 150, .y = 50, .level = 31}},
                     30};
    EXPECT_EQ(faint.healedSpots().size(), 2U);
    const Image source = markedSlope([](Point) { return false; });
    EXPECT_ERROR(healedBy({{{faint}}}, source), "have yet to be found");
    EXPECT_ERROR(healedBy({{{Heal{{{200, 10}}}}}}, source), "lies outside the picture");
}

TEST(Healing, TakesTheLargestSpotWithNoOverflow)
{
    const Image source = drawImage({1200, 700}, grey16, [](Point point, int) {
        return isWithin(point, {300, 300}, 240) ? 0 : 65'535;
    });
    const Image white = drawImage(source.size(), grey16, [](Point, int) { return 65'535; });
    EXPECT_EQ(
        differences(healedBy({{{Heal{{{300, 300, Spot::maximumRadius}}}}}}, source).view(), white.view()),
        "");
}

TEST(MaskedWork, ABlurOfTheBackgroundTakesNoColourFromThePerson)
{
    const auto isPerson = [](Point point) { return isWithin(point, {100, 80}, 40); };
    const Mask background(
        drawImage(healedSize, grey8, [&](Point point, int) { return isPerson(point) ? 0 : 255; }).view());
    for (const PixelFormat format : {rgb8, grey16, rgba16}) {
        const Image source = drawImage(healedSize, format, [&](Point point, int) {
            return format.unitsPerLevel() * (isPerson(point) ? 160 : 120);
        });
        for (const Border border : {Border::Repeat, Border::Wrap}) {
            Edit edit{{{.operation = SurfaceBlur{20, 2000, Mode::Rgb, 2}, .mask = background}}, {}, border};
            EXPECT_FALSE(samePixels(healedBy(edit, source).view(), source.view()));
            edit.layers.front().selects = AutoMask::Background;
            EXPECT_EQ(differences(healedBy(edit, source).view(), source.view()), "") << nameOf(format);
        }
    }
}

TEST(MaskedWork, SkippingWhatIsBlackChangesNoPixel)
{
    const Size size{500, 300};
    const Image source = sceneImage(size, rgb8, 2);
    const Layer layer{.operation = SurfaceBlur{9, 400},
                      .mask = Mask(drawImage(size, grey8, [](Point point, int) {
                                       return isWithin(point, {300, 200}, 43) ? 200 : 0;
                                   }).view())};
    Image expected = healedBy({{{layer.operation}}}, source);
    blendLayer(layer, source.view(), expected.view(), {}, expected.edit());
    EXPECT_EQ(differences(healedBy({{layer}}, source).view(), expected.view()), "");
}

} // namespace
} // namespace satin::test
