// Times the real satin-cli, from its start to its end, on images made from any photograph.
//
//   bench-files PHOTO [start | refusal | formats | magick | memory | codecs | batch]...

#include "app/support/bad_files.h"
#include "base/stopwatch.h"
#include "files/reading.h"
#include "files/writing.h"
#include "peak_memory.h"
#include "support/reference.h"
#include "support/test_images.h"

#include <algorithm>
#include <cstdio>

namespace satin::test {
namespace {

namespace fs = std::filesystem;

constexpr BlurSettings settings{7, 150};
constexpr Size usualSize{6000, 4000};
constexpr Size hugeSize{20'000, 12'000};

double medianSeconds(int runs, const std::function<void()>& work)
{
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        const Stopwatch clock;
        work();
        times.push_back(clock.elapsed().count() / 1000);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

class Bench {
public:
    explicit Bench(const fs::path& photo) : m_photo(std::move(readPicture(photo)->image)) {}

    void start()
    {
        for (const std::string extension : {"bmp", "png", "jpg"}) {
            for (const std::string device : {"auto", "builtin"}) {
                const Words command =
                    blur(input({512, 512}, extension), "out." + extension) + Words{"--device", device};
                outputOf(command); // Warms the caches.
                std::printf("512 x 512 %s, --device %-8s %.3f s\n", extension.c_str(), device.c_str(),
                            medianSeconds(9, [&] { outputOf(command); }));
            }
        }
        check(input({512, 512}, "bmp"), "out.bmp");
    }

    void refusal()
    {
        double slowest = 0;
        for (const OversizedFile& file : writeOversizedFiles(m_folder)) {
            const auto refuse = [&] {
                if (Process(blur(m_folder / file.name, "out.png")).wait().errors.find(file.size) ==
                    std::string::npos)
                    throw std::runtime_error(file.name + " was not refused for its size");
            };
            slowest = std::max(slowest, medianSeconds(3, refuse));
        }
        std::printf("refusing an oversized header, slowest format: %.3f s\n", slowest);
    }

    void formats()
    {
        const fs::path source = input(usualSize, "jpg");
        outputOf(blur(source, "out.png"));
        check(source, "out.png");
        const Image result = std::move(readPicture(m_folder / "out.png")->image);
        std::printf("24 MP from JPEG  whole process  writing alone  reading back  size\n");
        for (const std::string extension : {"jpg", "png", "tif", "bmp"}) {
            const fs::path output = m_folder / ("out." + extension);
            const double whole = medianSeconds(5, [&] { outputOf(blur(source, output)); });
            const double writing =
                medianSeconds(3, [&] { writePicture(output, result.view(), {}, {.overwrite = true}); });
            const double reading = medianSeconds(3, [&] { readPicture(output); });
            std::printf("  to %-11s %11.2f s %12.2f s %11.2f s  %.1f MB\n", extension.c_str(), whole, writing,
                        reading, static_cast<double>(fs::file_size(output)) / 1e6);
        }
    }

    void magick()
    {
        const fs::path source = input(usualSize, "jpg");
        outputOf(blur(source, "out.png"));
        check(source, "out.png");
        const double ours = medianSeconds(5, [&] { outputOf(blur(source, "out.jpg")); });
        const Words peer{"convert", source, "-selective-blur", "7x7+15%", m_folder / "magick.jpg"};
        const double theirs = medianSeconds(1, [&] { outputOf(peer); });
        std::printf("24 MP, JPEG to JPEG: Satin %.2f s, ImageMagick %.1f s: %.0f times faster\n", ours,
                    theirs, theirs / ours);
    }

    void memory()
    {
        for (const Size size : {usualSize, hugeSize}) {
            const Words command = blur(input(size, "jpg"), "out.jpg");
            const double megapixels = static_cast<double>(size.area()) / 1e6;
            const double peak = peakMemoryOf(command);
            const double seconds = medianSeconds(3, [&] { outputOf(command); });
            std::printf(
                "%3.0f MP, JPEG to JPEG: peak %4.0f MB (allowed %4.0f), %5.2f s, %.1f ms a megapixel\n",
                megapixels, peak, 3 * megapixels * m_photo.format().bytesPerPixel() + 400, seconds,
                1000 * seconds / megapixels);
        }
    }

    /// The formats whose libraries work on whole images, each beside JPEG.
    void codecs()
    {
        const fs::path source = input(usualSize, "jpg");
        outputOf(blur(source, "out.jpg")); // A compiler's memory is not the codec's.
        std::printf("24 MP, peak memory   from JPEG  to JPEG\n");
        for (const std::string kind :
             {"jpg", "webp", "webp --quality 100", "avif", "jxl", "jxl --quality 100"}) {
            const Words words = wordsOf(kind);
            const fs::path file = m_folder / ("coded." + words.front());
            const double writing = peakMemoryOf(blur(source, file) + Words(words.begin() + 1, words.end()));
            std::printf("  %-18s %6.0f MB %5.0f MB\n", kind.c_str(), writing,
                        peakMemoryOf(blur(file, "out.jpg")));
        }
        const fs::path heic = m_folder / "coded.heic";
        outputOf({"convert", source, heic});
        std::printf("  %-28s %5.0f MB\n", "heic", peakMemoryOf(blur(heic, "out.jpg")));
    }

    void batch()
    {
        const fs::path source = input({3000, 2000}, "jpg");
        for (const int count : {20, 200}) {
            const fs::path folder = m_folder / ("batch" + std::to_string(count));
            fs::create_directory(folder);
            for (int index = 0; index < count; ++index)
                fs::create_hard_link(source, folder / (std::to_string(index) + ".jpg"));
            const Stopwatch clock;
            const double peak = peakMemoryOf(blur(folder, "results/"));
            std::printf("%3d files of 6 MP: peak %.0f MB, %.2f s a file while sampled\n", count, peak,
                        clock.elapsed().count() / 1000 / count);
        }
    }

private:
    Words blur(const fs::path& source, const fs::path& output) const
    {
        return {SATIN_CLI,
                "blur",
                source,
                "-o",
                m_folder / output,
                "--overwrite",
                "-r",
                std::to_string(settings.radius),
                "-t",
                test::thresholdText(settings.thresholdTenths)};
    }

    /// The photograph, mirrored outwards to this size.
    fs::path input(Size size, const std::string& extension) const
    {
        fs::path path = m_folder / ("in" + std::to_string(size.width) + "." + extension);
        const auto mirrored = [](int position, int length) {
            return position / length % 2 == 0 ? position % length : length - 1 - position % length;
        };
        const View photo = m_photo.view();
        const auto sample = [&](Point point, int channel) {
            return photo.sample({mirrored(point.x, photo.size.width), mirrored(point.y, photo.size.height)},
                                channel);
        };
        if (!fs::exists(path))
            writePicture(path, drawImage(size, photo.format, sample).view(), {}, {});
        return path;
    }

    /// A time counts only if the result is right. This looks along a diagonal, corners included.
    void check(const fs::path& source, const std::string& output) const
    {
        const Image before = std::move(readPicture(source)->image);
        const Image after = std::move(readPicture(m_folder / output)->image);
        const int bound = before.format().depth == Depth::Eight ? 0 : 257;
        for (int x = 0; x < before.width(); ++x) {
            const Point point{x, x * (before.height() - 1) / (before.width() - 1)};
            const int channel = x % before.format().colourCount();
            if (std::abs(after.view().sample(point, channel) -
                         referenceSample(before.view(), point, channel, settings)) > bound)
                throw std::runtime_error(output + " is wrong in column " + std::to_string(x));
        }
    }

    Image m_photo;
    TemporaryFolder m_folder;
};

void run(const Words& arguments)
{
    const std::vector<std::pair<std::string, void (Bench::*)()>> parts{
        {"start", &Bench::start},   {"refusal", &Bench::refusal}, {"formats", &Bench::formats},
        {"magick", &Bench::magick}, {"memory", &Bench::memory},   {"codecs", &Bench::codecs},
        {"batch", &Bench::batch}};
    const auto isPart = [&](const std::string& word) {
        return std::ranges::any_of(parts, [&](const auto& part) { return part.first == word; });
    };
    if (arguments.empty() || !std::all_of(arguments.begin() + 1, arguments.end(), isPart))
        throw std::runtime_error(
            "usage: bench-files PHOTO [start | refusal | formats | magick | memory | codecs | batch]...");
    Bench bench(arguments.front());
    for (const auto& [name, part] : parts) {
        if (arguments.size() == 1 || std::ranges::count(arguments, name) > 0)
            (bench.*part)();
    }
}

} // namespace
} // namespace satin::test

int main(int argc, char** argv)
{
    try {
        satin::test::run({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
