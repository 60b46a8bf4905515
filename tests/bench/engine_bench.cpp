// Times the engine on a photograph, and checks every result that it times. compare.py puts OpenCV beside it.
//
//     engine_bench PHOTO.ppm WORD...
//
// Words are read in order. These change what follows:
//     device=cpu|gpu      method=auto|direct|levels     runs=N
//     shape=usual|gpu-narrow|...     a name from docs/kernels.md; on the paths `device` and `host`
//     checks=N      check N times as many samples of each blur
//     content=..., depth=..., alpha=...     see Rendition
//     path=device   pixels already on the device (the default)
//         |host     host pixels to host pixels in this process, the source sent afresh each time
//         |worker   the same through satin-worker
//         |all      the same with `--device all`
//         |builtin  the built-in engine
// These each print a line of JSON with the median wall time:
//     blur=RADIUS,THRESHOLD     tally=luminance|channels     waveform=luminance|parade     copy=1
//     layer=RADIUS,THRESHOLD,MODE,PASSES,AMOUNT     a whole layer; on the path `device`, without its blend
//     layer=RADIUS,THRESHOLD,MODE,PASSES,AMOUNT,TEXTURE,SIZE     the same with texture
//     denoise=whole|filter|estimate     Denoise with the measuring of the noise, without it, or that alone
//     denoise=classic     the whole of the classic method
//     denoise=mosaic     the picture taken for a Bayer sensor's light; give depth=16 first
//     edit=1     classic Denoise, then two passes of radius 7 in `luma` under a mask; on any path but
//     `device`

#include "base/parallel.h"
#include "base/text.h"
#include "bench/bench_images.h"
#include "builtin/builtin_backend.h"
#include "devices/devices.h"
#include "engine/opencl_backend.h"
#include "render/render.h"
#include "support/reference.h"
#include "support/test_device.h"
#include "support/test_images.h"

#include <cmath>
#include <cstring>
#include <iostream>
#include <numeric>
#include <random>

namespace satin::bench {
namespace {

using opencl::DeviceImage;

struct Deviation {
    double rms = 0;
    int worst = 0;
};

/// Compares the corners and thousands of random samples with the definition, and throws if the promise is
/// broken.
Deviation check(const Image& source, BlurSettings settings, const Image& result, int thoroughness)
{
    const int side = 2 * settings.radius + 1;
    const int count = std::min(50'000'000 / side / side, 30'000) * std::max(1, thoroughness);
    std::vector<int> errors(count);
    parallelFor(count, [&](int index, int) {
        std::minstd_rand random(index + 1);
        random.discard(3);
        Point point{static_cast<int>(random() % source.width()),
                    static_cast<int>(random() % source.height())};
        if (index < 4)
            point = {index % 2 * (source.width() - 1), index / 2 * (source.height() - 1)};
        const int channel = index % source.format().channelCount();
        errors[index] = std::abs(result.view().sample(point, channel) -
                                 test::referenceSample(source.view(), point, channel, settings));
    });
    Deviation deviation;
    for (const int error : errors)
        deviation = {deviation.rms + error * error, std::max(deviation.worst, error)};
    deviation.rms = std::sqrt(deviation.rms / count);
    if (deviation.worst > (source.format().depth == Depth::Eight ? 0 : 257))
        throw Error(Error::Kind::Device,
                    Message::verbatim("a result is wrong by " + std::to_string(deviation.worst)));
    return deviation;
}

class Bench {
public:
    explicit Bench(Image photograph) : m_photograph(std::move(photograph)) {}

    void obey(std::string_view word)
    {
        const auto pieces = split(word, '=');
        const std::string key(pieces.front());
        const std::string value(pieces.back());
        if (key == "blur") {
            const auto numbers = split(value, ',');
            blur({parseSteps(numbers.front()).value(), parseSteps(numbers.back(), 10).value()});
        } else if (key == "layer") {
            layer(value);
        } else if (key == "edit") {
            wholeEdit();
        } else if (key == "denoise") {
            denoise(value);
        } else if (key == "tally") {
            tally({.channelHistograms = value == "channels"});
        } else if (key == "waveform") {
            waveform(value);
        } else if (key == "copy") {
            copy();
        } else if (m_options.contains(key)) {
            m_options[key] = value;
            m_engine.reset();
            m_backend.reset();
        } else {
            throw Error(Error::Kind::Usage, Message::verbatim("unknown word: " + std::string(word)));
        }
    }

private:
    bool onDevice() { return m_options["path"] == "device"; }

    Image& source()
    {
        const Rendition wanted{m_options["content"], parseInteger(m_options["depth"]).value_or(8),
                               m_options["alpha"]};
        if (!m_source || wanted != m_rendition)
            m_source = renditionOf(m_photograph.view(), m_rendition = wanted);
        return *m_source;
    }

    opencl::Engine makeEngine()
    {
        const opencl::Queue& queue =
            m_queues.try_emplace(m_options["device"], test::deviceOfType(m_options["device"])).first->second;
        opencl::Tuning tuning = opencl::Tuning::forDevice(queue);
        if (const std::string& name = m_options["shape"]; name != "usual")
            tuning = opencl::Tuning::forShape(queue, shapeNamed(name).value());
        tuning.method = method();
        return {queue, tuning, opencl::Engine::defaultCacheFolder()};
    }

    std::optional<BlurMethod> method()
    {
        if (m_options["method"] == "auto")
            return std::nullopt;
        return m_options["method"] == "direct" ? BlurMethod::Direct : BlurMethod::Levels;
    }

    opencl::Engine& engine() { return m_engine ? *m_engine : m_engine.emplace(makeEngine()); }

    Backend& backend()
    {
        const std::string& path = m_options["path"];
        if (!m_backend && path == "builtin")
            m_backend = std::make_unique<BuiltinBackend>(builtin::SurfaceBlurForm({method()}));
        else if (!m_backend && path == "host")
            m_backend = std::make_unique<opencl::OpenClBackend>(makeEngine());
        else if (!m_backend)
            m_backend = m_devices.open(path == "all" ? path : m_options["device"]);
        return *m_backend;
    }

    /// The median of the runs that follow a first one, which builds kernels and touches buffers.
    double median(const std::function<void()>& run)
    {
        run();
        std::vector<double> times(std::max(1, parseInteger(m_options["runs"]).value_or(1)));
        for (double& time : times) {
            const Stopwatch watch;
            run();
            time = watch.elapsed().count();
        }
        std::sort(times.begin(), times.end());
        return times[times.size() / 2];
    }

    void print(const std::string& fields, double milliseconds)
    {
        std::cout << "{" << fields << R"(, "ms": )" << milliseconds;
        for (const auto& [key, value] : m_options)
            std::cout << ", \"" << key << "\": \"" << value << '"';
        std::cout << R"(, "name": ")" << (onDevice() ? engine().queue().info() : backend().device()).name
                  << "\"}\n"
                  << std::flush;
    }

    void blur(BlurSettings settings)
    {
        Image& image = source();
        Image result(image.size(), image.format());
        double time = 0;
        if (onDevice()) {
            const opencl::Queue queue = engine().queue();
            const opencl::DeviceTask task{DeviceImage::upload(queue, image.view()), image.bounds(),
                                          DeviceImage::upload(queue, result.view()), !isOpaque(image.view())};
            time = median([&] { engine().apply(task, SurfaceBlur::of(settings)), queue.finish(); });
            task.target.download(result.edit());
        } else {
            time = median(
                [&] { image.edit(), render(backend(), image, {{{SurfaceBlur::of(settings)}}}, result); });
        }
        const Deviation deviation =
            check(image, settings, result, parseInteger(m_options["checks"]).value_or(1));
        print(R"("radius": )" + std::to_string(settings.radius) + R"(, "threshold": )" +
                  test::thresholdText(settings.thresholdTenths) + R"(, "rms": )" +
                  std::to_string(deviation.rms) + R"(, "worst": )" + std::to_string(deviation.worst),
              time);
    }

    void layer(const std::string& words)
    {
        const auto values = split(words, ',');
        constexpr std::array keys{"radius", "threshold", "mode",        "passes",
                                  "amount", "texture",   "texture_size"};
        Layer one;
        for (std::size_t index = 0; index < values.size(); ++index) {
            if (const Parameter* parameter = findParameter(one.operation, keys.at(index)))
                setValue(one.operation, parameter->key, parameter->parse(values[index]));
            else if (!onDevice())
                one.blend.amount = Blend::amountParameter().parse(values[index]).value();
        }

        Image& image = source();
        Image result(image.size(), image.format());
        double time = 0;
        if (onDevice()) {
            const opencl::Queue queue = engine().queue();
            const opencl::DeviceTask task{DeviceImage::upload(queue, image.view()), image.bounds(),
                                          DeviceImage::upload(queue, result.view()), !isOpaque(image.view())};
            time = median([&] { engine().apply(task, one.operation), queue.finish(); });
            task.target.download(result.edit());
        } else {
            time = median([&] { image.edit(), render(backend(), image, {{one}}, result); });
        }
        Image expected(image.size(), image.format());
        BuiltinBackend builtin;
        render(builtin, image, {{one}}, expected);
        if (!samePixels(result.view(), expected.view()))
            throw Error(Error::Kind::Device,
                        Message::verbatim("the layer differs from the built-in engine's"));
        print(R"("layer": ")" + words + '"', time);
    }

    void wholeEdit()
    {
        Image& image = source();
        Image mask(image.size(), Mask::format);
        for (int y = 0; y < mask.height(); ++y)
            std::iota(mask.edit().row<std::uint16_t>(y), mask.edit().row<std::uint16_t>(y + 1), y * 11);
        Layer blur{SurfaceBlur{.radius = 7, .mode = Mode::Luma, .passes = 2}};
        blur.mask = Mask(mask.view());
        const Edit edit{{Layer{Denoise{.method = DenoiseMethod::Classic}}, blur}};

        Image result(image.size(), image.format());
        const double time = median([&] { image.edit(), render(backend(), image, edit, result); });
        Image expected(image.size(), image.format());
        BuiltinBackend builtin;
        render(builtin, image, edit, expected);
        if (!samePixels(result.view(), expected.view()))
            throw Error(Error::Kind::Device,
                        Message::verbatim("the edit differs from the built-in engine's"));
        print(R"("edit": true)", time);
    }

    void denoise(const std::string& part)
    {
        Image& image = source();
        const Denoise asked{.method = part == "classic" ? DenoiseMethod::Classic : DenoiseMethod::Learned};
        const auto bayer = ColourFilters::of([](Point site) { return site.x % 2 + site.y % 2; });
        const auto measure = [&] {
            return asked.measuredOn(part == "mosaic" ? Original::ofSensorLight(image.view(), bayer)
                                                     : Original(image.view()));
        };
        const Denoise measured = measure();
        const auto operation = [&] { return part == "filter" ? measured : measure(); };
        if (part == "estimate")
            return print(R"("denoise": "estimate")", median(measure));

        Image result(image.size(), image.format());
        double time = 0;
        if (onDevice()) {
            const opencl::Queue queue = engine().queue();
            const DeviceImage input = DeviceImage::upload(queue, image.view());
            const DeviceImage output = DeviceImage::upload(queue, result.view());
            time = median([&] { engine().apply(input, operation(), output), queue.finish(); });
            output.download(result.edit());
        } else {
            time = median([&] { image.edit(), render(backend(), image, {{{operation()}}}, result); });
        }
        Image expected(image.size(), image.format());
        BuiltinBackend().apply({image, image.bounds(), expected}, {{measured}});
        if (!samePixels(result.view(), expected.view()))
            throw Error(Error::Kind::Device,
                        Message::verbatim("the result differs from the built-in engine's"));
        print(R"("denoise": ")" + part + '"', time);
    }

    void tally(const TallySettings& settings)
    {
        const Image& image = source();
        Tally counts;
        double time = 0;
        if (onDevice()) {
            const DeviceImage pixels = DeviceImage::upload(engine().queue(), image.view());
            time = median([&] { counts = engine().tally(pixels, settings); });
        } else {
            time = median([&] { counts = backend().tally(image, image.bounds(), settings); });
        }
        if (counts != test::referenceTally(image.view(), settings))
            throw Error(Error::Kind::Device, Message::verbatim("the counts are wrong"));
        print(std::string(R"("tally": ")") + (settings.channelHistograms ? "channels" : "luminance") + '"',
              time);
    }

    /// In as many columns as the window asks for.
    void waveform(const std::string& kind)
    {
        const Image& image = source();
        const bool parade = kind == "parade";
        const WaveformSettings settings{{}, parade, columnWidthToShow(image.width(), parade)};
        Waveform counts;
        double time = 0;
        if (onDevice()) {
            const DeviceImage pixels = DeviceImage::upload(engine().queue(), image.view());
            time = median([&] { counts = engine().waveform(pixels, settings); });
        } else {
            time = median([&] { counts = backend().waveform(image, image.bounds(), settings); });
        }
        if (counts != test::referenceWaveform(image.view(), settings))
            throw Error(Error::Kind::Device, Message::verbatim("the counts are wrong"));
        print(R"("waveform": ")" + kind + '"', time);
    }

    /// The floor: every byte read once and written once.
    void copy()
    {
        const opencl::Queue queue = engine().queue();
        const auto from = DeviceImage::upload(queue, source().view()).buffer;
        const opencl::Buffer<cl_uchar> to(queue, from.size());
        print(R"("copy": true)", median([&] {
                  opencl::check(
                      queue.handle().enqueueCopyBuffer(from.handle(), to.handle(), 0, 0, from.bytes()),
                      Message::verbatim("could not copy"));
                  queue.finish();
              }));
    }

    /// Made before any driver loads here: Khronos's loader cuts up the variable that names them.
    Devices m_devices;
    Image m_photograph;
    std::map<std::string, std::string> m_options{{"device", "cpu"},    {"path", "device"}, {"method", "auto"},
                                                 {"shape", "usual"},   {"runs", "5"},      {"checks", "1"},
                                                 {"content", "photo"}, {"depth", "8"},     {"alpha", "none"}};
    Rendition m_rendition;
    std::optional<Image> m_source;
    std::map<std::string, opencl::Queue> m_queues;
    std::optional<opencl::Engine> m_engine;
    std::unique_ptr<Backend> m_backend;
};

} // namespace
} // namespace satin::bench

int main(int count, char** words)
try {
    if (count < 3)
        throw satin::Error(
            satin::Error::Kind::Usage,
            satin::Message::verbatim("usage: engine_bench PHOTO.ppm WORD... (see engine_bench.cpp)"));
    satin::bench::Bench bench(satin::bench::readPpm(words[1]));
    for (int index = 2; index < count; ++index)
        bench.obey(words[index]);
    return 0;
} catch (const satin::Error& error) {
    std::cerr << "engine_bench: " << error.what() << '\n' << error.details() << '\n';
    return 1;
} catch (const std::exception& error) {
    std::cerr << "engine_bench: " << error.what() << '\n';
    return 1;
}
