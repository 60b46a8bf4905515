#include "engine/known_answer.h"

#include "builtin/builtin_backend.h"
#include "edit/mask.h"
#include "image/test_card.h"

namespace satin::opencl {
namespace {

void checkPixels(const DeviceImage& actual, const Image& expected)
{
    Image downloaded(actual.size, actual.format);
    actual.download(downloaded.edit());
    if (!samePixels(downloaded.view(), expected.view()))
        throw Error(Error::Kind::Device,
                    Message("known-answer-pixels", "it returned wrong pixels in the known-answer test"));
}

void checkCounts(bool areRight)
{
    if (!areRight)
        throw Error(Error::Kind::Device,
                    Message("known-answer-counts", "it returned wrong counts in the known-answer test"));
}

} // namespace

void checkKnownAnswer(Engine& engine, const Operation& step, PixelTraits pixels)
{
    const Image source = engine.testCard(step, pixels);
    Image expected(source.size(), source.format());
    BuiltinBackend().apply({source, source.bounds(), expected}, {{step}});

    // The target starts as the source, so that a kernel that writes nothing fails too.
    const DeviceImage target = DeviceImage::upload(engine.queue(), source.view());
    engine.apply(
        {DeviceImage::upload(engine.queue(), source.view()), source.bounds(), target, pixels.hasTransparency},
        step);
    checkPixels(target, expected);
}

void checkKnownAnswer(Engine& engine, PixelFormat format, const TallySettings& settings)
{
    const Image source = noiseCard(format, format.maximum(), /*transparent=*/true);
    const Tally actual = engine.tally(DeviceImage::upload(engine.queue(), source.view()), settings);
    checkCounts(actual == BuiltinBackend().tally(source, source.bounds(), settings));
}

void checkKnownWaveform(Engine& engine, PixelFormat format, WaveformSettings settings)
{
    settings.columnWidth = 3;
    const Image source = noiseCard(format, format.maximum(), /*transparent=*/true);
    const Waveform actual = engine.waveform(DeviceImage::upload(engine.queue(), source.view()), settings);
    checkCounts(actual == BuiltinBackend().waveform(source, source.bounds(), settings));
}

void checkKnownBlend(Engine& engine, PixelFormat format)
{
    const Image input = noiseCard(format, format.maximum(), /*transparent=*/false);
    Image filtered = noiseCard(format, format.maximum() / 2, /*transparent=*/false);
    const Image mask = noiseCard(Mask::format, Mask::white, /*transparent=*/false);
    const Blend blend{.amount = 77, .tones = {100, 140, 70}};

    const DeviceImage actual = DeviceImage::upload(engine.queue(), filtered.view());
    const DeviceImage deviceMask = DeviceImage::upload(engine.queue(), mask.view());
    engine.blend(DeviceImage::upload(engine.queue(), input.view()), actual, blend, &deviceMask);

    const View maskView = mask.view();
    blendPixels(input.view(), filtered.view(), blend, &maskView, filtered.edit());
    checkPixels(actual, filtered);
}

} // namespace satin::opencl
