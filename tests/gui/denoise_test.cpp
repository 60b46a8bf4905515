// The Denoise button, the flat area and the precision.

#include "driver.h"
#include "gui/document/layers.h"
#include "support/reference_denoise.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QPushButton>
#include <QToolBar>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

Image noisyScene()
{
    return withGaussianNoise(cleanScene({300, 200}, rgb8).view(), 10);
}

QString namesOf(Driver& driver)
{
    return layerNames(driver.document().edit()).join(u", ");
}

void clickDenoise(Driver& driver)
{
    QTest::mouseClick(&driver.find<QPushButton>("denoiseButton"), Qt::LeftButton);
    driver.settle();
}

/// Runs the copied command line, and compares its file with the preview.
QString commandLineDifferences(Driver& driver, const char* result)
{
    driver.actions().copyCommand->trigger();
    driver.settle();
    driver.runInShell(QGuiApplication::clipboard()->text());
    return toQt(differences(readPixels(driver.folder() / result).view(), driver.previewPixels()));
}

class DenoiseTest : public QObject {
    Q_OBJECT

private slots:
    void theButtonReplacesAnUntouchedLayerAndCanBeUndone()
    {
        Driver driver;
        driver.open(noisyScene());
        clickDenoise(driver);
        QCOMPARE(namesOf(driver), u"Denoise");
        QCOMPARE(differences(driver.previewPixels(), driver.expectedResult().view()), "");
        QVERIFY(rmsDifference(driver.previewPixels(), cleanScene({300, 200}, rgb8).view()) < 3);
        driver.document().undo();
        QCOMPARE(namesOf(driver), u"Surface Blur");
    }

    void theButtonGoesBeforeWorkThatIsDoneAndAddsNoSecondLayer()
    {
        Driver driver;
        driver.open(noisyScene());
        driver.press(Qt::Key_BracketRight);
        clickDenoise(driver);
        QCOMPARE(namesOf(driver), u"Denoise, Surface Blur");
        driver.clickEye(0);
        driver.clickLayer(1);
        clickDenoise(driver);
        QCOMPARE(namesOf(driver), u"Denoise, Surface Blur");
        QVERIFY(driver.document().selection() == 0 && driver.layer().visible);
        QCOMPARE(differences(driver.previewPixels(), driver.expectedResult().view()), "");
    }

    void aJpegsTablesCountInTheWindowAsOnTheCommandLine()
    {
        Driver driver;
        driver.dropFiles({driver.save("shot.jpg", noisyScene())});
        clickDenoise(driver);
        QVERIFY(!driver.document().photo()->metadata.coding.jpeg.components.empty());
        driver.runInShell(QStringLiteral("satin-cli denoise shot.jpg -o clean.png --device builtin"));
        QCOMPARE(differences(readPixels(driver.folder() / "clean.png").view(), driver.previewPixels()), "");
    }

    void aRectangleSaysWhereToMeasure()
    {
        Driver driver;
        driver.open(noisyScene());
        clickDenoise(driver);
        const Image unaided = Image::copyOf(driver.previewPixels());
        driver.find<QPushButton>("flatAreaLink").click();
        QVERIFY(driver.message().startsWith(u"Drag a rectangle"));
        driver.dragOnPicture({60, 50}, {150, 90});
        driver.settle();
        QVERIFY(driver.layer().flatArea &&
                driver.layer().flatArea == driver.document().probe().statistics.region);
        QCOMPARE(driver.message(), QString());
        QVERIFY(!samePixels(driver.previewPixels(), unaided.view()));
        QCOMPARE(commandLineDifferences(driver, "photo-satin.png"), QString());

        driver.find<QPushButton>("flatAreaLink").click();
        driver.settle();
        QCOMPARE(differences(driver.previewPixels(), unaided.view()), "");
    }

    void aRectangleThatIsTooSmallIsRefused()
    {
        Driver driver;
        driver.open(noisyScene());
        clickDenoise(driver);
        driver.actions().flatArea->trigger();
        driver.dragOnPicture({60, 50}, {70, 90});
        QVERIFY(driver.message().contains(u"at least 32 x 32") && !driver.layer().flatArea);
    }

    void thePreviewShowsThePrecision()
    {
        Driver driver;
        driver.open(noisyScene());
        const Image rounded = Image::copyOf(driver.previewPixels());
        driver.actions().sixteenBits->trigger();
        driver.settle();
        QVERIFY(!samePixels(driver.previewPixels(), rounded.view()));
        QCOMPARE(commandLineDifferences(driver, "photo-satin.png"), QString());
        driver.document().undo();
        driver.settle();
        QVERIFY(!driver.actions().sixteenBits->isChecked());
        QCOMPARE(differences(driver.previewPixels(), rounded.view()), "");
    }

    void exportingSixteenBitsOffersThePrecision()
    {
        Driver driver;
        driver.open(noisyScene());
        const Image rounded = Image::copyOf(driver.previewPixels());
        std::array<bool, 2> offered{};
        onNextDialog([&](QDialog& dialog) {
            auto* offer = dialog.findChild<QCheckBox*>(QStringLiteral("precision"));
            offered[0] = offer->isVisibleTo(&dialog);
            dialog.findChild<QComboBox*>(QStringLiteral("depth"))->setCurrentIndex(2);
            offered[1] = offer->isVisibleTo(&dialog);
            offer->setChecked(true);
            dialog.findChild<QPushButton*>(QStringLiteral("accept"))->click();
        });
        driver.actions().exportImage->trigger();
        driver.settle();
        QVERIFY(!offered[0] && offered[1] && driver.document().edit().precision == Precision::Sixteen);
        const Image exported = readPixels(driver.folder() / "photo-satin.png");
        QVERIFY(exported.format() == rgb16 && rmsDifference(exported.view(), rounded.view()) > 0.2);
    }
};

} // namespace

const Suite<DenoiseTest> denoiseSuite("denoise");

#include "denoise_test.moc"
