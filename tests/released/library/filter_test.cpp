// The released headers of filter/, backend/ and statistics/.

#include "pictures.h"

#include <backend/backend.h>
#include <backend/device_info.h>
#include <backend/platform_info.h>
#include <backend/stage.h>
#include <builtin/builtin_backend.h>
#include <filter/auto_threshold.h>
#include <filter/batches.h>
#include <filter/blend.h>
#include <filter/blur_plan.h>
#include <filter/blur_settings.h>
#include <filter/brightness.h>
#include <filter/level_interpolation.h>
#include <filter/level_scale.h>
#include <filter/render.h>
#include <filter/settings.h>
#include <statistics/comparison.h>
#include <statistics/noise.h>
#include <statistics/statistics.h>
#include <statistics/tally.h>
#include <statistics/weights.h>

#include <gtest/gtest.h>

namespace released {
namespace {

using namespace satin;

/// A user's backend, which knows the four released methods and no other.
class OwnBackend final : public Backend {
public:
    DeviceInfo device() const override { return {.id = "own", .name = "A user's own"}; }
    void prepare(PixelFormat format) override { m_builtin.prepare(format); }
    Timing blur(const Image& source, Rect rect, BlurSettings settings, Image& target) override
    {
        checkBlurArguments(source, rect, settings, target);
        m_builtin.blur(source, rect, settings, target);
        Timing timing{.setup = Milliseconds(0), .compute = Milliseconds(1)};
        return timing += timing;
    }
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override
    {
        checkRegion(source, rect);
        return m_builtin.tally(source, rect, settings);
    }

private:
    BuiltinBackend m_builtin;
};

const Settings everySetting{.blur = {.radius = 3, .thresholdTenths = 125},
                            .mode = Mode::Luma,
                            .passes = 2,
                            .amount = 80,
                            .tones = {.low = 60, .high = 190, .softness = 20}};

TEST(Filter, RendersOnAUsersOwnBackend)
{
    OwnBackend backend;
    const Image source = card();
    const Image mask = card(grey16);
    Image result(source.size(), source.format());
    const RenderReport report = render(backend, source, {{cardRadius, cardThreshold}}, nullptr, result);
    EXPECT_TRUE(report.finished);
    EXPECT_GE(report.compute, Milliseconds(2));
    EXPECT_GE(report.wall, Milliseconds(0));
    EXPECT_EQ(digestOf(result), blurredCard);

    render(backend, source, everySetting, &mask, result, Control{});
    EXPECT_EQ(digestOf(result), "0fcd68f6949d51e1");
    render(backend, source, {.mode = Mode::Chroma}, nullptr, result);
    EXPECT_EQ(digestOf(result), "6e13bba50fc80f69");
}

TEST(Filter, SmoothsAndBlendsInSeparateSteps)
{
    OwnBackend backend;
    const Image source = card();
    const Image mask = card(grey8);
    const View maskView = mask.view();
    Image result(source.size(), source.format());
    EXPECT_TRUE(smooth(backend, source, everySetting, source.bounds(), result).finished);
    EXPECT_EQ(digestOf(result), "8022e25cc4ac0433");
    blend(source.view(), result.view(), everySetting, &maskView, result.edit());
    EXPECT_EQ(digestOf(result), "0fcd68f6949d51e1");
    EXPECT_EQ(digestOf(detailLayer(source.view(), result.view())), "e1faa75e4b4d8751");
    EXPECT_EQ(digestOf(brightnessOf(source.view())), "524de4ee0e3a33bc");
    setBrightness(source.view(), maskView, result.edit());
    EXPECT_EQ(digestOf(result), "faa7308b8fd5d4f3");
    EXPECT_EQ(tonalShare(everySetting.tones, 50), 0.5);
    EXPECT_EQ(failureOf([&] { checkMask(maskView, {1, 1}); }), Error::Kind::Usage);
}

TEST(Filter, SettingsAreParsedAndChecked)
{
    static_assert(BlurSettings::maximumRadius == 100 && BlurSettings::maximumThresholdTenths == 2550);
    static_assert(Settings::maximumPasses == 5);
    const Settings typed{{parseRadius("3"), parseThreshold("12,5")},
                         parseMode("luma"),
                         parsePasses("2"),
                         parseAmount("80%"),
                         parseTonalRange("60,190,20")};
    EXPECT_EQ(typed, everySetting);
    EXPECT_EQ(Settings{}, (Settings{{5, 150}, Mode::Rgb, 1, 100, TonalRange{0, 255, 16}}));
    EXPECT_TRUE(Settings{}.isFullStrength() && Settings{}.smoothsLike({.amount = 3}));
    EXPECT_FALSE(typed.tones.coversAll() || typed.smoothsLike({}));
    EXPECT_EQ(formatThreshold(125), "12.5");
    EXPECT_EQ(nameOf(Mode::Chroma), "chroma");
    EXPECT_EQ(failureOf([] { BlurSettings{0, 1}.validate(); }), Error::Kind::Usage);
    EXPECT_EQ(failureOf([] { Settings{.passes = 6}.validate(); }), Error::Kind::Usage);
}

TEST(Filter, APlanHasTheDefinitionsIntegers)
{
    const BlurPlan plan({5, 150}, rgb8, false);
    EXPECT_EQ(plan.format, rgb8);
    EXPECT_FALSE(plan.weighsAlpha);
    EXPECT_EQ((std::array{plan.radius, plan.side(), plan.taps(), plan.levelShift}),
              (std::array{5, 11, 121, 0}));
    EXPECT_EQ((std::array{plan.peak, plan.slope, plan.weightOf(-10)}), (std::array{75, 2, 55}));
    EXPECT_EQ(plan.largestWeight(), 75);
    EXPECT_EQ(plan.largestMoment(), 703);
    EXPECT_TRUE(plan.fits32(plan.taps()));
    const Packing packing = plan.packing().value_or(Packing{});
    EXPECT_EQ((std::array{packing.weightBits, packing.coarseBits}), (std::array{14, 0}));
    EXPECT_EQ(plan.requiredMethod(), std::nullopt);
    EXPECT_EQ(BlurPlan({7, 150}, grey16, false).requiredMethod(), Method::Direct);
    EXPECT_EQ(BlurPlan({100, 150}, grey16, false).requiredMethod(), Method::Levels);
}

TEST(Filter, TheLevelScaleInterpolatesAFlatWindowToItself)
{
    const BlurPlan plan({20, 150}, grey16, false);
    const LevelScale scale(plan);
    static_assert(LevelScale::momentShift == 15 && LevelScale::meanBits == 4);
    EXPECT_FALSE(scale.broad());
    EXPECT_EQ((std::array{scale.shift, scale.spacingShift, scale.reach, scale.peak, scale.fall, scale.doubt,
                          scale.stillness}),
              (std::array{1, 9, 19275, 19276, 32768, 53857, 16}));

    constexpr int value = 30'000;
    const int level = value >> plan.levelShift;
    const auto scaledSums = [&](int at) {
        const int distance = scale.stepsOf(value) - (at << scale.spacingShift);
        const int weight = scale.weightOf(distance);
        return LevelSums{.weight = weight * plan.taps(),
                         .moment = LevelScale::momentOf(weight, distance) * plan.taps()};
    };
    const auto exactSums = [&](int at) {
        const std::uint64_t weight = plan.weightOf(value - (at << plan.levelShift)) * plan.taps();
        return WindowSums{.weight = weight, .moment = weight * value};
    };
    EXPECT_EQ(interpolateLevels(plan, scale, value, scaledSums(level), scaledSums(level + 1)), value);
    EXPECT_EQ(interpolateLevels(plan, value, exactSums(level), exactSums(level + 1)), value);
    EXPECT_EQ(LevelSums::overAlpha(510, -765).moment, -3);
}

TEST(Filter, BatchesCoverTheirRectangle)
{
    const Rect rect{0, 0, 900, 700};
    for (Batches batches :
         {Batches(rect, 10'000, 8), Batches::forBlur(rect, BuiltinBackend::info(), {}, Depth::Eight)}) {
        std::int64_t area = 0;
        while (const std::optional<Rect> batch = batches.next()) {
            area += batch->area();
            batches.took(Milliseconds(30));
        }
        EXPECT_EQ(area, rect.area());
        EXPECT_EQ(batches.progress(), 1);
    }
}

TEST(Backends, DescribeThemselves)
{
    const DeviceInfo device{.id = "id",
                            .name = "name",
                            .platform = "platform",
                            .vendor = "vendor",
                            .version = "version",
                            .driverVersion = "driver",
                            .type = DeviceType::Accelerator,
                            .computeUnits = 1,
                            .clockMegahertz = 2,
                            .memoryBytes = 3,
                            .largestBufferBytes = 4,
                            .localMemoryBytes = 5,
                            .largestWorkGroup = 6,
                            .sharesHostMemory = true,
                            .problem = "too old"};
    const PlatformInfo platform{.name = "name", .version = "1.2", .problem = "none", .devices = {device}};
    EXPECT_EQ(platform.devices.at(0), device);
    EXPECT_FALSE(device.usable());
    EXPECT_EQ(std::string(device.problem), "too old");
    static_assert(nameOf(DeviceType::Gpu) == "gpu" && nameOf(DeviceType::Cpu) == "cpu");
    static_assert(nameOf(DeviceType::Accelerator) == "accelerator" &&
                  nameOf(DeviceType::Builtin) == "builtin");
    static_assert(describe(Stage::List) != describe(Stage::Build) &&
                  describe(Stage::Test) != describe(Stage::Run));
}

TEST(Figures, AreMeasuredOnAUsersOwnBackend)
{
    OwnBackend backend;
    const StatisticsSettings settings{
        .weights = Weights::rec601(), .region = parseRegion("2,1,20,10"), .linear = true};
    EXPECT_NE(settings, StatisticsSettings{});
    const Statistics statistics = measure(backend, card(), settings, Control{}).value_or(Statistics{});
    EXPECT_EQ(statistics.format, rgb8);
    EXPECT_EQ(statistics.weights, settings.weights);
    EXPECT_EQ(statistics.region, (Rect{2, 1, 20, 10}));
    EXPECT_EQ(statistics.pixels, 200U);
    const Figures figures = statistics.figures.value_or(Figures{});
    EXPECT_EQ((std::array{figures.min, figures.p1, figures.p5, figures.median, figures.p95, figures.p99,
                          figures.max}),
              (std::array{46, 48, 50, 71, 201, 206, 210}));
    EXPECT_NEAR(figures.mean, 119.798055, 1e-9);
    EXPECT_NEAR(figures.stddev, 65.05904837146, 1e-9);
    EXPECT_NEAR(figures.entropy, 5.63470491304, 1e-9);
    EXPECT_NEAR(figures.channelMeans.at(2), 119.73, 1e-9);
    EXPECT_EQ(figures.clippedBlack + figures.clippedWhite, 0);
    EXPECT_EQ(percentile(statistics.tally.luminance, 50), figures.median);

    // These four are estimates, which may get better.
    EXPECT_GT(figures.linearMean.value_or(0), 0);
    EXPECT_GT(figures.noise.value_or(0), 0);
    EXPECT_GT(estimateNoise(card().view()).value_or(0), 0);
    EXPECT_GT(suggestThreshold(card().view(), 3), 0);
}

TEST(Figures, TalliesAddUp)
{
    const TallySettings settings{.weights = Weights::rec709(), .channelHistograms = true};
    const Tally counted = OwnBackend().tally(card(), {0, 0, 24, 16}, settings);
    Tally total = Tally::empty(rgb8, settings);
    EXPECT_TRUE(total.hasShapeOf(counted));
    EXPECT_EQ(total += counted, counted);
    EXPECT_EQ(total.sums, (std::array<std::uint64_t, 3>{47996, 47998, 48017}));
    const Histogram& green = total.channels.at(1);
    EXPECT_EQ(green.size(), 256U);
}

TEST(Figures, WeightsAndComparisons)
{
    static_assert(Weights::total == 10'000 && Weights{} == Weights{.red = 2126, .green = 7152, .blue = 722});
    static_assert(Weights::rec601().level(255, 0, 0) == 76);
    EXPECT_EQ(Weights::parse("1,2,1"), Weights::fromRatios(0.25, 0.5, 0.25));
    EXPECT_EQ(Weights::rec601().name(), "rec601");
    EXPECT_EQ(Weights{}.levelOf(std::array<std::uint8_t, 3>{0, 255, 0}.data(), 3), 182);
    EXPECT_EQ(failureOf([] { Weights{1, 1, 1}.validate(); }), Error::Kind::Usage);

    const Image grey = card(grey8);
    EXPECT_NEAR(psnr(grey.view(), brightnessOf(card().view()).view()).value_or(0), 30.026273061884, 1e-9);
    EXPECT_EQ(luminanceProfile(grey.view(), {0, 0}, {2, 0}, {}),
              (std::vector<std::optional<double>>{40, 47, 45}));
}

} // namespace
} // namespace released
