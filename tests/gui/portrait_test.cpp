// Portrait, Select Skin and the other mask tools, as they are used in the window.

#include "driver.h"
#include "gui/masking/feather.h"
#include "recipes/presets.h"
#include "support/drawn_portrait.h"

#include <QCheckBox>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

constexpr Size portraitSize{400, 460};

const std::vector<Layer>& layersOf(Driver& driver)
{
    return driver.document().edit().layers;
}

void click(Driver& driver, Point pixel, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mouseClick(&driver.canvas(), Qt::LeftButton, modifiers, driver.placeOf(pixel));
    driver.settle();
}

/// Red on the left, green in the middle and a darker green on the right.
Image stripes()
{
    return drawImage({300, 200}, rgb8, [](Point point, int channel) {
        return channel != (point.x < 100 ? 0 : 1) ? 60 : point.x < 200 ? 200 : 150;
    });
}

QString unlike(const Mask& first, const Mask& second)
{
    return QString::fromStdString(differences(first.toImage().view(), second.toImage().view()));
}

} // namespace

class PortraitTest : public QObject {
    Q_OBJECT

private slots:
    void oneKeyGivesWhatTheCommandLineDoesAndTheSidecarKeepsTheRefinedMask()
    {
        Driver driver;
        const Sitter sitter;
        const QString file = shownName(driver.open(drawPortrait(portraitSize, rgb8, {sitter})));
        driver.press(Qt::Key_T);
        driver.settle();
        QCOMPARE(layersOf(driver).size(), 3U);
        QCOMPARE(driver.document().history().count(), 1);
        driver.runInShell(QStringLiteral("satin-cli apply '%1' -o preset.png --preset portrait").arg(file));
        QVERIFY(samePixels(driver.previewPixels(), readPixels(driver.folder() / "preset.png").view()));

        driver.press(Qt::Key_E);
        click(driver, sitter.cheek());
        for (const Layer& layer : std::span(layersOf(driver)).last(2))
            QCOMPARE(layer.mask.at(sitter.cheek()), Mask::black);
        driver.press(Qt::Key_T);
        driver.settle();
        QCOMPARE(layersOf(driver).size(), 3U);

        QVERIFY(driver.work().keeper.save());
        driver.runInShell(QStringLiteral("satin-cli apply '%1' -o refined.png").arg(file));
        const Image refined = readPixels(driver.folder() / "refined.png");
        QVERIFY(samePixels(driver.previewPixels(), refined.view()));
        QVERIFY(!samePixels(refined.view(), readPixels(driver.folder() / "preset.png").view()));
    }

    void thePortraitsLayersKeepOneMaskAndNoToolIsLeftInHand()
    {
        Driver driver;
        const Path first = driver.save("a.png", drawPortrait(portraitSize, rgb8, {Sitter{}}));
        driver.dropFiles({first, driver.save("b.png", stripes())});
        driver.press(Qt::Key_W);
        driver.press(Qt::Key_T);
        driver.settle();
        QCOMPARE(driver.canvas().tool(), Tool::Hand);
        const Mask found = driver.layer().mask;

        driver.press(Qt::Key_G);
        driver.dragOnPicture({100, 100}, {300, 100});
        driver.settle();
        QVERIFY(driver.layer().mask != found && layersOf(driver).at(2).mask == driver.layer().mask);
        for (QAction* step : {driver.actions().nextImage, driver.actions().previousImage}) {
            step->trigger();
            driver.settle();
        }
        QCOMPARE(driver.canvas().tool(), Tool::Hand);
        QCOMPARE(driver.layer().name, "Skin");
        driver.press(Qt::Key_K);
        driver.settle();
        QCOMPARE(unlike(layersOf(driver).at(2).mask, found), QString());

        driver.actions().duplicateLayer->trigger();
        driver.actions().emptyMask->trigger();
        QCOMPARE(unlike(layersOf(driver).at(1).mask, found), QString());
    }

    void aPastedEditFindsTheOtherPicturesOwnSkin()
    {
        Driver driver;
        const Sitter small{.origin = {110, 120}, .size = 40, .skin = Sitter::dark};
        const Path first = driver.save("a.png", drawPortrait(portraitSize, rgb8, {Sitter{}}));
        const Path second = driver.save("b.png", drawPortrait(portraitSize, rgb8, {small}));
        driver.dropFiles({first, second});
        driver.type("radiusNumber", QStringLiteral("20"));
        driver.actions().selectSkin->trigger();
        driver.settle();
        driver.actions().copyEdit->trigger();
        driver.actions().nextImage->trigger();
        driver.settle();
        const auto steps = driver.document().history().count();
        driver.actions().pasteEdit->trigger();
        QVERIFY(waitUntil([&] { return driver.layer().mask.exists(); }));
        driver.settle();
        QVERIFY(driver.layer().mask.at(small.cheek()) > 60'000);
        QCOMPARE(driver.layer().mask.at(Sitter{}.neck()), Mask::black);
        QVERIFY(std::abs(driver.blur().radius - 10) <= 1);
        QVERIFY(samePixels(driver.previewPixels(), driver.expectedResult().view()));
        QCOMPARE(driver.document().history().count(), steps + 1);
    }

    void withNoFaceNothingChangesUntilTheSkinIsClicked()
    {
        Driver driver;
        driver.open(stripes());
        driver.press(Qt::Key_T);
        driver.settle();
        QVERIFY2(driver.message().contains(u"No face was found"), qPrintable(driver.message()));
        QVERIFY(!driver.document().isEdited());

        click(driver, {50, 50});
        QCOMPARE(driver.message(), QString());
        QCOMPARE(layersOf(driver).size(), 3U);
        for (const Layer& layer : std::span(layersOf(driver)).last(2))
            QVERIFY(layer.mask.at({20, 150}) == Mask::white && layer.mask.at({150, 50}) == Mask::black);
    }

    void thePresetIsInTheMenuAndTheNextOneReplacesIt()
    {
        Driver driver;
        driver.open(drawPortrait(portraitSize, rgb8, {Sitter{}}));
        driver.work().recipes.applyPreset(Presets().find("portrait"));
        driver.settle();
        QCOMPARE(driver.work().recipes.currentPreset(), QStringLiteral("Portrait"));
        QVERIFY(driver.layer().mask.at(Sitter{}.cheek()) > 60'000);
        driver.work().recipes.applyPreset(Presets().find("scan"));
        QVERIFY(layersOf(driver).size() == 1 && !driver.layer().mask.exists());
    }

    void aColourRangeFollowsItsSliderInOneStepAndCanBeAddedTo()
    {
        Driver driver;
        driver.open(stripes());
        driver.press(Qt::Key_W);
        click(driver, {150, 100});
        const auto selects = [&](int x) { return driver.layer().mask.at({x, 20}) == Mask::white; };
        QVERIFY(!selects(50) && selects(150) && !selects(250));
        driver.type("colourRangeWidthNumber", QStringLiteral("130"));
        driver.settle();
        QVERIFY(!selects(50) && selects(150) && selects(250));
        QCOMPARE(driver.document().history().count(), 1);

        click(driver, {50, 100}, Qt::ShiftModifier);
        QVERIFY(selects(50) && selects(150));
        click(driver, {150, 100}, Qt::ControlModifier);
        QVERIFY(selects(50) && !selects(150));
        // After an undo, the slider has no click to make again.
        driver.actions().undo->trigger();
        driver.type("colourRangeWidthNumber", QStringLiteral("5"));
        driver.settle();
        QVERIFY(selects(50) && selects(150));
    }

    void aDraggedGradientAndItsFeatherAreOneStepEach()
    {
        Driver driver;
        driver.open(stripes());
        driver.press(Qt::Key_G);
        driver.dragOnPicture({140, 100}, {160, 100});
        driver.settle();
        const Mask gradient = linearGradientMask({300, 200}, {140, 100}, {160, 100});
        QCOMPARE(unlike(driver.layer().mask, gradient), QString());

        driver.actions().feather->trigger();
        for (const char* radius : {"30", "8"})
            driver.type("featherRadiusNumber", QLatin1String(radius));
        driver.settle();
        QCOMPARE(unlike(driver.layer().mask, feathered(gradient, 8)), QString());
        QCOMPARE(driver.document().history().count(), 2);
        QVERIFY(samePixels(driver.previewPixels(), driver.expectedResult().view()));
    }

    void theBrushStopsAtEdgesWhenAskedTo()
    {
        Driver driver;
        driver.open(stripes());
        driver.press(Qt::Key_P);
        driver.type("brushSizeNumber", QStringLiteral("100"));
        driver.find<QCheckBox>("brushEdges").click();
        driver.dragOnPicture({90, 60}, {90, 140});
        QVERIFY(driver.layer().mask.at({96, 100}) == Mask::white &&
                driver.layer().mask.at({104, 100}) == Mask::black);
    }

    void theMaskShowsInBlackAndWhiteOrInARememberedColour()
    {
        Driver driver;
        driver.open(stripes());
        driver.press(Qt::Key_W);
        click(driver, {150, 100});
        const auto colourAt = [&](int x) {
            driver.settle();
            return driver.screen().pixelColor(driver.placeOf({x, 40}));
        };
        const QColor spared = colourAt(250);
        const QColor tinted = colourAt(150);
        driver.find<QAction>("blackOverlay").trigger();
        QVERIFY(colourAt(150).blue() < tinted.blue() - 80 && colourAt(250) == spared);
        QCOMPARE(driver.preferences().overlayColour(), OverlayColour::Black);

        driver.actions().maskAlone->trigger();
        QCOMPARE(colourAt(150), QColor(Qt::white));
        QCOMPARE(colourAt(250), QColor(Qt::black));
    }
};

const Suite<PortraitTest> portraitSuite("portrait");

#include "portrait_test.moc"
