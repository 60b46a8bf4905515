// Heal, the faces of a portrait and Select Background, as they are used in the window.

#include "driver.h"
#include "gui/document/edit_transfer.h"
#include "gui/document/jobs.h"
#include "gui/document/spots.h"
#include "skin/face_layers.h"
#include "support/drawn_portrait.h"

#include <QComboBox>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

QString unlikeTheEngine(Driver& driver)
{
    driver.settle();
    return QString::fromStdString(differences(driver.previewPixels(), driver.expectedResult().view()));
}

std::size_t spotCountOf(Driver& driver)
{
    return healedSpotsOf(driver.document().edit()).size();
}

} // namespace

class HealingTest : public QObject {
    Q_OBJECT

private slots:
    void aClickHealsADragIsOneStepAndAClickBringsASpotBack()
    {
        Driver driver = Driver::plain();
        const Path file = driver.open(sceneImage({600, 400}, rgb8, 1));
        driver.press(Qt::Key_J);
        driver.dragOnPicture({500, 300}, {500, 300});
        QCOMPARE(spotCountOf(driver), 1U);
        driver.press(Qt::Key_BracketRight);
        driver.dragOnPicture({100, 100}, {162, 100});
        QCOMPARE(unlikeTheEngine(driver), u"");
        QCOMPARE(spotCountOf(driver), 14U);
        QCOMPARE(driver.document().history().count(), 2);
        QVERIFY(!samePixels(driver.previewPixels(), readPixels(file).view()));

        driver.dragOnPicture({130, 100}, {130, 100});
        QCOMPARE(spotCountOf(driver), 13U);
        QCOMPARE(unlikeTheEngine(driver), u"");
        driver.restart();
        driver.dropFiles({file});
        QCOMPARE(spotCountOf(driver), 13U);
        driver.runInShell(QStringLiteral("satin-cli apply '%1' -o cli.png").arg(shownName(file)));
        QVERIFY(samePixels(driver.previewPixels(), readPixels(driver.folder() / "cli.png").view()));
    }

    void pastingCarriesOnlySpotsPlacedByHandAndOnlyToTheSameSize()
    {
        const Spot dust{10, 10};
        const Spot own{40, 40};
        const Edit copied{
            {{.operation = Heal{{dust, {.x = 20, .y = 20, .level = 5}}, 50}, .faces = {{PlacedFace{}}}}}};
        const Edit same = pasted(copied, {90, 60}, {{{Heal{{own}}}}}, {90, 60}, false).edit.value();
        QVERIFY(healedSpotsOf(same) == (std::vector{dust, own}));
        QVERIFY(same.layers.front().awaitsBlemishes());
        QVERIFY(healedSpotsOf(pasted(copied, {90, 60}, {}, {60, 90}, false).edit.value()).empty());
    }

    void theSlidersAreForTheFaceThatIsClickedOrForEveryone()
    {
        Driver driver = Driver::plain();
        const std::vector<Sitter> sitters{{.origin = {180, 170}},
                                          {.origin = {560, 170}, .skin = Sitter::dark}};
        const Image source = drawPortrait({760, 460}, rgb8, sitters);
        const Path file = driver.open(source);
        driver.press(Qt::Key_T);
        driver.settle();
        const Image both = Image::copyOf(driver.previewPixels());
        driver.dragOnPicture(sitters[1].cheek(), sitters[1].cheek());
        QCOMPARE(driver.find<QComboBox>("face").currentText(), u"Face 2");
        for (const char* slider : {"smoothingNumber", "portraitBlemishesNumber", "rednessNumber"})
            driver.type(slider, QStringLiteral("0"));
        QCOMPARE(unlikeTheEngine(driver), u"");
        const Rect left{0, 0, 370, 460};
        const Rect right{390, 0, 370, 460};
        QVERIFY(samePixels(driver.previewPixels().cropped(left), both.view().cropped(left)));
        QVERIFY(samePixels(driver.previewPixels().cropped(right), source.view().cropped(right)));
        QCOMPARE(forAnyPicture(driver.document().edit()).layers.size(), 3U);

        driver.restart();
        driver.dropFiles({file});
        const Edit& edit = driver.document().edit();
        QCOMPARE(valueOf(edit, PortraitControl::Smoothing, facesOf(edit).at(1)), 0);
        driver.type("smoothingNumber", QStringLiteral("40"));
        for (const PlacedFace& face : facesOf(edit))
            QCOMPARE(valueOf(edit, PortraitControl::Smoothing, face), 40);
    }

    void theBackgroundIsSelectedAsTheCommandLineSelectsIt()
    {
        Driver driver;
        const Sitter sitter;
        const QString file = shownName(driver.open(drawPortrait({400, 460}, rgb8, {sitter})));
        driver.press(Qt::Key_K, Qt::ShiftModifier);
        driver.settle();
        const Mask& mask = driver.document().mask();
        QCOMPARE(mask.at({10, 10}), Mask::white);
        QCOMPARE(mask.at(sitter.eye()), Mask::black);
        driver.runInShell(QStringLiteral("satin-cli blur '%1' -o cli.png --select background").arg(file));
        QVERIFY(samePixels(driver.previewPixels(), readPixels(driver.folder() / "cli.png").view()));

        // The blur then sees other pixels, beyond the stroke too.
        driver.type("thresholdNumber", QStringLiteral("200"));
        driver.press(Qt::Key_P);
        driver.dragOnPicture({60, 125}, {200, 125});
        QCOMPARE(unlikeTheEngine(driver), u"");
    }

    void aGradientAndAFeatherCanBeAdjustedAfterOtherWork()
    {
        Driver driver;
        driver.open(sceneImage({300, 200}, rgb8, 1));
        const auto maskAt = [&](Point point) {
            driver.settle();
            return driver.document().mask().at(point) / 257;
        };
        driver.press(Qt::Key_G);
        driver.dragOnPicture({50, 100}, {100, 100});
        QCOMPARE(maskAt({150, 100}), 0);
        driver.press(Qt::Key_H);
        driver.type("radiusNumber", QStringLiteral("9"));
        driver.press(Qt::Key_G);
        driver.dragOnPicture({100, 100}, {250, 100});
        QVERIFY(std::abs(maskAt({150, 100}) - 128) <= 2);

        const Mask sharp = driver.document().mask();
        driver.press(Qt::Key_F, Qt::ShiftModifier);
        driver.type("featherRadiusNumber", QStringLiteral("40"));
        QVERIFY(maskAt({255, 100}) > 5);
        driver.press(Qt::Key_H);
        driver.press(Qt::Key_F, Qt::ShiftModifier);
        driver.type("featherRadiusNumber", QStringLiteral("0"));
        driver.settle();
        QVERIFY(samePixels(driver.document().mask().toImage().view(), sharp.toImage().view()));
    }
};

const Suite<HealingTest> healingSuite("healing");

#include "healing_test.moc"
