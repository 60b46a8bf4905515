// Nothing is applied unasked, and the panel and the keys speak of the job.

#include "gui/panels/filmstrip.h"
#include "gui/panels/layer_list.h"
#include "roll.h"

#include <QLabel>
#include <QMenu>
#include <QSlider>
#include <QTest>
#include <QToolBar>
#include <QToolButton>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

class CalmTest : public QObject {
    Q_OBJECT

private slots:

    void aPictureIsUnalteredUntilASliderIsTouched()
    {
        Driver driver = Driver::plain();
        const Path roll = openRoll(driver);
        const auto isUnaltered = [&] {
            return driver.document().edit() == Edit() &&
                   samePixels(driver.previewPixels(), driver.document().photo()->image().view());
        };
        QVERIFY(isUnaltered() && driver.textOf("layersHeading").endsWith(u"off"));
        driver.exportWith();
        QVERIFY(samePixels(readPixels(roll / "1-satin.png").view(), readPixels(roll / "1.png").view()));

        step(driver, Qt::Key_BraceRight);
        QVERIFY(driver.document().edit() == editOf({5, 160}) && !isUnaltered());
        step(driver, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(isUnaltered());

        auto& radius = driver.find<QSlider>("radius");
        driver.drag(radius, radius.rect().center(), radius.rect().center() + QPoint(20, 0));
        QVERIFY(driver.blur().radius > 5 && driver.document().history().count() == 1);
        step(driver, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(isUnaltered() && !driver.document().isEdited());
    }

    void aPresetAddsToTheLayersAndBandingHasOneSlider()
    {
        Driver driver = Driver::plain();
        openRoll(driver);
        step(driver, Qt::Key_N);
        for (int count = 0; count < 3; ++count)
            driver.addLayer();
        paint(driver);
        const Edit before = driver.document().edit();
        for (int count = 0; count < 2; ++count) {
            driver.work().recipes.applyPreset(Presets().find("deband"));
            QCOMPARE(driver.document().edit().layers.size(), 6U);
            driver.type("bandingStrengthNumber", QStringLiteral("10"));
        }
        const std::vector<Layer> layers = driver.document().edit().layers;
        QVERIFY(std::ranges::equal(
            before.layers, std::span(layers).first(4), [](const Layer& first, const Layer& second) {
                return first.operation == second.operation && first.mask == second.mask;
            }));
        const auto inBands = [](int radius, int tenths) {
            return Operation(SurfaceBlur{
                .radius = radius, .thresholdTenths = tenths, .thresholdUnit = ThresholdUnit::Bands});
        };
        QVERIFY(layers[4].operation == inBands(4, 30) && layers[5].operation == inBands(25, 16));
        QVERIFY(!driver.find<LayerList>().isVisible() && !driver.find<QSlider>("radius").isVisible());
        driver.find<QToolButton>("jobLayers").click();
        QVERIFY(driver.find<LayerList>().isVisible() && driver.find<QSlider>("radius").isVisible());
    }

    void theMenuHasEachPresetOnce()
    {
        Driver driver = Driver::plain();
        emit driver.actions().presetMenu->aboutToShow();
        QStringList titles;
        for (const QAction* action : driver.actions().presetMenu->actions()) {
            if (action->isCheckable())
                titles << action->text();
        }
        QCOMPARE(titles, (QStringList{"Repair JPEG", "Remove banding", "Scanned page", "Painted look"}));
    }

    void arrowsStepAndShiftExtendsTheSelection()
    {
        Driver driver = Driver::plain();
        openRoll(driver);
        const auto& strip = driver.find<Filmstrip>();
        step(driver, Qt::Key_Right);
        QCOMPARE(driver.document().photo()->name, u"2.png");
        for (const auto& [key, selected] : {std::pair{Qt::Key_Right, std::vector{1, 2}},
                                            {Qt::Key_Right, {1, 2, 3}},
                                            {Qt::Key_Left, {1, 2}},
                                            {Qt::Key_Left, {1}},
                                            {Qt::Key_Left, {0, 1}}}) {
            step(driver, key, Qt::ShiftModifier);
            QVERIFY(strip.selectedIndices() == selected && strip.shownIndex() == 1);
        }
        // A selection lasts while the steps stay inside it.
        step(driver, Qt::Key_Left);
        QVERIFY(strip.selectedIndices().size() == 2 && driver.document().photo()->name == u"1.png");
        step(driver, Qt::Key_Right);
        step(driver, Qt::Key_Right);
        QVERIFY(strip.selectedIndices() == std::vector{2});
        step(driver, Qt::Key_N);
        step(driver, Qt::Key_Less);
        QCOMPARE(driver.layer().blend.amount, 95);
    }

    void thePanelSaysHowAPhotographWasTakenAndReadsFrom0To255()
    {
        Driver driver = Driver::plain();
        driver.open(
            sceneImage({300, 200}, rgb16, 1),
            {.exif = exifOf({"NIKON CORPORATION", "NIKON Z 6", "Z 50mm f/1.8 S", {}, 3200, 0.008, 2.8, 50})});
        QCOMPARE(driver.textOf("equipment"), u"NIKON Z 6 · Z 50mm f/1.8 S");
        QCOMPARE(driver.textOf("shotSettings"), u"ISO 3200 · 1/125 s · f/2.8 · 50 mm");
        QVERIFY(driver.textOf("meanBefore").toDouble() < 255 &&
                driver.find<QLabel>("meanBefore").isVisible() &&
                !driver.find<QLabel>("medianBefore").isVisible());
        driver.open(sceneImage({300, 200}, grey16, 1));
        QVERIFY(driver.textOf("meanBefore").toDouble() > 255 &&
                !driver.find<QLabel>("equipment").isVisible());
    }

    void aSmallWindowKeepsItsToolsItsChartAndItsDeviceInSight()
    {
        Driver driver = Driver::plain();
        openRoll(driver);
        for (int count = 0; count < 5; ++count)
            driver.addLayer();
        driver.window().resize(1024, 600);
        driver.settle();
        QCOMPARE(driver.window().size(), QSize(1024, 600));
        const auto& bar = driver.find<QToolBar>();
        for (QAction* tool :
             {driver.actions().brush, driver.actions().eraser, driver.actions().maskToolMenu->menuAction()})
            QVERIFY(bar.widgetForAction(tool)->isVisible());
        for (const char* name : {"meanAfter", "platform", "device", "denoiseButton"}) {
            const auto& widget = driver.find<QWidget>(name);
            QVERIFY2(widget.visibleRegion().boundingRect() == widget.rect(), name);
        }
    }
};

const Suite<CalmTest> calmSuite("calm");

} // namespace

#include "calm_test.moc"
