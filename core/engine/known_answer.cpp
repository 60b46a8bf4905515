#include "engine/known_answer.h"

#include "builtin/builtin_backend.h"

#include <random>

namespace satin::opencl {
namespace {

/// Noise that spreads over twice the weight's reach, so that weights of every size occur, zero among them.
/// It is wider than a strip, and no multiple of a vector.
Image testCard(PixelFormat format, int reach, bool transparent)
{
    Image image({43, 11}, format);
    const MutableView pixels = image.edit();
    const int spread = std::clamp(2 * reach, 3, format.maximum());
    std::minstd_rand random;
    withSampleType(format.depth, [&]<typename Sample>(Sample) {
        for (int index = 0; index < pixels.size.area() * format.channelCount(); ++index) {
            auto value = (format.maximum() - spread) / 2 + random() % (spread + 1);
            if (index % format.channelCount() == format.colourCount())
                value = format.maximum() * (transparent ? random() % 4 : 3) / 3;
            pixels.row<Sample>(0)[index] = static_cast<Sample>(value);
        }
    });
    return image;
}

} // namespace

void checkKnownAnswer(Engine& engine, BlurSettings settings, const BlurPlan& plan)
{
    const Image source = testCard(plan.format, plan.peak / plan.slope, plan.weighsAlpha);
    Image expected(source.size(), plan.format);
    BuiltinBackend().blur(source, source.bounds(), settings, expected);

    // The target starts as the source, so that a kernel that writes nothing fails too.
    const DeviceImage target = DeviceImage::upload(engine.queue(), source.view());
    engine.blur({DeviceImage::upload(engine.queue(), source.view()), source.bounds(), plan, target});
    Image actual(source.size(), plan.format);
    target.download(actual.edit());
    if (!samePixels(actual.view(), expected.view()))
        throw Error(Error::Kind::Device, "it returned wrong pixels in the known-answer test");
}

void checkKnownAnswer(Engine& engine, PixelFormat format, const TallySettings& settings)
{
    const Image source = testCard(format, format.maximum(), /*transparent=*/true);
    const Tally actual = engine.tally(DeviceImage::upload(engine.queue(), source.view()), settings);
    if (actual != BuiltinBackend().tally(source, source.bounds(), settings))
        throw Error(Error::Kind::Device, "it returned wrong counts in the known-answer test");
}

} // namespace satin::opencl
