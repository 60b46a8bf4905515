// Every variant of the blur against the plain reference.

#include "builtin/builtin_backend.h"
#include "core/variants.h"
#include "image/tile_grid.h"
#include "support/test_images.h"

#include <random>

namespace satin::test {
namespace {

class Blur : public testing::TestWithParam<Variant> {
protected:
    static Backend& backend() { return GetParam().backend(); }

    static void expectPromiseKept(const Image& source, BlurSettings settings)
    {
        EXPECT_EQ(brokenPromise(source, settings, blurred(backend(), source, settings)), "")
            << nameOf(source.format()) << ", " << source.width() << " x " << source.height() << ", radius "
            << settings.radius << ", threshold " << thresholdText(settings.thresholdTenths);
    }

    /// The centre's result in a 3 x 3 grey image at radius 1 and threshold 2.
    static int centreOf(const std::array<int, 9>& samples)
    {
        const Image source =
            drawImage({3, 3}, grey8, [&](Point point, int) { return samples.at(3 * point.y + point.x); });
        return blurred(backend(), source, {1, 20}).view().sample({1, 1}, 0);
    }
};

TEST_P(Blur, RoundsTiesToEvenAndIgnoresWhatIsOutOfReach)
{
    EXPECT_EQ(centreOf({190, 190, 190, 191, 190, 191, 191, 191, 191}), 190);
    EXPECT_EQ(centreOf({5, 5, 5, 6, 5, 6, 6, 6, 6}), 6);
    EXPECT_EQ(centreOf({191, 191, 191, 190, 191, 190, 190, 190, 190}), 190);
    EXPECT_EQ(centreOf({6, 6, 6, 5, 6, 5, 5, 5, 5}), 6);
    EXPECT_EQ(centreOf({105, 105, 105, 105, 100, 105, 105, 105, 105}), 100);
}

TEST_P(Blur, GetsAnImageFullOfTiesRight)
{
    std::mt19937 random(5);
    expectPromiseKept(
        drawImage({90, 40}, rgb8,
                  [&](Point point, int) { return point.x / 8 + static_cast<int>(random() % 2); }),
        {1, 20});
}

TEST_P(Blur, MatchesTheReferenceAtRandomSizesAndSettings)
{
    // Each radius of the pairs kernel is a program of its own, so the small radii are few.
    constexpr std::array radii{1, 2, 7, 16, 23, 40};
    std::mt19937 random(20);
    for (unsigned round = 0; round < 24; ++round) {
        const PixelFormat format = allFormats.at(round % allFormats.size());
        const int radius = radii.at(random() % radii.size());
        const int threshold = 1 + static_cast<int>(random() % (round % 3 == 0 ? 2550 : 300));
        const int longest = radius < 10 ? 150 : 50;
        const Size size{1 + static_cast<int>(random() % longest),
                        1 + static_cast<int>(random() % (longest / 2))};
        expectPromiseKept(random() % 3 == 0 ? noiseImage(size, format, round)
                                            : sceneImage(size, format, round),
                          {radius, threshold});
    }
}

TEST_P(Blur, TakesOnePixelOneRowAndOneColumn)
{
    for (const Size size : {Size{1, 1}, Size{1, 70}, Size{70, 1}, Size{2, 2}, Size{17, 3}}) {
        for (const PixelFormat format : {rgb8, rgba16}) {
            expectPromiseKept(sceneImage(size, format, 1), {2, 150});
            expectPromiseKept(sceneImage(size, format, 2), {16, 150});
        }
    }
}

TEST_P(Blur, TakesARadiusLargerThanTheImage)
{
    expectPromiseKept(noiseImage({5, 4}, rgb8, 3), {7, 600});
    expectPromiseKept(noiseImage({9, 11}, rgb8, 4), {100, 150});
}

TEST_P(Blur, HoldsTheLargestSums)
{
    // A few black pixels on white, or white on black, give the largest moment of either sign.
    for (const PixelFormat format : {grey8, greyAlpha8, grey16, greyAlpha16}) {
        for (const int ground : {0, format.maximum()}) {
            const Image source = drawImage({9, 7}, format, [&](Point point, int channel) {
                if (channel == 1)
                    return point == Point{7, 5} ? format.maximum() / 2 : format.maximum();
                return point.x % 4 == 2 && point.y == 3 ? format.maximum() - ground : ground;
            });
            expectPromiseKept(source, {100, 2550});
            expectPromiseKept(source, {100, 2549});
        }
    }
}

TEST_P(Blur, HoldsItsSumsOnBothSidesOfEveryChangeOfWidth)
{
    // The ground lies where a tap's moment is largest, so these sums come as near their bounds as any can.
    const std::array<BlurSettings, 11> cases{{{100, 150},
                                              {100, 151},
                                              {100, 459},
                                              {100, 921},
                                              {100, 923},
                                              {40, 1143},
                                              {12, 2549},
                                              {7, 2047},
                                              {7, 2049},
                                              {7, 773},
                                              {2, 2549}}};
    for (const PixelFormat format : {grey8, greyAlpha8}) {
        for (const BlurSettings settings : cases) {
            const int ground = std::min(255, settings.thresholdTenths / 8);
            expectPromiseKept(drawImage({6, 5}, format,
                                        [&](Point point, int channel) {
                                            return channel == 1           ? (point == Point{1, 1} ? 254 : 255)
                                                   : point == Point{3, 2} ? 0
                                                                          : ground;
                                        }),
                              settings);
        }
    }
}

TEST_P(Blur, HoldsItsSumsOnBothSidesOfWhatBytesAndFloatsTake)
{
    // For each slope: the last threshold whose taps fit bytes, and the first whose taps do not. Then the same
    // for a window and for a strip of floats.
    const std::array<BlurSettings, 16> cases{{{7, 255},
                                              {7, 257},
                                              {7, 506},
                                              {7, 510},
                                              {7, 508},
                                              {7, 512},
                                              {23, 255},
                                              {23, 506},
                                              {23, 508},
                                              {100, 508},
                                              {7, 1091},
                                              {7, 1093},
                                              {40, 319},
                                              {40, 321},
                                              {40, 451},
                                              {40, 453}}};
    for (const BlurSettings settings : cases) {
        // At half the reach a moment is largest, and from the whole reach on a tap must weigh nothing.
        const int reach = std::min(254, settings.thresholdTenths / 4);
        for (const int distance : {0, reach / 2, reach / 2 + 1, reach, reach + 1, 255}) {
            for (const int centre : {0, 255}) {
                const int ground = std::abs(centre - distance);
                expectPromiseKept(
                    drawImage({4, 3}, grey8,
                              [&](Point point, int) { return point.x == point.y ? centre : ground; }),
                    settings);
            }
        }
    }
}

TEST_P(Blur, HoldsItsCodesOnBothSidesOfWhatTheBandsOfAGpuTake)
{
    // For narrow and for wide tiles, and for each slope: the last threshold whose codes fit a byte, and the
    // next. The noise has values at, and beyond, both ends of every group's reach.
    const std::array<BlurSettings, 12> cases{{{13, 476},
                                              {13, 480},
                                              {14, 222},
                                              {14, 226},
                                              {15, 95},
                                              {15, 97},
                                              {56, 492},
                                              {56, 496},
                                              {57, 238},
                                              {57, 242},
                                              {59, 111},
                                              {59, 113}}};
    for (const BlurSettings settings : cases)
        expectPromiseKept(noiseImage({23, 14}, grey8, settings.thresholdTenths), settings);
}

TEST_P(Blur, TakesAnImageLongerThanThePlanesOfAGpu)
{
    expectPromiseKept(sceneImage({8200, 1}, grey8, 19), {13, 150});
    expectPromiseKept(sceneImage({1, 8200}, grey8, 20), {13, 150});
}

TEST_P(Blur, FindsTheLevelsOfLonePixelsAtEveryPlaceInAStripAndABand)
{
    // Their levels are summed nowhere but in their own windows, and the ground is within their reach.
    const Image source = drawImage({150, 61}, grey8, [](Point point, int) {
        const bool isLone = (point.x * 7 + point.y * 31) % 401 == 0;
        return isLone ? 90 + point.x % 2 * 55 : 112 + (point.x * point.y) % 16;
    });
    for (const int radius : {1, 7, 8, 16, 23, 41})
        expectPromiseKept(source, {radius, 150});
}

TEST_P(Blur, TakesBandsThatGrowCrowdedUpToTheLastColumnOfATile)
{
    // One group of levels has ever more of each row. At these widths the last window ends with a GPU's tile.
    for (const auto& [width, radius] : {std::pair{220, 16}, {308, 100}}) {
        const Image noise = noiseImage({width, 12}, grey8, radius);
        const auto sampleAt = [&](Point point, int) {
            const int value = noise.view().sample(point, 0);
            return value < point.y * point.y * point.y / 6 ? 96 + value % 8 : value;
        };
        expectPromiseKept(drawImage(noise.size(), grey8, sampleAt), {radius, 150});
    }
}

TEST_P(Blur, TakesASmoothChannelBetweenTwoNoisyOnes)
{
    // A CPU sums these by different methods, in one scratch buffer.
    const Image noise = noiseImage({90, 40}, rgb8, 17);
    const auto sampleAt = [&](Point point, int channel) {
        return channel == 1 ? 100 + point.y / 8 : noise.view().sample(point, channel);
    };
    expectPromiseKept(drawImage(noise.size(), rgb8, sampleAt), {16, 150});
}

TEST_P(Blur, NeverLetsHiddenColourLeak)
{
    for (const PixelFormat format : {rgba8, rgba16}) {
        const int unit = format.unitsPerLevel();
        const Image source = drawImage({40, 9}, format, [&](Point point, int channel) {
            const bool hidden = point.x > 5;
            return channel == 3 ? (hidden ? 0 : 1 + point.y * 31 * unit)
                                : (hidden ? 110 + point.x : 100) * unit;
        });
        EXPECT_EQ(differences(blurred(backend(), source, {2, 600}).view(), source.view()), "");
        EXPECT_EQ(differences(blurred(backend(), source, {16, 600}).view(), source.view()), "");
    }
}

TEST_P(Blur, GivesAnOpaqueAlphaChannelTheSameColoursAsNone)
{
    for (const auto& formats : {std::pair{rgb8, rgba8}, std::pair{rgb16, rgba16}}) {
        const Image plain = sceneImage({70, 30}, formats.first, 6);
        const auto withAlpha = [&](const Image& image) {
            return drawImage(image.size(), formats.second, [&](Point point, int channel) {
                return channel == 3 ? image.format().maximum() : image.view().sample(point, channel);
            });
        };
        for (const BlurSettings settings : {BlurSettings{2, 150}, BlurSettings{16, 150}}) {
            EXPECT_EQ(differences(blurred(backend(), withAlpha(plain), settings).view(),
                                  withAlpha(blurred(backend(), plain, settings)).view()),
                      "");
        }
    }
}

TEST_P(Blur, GivesTheSameInRectanglesAsWhole)
{
    for (const PixelFormat format : {rgb8, rgba16}) {
        const Image source = sceneImage({131, 77}, format, 7);
        for (const BlurSettings settings : {BlurSettings{2, 150}, BlurSettings{16, 150}}) {
            Image tiled = noiseImage(source.size(), format, 8);
            const TileGrid grid(source.bounds(), {45, 27});
            // Backwards, so that writing past a rectangle's end would spoil a finished one.
            for (int index = grid.count() - 1; index >= 0; --index)
                backend().apply({source, grid.tile(index), tiled}, {{SurfaceBlur::of(settings)}});
            EXPECT_EQ(differences(tiled.view(), blurred(backend(), source, settings).view()), "");
        }
    }
}

TEST_P(Blur, JoinsItsOwnTilesWithoutASeam)
{
    const Image source = sceneImage({560, 290}, grey8, 9);
    expectPromiseKept(source, {7, 150});
    // The reference is slow at a large radius, so there the other direction is short.
    expectPromiseKept(sceneImage({1100, 3}, grey8, 10), {100, 150});
    expectPromiseKept(sceneImage({2, 850}, grey8, 11), {100, 150});
    expectPromiseKept(sceneImage({300, 8}, grey16, 12), {16, 150});
}

TEST_P(Blur, KeepsItsBoundAtALonePixelAtSixteenBits)
{
    // Interpolation is at its worst where a great many taps lie just out of the centre's reach.
    for (const int gap : {9500, 9637, 9660, 9760, 9890}) {
        expectPromiseKept(drawImage({7, 5}, grey16,
                                    [&](Point point, int) {
                                        return point == Point{3, 2} ? 20'100 + gap : 20'100;
                                    }),
                          {100, 150});
    }
}

TEST_P(Blur, KeepsItsPromiseInEveryFormOfSixteenBitArithmetic)
{
    // Both sides of each threshold at which a kernel changes its sums or its scale.
    constexpr std::array thresholds{1, 20, 112, 127, 129, 150, 222, 254, 446, 447, 508, 1019, 1020, 2549};
    std::mt19937 random(16);
    for (const int threshold : thresholds) {
        const int reach = threshold * 257 / 4;
        for (const PixelFormat format : {grey16, greyAlpha16}) {
            // A ground at no distance, at half the reach or at the furthest fills one sum or another.
            for (const int ground : {65'535, std::max(0, 65'535 - reach / 2), std::max(0, 65'535 - reach)}) {
                const Image lone = drawImage({5, 3}, format, [&](Point point, int channel) {
                    return channel == 1 ? (point == Point{1, 1} ? 60'000 : 65'535)
                                        : (point == Point{2, 1} ? 65'535 : ground);
                });
                for (const int radius : {9, 19, 100})
                    expectPromiseKept(lone, {radius, threshold});
            }
            expectPromiseKept(hardImage(random, reach, format), {9, threshold});
            expectPromiseKept(hardImage(random, reach, format), {24, threshold});
            expectPromiseKept(noiseImage({19, 3}, format, threshold), {1, threshold});
        }
    }
}

TEST_P(Blur, HoldsALongRunOfBlackInAWindowThatIsSummedDirectly)
{
    // The rest lies at the end of the centre's reach, which makes interpolation unsafe.
    constexpr int threshold = 301;
    const Image source = drawImage({1, 121}, grey16, [](Point point, int) {
        return 95 + (point.y < 32 || point.y == 60 ? 0 : threshold * 257 / 4);
    });
    expectPromiseKept(source, {60, threshold});
}

TEST_P(Blur, KeepsWideSumsExactDownATallTile)
{
    // Every row that a window slides loses low bits from the coarse sums of a CPU.
    std::mt19937 random(18);
    for (const PixelFormat format : {greyAlpha8, greyAlpha16}) {
        const Image source = drawImage({1, 600}, format, [&](Point, int channel) {
            return format.maximum() -
                   static_cast<int>(random() % ((channel == 0 ? 8 : 100) * format.unitsPerLevel()));
        });
        expectPromiseKept(source, {100, 1011});
    }
}

TEST_P(Blur, TakesTheSmallestThreshold)
{
    expectPromiseKept(sceneImage({40, 20}, rgb8, 13), {7, 1});
    expectPromiseKept(sceneImage({20, 6}, grey16, 14), {60, 1});
    expectPromiseKept(sceneImage({40, 20}, grey16, 15), {23, 20});
}

INSTANTIATE_TEST_SUITE_P(Every, Blur, testing::ValuesIn(blurVariants()), testing::PrintToStringParamName());

} // namespace
} // namespace satin::test
