// The settings, the live preview and the devices.

#include "devices/device_setup.h"
#include "driver.h"
#include "support/reference.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QComboBox>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>

#include <future>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

/// Settings that keep any CPU busy for many frames on a few megapixels.
constexpr SurfaceBlur slow{.radius = 40, .thresholdTenths = 300, .passes = 3};

std::shared_ptr<const Photo> photoOf(Image image)
{
    return std::make_shared<const Photo>(Picture{std::move(image)}, PictureFile(), QStringLiteral("drawn"));
}

/// Returns as soon as the preview has shown something for the slow settings, with most of its work ahead.
void startSlowWork(Driver& driver, unsigned seed)
{
    driver.document().setPhoto(photoOf(sceneImage({2000, 1500}, rgb8, seed)));
    driver.document().setEdit(editOf(slow), {});
    QVERIFY(
        waitUntil([&] { return driver.work().preview.rendition().quality != Rendition::Quality::Original; }));
}

} // namespace

class TuningTest : public QObject {
    Q_OBJECT

private slots:
    void thePreviewEqualsTheDefinitionInEveryFormat()
    {
        Driver driver;
        for (const PixelFormat format : allFormats) {
            const Image image = sceneImage({300, 140}, format, 1);
            driver.open(image);
            driver.type("radiusNumber", QStringLiteral("2"));
            driver.settle();
            QCOMPARE(differences(driver.previewPixels(), referenceBlur(image.view(), {2, 150}).view()), "");
            QVERIFY(driver.textOf("rendition").startsWith(u"Exact"));
        }
    }

    void aDragChangesTheSettingAtEachMoveAndIsOneStepOfUndo()
    {
        Driver driver;
        driver.open(sceneImage({300, 200}, rgb8, 2));
        int changes = 0;
        connect(&driver.document(), &Document::editChanged, this, [&changes] { ++changes; });
        auto& slider = driver.find<QSlider>("radius");
        const int middle = slider.height() / 2;
        driver.drag(slider, {slider.width() / 2, middle}, {slider.width() - 1, middle});
        QVERIFY(changes >= 8);
        QCOMPARE(driver.blur().radius, 100);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver.find<QSpinBox>("radiusNumber").value(), 5);
        driver.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        driver.settle();
        QCOMPARE(driver.blur().radius, 100);
        QCOMPARE(differences(driver.previewPixels(), driver.expectedResult().view()), "");

        driver.press(Qt::Key_Left);
        QCOMPARE(driver.blur().radius, 99);
        QTest::mouseDClick(driver.window().windowHandle(), Qt::LeftButton, {},
                           slider.mapTo(&driver.window(), slider.rect().center()));
        QCOMPARE(driver.blur().radius, 5);
    }

    void aNumberTakesACommaOrAPointAndLeavesTheKeysAlone()
    {
        Driver driver;
        driver.open(sceneImage({30, 20}, rgb8, 2));
        const QList<std::pair<const char*, int>> cases{
            {"7,5", 75}, {"12.3", 123}, {",", 123}, {"999", 2550}, {"0", 1}};
        for (const auto& [typed, tenths] : cases) {
            driver.type("thresholdNumber", QLatin1String(typed));
            QCOMPARE(driver.blur().thresholdTenths, tenths);
        }
        driver.press(Qt::Key_S);
        QVERIFY(driver.actions().split->isChecked());
    }

    void aDraftComesFirstAndExactPixelsReplaceIt()
    {
        Driver driver;
        const Preview& preview = driver.work().preview;
        QStringList shown;
        connect(&preview, &Preview::stateChanged, this,
                [&] { shown << driver.textOf("rendition").section(u',', 0, 0); });
        startSlowWork(driver, 3);
        driver.settle();
        QVERIFY(shown.contains(u"Draft"));
        QCOMPARE(shown.last(), u"Exact");
        const Pyramid expected(driver.expectedResult());
        for (int mip = 0; mip <= expected.lastMip(); ++mip)
            QCOMPARE(differences(preview.result()->pyramid.mip(mip).view(), expected.mip(mip).view()), "");
    }

    void panningAndTuningInMidRunEndInExactPixels()
    {
        Driver driver;
        startSlowWork(driver, 4);
        driver.canvas().zoomTo(2);
        for (int step = 0; step < 6; ++step) {
            bool drawn = false;
            const auto watch =
                connect(&driver.work().preview, &Preview::pixelsChanged, this, [&drawn] { drawn = true; });
            driver.document().setEdit(editOf({20 + step / 2, 200}, {.amount = 100 - step}), {});
            driver.press(step % 2 == 0 ? Qt::Key_Right : Qt::Key_Down);
            QVERIFY(waitUntil([&] { return drawn; }));
            disconnect(watch);
        }
        driver.settle();
        QCOMPARE(differences(driver.previewPixels(), driver.expectedResult().view()), "");
    }

    void openingAnotherImageInMidRunShowsOnlyTheNewOne()
    {
        Driver driver;
        const Path other = driver.save("other.png", sceneImage({90, 70}, greyAlpha16, 5));
        startSlowWork(driver, 5);
        driver.dropFiles({other});
        QCOMPARE(differences(driver.previewPixels(), driver.expectedResult().view()), "");
        QVERIFY((driver.work().preview.measurements().value->after.region == Rect{0, 0, 90, 70}));
    }

    void closingInMidRunLeavesNoHalfWrittenFile()
    {
        for (const char* device : {"builtin", "auto"}) {
            Driver driver(device);
            const Path other = driver.save("in/other.png", sceneImage({900, 700}, rgb8, 6));
            startSlowWork(driver, 6);
            const Path folder = driver.folder() / "out";
            create_directory(folder);
            driver.work().exporter.exportResult({folder / "result.png"});
            driver.work().handover.copyResult();
            driver.actions().autoThreshold->trigger();
            driver.work().opener.open({other});
            driver.destroyWindow();
            for (const auto& entry : std::filesystem::directory_iterator(folder))
                QVERIFY((readPixels(entry.path()).size() == Size{2000, 1500}));
        }
    }

    void switchingDeviceInMidRunKeepsTheImageAndIsRemembered()
    {
        Driver driver("auto");
        driver.open(sceneImage({700, 500}, rgb8, 7));
        const auto photo = driver.document().photo();
        QVERIFY(waitUntil([&] { return driver.work().device.list().has_value(); }));
        std::vector<std::string> choices{"all"};
        for (const DeviceInfo& device : *driver.work().device.list()) {
            if (device.usable())
                choices.push_back(device.id);
        }
        for (const std::string& choice : choices) {
            driver.choose("platform", 0);
            driver.settle();
            driver.press(Qt::Key_BracketRight);
            const Edit edit = driver.document().edit();
            driver.choose("device", driver.find<QComboBox>("device").findData(toQt(choice)));
            driver.settle();
            QVERIFY(choice == "all" || driver.work().preview.device()->id == choice);
            QCOMPARE(driver.find<QComboBox>("device").currentData().toString(), toQt(choice));
            QVERIFY(driver.document().photo() == photo && driver.document().edit() == edit);
            QCOMPARE(differences(driver.previewPixels(), driver.expectedResult().view()), "");
        }
        driver.restart();
        driver.settle();
        QCOMPARE(driver.work().device.choice(), choices.back());
    }

    void theBuiltInEngineStandsInUntilASlowDeviceIsReady()
    {
        std::promise<void> release;
        DeviceSetup setup;
        setup.worker.listTime = std::chrono::minutes(5);
        setup.worker.onStage = [released = release.get_future().share()](auto...) { released.wait(); };
        Document document(editOf({}));
        Preview preview(document, Devices(setup));
        // Declared after the preview, so that a failed check frees the driver first.
        std::promise<void> driverHeld = std::move(release);
        const auto showsTheDefinition = [&] {
            return samePixels(
                preview.result()->pyramid.mip(0).view(),
                referenceBlur(document.photo()->image().view(),
                              std::get<SurfaceBlur>(document.edit().layers[0].operation).settings())
                    .view());
        };
        preview.setDevice("cpu");
        document.setPhoto(photoOf(sceneImage({90, 70}, rgb8, 9)));
        preview.setViewport({{0, 0, 90, 70}});
        QVERIFY(waitUntil([&] { return preview.areFiguresCurrent(); }));
        QVERIFY(preview.usesStandIn() && !preview.device() && !preview.isSettled());
        QVERIFY(showsTheDefinition());

        driverHeld.set_value();
        QVERIFY(waitUntil([&] { return preview.isSettled(); }));
        QVERIFY(!preview.usesStandIn() && preview.device());
        document.setEdit(editOf({3, 200}), {});
        QVERIFY(waitUntil([&] { return preview.isSettled(); }));
        QVERIFY(showsTheDefinition());
    }

    void aMissingDeviceIsNamedAndAnotherDoesTheWork()
    {
        Driver driver("unplugged-card");
        driver.settle();
        driver.open(sceneImage({90, 70}, rgb8, 8));
        QVERIFY2(driver.message().contains(u"unplugged-card"), qPrintable(driver.message()));
        QCOMPARE(differences(driver.previewPixels(), driver.expectedResult().view()), "");
    }

    void theBuiltInEngineSaysSoAndAsksNoDriver()
    {
        Driver driver("builtin");
        driver.settle();
        QVERIFY(driver.textOf("deviceLine").contains(u"built-in engine"));
        QVERIFY(!driver.work().device.list());
        driver.actions().retryDrivers->trigger();
        QVERIFY(waitUntil([&] { return driver.message().contains(u"OpenCL"); }));
        QVERIFY(driver.work().device.list());
    }

    void theDeviceReportCanBeCopied()
    {
        Driver driver;
        driver.actions().deviceReport->trigger();
        auto& copy = driver.find<QPushButton>("copyReport");
        QVERIFY(waitUntil([&] { return copy.isEnabled(); }));
        copy.click();
        QVERIFY(QGuiApplication::clipboard()->text().contains(u"OpenCL"));
        QCOMPARE(QGuiApplication::clipboard()->text(),
                 copy.window()->findChild<QPlainTextEdit*>()->toPlainText());
    }

    void everyControlHasANameAndNoKeyIsTakenTwice()
    {
        Driver driver;
        for (const QWidget* widget : driver.window().centralWidget()->findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool control = button || widget->inherits("QSlider") || widget->inherits("QSpinBox") ||
                                 widget->inherits("QComboBox");
            if (control && !widget->objectName().startsWith(u"qt_"))
                QVERIFY2(!widget->accessibleName().isEmpty() || (button && !button->text().isEmpty()),
                         widget->metaObject()->className());
        }
        QList<QKeySequence> keys;
        for (const QAction* action : driver.window().findChildren<QAction*>()) {
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(!key.toString().isEmpty() && !keys.contains(key), qPrintable(action->text()));
                keys << key;
            }
        }
        QVERIFY(keys.contains(QKeySequence(Qt::Key_Comma)) && keys.contains(QKeySequence(Qt::Key_Plus)));
    }
};

const Suite<TuningTest> tuningSuite("tuning");

#include "tuning_test.moc"
