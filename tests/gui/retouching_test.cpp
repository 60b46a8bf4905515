// Masks, the tonal range, presets and recipes.

#include "driver.h"

#include <QInputDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPointingDevice>
#include <QPushButton>
#include <QTabletEvent>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

void answerWith(QMessageBox::StandardButton button)
{
    onNextDialog([button](QDialog& dialog) { static_cast<QMessageBox&>(dialog).button(button)->click(); });
}

/// For a question whose buttons have words of their own.
} // namespace

class RetouchingTest : public QObject {
    Q_OBJECT

private slots:
    void theBrushSmoothsOnlyWhereItPaintsAndUndoesStrokeByStroke()
    {
        Driver driver;
        const Image source = sceneImage({600, 400}, rgb16, 1);
        driver.open(source);
        const Image full = driver.expectedResult();
        driver.press(Qt::Key_P);
        driver.settle();
        QCOMPARE(driver.canvas().brush().diameter, 20);
        driver.type("brushSizeNumber", QStringLiteral("80"));
        driver.dragOnPicture({100, 100}, {500, 100});
        QVERIFY(driver.canvas().look().maskOverlay);
        const Mask first = driver.document().mask();
        driver.press(Qt::Key_E);
        driver.dragOnPicture({300, 20}, {300, 200});
        driver.settle();

        const auto shows = [&](const Image& image, Rect rect) {
            return samePixels(driver.previewPixels().cropped(rect), image.view().cropped(rect));
        };
        QVERIFY(shows(full, {110, 90, 100, 20}) && !shows(source, {110, 90, 100, 20}));
        QVERIFY(shows(source, {0, 200, 600, 200}) && shows(source, {290, 90, 20, 20}));
        QCOMPARE(differences(driver.previewPixels(), driver.expectedResult().view()), "");

        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(driver.document().mask() == first);
        driver.press(Qt::Key_I, Qt::ControlModifier);
        driver.settle();
        QVERIFY(shows(full, {0, 200, 600, 200}) && shows(source, {110, 90, 300, 20}));
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        driver.settle();
        QVERIFY(!driver.document().mask().exists() && shows(full, source.bounds()));
    }

    void spaceMovesThePictureWhicheverControlHasTheFocus()
    {
        Driver driver;
        driver.open(sceneImage({600, 400}, rgb8, 3));
        driver.press(Qt::Key_P);
        driver.canvas().zoomTo(4);
        driver.settle();
        for (const char* control : {"brushSize", "radiusNumber"}) {
            driver.find<QWidget>(control).setFocus();
            const int left = driver.canvas().view().visibleRect().x;
            QTest::keyPress(driver.window().windowHandle(), Qt::Key_Space);
            driver.drag(driver.canvas(), {300, 200}, {260, 200});
            QTest::keyRelease(driver.window().windowHandle(), Qt::Key_Space);
            QCOMPARE(driver.canvas().view().visibleRect().x, left + 10);
            QVERIFY(!driver.document().mask().exists());
        }
        driver.drag(driver.canvas(), {300, 200}, {260, 200});
        QVERIFY(driver.document().mask().exists());
    }

    void aStrokeWhoseReleaseIsLostEndsAtTheNextMove()
    {
        Driver driver;
        driver.open(sceneImage({300, 200}, rgb8, 3));
        driver.press(Qt::Key_P);
        driver.settle();
        const auto send = [&](QEvent::Type type, Point pixel, Qt::MouseButton button) {
            const QPointF place = driver.placeOf(pixel);
            QMouseEvent event(type, place, place, button, button, {});
            QCoreApplication::sendEvent(&driver.canvas(), &event);
        };
        send(QEvent::MouseButtonPress, {50, 100}, Qt::LeftButton);
        send(QEvent::MouseMove, {250, 100}, Qt::NoButton);
        QCOMPARE(driver.document().mask().at({50, 100}), Mask::white);
        QCOMPARE(driver.document().mask().at({150, 100}), Mask::black);
    }

    void aPenPaintsByItsPressure()
    {
        Driver driver;
        driver.open(sceneImage({300, 200}, rgb8, 3));
        driver.press(Qt::Key_P);
        driver.settle();
        const QPointF place = driver.placeOf({150, 100});
        for (const QEvent::Type type : {QEvent::TabletPress, QEvent::TabletRelease}) {
            QTabletEvent pen(type, QPointingDevice::primaryPointingDevice(), place, place, 0.25, 0, 0, 0, 0,
                             0, {}, Qt::LeftButton, {});
            QCoreApplication::sendEvent(&driver.canvas(), &pen);
        }
        QCOMPARE(driver.document().mask().at({150, 100}), Mask::white / 4);
    }

    void theTonalRangeIsShownByTheOverlay()
    {
        Driver driver;
        driver.open(drawImage({256, 128}, grey8, [](Point point, int) { return point.x; }));
        driver.find<QSpinBox>("lightestNumber").setValue(128);
        QCOMPARE(driver.document().tones().high, 128);
        driver.press(Qt::Key_O);
        driver.settle();
        const QImage screen = driver.screen();
        const QColor smoothed = screen.pixelColor(driver.placeOf({60, 64}));
        const QColor spared = screen.pixelColor(driver.placeOf({200, 64}));
        QCOMPARE(spared.red(), spared.green());
        QVERIFY(smoothed.blue() > smoothed.red() + 40);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(driver.document().tones().coversAll());
    }

    void aSavedRecipeReproducesTheResultHereAndInTheCommandLine()
    {
        Driver driver;
        const Path file = driver.open(sceneImage({300, 200}, rgb8, 4));
        driver.choose("mode", 2);
        driver.type("amountNumber", QStringLiteral("70"));
        driver.press(Qt::Key_E);
        driver.dragOnPicture({50, 50}, {250, 150});
        driver.folder().write("look-mask.png", "someone else's");
        driver.work().recipes.save(driver.folder() / "look.json");
        driver.settle();
        QVERIFY(!driver.document().hasUnsavedMask());
        QCOMPARE(driver.folder().read("look-mask.png"), "someone else's");
        const Image result = Image::copyOf(driver.previewPixels());

        driver.runInShell(
            QStringLiteral("satin-cli blur photo.png -o cli.png --recipe look.json --device builtin"));
        QCOMPARE(differences(readPixels(driver.folder() / "cli.png").view(), result.view()), "");
        driver.restart("builtin");
        driver.dropFiles({file});
        driver.actions().reset->trigger();
        driver.work().recipes.open(driver.folder() / "look.json");
        driver.settle();
        QVERIFY(driver.blur().mode == Mode::Chroma && driver.layer().blend.amount == 70);
        QCOMPARE(differences(driver.previewPixels(), result.view()), "");
    }

    void aWrongMaskOrABadRecipeChangesNothing()
    {
        Driver driver;
        driver.open(sceneImage({300, 200}, rgb8, 5));
        driver.work().masks.load(driver.save("small.png", Image({30, 20}, grey8)));
        driver.settle();
        QVERIFY(driver.message().contains(u"30 x 20") && driver.message().contains(u"300 x 200"));
        driver.work().recipes.open(driver.folder().write("bad.json", "{"));
        driver.settle();
        QVERIFY(driver.message().contains(u"bad.json"));
        QVERIFY(driver.document().edit() == editOf({}));
    }

    void leavingTheMaskOfAPastedImageAsksFirst()
    {
        Driver driver;
        const Path other = driver.save("other.png", sceneImage({40, 30}, rgb8, 6));
        driver.preferences().setFolder(Preferences::Folder::Recipes, driver.folder().path());
        driver.paste(sceneImage({300, 200}, rgb8, 6));
        driver.actions().emptyMask->trigger();
        answerWith(QMessageBox::Cancel);
        QVERIFY(!driver.window().close());
        answerWith(QMessageBox::Cancel);
        driver.dropFiles({other});
        QVERIFY(driver.document().hasUnsavedMask());
        answerWith(QMessageBox::Discard);
        driver.dropFiles({other});
        QCOMPARE(driver.document().photo()->file.path, other);

        driver.paste(sceneImage({40, 30}, rgb8, 6));
        driver.actions().fillMask->trigger();
        onNextDialog([](QDialog& question) {
            onNextDialog([](QDialog& chooser) { chooser.accept(); });
            static_cast<QMessageBox&>(question).button(QMessageBox::Save)->click();
        });
        driver.window().close();
        QVERIFY(waitUntil([&] { return !driver.window().isVisible(); }));
        QCOMPARE(readPixels(driver.folder() / "Pasted picture-mask.png").view().sample({39, 29}, 0), 65535);
    }

    void aPresetIsReplacedOrDeletedOnlyAfterAQuestion()
    {
        Driver driver;
        driver.open(sceneImage({40, 30}, rgb8, 7));
        driver.work().recipes.savePreset(QStringLiteral("Mine"));
        driver.press(Qt::Key_BracketRight);
        const Presets presets(driver.preferences().presetFolder());
        QMenu& menu = *driver.actions().presetMenu;
        for (const auto& [role, radius] :
             {std::pair(QMessageBox::RejectRole, 5), {QMessageBox::DestructiveRole, 6}}) {
            onNextDialog([answer = role](QDialog& dialog) {
                answerNextQuestion(answer);
                static_cast<QInputDialog&>(dialog).setTextValue(QStringLiteral("mine "));
                dialog.accept();
            });
            emit menu.aboutToShow();
            menu.actions().at(menu.actions().size() - 2)->trigger();
            driver.settle();
            QCOMPARE(valueOf(presets.find("mine").edit.layers.at(0).operation, "radius").value(), radius);
        }
        for (const auto role : {QMessageBox::RejectRole, QMessageBox::DestructiveRole}) {
            QVERIFY(!presets.list().back().builtIn);
            answerNextQuestion(role);
            emit menu.aboutToShow();
            menu.actions().constLast()->menu()->actions().constFirst()->trigger();
            driver.settle();
        }
        QVERIFY(presets.list().back().builtIn);
    }

    void autoAndPresetsSetTheSliders()
    {
        Driver driver;
        const Image image = sceneImage({300, 200}, rgb8, 7);
        driver.open(image);
        driver.press(Qt::Key_A);
        driver.settle();
        QVERIFY(!driver.blur().thresholdTenths);
        QVERIFY(driver.work().preview.measuredEdit() == editOf({5, autoThreshold(image.view(), 5)}));

        const Edit own = editOf({.radius = 33, .thresholdTenths = 44, .passes = 2});
        driver.document().setEdit(own, {});
        driver.work().recipes.savePreset(QStringLiteral("Mine / yours"));
        QMenu& menu = *driver.actions().presetMenu;
        const auto pick = [&](const QString& title) {
            emit menu.aboutToShow();
            for (QAction* action : menu.actions()) {
                if (action->text() == title)
                    action->trigger();
            }
            driver.settle();
        };
        for (const char* name : {"scan", "painted"}) {
            const Preset preset = Presets(driver.preferences().presetFolder()).find(name);
            pick(toQt(preset.title.text()));
            QVERIFY(driver.document().edit() == preset.edit);
            QCOMPARE(driver.work().recipes.currentPreset(), toQt(preset.title.text()));
        }
        pick(QStringLiteral("Mine / yours"));
        QVERIFY(driver.document().edit() == own);
    }
};

const Suite<RetouchingTest> retouchingSuite("retouching");

#include "retouching_test.moc"
#include <QSpinBox>
