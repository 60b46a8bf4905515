// Drives the real window through a shoot of 24-megapixel pictures. See docs/performance.md.
//
//   bench_shoot PHOTO DEVICE step|folder|history

#include "files/mask_file.h"
#include "files/reading.h"
#include "files/writing.h"
#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/document/stroke.h"
#include "gui/panels/filmstrip.h"
#include "gui/shell/application.h"
#include "gui/shell/main_window.h"
#include "gui/shell/workspace.h"
#include "large_photo.h"
#include "timed_application.h"

#include <QFile>
#include <QTemporaryDir>

#include <cstdio>
#include <random>

using namespace satin;
using namespace satin::gui;
using bench::quantile;
using bench::TimedApplication;

namespace {

namespace fs = std::filesystem;

constexpr Size photoSize{6000, 4000};

/// From /proc/self/status, such as `VmRSS`.
double megabytesOf(const QByteArray& name)
{
    QFile status(QStringLiteral("/proc/self/status"));
    const QByteArray text = status.open(QIODevice::ReadOnly) ? status.readAll().simplified() : QByteArray();
    return text.mid(text.indexOf(name)).split(' ').value(1).toDouble() * 1024 / 1e6;
}

/// Paints or erases a soft stroke of 600 pixels between two places anywhere in the picture.
Mask withStroke(const Mask& mask, std::mt19937& random)
{
    const auto place = [&random] {
        return PenPoint{static_cast<double>(random() % photoSize.width),
                        static_cast<double>(random() % photoSize.height)};
    };
    const std::uint16_t ink = random() % 2 == 0 ? Mask::white : Mask::black;
    Stroke stroke(mask, {.diameter = 600, .hardness = 20, .strength = 70}, ink, place());
    stroke.lineTo(place());
    return stroke.mask();
}

class Bench {
public:
    Bench(TimedApplication& application, MainWindow& window, Path folder, const Path& photo)
        : m_window(window), m_work(window.workspace()), m_folder(std::move(folder))
    {
        create_directory(m_folder);
        writePicture(fileOf(0), bench::repeated(readPicture(photo)->image, photoSize).view(), {}, {});
        application.watchPaints(&window.canvas(), [this](Milliseconds) {
            m_painted = m_work.document.photo() ? m_work.document.photo()->file.path : Path();
        });
        QObject::connect(&m_work.preview, &Preview::pixelsChanged, &window, [this] { m_hasResult = true; });
    }

    void step()
    {
        constexpr int steps = 11;
        fill(steps + 1, 1);
        m_work.opener.open({m_folder});
        std::vector<double> shown;
        std::vector<double> edited;
        for (int index = 1; index <= steps; ++index) {
            settle();
            m_hasResult = false;
            const Stopwatch watch;
            m_window.commands().nextImage->trigger();
            TimedApplication::runUntil([&] { return m_painted == fileOf(index); });
            shown.push_back(watch.elapsed().count());
            TimedApplication::runUntil([this] { return m_hasResult; });
            edited.push_back(watch.elapsed().count());
            if (!m_work.document.mask().exists())
                throw std::runtime_error("a picture came without its edit");
        }
        std::printf(
            "stepping to a picture that was loaded ahead: on screen in a median of %.0f ms, at most %.0f ms; "
            "its masked edit in a median of %.0f ms\n",
            quantile(shown, 0.5), quantile(shown, 1), quantile(edited, 0.5));
    }

    void openFolder()
    {
        fill(5000, 5);
        auto& strip = *m_window.findChild<Filmstrip*>();
        std::vector<double> times;
        for (int round = 0; round < 5; ++round) {
            m_work.opener.openSample();
            settle();
            const Stopwatch watch;
            m_work.opener.open({m_folder});
            TimedApplication::runUntil([&] { return m_painted == fileOf(0) && strip.isMarked(0); });
            strip.scrollToItem(strip.item(4995));
            TimedApplication::runUntil([&] { return strip.isMarked(4995); });
            times.push_back(watch.elapsed().count());
        }
        std::printf("opening %d pictures with 1,000 sidecars, to the first picture and the last mark: median "
                    "%.0f ms\n",
                    strip.count(), quantile(times, 0.5));
    }

    void fillHistory()
    {
        fill(3, 3);
        m_work.opener.open({m_folder});
        settle();
        Document& document = m_work.document;
        for (int count = 0; count < 700; ++count) {
            if (count < 500)
                document.setMask(withStroke(document.mask(), m_random), {});
            else
                m_window.commands().invertMask->trigger();
            TimedApplication::runUntil([this] { return m_work.preview.isViewportExact(); });
        }
        settle();
        std::printf("500 strokes and 200 inversions: peak memory %.0f MB, with %d steps to undo\n",
                    megabytesOf("VmHWM"), document.history().count());
        timeSaving("an inversion", [&] { return document.mask().inverted(); });
        timeSaving("a stroke", [&] { return withStroke(document.mask(), m_random); });
        if (!haveSamePixels(EditStore().read(identifyPicture(fileOf(0))).value().layers.at(0).mask,
                            document.mask()))
            throw std::runtime_error("the sidecar holds another mask");
        m_window.commands().nextImage->trigger();
        settle();
        std::printf("the sidecar has %.1f MB; on the next picture, memory is %.0f MB\n",
                    static_cast<double>(file_size(sidecarOf(fileOf(0)))) / 1e6, megabytesOf("VmRSS"));
    }

private:
    Path fileOf(int index) const { return m_folder / (std::to_string(index) + ".jpg"); }

    /// Links to the first picture, one in every `editedEvery` of which gets a sidecar with a painted mask.
    void fill(int count, int editedEvery)
    {
        Mask mask(photoSize, Mask::black);
        for (int stroke = 0; stroke < 10; ++stroke)
            mask = withStroke(mask, m_random);
        EditStore().write(identifyPicture(fileOf(0)), {{{SurfaceBlur{25}, {}, mask}}},
                          EditStore::Place::BesidePicture);
        for (int index = 1; index < count; ++index) {
            fs::create_hard_link(fileOf(0), fileOf(index));
            if (index % editedEvery == 0)
                fs::create_hard_link(sidecarOf(fileOf(0)), sidecarOf(fileOf(index)));
        }
    }

    void timeSaving(const char* what, const std::function<Mask()>& change)
    {
        std::vector<double> times;
        for (int round = 0; round < 5; ++round) {
            m_work.document.setMask(change(), {});
            const Stopwatch watch;
            TimedApplication::runUntil([this] { return !m_work.keeper.hasUnsavedEdits(); });
            times.push_back(watch.elapsed().count());
            settle();
        }
        std::printf("from %s to its sidecar on the disk: median %.0f ms\n", what, quantile(times, 0.5));
    }

    void settle()
    {
        TimedApplication::runUntil([this] {
            return !m_work.opener.isBusy() && !m_work.opener.isLoadingAhead() && m_work.preview.isSettled() &&
                   !m_work.keeper.hasUnsavedEdits();
        });
        QCoreApplication::processEvents();
    }

    MainWindow& m_window;
    Workspace& m_work;
    Path m_folder;
    std::mt19937 m_random{1};
    Path m_painted;
    bool m_hasResult = false;
};

} // namespace

int main(int argc, char** argv)
try {
    const std::map<std::string_view, void (Bench::*)()> parts{
        {"step", &Bench::step}, {"folder", &Bench::openFolder}, {"history", &Bench::fillHistory}};
    if (argc != 4 || !parts.contains(argv[3])) {
        std::fputs("usage: bench_shoot PHOTO DEVICE step|folder|history\n", stderr);
        return 2;
    }
    TimedApplication application(argc, argv);
    const QTemporaryDir home;
    Preferences preferences(toPath(home.path()) / "window.conf");
    setUpApplication(preferences);
    MainWindow window(preferences, Devices(), Edit{{firstLayer()}}, argv[2]);
    window.setGeometry(0, 0, 1920, 1080);
    window.show();
    Bench bench(application, window, toPath(home.path()) / "shoot", argv[1]);
    (bench.*parts.at(argv[3]))();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_shoot: %s\n", error.what());
    return 1;
}
