// Blurs and measures a program's own pixels on the device that is named, or else on the best one.

#include <satin/devices.h>
#include <satin/render.h>
#include <satin/statistics.h>

#include <iostream>

int main(int argc, char** argv)
try {
    using namespace satin;
    std::array<std::uint8_t, 4> pixels{100, 102, 200, 200};
    const PixelFormat grey{Channels::Grey, Depth::Eight};
    const Image source = Image::borrow({reinterpret_cast<std::byte*>(pixels.data()), {4, 1}, grey, 4});

    const auto backend = Devices().open(argc > 1 ? argv[1] : "auto",
                                        [](const Notice& notice) { std::cerr << notice.message << '\n'; });
    Image result(source.size(), grey);
    const Edit edit{.layers = {{.operation = SurfaceBlur{.radius = 1, .thresholdTenths = 150}}}};
    render(*backend, source, edit, result);

    for (int x = 0; x < result.width(); ++x)
        std::cout << result.view().sample({x, 0}, 0) << ' ';
    const Figures figures = measure(*backend, result, {}).value().figures.value();
    std::cout << "on " << backend->device().name << ", mean " << figures.mean << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
