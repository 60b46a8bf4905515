// Each layer's own mask and tonal range.

#include "driver.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QMessageBox>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

const Mask& maskOf(Driver& driver, std::size_t layer)
{
    return driver.document().edit().layers.at(layer).mask;
}

/// Two layers, with the second selected and the brush in hand.
void openForPainting(Driver& driver)
{
    driver.open(drawImage({300, 200}, grey8, [](Point point, int) { return 100 + (point.x + point.y) % 5; }));
    driver.addLayer();
    driver.press(Qt::Key_P);
    driver.settle();
}

} // namespace

class LayerMasksTest : public QObject {
    Q_OBJECT

private slots:
    void theBrushTheOverlayAndTheTonesBelongToTheSelectedLayer()
    {
        Driver driver;
        openForPainting(driver);
        driver.dragOnPicture({20, 50}, {280, 50});
        QVERIFY(!maskOf(driver, 0).exists() && maskOf(driver, 1).at({150, 50}) == Mask::white);
        driver.clickLayer(0);
        driver.dragOnPicture({20, 120}, {280, 120});
        QVERIFY(maskOf(driver, 0).at({150, 120}) == Mask::white &&
                maskOf(driver, 0).at({150, 50}) == Mask::black);
        QCOMPARE(maskOf(driver, 1).at({150, 120}), Mask::black);

        const auto tinted = [&](Point pixel) {
            driver.settle();
            const QColor colour = driver.screen().pixelColor(driver.placeOf(pixel));
            return colour.blue() > colour.red() + 40;
        };
        QVERIFY(!tinted({150, 50}) && tinted({150, 120}));
        driver.clickLayer(1);
        QVERIFY(tinted({150, 50}) && !tinted({150, 120}));

        const Layer first = driver.document().edit().layers[0];
        driver.press(Qt::Key_I, Qt::ControlModifier);
        driver.find<QSpinBox>("lightestNumber").setValue(128);
        QVERIFY(maskOf(driver, 1).at({150, 50}) == Mask::black && !driver.layer().blend.tones.coversAll());
        QVERIFY(driver.document().edit().layers[0] == first);
    }

    void paintingOnAHiddenLayerSaysWhyNothingHappens()
    {
        Driver driver;
        openForPainting(driver);
        driver.clickEye(1);
        driver.dragOnPicture({20, 50}, {280, 50});
        QVERIFY2(driver.message().startsWith(u"Surface Blur 2 is hidden"), qPrintable(driver.message()));
        QVERIFY(!maskOf(driver, 1).exists());
        driver.clickEye(1);
        QCOMPARE(driver.message(), u"");
        driver.dragOnPicture({20, 50}, {280, 50});
        QVERIFY(maskOf(driver, 1).exists());
    }

    void selectingAnotherLayerInMidStrokeLeavesItsMaskAlone()
    {
        Driver driver;
        openForPainting(driver);
        QWindow* window = driver.window().windowHandle();
        const auto place = [&](Point pixel) {
            return driver.canvas().mapTo(&driver.window(), driver.placeOf(pixel));
        };
        QTest::mousePress(window, Qt::LeftButton, {}, place({20, 50}));
        driver.press(Qt::Key_Up, Qt::AltModifier);
        QTest::mouseMove(window, place({280, 50}));
        QTest::mouseRelease(window, Qt::LeftButton, {}, place({280, 50}));
        QVERIFY(driver.document().selection() == 0U && !maskOf(driver, 0).exists());
        QCOMPARE(maskOf(driver, 1).at({20, 50}), Mask::white);
    }

    void aMaskIsSavedOnlyWhileItsFileStillHoldsIt()
    {
        Driver driver;
        openForPainting(driver);
        const Path file = driver.folder() / "mask.png";
        const auto fileOf = [&](std::size_t layer) {
            return driver.document().editWithMaskFiles().layers.at(layer).mask.file();
        };
        driver.actions().emptyMask->trigger();
        driver.work().masks.save(file);
        driver.settle();
        driver.press(Qt::Key_J, Qt::ControlModifier);
        QVERIFY(fileOf(0).empty() && fileOf(1) == file && fileOf(2) == file);

        driver.press(Qt::Key_I, Qt::ControlModifier);
        QVERIFY(fileOf(2).empty());
        driver.work().masks.save(file);
        driver.settle();
        QVERIFY(fileOf(1).empty() && fileOf(2) == file);
    }

    void aMaskThatIsLoadingGoesToTheLayerThatAskedForIt()
    {
        Driver driver;
        openForPainting(driver);
        driver.work().masks.load(driver.save("mask.png", noiseImage({300, 200}, grey8, 1)));
        driver.document().select(0);
        driver.settle();
        QVERIFY(!maskOf(driver, 0).exists() && maskOf(driver, 1).exists() &&
                !driver.document().hasUnsavedMask());
    }

    void leavingAPastedImageOffersToSaveEveryMask()
    {
        Driver driver;
        const Path other = driver.save("other.png", sceneImage({40, 30}, rgb8, 6));
        driver.preferences().setFolder(Preferences::Folder::Recipes, driver.folder().path());
        driver.paste(sceneImage({40, 30}, rgb8, 7));
        driver.addLayer();
        driver.actions().fillMask->trigger();
        driver.clickLayer(0);
        driver.actions().emptyMask->trigger();
        QVERIFY(driver.window().isWindowModified());

        QString asked;
        onNextDialog([&asked](QDialog& dialog) {
            onNextDialog([](QDialog& first) {
                onNextDialog([](QDialog& second) { second.accept(); });
                first.accept();
            });
            auto& question = static_cast<QMessageBox&>(dialog);
            asked = question.text();
            question.button(QMessageBox::Save)->click();
        });
        driver.dropFiles({other});
        QVERIFY2(asked.endsWith(u"Surface Blur\nSurface Blur 2"), qPrintable(asked));
        QCOMPARE(driver.document().photo()->file.path, other);
        QCOMPARE(
            readPixels(driver.folder() / "Pasted picture-Surface Blur-mask.png").view().sample({0, 0}, 0), 0);
        QCOMPARE(
            readPixels(driver.folder() / "Pasted picture-Surface Blur 2-mask.png").view().sample({0, 0}, 0),
            65535);
    }
};

const Suite<LayerMasksTest> layerMasksSuite("layer_masks");

#include "layer_masks_test.moc"
#include <QSpinBox>
