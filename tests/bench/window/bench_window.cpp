// Drives the real window at 1920 x 1080 and reports how it keeps up. See docs/performance.md.
//
//   bench_window PHOTO [DEVICE [drag|charts|layers|denoise|raw|heal|RECIPE.json]]

#include "builtin/builtin_backend.h"
#include "files/reading.h"
#include "files/recipe_files.h"
#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/document/spots.h"
#include "gui/shell/application.h"
#include "gui/shell/main_window.h"
#include "gui/shell/workspace.h"
#include "large_photo.h"
#include "recipes/presets.h"
#include "render/render.h"
#include "skin/skin_selection.h"
#include "surface_blur/brightness.h"
#include "timed_application.h"

#include <QColorSpace>
#include <QProcess>
#include <QSlider>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

#include <sys/resource.h>

#include <cmath>
#include <cstdio>
#include <ctime>
#include <numbers>

using namespace satin;
using namespace satin::gui;
using bench::quantile;
using bench::repeated;
using bench::TimedApplication;

namespace {

constexpr Milliseconds gestureTime{2000};

/// The most memory that this process has held, the pixels that it shares with its worker included.
double peakMegabytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

class Bench {
public:
    Bench(TimedApplication& application, MainWindow& window)
        : m_application(application), m_window(window), m_work(window.workspace()), m_canvas(window.canvas())
    {
        QObject::connect(&m_work.preview, &Preview::pixelsChanged, &m_canvas, [this] { m_newPixels = true; });
        QObject::connect(&m_work.document, &Document::editChanged, &m_canvas, [this] {
            m_newEdit = true;
            // The canvas shows a new development by itself.
            const Document& document = m_work.document;
            m_newPixels =
                m_newPixels || (document.photo() && !document.photo()->isSourceFor(document.edit()));
        });
        application.watchPaints(&m_canvas, [this](Milliseconds time) {
            m_paints.push_back(time.count());
            // A frame is new if it shows new pixels and the document has changed since the last new one.
            if (std::exchange(m_newPixels, false) && std::exchange(m_newEdit, false)) {
                ++m_frames;
                m_exactFrames += m_work.preview.rendition().quality == Rendition::Quality::Exact &&
                                         m_work.document.photo()->isSourceFor(m_work.document.edit())
                                     ? 1
                                     : 0;
            }
        });
    }

    void open(Image image, const std::string& profile = {})
    {
        m_work.document.setPhoto(
            std::make_shared<const Photo>(Picture{std::move(image), {profile}}, PictureFile(), "bench"));
        setRadius(25);
        settle();
    }

    void dragSliders()
    {
        for (const bool fitted : {true, false}) {
            for (const char* name : {"radius", "threshold", "amount"}) {
                dragSlider(name, fitted);
                reportGesture(std::string("drag ") + name, fitted);
            }
        }
    }

    void dragWithEachChart()
    {
        for (QAction* chart : m_window.commands().charts->actions()) {
            chart->trigger();
            for (const bool fitted : {true, false}) {
                dragSlider("radius", fitted);
                reportGesture(chart->objectName().toStdString(), fitted);
            }
        }
        m_window.commands().zones->trigger();
        dragSlider("radius", false);
        reportGesture("with zones", false);
        checkResult();
    }

    void paint()
    {
        m_window.commands().brush->trigger();
        m_canvas.setBrush({.diameter = 300});
        for (const bool fitted : {true, false}) {
            m_window.commands().emptyMask->trigger();
            reset(fitted);
            drag(m_canvas, [this](double share) { return onCircle(share); });
            reportGesture("paint, 300 px brush", fitted);
        }
        checkResult();
        m_window.commands().removeMask->trigger();
        m_window.commands().hand->trigger();
    }

    /// From the drag's last move to the frame that shows all of the viewport exactly.
    void timeExactViewport()
    {
        std::vector<double> times;
        for (int round = 0; round < 9; ++round) {
            reset(false);
            TimedApplication::runSteadily(Milliseconds(200),
                                          [this](double share) { setRadius(50 - qRound(24 * share)); });
            const Stopwatch watch;
            setRadius(25);
            TimedApplication::runUntil([this] { return m_work.preview.isViewportExact() && !m_newPixels; });
            times.push_back(watch.elapsed().count());
        }
        std::printf("exact viewport after a drag, 100%%, radius 25: median %.0f ms, slowest %.0f ms\n",
                    quantile(times, 0.5), quantile(times, 1));
        checkResult();
    }

    /// From a move of Denoise's slider to the frame that shows all of the viewport exactly.
    void timeDenoise()
    {
        reset(false);
        std::vector<double> times;
        for (int luminance = 80; luminance <= 125; luminance += 5) {
            const Stopwatch watch;
            m_work.document.changeSelectedLayer(
                {}, [luminance](Layer& layer) { layer.operation = Denoise{luminance}; });
            TimedApplication::runUntil([this] { return m_work.preview.isViewportExact() && !m_newPixels; });
            times.push_back(watch.elapsed().count());
        }
        std::printf("exact viewport of Denoise, 100%%: the first %.0f ms, median %.0f ms\n", times.front(),
                    quantile(times, 0.5));
        checkResult();
    }

    /// From a new spot in a portrait to the frame that shows all of the viewport exactly.
    void timeHealing()
    {
        const Image& image = m_work.document.photo()->image();
        m_work.document.setEdit(withSkin(portraitEdit(), findSkin(image.view(), {}).value()), {});
        for (const bool fitted : {true, false}) {
            std::vector<double> times;
            for (int click = 0; click < 9; ++click) {
                restart(fitted);
                const Stopwatch watch;
                Edit edit = m_work.document.edit();
                addSpot(edit.layers.front(), {image.width() / 2 + 90 * (click - 4),
                                              image.height() / 2 + (fitted ? 200 : -200), 20});
                m_work.document.setEdit(edit, {});
                TimedApplication::runUntil(
                    [this] { return m_work.preview.isViewportExact() && !m_newPixels; });
                times.push_back(watch.elapsed().count());
            }
            std::printf("a click of Heal under a portrait's layers, %s: median %.0f ms\n",
                        fitted ? "fit" : "100%", quantile(times, 0.5));
        }
        checkResult();
    }

    /// At its own size, under a Denoise.
    void developRaw(const Path& file)
    {
        m_work.document.setPhoto(std::make_shared<const Photo>(
            PictureReader(file).read({}, {.keepsLight = true}).value(), PictureFile(), "bench"));
        m_work.document.setEdit({{{Denoise()}}}, {});
        for (const bool fitted : {true, false}) {
            for (const char* name : {"exposure", "temperature"}) {
                restart(fitted);
                dragAlong(name);
                reportGesture(std::string("drag ") + name, fitted);
            }
        }
        std::printf("the window's peak memory is %.0f MB\n", peakMegabytes());
    }

    /// From a whole edit of a picture that is open until all of its result is there, with the charts.
    void timeEdit(const Path& file, const Path& recipe)
    {
        Document& document = m_work.document;
        document.setEdit({}, {});
        document.setPhoto(std::make_shared<const Photo>(
            PictureReader(file).read({}, {.keepsLight = true}).value(), PictureFile(), "bench"));
        settle();
        const Edit edit = readRecipe(recipe, document.photo()->image().size());
        const Stopwatch watch;
        const Image& image = document.photo()->image();
        document.setEdit(awaitsSkin(edit) ? withSkin(edit, findSkin(image.view(), {}).value()) : edit, {});
        settle();
        std::printf("%.1f ms %.0f MB\n", watch.elapsed().count(), peakMegabytes());
    }

    void panAndZoom(const char* what)
    {
        reset(false);
        drag(m_canvas, [this](double share) { return onCircle(share); });
        reportPaints("pan at 100%", what);
        reset(true);
        const double fitting = m_canvas.view().zoom();
        TimedApplication::runSteadily(
            gestureTime, [&](double share) { m_canvas.zoomTo(fitting * std::pow(4 / fitting, share)); });
        reportPaints("zoom from fit to 400%", what);
    }

    /// Three layers, each with a mask in which no two tiles are alike: the most memory that three can take.
    void editThreeLayers()
    {
        const Image& source = m_work.document.photo()->image();
        const auto mask = [&] { return Mask(brightnessOf(source.view()).view()); };
        m_work.document.setEdit({{{SurfaceBlur{7, 200, Mode::Chroma}, {}, mask()},
                                  {SurfaceBlur{40, 80}, {.amount = 60}, mask()},
                                  {SurfaceBlur{25, 150}, {.amount = 80}, mask()}}},
                                {});
        for (const std::size_t layer : {2, 0}) {
            m_work.document.select(layer);
            for (const bool fitted : {true, false}) {
                dragSlider("threshold", fitted);
                reportGesture("drag layer " + std::to_string(layer + 1) + " of 3", fitted);
            }
        }
        settle();
        std::printf("three masked layers, %d bits: the window's peak memory is %.0f MB\n",
                    source.format().bits(), peakMegabytes());
        checkResult();
    }

    void idle()
    {
        reset(true);
        const std::clock_t before = std::clock();
        QTimer end;
        end.setSingleShot(true);
        end.start(std::chrono::seconds(2));
        TimedApplication::runUntil([&end] { return !end.isActive(); });
        std::printf("idle for 2 s: %.1f ms of CPU time\n",
                    1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
    }

private:
    void settle()
    {
        TimedApplication::runUntil([this] { return m_work.preview.isSettled(); });
        QCoreApplication::processEvents();
    }

    void reset(bool fitted)
    {
        setRadius(25);
        restart(fitted);
    }

    void restart(bool fitted)
    {
        fitted ? m_canvas.fit() : m_canvas.zoomTo(1);
        settle();
        m_paints.clear();
        m_frames = m_exactFrames = 0;
        m_application.takeLongestEvent();
    }

    void dragSlider(const char* name, bool fitted)
    {
        reset(fitted);
        dragAlong(name);
    }

    void dragAlong(const char* name)
    {
        QWidget& slider = *m_window.findChild<QSlider*>(QLatin1String(name));
        drag(slider, [&](double share) {
            return QPoint(qRound(slider.width() * (0.5 - 0.42 * std::cos(2 * std::numbers::pi * share))),
                          slider.height() / 2);
        });
    }

    QPoint onCircle(double share) const
    {
        const double angle = 2 * std::numbers::pi * share;
        return m_canvas.rect().center() +
               QPoint(qRound(400 * std::cos(angle)), qRound(400 * std::sin(angle)));
    }

    void drag(QWidget& widget, const std::function<QPoint(double)>& path)
    {
        QWindow* handle = m_window.windowHandle();
        QTest::mousePress(handle, Qt::LeftButton, {}, widget.mapTo(&m_window, path(0)));
        // Sent directly, because QTest would run the event loop inside each step and so blur the timings.
        TimedApplication::runSteadily(gestureTime, [&](double share) {
            QMouseEvent move(QEvent::MouseMove, path(share), widget.mapToGlobal(path(share)), Qt::NoButton,
                             Qt::LeftButton, {});
            QCoreApplication::sendEvent(&widget, &move);
        });
        QTest::mouseRelease(handle, Qt::LeftButton, {}, widget.mapTo(&m_window, path(1)));
    }

    void reportGesture(const std::string& what, bool fitted)
    {
        std::printf("%-20s %-5s %5.1f new frames a second, %5.1f of them exact, GUI thread busy for at most "
                    "%4.1f ms\n",
                    what.c_str(), fitted ? "fit" : "100%", m_frames * 1000 / gestureTime.count(),
                    m_exactFrames * 1000 / gestureTime.count(), m_application.takeLongestEvent().count());
    }

    void reportPaints(const char* gesture, const char* what) const
    {
        std::printf("%-22s %-18s paint: median %4.1f ms, 95th percentile %4.1f ms\n", gesture, what,
                    quantile(m_paints, 0.5), quantile(m_paints, 0.95));
    }

    void setRadius(int radius)
    {
        m_work.document.changeSelectedLayer({}, [radius](Layer& layer) {
            layer.operation = SurfaceBlur{radius, 150};
        });
    }

    /// No time counts unless the pixels are right.
    void checkResult()
    {
        settle();
        const Document& document = m_work.document;
        const Image& source = document.photo()->image();
        Image expected(source.size(), source.format());
        BuiltinBackend backend;
        render(backend, source, document.edit(), expected);
        if (!samePixels(expected.view(), m_work.preview.result()->pyramid.mip(0).view()))
            throw std::runtime_error("the preview differs from the built-in engine's result");
    }

    TimedApplication& m_application;
    MainWindow& m_window;
    Workspace& m_work;
    Canvas& m_canvas;
    std::vector<double> m_paints;
    int m_frames = 0;
    int m_exactFrames = 0;
    bool m_newPixels = false;
    bool m_newEdit = false;
};

/// This program links all that `satin` does and makes the same window, so it can stand in for it and tell
/// when the first paint is over.
void timeStart()
{
    std::vector<double> times;
    for (int round = 0; round < 5; ++round) {
        const Stopwatch watch;
        QProcess twin;
        twin.start(QCoreApplication::applicationFilePath(), {QStringLiteral("--appear")});
        if (!twin.waitForReadyRead(-1))
            throw std::runtime_error("the window did not appear");
        times.push_back(watch.elapsed().count());
        twin.waitForFinished(-1);
    }
    std::printf("from starting the process to the window's first paint: median %.0f ms\n",
                quantile(times, 0.5));
}

void run(TimedApplication& application, const std::string& argument, const std::string& device,
         std::string_view part)
{
    const QTemporaryDir home;
    Preferences preferences(toPath(home.filePath(QStringLiteral("window.conf"))));
    setUpApplication(preferences);
    MainWindow window(preferences, Devices(), Edit{{firstLayer()}}, device);
    window.setGeometry(0, 0, 1920, 1080);
    bool painted = false;
    application.watchPaints(&window, [&painted](Milliseconds) { painted = true; });
    window.show();
    TimedApplication::runUntil([&painted] { return painted; });
    if (argument == "--appear") {
        std::puts("painted");
        return;
    }

    Bench bench(application, window);
    if (part == "raw")
        return bench.developRaw(argument);
    if (part.ends_with(".json"))
        return bench.timeEdit(argument, part);
    // It is read anew each time, so that it is no part of the window's memory.
    const auto photoOf = [&](Size size) { return repeated(readPicture(argument)->image, size); };
    bench.open(photoOf({6000, 4000}));
    std::printf("%d x %d window on %s, with %s\n", window.width(), window.height(),
                qPrintable(QApplication::platformName()),
                window.workspace().preview.device().value().name.c_str());
    if (part == "denoise")
        return bench.timeDenoise();
    if (part == "heal")
        return bench.timeHealing();
    if (part == "charts")
        return bench.dragWithEachChart();
    if (part == "layers")
        return bench.editThreeLayers();
    bench.dragSliders();
    if (part == "drag")
        return;
    bench.paint();
    bench.timeExactViewport();
    bench.panAndZoom("24 MP");
    bench.idle();
    bench.open(photoOf({6000, 4000}), QColorSpace(QColorSpace::DisplayP3).iccProfile().toStdString());
    bench.panAndZoom("24 MP, Display P3");
    bench.open(photoOf({12'250, 8170}));
    bench.panAndZoom("100 MP");
    timeStart();
}

} // namespace

int main(int argc, char** argv)
{
    if (argc < 2) {
        std::fputs("usage: bench_window PHOTO [DEVICE [drag|charts|layers|denoise|raw|heal|RECIPE.json]]\n",
                   stderr);
        return 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    try {
        TimedApplication application(argc, argv);
        run(application, argv[1], argc > 2 ? argv[2] : "cpu", argc > 3 ? argv[3] : "");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench_window: %s\n", error.what());
        return 1;
    }
}
