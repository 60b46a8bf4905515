// How good the two estimates are: the suggested threshold, and the 16-bit interpolation.
//
//     quality_bench auto DEVICE PHOTO.ppm...   the PSNR that Auto loses to the best threshold
//     quality_bench bound DEVICE ROUNDS        the worst 16-bit error in a search of hard images

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "bench/bench_images.h"
#include "devices/devices.h"
#include "render/render.h"
#include "statistics/comparison.h"
#include "support/reference.h"
#include "support/test_images.h"

#include <cmath>
#include <cstdio>
#include <random>

namespace satin::bench {
namespace {

Image withNoise(const View& clean, double deviation)
{
    std::mt19937 random(1);
    std::normal_distribution<double> noise(0, deviation);
    return test::drawImage(clean.size, clean.format, [&](Point point, int channel) {
        return std::clamp(static_cast<int>(std::lround(clean.sample(point, channel) + noise(random))), 0,
                          255);
    });
}

void judgeAuto(Backend& backend, const std::string& path)
{
    const Image clean = readPpm(path);
    Image result(clean.size(), clean.format());
    for (const int deviation : {5, 10, 20}) {
        const Image noisy = withNoise(clean.view(), deviation);
        std::printf("%s, sigma %d; radius: Auto/best threshold, dB lost;", path.c_str(), deviation);
        for (const int radius : {1, 2, 3, 5, 10, 25, 100}) {
            const auto psnrAt = [&](int tenths) {
                render(backend, noisy, {{{SurfaceBlur{radius, tenths}}}}, result);
                return psnr(clean.view(), result.view()).value_or(0);
            };
            const int suggested = test::autoThreshold(noisy.view(), radius);
            const double reached = psnrAt(suggested);
            std::pair best{reached, suggested};
            for (int tenths = 2 * deviation; tenths <= BlurSettings::maximumThresholdTenths;
                 tenths += tenths / 10)
                best = std::max(best, {psnrAt(tenths), tenths});
            std::printf(" %d: %s/%s, %.2f;", radius, test::thresholdText(suggested).c_str(),
                        test::thresholdText(best.second).c_str(), best.first - reached);
        }
        std::printf("\n");
    }
}

void searchBound(Backend& backend, int rounds)
{
    std::mt19937 random(1);
    int worst = 0;
    for (int round = 0; round < rounds; ++round) {
        const BlurSettings settings{10 + static_cast<int>(random() % 91),
                                    1 + static_cast<int>(random() % (round % 2 == 0   ? 200
                                                                     : round % 4 == 1 ? 1000
                                                                                      : 2550))};
        const Image source = test::hardImage(random, settings.thresholdTenths * 257 / 4,
                                             round % 3 == 0 ? test::greyAlpha16 : test::grey16);
        Image result(source.size(), source.format());
        backend.apply({source, source.bounds(), result}, {{SurfaceBlur::of(settings)}});
        std::vector<int> errors(source.size().area());
        parallelFor(static_cast<int>(errors.size()), [&](int index, int) {
            const Point point{index % source.width(), index / source.width()};
            errors[index] = std::abs(result.view().sample(point, 0) -
                                     test::referenceSample(source.view(), point, 0, settings));
        });
        worst = std::max(worst, *std::max_element(errors.begin(), errors.end()));
    }
    std::printf("worst error in %d images: %d units\n", rounds, worst);
}

} // namespace
} // namespace satin::bench

int main(int count, char** words)
try {
    using namespace satin;
    const std::vector<std::string> arguments(words + 1, words + count);
    if (arguments.size() < 3 || (arguments[0] != "auto" && arguments[0] != "bound"))
        throw Error(Error::Kind::Usage,
                    Message::verbatim("usage: quality_bench auto DEVICE PHOTO.ppm... | bound DEVICE ROUNDS"));
    const auto backend = Devices().open(arguments[1]);
    for (std::size_t index = 2; index < arguments.size(); ++index) {
        if (arguments[0] == "auto")
            bench::judgeAuto(*backend, arguments[index]);
        else
            bench::searchBound(*backend, parseInteger(arguments[index]).value_or(0));
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "quality_bench: %s\n", error.what());
    return 1;
}
