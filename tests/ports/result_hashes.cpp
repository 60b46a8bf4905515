// result_hashes DEVICE: prints a hash of what each operation makes of drawn pictures. scripts/test-port holds
// the output of a build for another system to that of this one.

#include "base/hash.h"
#include "devices/devices.h"
#include "render/render.h"
#include "support/test_images.h"

#include <iostream>
#include <span>

namespace satin::test {
namespace {

/// Only integers make it, so that it owes nothing to a system's mathematics.
Image grainyScene(PixelFormat format)
{
    const Image scene = sceneImage({144, 100}, format, 1);
    const Image grain = noiseImage(scene.size(), format, 2);
    return drawImage(scene.size(), format, [&](Point point, int channel) {
        const int smooth = scene.view().sample(point, channel);
        if (channel == format.colourCount())
            return point.x < 24 ? smooth : format.maximum();
        return (7 * smooth + grain.view().sample(point, channel)) / 8;
    });
}

std::vector<std::pair<std::string, Layer>> layers()
{
    return {{"pairs", {SurfaceBlur{2, 150}}},
            {"direct", {SurfaceBlur{6, 300}}},
            {"levels", {SurfaceBlur{30, 150}}},
            {"automatic", {SurfaceBlur{4, std::nullopt}}},
            {"blended", {SurfaceBlur{3, 400}, {.amount = 60, .tones = {60, 200, 30}}}},
            {"learned", {Denoise{.method = DenoiseMethod::Learned}}},
            {"classic", {Denoise{.method = DenoiseMethod::Classic}}},
            {"heal", {Heal{{{40, 30, 6}, {100, 70, 9}}}}}};
}

void print(const std::string& name, Backend& backend, const Image& source, const Edit& edit)
{
    Image result(source.size(), source.format());
    render(backend, source, edit, result);
    if (samePixels(result.view(), source.view()))
        throw std::runtime_error(name + " changed nothing");
    std::cout << name << ' ' << nameOf(source.format()) << ' '
              << hashOf({result.view().row<char>(0), result.view().spanBytes()}) << '\n';
}

void printHashes(Backend& backend)
{
    for (const PixelFormat format : {rgb8, rgba16}) {
        const Image source = grainyScene(format);
        for (const auto& [name, layer] : layers())
            print(name, backend, source, {{layer}});
        const std::vector counts = backend.tally(source, source.bounds(), {}).luminance;
        std::cout << "tally " << nameOf(format) << ' '
                  << hashOf({reinterpret_cast<const char*>(counts.data()), std::span(counts).size_bytes()})
                  << '\n';
    }
    const Image light = grainyScene(rgb16);
    const auto bayer = ColourFilters::of([](Point site) { return site.x % 2 + site.y % 2; });
    print("mosaic", backend, light,
          Edit{{{Denoise()}}}.measuredOn(Original::ofSensorLight(light.view(), bayer)));
}

} // namespace
} // namespace satin::test

int main(int count, char** words)
try {
    satin::Devices devices;
    satin::test::printHashes(*devices.open(count > 1 ? words[1] : "builtin"));
} catch (const std::exception& error) {
    std::cerr << "result_hashes: " << error.what() << '\n';
    return 1;
}
