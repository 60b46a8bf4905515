// The 16-bit level method's arithmetic, at every threshold. blur_test.cpp holds each kernel to the same
// bytes.

#include "builtin/builtin_backend.h"
#include "support/reference.h"
#include "support/test_images.h"
#include "surface_blur/step_scale.h"

#include <gtest/gtest.h>

#include <cmath>

namespace satin::test {
namespace {

Image blurred(const Image& source, BlurSettings settings)
{
    Image result(source.size(), source.format());
    BuiltinBackend().apply({source, source.bounds(), result}, {{SurfaceBlur::of(settings)}});
    return result;
}

TEST(StepScale, KeepsEveryWeightAsNearTheDefinitionsAsTheProofAssumes)
{
    for (int threshold = 1; threshold <= BlurSettings::maximumThresholdTenths; ++threshold) {
        const BlurPlan plan({100, threshold}, grey16, false);
        const StepScale scale = stepScaleFor(plan);
        const double reach = std::ldexp(static_cast<double>(plan.peak) / plan.slope, scale.shift);
        ASSERT_LE(scale.peak + (isBroad(&scale) ? 0 : 8 << scale.spacingShift), 32'767) << threshold;
        ASSERT_LE(scale.falloff, 65'535) << threshold;
        double worst = 0;
        for (int steps = 0; steps <= 32'768; steps += 7) {
            const double ideal =
                std::max(0.0, 1 - steps / reach) * (isBroad(&scale) ? scale.peak + 1 : reach);
            worst = std::max(worst, std::abs(scaledWeightOf(scale, steps) - ideal));
        }
        ASSERT_LE(worst, isBroad(&scale) ? 1.5 : 1.001) << threshold;
    }
}

TEST(StepScale, LeavesAFlatImageAsItIs)
{
    std::mt19937 random(1);
    for (int threshold = 1; threshold <= BlurSettings::maximumThresholdTenths; threshold += 3) {
        const int value = threshold % 10 == 0 ? 65'535 : static_cast<int>(random() % 65'536);
        const Image flat = drawImage({1, 1}, grey16, [&](Point, int) { return value; });
        ASSERT_EQ(blurred(flat, {20, threshold}).view().sample({0, 0}, 0), value) << threshold;
    }
}

TEST(StepScale, StaysWithinOneLevelOnImagesMadeToBeHard)
{
    std::mt19937 random(2);
    for (int round = 0; round < 200; ++round) {
        const BlurSettings settings{20 + static_cast<int>(random() % 20),
                                    1 + static_cast<int>(random() % (round % 2 == 0 ? 200 : 1100))};
        const Image source =
            hardImage(random, settings.thresholdTenths * 257 / 4, round % 3 == 0 ? greyAlpha16 : grey16);
        ASSERT_EQ(
            differences(blurred(source, settings).view(), referenceBlur(source.view(), settings).view(), 257),
            "")
            << round;
    }
}

} // namespace
} // namespace satin::test
