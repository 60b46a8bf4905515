// The arithmetic of each mask tool, against plain references.

#include "gui/document/stroke.h"
#include "gui/masking/feather.h"
#include "gui/masking/mask_shapes.h"
#include "suite.h"
#include "support/test_images.h"

#include <QTest>

#include <cmath>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

constexpr Size maskSize{301, 157};

double smooth(double share)
{
    share = std::clamp(share, 0.0, 1.0);
    return 3 * share * share - 2 * share * share * share;
}

/// Empty if the mask is everywhere within `tolerance` of `shareAt`. Both are shares of white.
QString mismatch(const Mask& mask, const std::function<double(Point)>& shareAt, double tolerance = 0.0002)
{
    const Image expected = drawImage(mask.tiling().imageSize(), grey16, [&](Point point, int) {
        return static_cast<int>(std::lround(shareAt(point) * Mask::white));
    });
    return QString::fromStdString(
        differences(mask.toImage().view(), expected.view(), static_cast<int>(tolerance * Mask::white)));
}

/// In 8-bit levels, with edge pixels repeated.
std::array<double, 3> meanColour(const View& pixels, Point centre, int reach)
{
    std::array<double, 3> mean{};
    const int side = 2 * reach + 1;
    for (int tap = 0; tap < side * side; ++tap) {
        const Point point{std::clamp(centre.x - reach + tap % side, 0, pixels.size.width - 1),
                          std::clamp(centre.y - reach + tap / side, 0, pixels.size.height - 1)};
        for (int channel = 0; channel < 3; ++channel)
            mean[channel] += pixels.sample(point, pixels.format.colourCount() == 1 ? 0 : channel) /
                             static_cast<double>(side * side * pixels.format.unitsPerLevel());
    }
    return mean;
}

} // namespace

class MaskingTest : public QObject {
    Q_OBJECT

private slots:
    void aColourRangeFollowsItsFormula()
    {
        for (const PixelFormat format : {rgb8, rgba16, grey8}) {
            const Image picture = sceneImage(maskSize, format, 1);
            const auto clicked = meanColour(picture.view(), {140, 70}, 2);
            const auto shareAt = [&](Point point) {
                const auto colour = meanColour(picture.view(), point, 1);
                const double red = colour[0] - clicked[0];
                const double green = colour[1] - clicked[1];
                const double blue = colour[2] - clicked[2];
                return smooth(
                    2 - std::hypot((red + 2 * green + blue) / 8, red - green, (red + green) / 2 - blue) / 25);
            };
            const Mask mask = colourRangeMask(picture.view(), {140, 70}, 50);
            QCOMPARE(mismatch(mask, shareAt), QString());
            QVERIFY(mask.at({140, 70}) == Mask::white && !mismatch(mask, [](Point) { return 1; }).isEmpty());
        }
    }

    void gradientsFollowTheirFormulas()
    {
        const auto linear = [](Point point) {
            return smooth(1 - (0.8 * (point.x - 40) - 0.6 * (point.y - 130)) / 150);
        };
        QCOMPARE(mismatch(linearGradientMask(maskSize, {40, 130}, {160, 40}), linear), QString());
        const auto radial = [](Point point) {
            return smooth((100 - std::hypot(point.x - 200, point.y - 20)) / 30);
        };
        QCOMPARE(mismatch(radialGradientMask(maskSize, {200, 20}, {140, 100}, 30), radial), QString());
    }

    void flatTilesOfAGradientAreShared()
    {
        const Mask mask = linearGradientMask({1000, 300}, {450, 0}, {460, 0});
        QCOMPARE(mask.tile(0), mask.tile(mask.tiling().indexOf({2, 2})));
        QCOMPARE(mask.tile(4), mask.tile(mask.tiling().count() - 1));
    }

    void shapesCombineAsProducts()
    {
        const Mask base(noiseImage(maskSize, grey16, 1).view());
        const Mask shape(noiseImage(maskSize, grey16, 2).view());
        const auto old = [&](Point point) { return base.at(point) / 65'535.0; };
        const auto added = [&](Point point) { return shape.at(point) / 65'535.0; };
        const auto check = [&](const Mask& from, Combination how,
                               const std::function<double(Point)>& shareAt) {
            return mismatch(combined(from, shape, how), shareAt);
        };
        QCOMPARE(check(base, Combination::Replace, added), QString());
        QCOMPARE(check(base, Combination::Add, [&](Point at) { return 1 - (1 - old(at)) * (1 - added(at)); }),
                 QString());
        QCOMPARE(check(base, Combination::Subtract, [&](Point at) { return old(at) * (1 - added(at)); }),
                 QString());
        QCOMPARE(check(base, Combination::Intersect, [&](Point at) { return old(at) * added(at); }),
                 QString());
        QCOMPARE(check({}, Combination::Add, added), QString());
        QCOMPARE(check({}, Combination::Subtract, [&](Point at) { return 1 - added(at); }), QString());
    }

    void featherIsNearlyAGaussian()
    {
        // A quarter plane, whose blur is the product of two error functions.
        const Image corner = drawImage(
            maskSize, grey8, [](Point point, int) { return point.x >= 130 && point.y >= 70 ? 255 : 0; });
        for (const int radius : {1, 2, 7, 40, 250}) {
            const auto edge = [radius](int offset) {
                return std::erfc(-(offset + 0.5) / radius / std::sqrt(2)) / 2;
            };
            const auto shareAt = [&](Point point) { return edge(point.x - 130) * edge(point.y - 70); };
            QCOMPARE(mismatch(feathered(Mask(corner.view()), radius), shareAt, 0.03), QString());
        }
        QCOMPARE(mismatch(
                     feathered(Mask(maskSize, Mask::white), 9), [](Point) { return 1; }, 0),
                 QString());
    }

    void aBrushThatStopsAtEdgesPaintsOnlyItsOwnSide()
    {
        // One colour on both sides of a dark line, so that colour alone would not stop it.
        const Image picture = drawImage(maskSize, rgb8, [](Point point, int channel) {
            return point.y >= 90 && point.y < 93 ? 20 : 180 - 30 * channel + (point.x * 7 + point.y * 3) % 5;
        });
        const auto painted = [&](bool stops) {
            Stroke stroke(Mask(maskSize, Mask::black), {.diameter = 80, .stopsAtEdges = stops}, Mask::white,
                          {-60, 75}, picture.view());
            stroke.lineTo({250, 75});
            return stroke.mask();
        };
        const Mask plain = painted(false);
        QVERIFY(plain.at({150, 100}) > Mask::white / 2);
        // The row beside the line is averaged with it.
        const auto shareAt = [&](Point point) { return point.y < 89 ? plain.at(point) / 65'535.0 : 0; };
        QCOMPARE(mismatch(painted(true), shareAt), QString());
    }
};

const Suite<MaskingTest> maskingSuite("masking");

#include "masking_test.moc"
