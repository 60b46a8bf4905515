#include "devices/benchmark.h"

#include "base/parallel.h"
#include "builtin/builtin_backend.h"
#include "devices/driver_set.h"
#include "hardware/device_traits.h"
#include "worker/forwarded_backend.h"

#include <array>
#include <cmath>

namespace satin {
namespace {

/// One for each kind of kernel: pairs or direct sums, the larger direct sums, and levels.
constexpr std::array radii{2, 7, 25};
constexpr Size smallest{256, 192};
constexpr int mostDoublings = 4;

/// Slopes, edges and grain, so that about as many levels lie near a pixel as in a photograph.
Image sceneOf(Size size)
{
    Image image(size, {Channels::Rgb, Depth::Eight});
    const MutableView pixels = image.edit();
    parallelRows(0, size.height, size.width, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            auto random = static_cast<std::uint32_t>(y);
            for (int index = 0; index < 3 * size.width; ++index) {
                random = random * 1'664'525 + 1'013'904'223;
                const int x = index / 3;
                const int slope = std::abs((x + (1 + index % 3) * y) / 6 % 280 - 140);
                const int patch = (x / 170 + y / 130) % 3 * 40;
                pixels.row<std::uint8_t>(y)[index] =
                    static_cast<std::uint8_t>(slope + patch + (random >> 28));
            }
        }
    });
    return image;
}

/// Throws a Device error if a band of the result is not the built-in engine's.
void checkBand(const Image& source, int radius, const Image& result)
{
    const Rect band{0, source.height() / 2 - 32, source.width(), 64};
    Image expected(source.size(), source.format());
    BuiltinBackend().apply({source, band, expected}, {{SurfaceBlur{radius}}});
    if (!samePixels(result.view().cropped(band), expected.view().cropped(band)))
        throw Error(Error::Kind::Device, Message("benchmark-wrong-pixels", "it returned wrong pixels"));
}

/// The sum over the radii of the best of three runs, from host pixels to host pixels.
Milliseconds timeOf(Backend& backend, Size size)
{
    Image source = sceneOf(size);
    Image result(size, source.format());
    Milliseconds total{};
    for (const int radius : radii) {
        Milliseconds best = Milliseconds::max();
        for (int run = 0; run < 3; ++run) {
            source.edit(); // So that the device does not keep it.
            const Stopwatch watch;
            const Timing timing = backend.apply({source, source.bounds(), result}, {{SurfaceBlur{radius}}});
            best = std::min(best, watch.elapsed() - timing.setup);
        }
        checkBand(source, radius, result);
        total += best;
    }
    return total;
}

/// In megapixels a second. The picture grows until it keeps the device busy, so a slow shape takes little
/// time.
double speedOf(Backend& backend, const Control& control)
{
    constexpr Milliseconds enough{100};
    for (int doublings = 0;; ++doublings) {
        const Size size{smallest.width << doublings, smallest.height << doublings};
        const Milliseconds time = timeOf(backend, size);
        if (time > enough || doublings == mostDoublings || control.cancelled())
            return static_cast<double>(size.area() * std::ssize(radii)) / 1000 / time.count();
    }
}

/// In a worker of its own, so that a shape that fails costs the device nothing.
ShapeSpeed speedOf(DriverSet& drivers, const DeviceInfo& device, KernelShape shape, const Control& control)
try {
    const std::unique_ptr<worker::Worker> worker = drivers.connect(device, shape);
    worker::ForwardedBackend backend(*worker, device);
    return {shape, speedOf(backend, control)};
} catch (const Error& error) {
    return {.shape = shape, .problem = error.message()};
}

} // namespace

std::optional<DeviceSpeed> benchmarkDevice(DriverSet& drivers, const DeviceInfo& device,
                                           const Control& control)
{
    DeviceSpeed found{device};
    found.device.speed = 0;
    found.device.shape.reset();
    std::vector<KernelShape> shapes;
    if (device.type == DeviceType::Builtin) {
        BuiltinBackend backend;
        found.device.speed = speedOf(backend, control);
    } else {
        shapes = usualShapesFor(device);
    }
    // Some compilers for CPUs turn work-items into vector lanes, and so prefer a GPU's kernels.
    if (shapes == std::vector{KernelShape::Cpu})
        shapes.push_back(KernelShape::GpuNarrow);

    for (const KernelShape shape : shapes) {
        if (control.cancelled())
            return std::nullopt;
        const ShapeSpeed& trial = found.shapes.emplace_back(speedOf(drivers, device, shape, control));
        // Timings vary, so a later shape must be clearly the faster.
        if (trial.speed > 1.05 * found.device.speed) {
            found.device.speed = trial.speed;
            found.device.shape = shape;
        }
        control.report(static_cast<double>(found.shapes.size()) / static_cast<double>(shapes.size()));
    }
    if (control.cancelled() || drivers.isShutDown())
        return std::nullopt;
    drivers.keepSpeed(found.device);
    return found;
}

} // namespace satin
