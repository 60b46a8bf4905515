// Raw files, stacks and measured data in the window, and the colours of its screen.

#include "colour/colour_profile.h"
#include "driver.h"
#include "files/reading.h"
#include "files/writing.h"

#include <QCheckBox>
#include <QClipboard>
#include <QColorSpace>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

constexpr Size pageSize{96, 64};

Image flat(PixelFormat format, std::array<int, 3> colour)
{
    return drawImage(pageSize, format, [&](Point, int channel) { return colour.at(channel); });
}

Path saveStack(const Driver& driver, const std::vector<Size>& sizes)
{
    Path path = driver.folder() / "stack.tif";
    OutputSet outputs;
    PictureWriter writer(outputs.add(path, {}), {}, static_cast<int>(sizes.size()));
    for (std::size_t page = 0; page < sizes.size(); ++page)
        writer.add({sceneImage(sizes[page], grey8, static_cast<int>(page)).view(), {}}, {});
    outputs.commit();
    return path;
}

/// A DNG of an even mosaic with some noise, and with few tags.
Path saveRaw(const Driver& driver, const std::string& name, quint32 moreRed = 0)
{
    QByteArray bytes;
    QDataStream file(&bytes, QIODevice::WriteOnly);
    file.setByteOrder(QDataStream::LittleEndian);
    constexpr quint32 count = pageSize.width * pageSize.height;
    // The tag, its type and count, and its value.
    const std::vector<std::array<quint32, 4>> tags{{256, 4, 1, pageSize.width},
                                                   {257, 4, 1, pageSize.height},
                                                   {258, 3, 1, 16},
                                                   {259, 3, 1, 1},
                                                   {262, 3, 1, 32'803},
                                                   {271, 2, 4, 0x656e4f},
                                                   {272, 2, 4, 0x6f7754},
                                                   {273, 4, 1, 8},
                                                   {277, 3, 1, 1},
                                                   {279, 4, 1, 2 * count},
                                                   {33'421, 3, 2, 0x20002},
                                                   {33'422, 1, 4, 0x02010100},
                                                   {50'706, 1, 4, 0x0401},
                                                   {50'717, 4, 1, 65'535}};
    file << quint32{0x2a4949} << quint32{8 + 2 * count};
    for (quint32 index = 0; index < count; ++index)
        file << static_cast<quint16>(2850 + (index * 2'654'435'761U >> 20) % 300 +
                                     (index % 2 + index / pageSize.width % 2 == 0 ? moreRed : 0));
    file << static_cast<quint16>(tags.size());
    for (const auto& [tag, type, values, value] : tags)
        file << static_cast<quint16>(tag) << static_cast<quint16>(type) << values << value;
    file << quint32{0};
    return driver.folder().write(name, bytes.toStdString());
}

QColor shownAt(Driver& driver, Point pixel)
{
    return driver.screen().pixelColor(driver.placeOf(pixel));
}

} // namespace

class SourcesTest : public QObject {
    Q_OBJECT

private slots:
    void aRawFileHasAnExposureThatIsPartOfItsEdit()
    {
        Driver driver;
        driver.dropFiles({saveRaw(driver, "a.dng")});
        QVERIFY(driver.find<QSlider>("exposure").isVisible());
        const int before = shownAt(driver, {48, 32}).green();
        driver.type("exposureNumber", QStringLiteral("-1,5"));
        driver.settle();
        QCOMPARE(driver.document().edit().development.exposure, -15);
        const int after = shownAt(driver, {48, 32}).green();
        QVERIFY(after < before - 30);

        driver.exportWith();
        driver.runInShell(QStringLiteral("satin-cli blur a.dng -o cli.tif --exposure -1.5"));
        const Image exported = readPixels(driver.folder() / "a-satin.tif");
        QCOMPARE(differences(exported.view(), driver.previewPixels()), "");
        QCOMPARE(differences(exported.view(), readPixels(driver.folder() / "cli.tif").view()), "");

        driver.actions().undo->trigger();
        driver.settle();
        QCOMPARE(shownAt(driver, {48, 32}).green(), before);
        driver.actions().redo->trigger();
        driver.restart();
        driver.dropFiles({driver.folder() / "a.dng"});
        QCOMPARE(shownAt(driver, {48, 32}).green(), after);
    }

    void denoiseOnARawFileIsShownAsItIsExportedAndGivesTheCommandLinesDng()
    {
        Driver driver = Driver::plain();
        driver.dropFiles({saveRaw(driver, "a.dng")});
        driver.press(Qt::Key_N);
        driver.settle();
        driver.type("exposureNumber", QStringLiteral("1"));
        driver.type("temperatureNumber", QStringLiteral("4000"));
        driver.type("tintNumber", QStringLiteral("5"));
        driver.settle();
        driver.runInShell(QStringLiteral("satin-cli denoise a.dng -o cli.tif --exposure 1 --white-balance "
                                         "4000,5 && satin-cli denoise a.dng -o cli.dng"));
        QCOMPARE(differences(readPixels(driver.folder() / "cli.tif").view(), driver.previewPixels()), "");

        const auto naming = [](const char* name) {
            return [name](QDialog& dialog) {
                QTest::keyClick(&partOf<QLineEdit>(dialog, "name"), Qt::Key_A, Qt::ControlModifier);
                QTest::keyClicks(&partOf<QLineEdit>(dialog, "name"), QLatin1String(name));
            };
        };
        QVERIFY(driver.exportWith(naming("a.dng")).contains(u"never replaced"));
        QVERIFY(driver.exportWith(naming("b.dng")).contains(u"the Denoise alone"));
        QVERIFY(driver.folder().read("b.dng") == driver.folder().read("cli.dng"));
    }

    void aNewDevelopmentShowsBeforeItIsMade()
    {
        Driver driver;
        driver.dropFiles({saveRaw(driver, "a.dng")});
        const QColor before = shownAt(driver, {48, 32});
        Edit edit = driver.document().edit();
        edit.development = {15, {WhiteBalance::Kind::Stated, 4000}};
        driver.document().setEdit(edit, {});
        const QColor early = shownAt(driver, {48, 32});
        QVERIFY(!driver.document().photo()->isSourceFor(edit));
        driver.settle();
        const QColor made = shownAt(driver, {48, 32});
        QVERIFY(made.blue() > before.blue() + 50);
        QVERIFY(std::abs(early.red() - made.red()) <= 3 && std::abs(early.blue() - made.blue()) <= 3);
    }

    void thePipetteMakesAPlaceGreyAndUndoTakesThatBack()
    {
        Driver driver;
        driver.dropFiles({saveRaw(driver, "a.dng", 1500)});
        const auto castShown = [&] {
            const QColor colour = shownAt(driver, {48, 32});
            return colour.red() - colour.blue();
        };
        QVERIFY(castShown() > 10);
        driver.press(Qt::Key_W, Qt::ShiftModifier);
        driver.dragOnPicture({48, 32}, {48, 32});
        driver.settle();
        QVERIFY(std::abs(castShown()) <= 2);
        QCOMPARE(driver.find<QComboBox>("whiteBalance").currentText(), u"Custom");
        QVERIFY(driver.actions().hand->isChecked());

        driver.actions().undo->trigger();
        driver.settle();
        QVERIFY(castShown() > 10);
        QCOMPARE(driver.find<QComboBox>("whiteBalance").currentText(), u"As shot");
    }

    void aRawFileAndItsTwinAreListedOnceAndWhatCannotBeReadIsNamed()
    {
        Driver driver;
        const Path raw = saveRaw(driver, "a.dng");
        driver.save("a.jpg", flat(rgb8, {9, 9, 9}));
        const Path other = driver.save("b.jpg", flat(rgb8, {9, 9, 9}));
        driver.folder().write("c.tga", "");
        driver.dropFiles({driver.folder().path()});
        QCOMPARE(driver.work().opener.files(), (std::vector{raw, other}));
        QVERIFY2(driver.message().contains(u"c.tga"), qPrintable(driver.message()));
        QCOMPARE(readThumbnail(raw, 24)->size(), (Size{24, 16}));

        driver.press(Qt::Key_PageDown);
        driver.settle();
        QVERIFY(!driver.find<QSlider>("exposure").isVisible());
    }

    void theWindowStepsThroughAStackAndExportsEveryPage()
    {
        Driver driver;
        driver.dropFiles({saveStack(driver, {pageSize, pageSize, pageSize})});
        driver.type("radiusNumber", QStringLiteral("9"));
        driver.press(Qt::Key_PageDown, Qt::ControlModifier);
        driver.press(Qt::Key_PageDown, Qt::ControlModifier);
        driver.settle();
        QCOMPARE(
            differences(driver.document().photo()->image().view(), sceneImage(pageSize, grey8, 2).view()),
            "");
        QVERIFY(!driver.actions().nextPage->isEnabled() && driver.actions().undo->isEnabled());

        QVERIFY(driver.exportWith().contains(u"All 3 pages"));
        PictureReader result(driver.folder() / "stack-satin.tif");
        QCOMPARE(result.info().pageCount, 3);
        QCOMPARE(differences(result.read({}, {.page = 2})->image.view(), driver.previewPixels()), "");
        driver.type("pageNumber", QStringLiteral("1"));
        driver.settle();
        QCOMPARE(differences(result.read()->image.view(), driver.previewPixels()), "");
    }

    void theRangeOfMeasuredDataIsPartOfItsEdit()
    {
        Driver driver;
        driver.open(sceneImage(pageSize, rgb8, 1));
        QVERIFY(!driver.find<QLineEdit>("rangeWhite").isVisible());
        const Path file = driver.save("a.fits", drawImage(pageSize, grey16, [](Point point, int) {
                                          return 1000 + 5 * point.x + point.x * point.y % 23;
                                      }));
        driver.dropFiles({file});
        const QString found = driver.find<QLineEdit>("rangeWhite").text();
        QCOMPARE(found, u"1497");
        driver.type("rangeWhite", QStringLiteral("900"));
        QCOMPARE(driver.find<QLineEdit>("rangeWhite").text(), found);
        driver.type("rangeWhite", QStringLiteral("4095"));
        driver.settle();
        QCOMPARE(driver.document().photo()->extras.samples->range(), (ValueRange{1000, 4095}));

        driver.exportWith();
        driver.runInShell(QStringLiteral("satin-cli blur a.fits -o cli.fits --range 1000,4095"));
        QCOMPARE(driver.folder().read("a-satin.fits"), driver.folder().read("cli.fits"));
        driver.restart();
        driver.dropFiles({file});
        QCOMPARE(driver.document().photo()->extras.samples->range().high, 4095);
        driver.find<QPushButton>("rangeAuto").click();
        driver.settle();
        QCOMPARE(driver.find<QLineEdit>("rangeWhite").text(), found);
    }

    void threePlanesCanBeColoursOrPages()
    {
        Driver driver;
        driver.dropFiles({driver.save("a.fits", sceneImage(pageSize, rgb8, 1))});
        auto& colours = driver.find<QCheckBox>("planesAreColours");
        QVERIFY(colours.isVisible() && colours.isChecked());
        colours.click();
        driver.settle();
        driver.type("pageNumber", QStringLiteral("3"));
        driver.settle();
        QCOMPARE(driver.document().photo()->extras.page, 2);
        driver.actions().undo->trigger();
        driver.settle();
        QCOMPARE(driver.previewPixels().format, rgb8);
        QCOMPARE(driver.work().source.page(), 0);
    }

    void aVersionTwoSidecarKeepsTheRangeThatItWasMadeFor()
    {
        Driver driver = Driver::plain();
        const Image counts =
            drawImage(pageSize, grey16, [](Point point, int) { return 1000 + point.x * point.y % 230; });
        const Path file = driver.save("a.fits", counts);
        driver.folder().write(
            "a.fits.satin",
            R"({"version": 2, "picture": {"width": 96, "height": 64}, "layers": [{"radius": 5}]})");
        driver.dropFiles({file});
        driver.save("a.png", counts);
        driver.runInShell(
            QStringLiteral("satin-cli blur a.png -o expected.png && satin-cli apply a.fits -o applied.png"));
        const Image expected = readPixels(driver.folder() / "expected.png");
        QCOMPARE(differences(driver.previewPixels(), expected.view()), "");
        QCOMPARE(differences(readPixels(driver.folder() / "applied.png").view(), expected.view()), "");
    }

    void aMaskKeepsTheWindowFromAPageOfAnotherSize()
    {
        Driver driver;
        driver.dropFiles({saveStack(driver, {pageSize, {50, 70}})});
        driver.actions().emptyMask->trigger();
        driver.press(Qt::Key_PageDown, Qt::ControlModifier);
        driver.settle();
        QVERIFY2(driver.message().contains(u"Page 2 has another size"), qPrintable(driver.message()));
        QCOMPARE(driver.work().source.page(), 0);

        driver.actions().removeMask->trigger();
        driver.press(Qt::Key_PageDown, Qt::ControlModifier);
        driver.settle();
        QCOMPARE(driver.previewPixels().size, (Size{50, 70}));
    }

    void aMaskPaintedOnAPageOfAnotherSizeOpensAndExports()
    {
        Driver driver = Driver::plain();
        const Path stack = saveStack(driver, {pageSize, {50, 70}});
        driver.dropFiles({stack});
        driver.press(Qt::Key_PageDown, Qt::ControlModifier);
        driver.settle();
        driver.actions().fillMask->trigger();
        driver.restart("builtin");
        driver.dropFiles({stack});
        QVERIFY(driver.message().isEmpty() && driver.work().source.page() == 1 &&
                driver.layer().mask.exists());

        driver.exportWith();
        QVERIFY2(driver.message().contains(u"only to the pages of that mask's size"),
                 qPrintable(driver.message()));
        driver.runInShell(QStringLiteral("satin-cli apply stack.tif -o cli.tif"));
        QVERIFY(driver.folder().read("cli.tif") == driver.folder().read("stack-satin.tif"));
        PictureReader result(driver.folder() / "cli.tif");
        QCOMPARE(differences(result.read()->image.view(), sceneImage(pageSize, grey8, 0).view()), "");
        QCOMPARE(differences(result.read({}, {.page = 1})->image.view(), driver.expectedResult().view()), "");
    }

    void theExposureAloneBlursNothing()
    {
        Driver driver = Driver::plain();
        driver.dropFiles({saveRaw(driver, "a.dng")});
        driver.type("exposureNumber", QStringLiteral("1"));
        QVERIFY(driver.document().edit() == (Edit{.development = {10}}));
    }

    void darkDataIsStretchedOnTheScreenOnly()
    {
        Driver driver;
        const Image data =
            drawImage(pageSize, grey16, [](Point point, int) { return point.x < 48 ? 500 : 3500; });
        driver.open(data);
        QCOMPARE(shownAt(driver, {80, 10}), QColor(Qt::white));
        QCOMPARE(differences(driver.document().photo()->image().view(), data.view()), "");
        driver.press(Qt::Key_X);
        QCOMPARE(shownAt(driver, {80, 10}), QColor(14, 14, 14));

        driver.press(Qt::Key_X);
        driver.dropFiles({driver.save("night.png", flat(rgb8, {14, 14, 14}))});
        QVERIFY(!driver.actions().stretch->isChecked());
    }

    void figuresOfFloatsAreInTheirOwnUnits()
    {
        Driver driver;
        const std::array<float, 2> samples{-2.5, 100};
        driver.dropFiles({driver.folder().write(
            "a.pfm",
            "Pf 2 1 -1\n" + std::string(reinterpret_cast<const char*>(samples.data()), sizeof samples))});
        QCOMPARE(driver.textOf("meanAfter"), u"48.75");
        QCOMPARE(driver.textOf("rangeBefore"), u"-3 – 100");
    }

    void aChosenMonitorProfileIsUsedAndRemembered()
    {
        Driver driver;
        const Path wide =
            driver.folder().write("wide.icc", QColorSpace(QColorSpace::AdobeRgb).iccProfile().toStdString());
        const Path file = driver.open(flat(rgb8, {60, 179, 59}), {.profile = adobeRgbProfile()});
        QCOMPARE(shownAt(driver, {9, 9}), QColor(0, 180, 41));
        driver.work().monitor.choose({.file = wide});
        QCOMPARE(shownAt(driver, {9, 9}), QColor(60, 179, 59));

        driver.work().monitor.choose({.file = file});
        QVERIFY(driver.message().contains(u"no colour profile of a monitor"));
        driver.restart();
        driver.dropFiles({driver.save("plain.png", flat(rgb8, {0, 255, 0}))});
        QCOMPARE(shownAt(driver, {9, 9}), QColor(144, 255, 60));
        driver.actions().srgbMonitor->trigger();
        QCOMPARE(shownAt(driver, {9, 9}), QColor(0, 255, 0));
    }

    void exportOffersTheOriginalsCodingAndKeepsALosslessFileSo()
    {
        Driver driver;
        const Image scene = sceneImage({256, 192}, rgb8, 1);
        writePicture(driver.folder() / "a.jpg", scene.view(), {}, {.quality = 60});
        driver.dropFiles({driver.folder() / "a.jpg"});
        driver.exportWith([](QDialog& dialog) { partOf<QCheckBox>(dialog, "asOriginal").click(); });
        QVERIFY(readPicture(driver.folder() / "a-satin.jpg")->metadata.coding ==
                driver.document().photo()->metadata.coding);

        writePicture(driver.folder() / "b.webp", scene.view(), {}, {.quality = 100});
        driver.dropFiles({driver.folder() / "b.webp"});
        driver.exportWith([](QDialog& dialog) {
            partOf<QLineEdit>(dialog, "name").clear();
            QTest::keyClicks(&partOf<QLineEdit>(dialog, "name"), QStringLiteral("b-satin.webp"));
        });
        QCOMPARE(differences(readPixels(driver.folder() / "b-satin.webp").view(), driver.previewPixels()),
                 "");
    }

    void wrappingReachesThePreviewAndTheCopiedCommand()
    {
        Driver driver;
        driver.open(
            drawImage({300, 200}, rgb8, [](Point point, int) { return 100 + point.x / 20 + point.y / 20; }));
        const Image repeated = Image::copyOf(driver.previewPixels());
        driver.actions().wrap->trigger();
        driver.settle();
        QVERIFY(!samePixels(driver.previewPixels(), repeated.view()));
        driver.actions().copyCommand->trigger();
        driver.runInShell(QGuiApplication::clipboard()->text());
        QCOMPARE(differences(readPixels(driver.folder() / "photo-satin.png").view(), driver.previewPixels()),
                 "");
    }
};

const Suite<SourcesTest> sourcesSuite("sources");

#include "picture/mapped_samples.h"
#include "sources_test.moc"
