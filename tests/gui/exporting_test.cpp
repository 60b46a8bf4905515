// Getting results out.

#include "driver.h"
#include "files/reading.h"
#include "gui/flows/qt_images.h"
#include "gui/panels/drag_handle.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QToolBar>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

void typeName(QDialog& dialog, const char* name)
{
    auto* field = dialog.findChild<QLineEdit*>(QStringLiteral("name"));
    field->selectAll();
    QTest::keyClicks(field, QLatin1String(name));
}

/// Two layers, of which the upper has a mask that is painted with the brush.
void editInTwoLayers(Driver& driver)
{
    const Edit edit{{{.operation = SurfaceBlur{3, std::nullopt, Mode::Chroma}, .name = "Grain"},
                     {SurfaceBlur{12, 400}, {.amount = 80}}}};
    driver.document().setEdit(edit, 1, {});
    driver.press(Qt::Key_P);
    driver.dragOnPicture({20, 20}, {180, 120});
    driver.settle();
}

void copyCommandLine(Driver& driver)
{
    driver.press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    driver.settle();
}

} // namespace

class ExportingTest : public QObject {
    Q_OBJECT

private slots:
    void theExportEqualsThePreviewAndTheCommandLine()
    {
        for (const PixelFormat format : {rgb8, rgba16}) {
            Driver driver;
            driver.open(sceneImage({420, 300}, format, 1));
            const std::string original = driver.folder().read("photo.png");
            driver.type("radiusNumber", QStringLiteral("17"));
            driver.type("thresholdNumber", QStringLiteral("22,5"));
            driver.exportWith();
            QVERIFY(driver.message().contains(u"photo-satin.png"));

            driver.runInShell(QStringLiteral("satin-cli blur photo.png -o cli.png -r 17 -t 22.5"));
            const Image exported = readPixels(driver.folder() / "photo-satin.png");
            QCOMPARE(differences(exported.view(), driver.previewPixels()), "");
            QCOMPARE(differences(exported.view(), readPixels(driver.folder() / "cli.png").view()), "");
            QCOMPARE(driver.folder().read("photo.png"), original);
        }
    }

    void theTypedExtensionPicksTheFormatAndLossesAreToldTwice()
    {
        Driver driver;
        driver.open(sceneImage({64, 48}, rgba16, 2));
        QString outlook;
        driver.exportWith([&](QDialog& dialog) {
            typeName(dialog, "small.JPG");
            outlook = dialog.findChild<QLabel*>(QStringLiteral("outlook"))->text();
        });
        QVERIFY(probePicture(driver.folder() / "small.JPG").format == FileFormat::Jpeg);
        QVERIFY2(outlook.contains(u"white"), qPrintable(outlook));
        QVERIFY2(driver.message().contains(u"white"), qPrintable(driver.message()));

        driver.exportWith([](QDialog& dialog) {
            typeName(dialog, "shallow.tif");
            dialog.findChild<QComboBox*>(QStringLiteral("depth"))->setCurrentIndex(1);
        });
        QVERIFY(probePicture(driver.folder() / "shallow.tif").pixelFormat == rgba8);
    }

    void aFileIsReplacedOnlyByAButtonThatSaysSo()
    {
        Driver driver;
        driver.open(sceneImage({64, 48}, rgb8, 3));
        driver.folder().write("photo-satin.png", "precious");
        driver.exportWith();
        QCOMPARE(driver.folder().read("photo-satin.png"), "precious");
        QVERIFY(exists(driver.folder() / "photo-satin-2.png"));

        QVERIFY(driver.exportWith([](QDialog& dialog) { typeName(dialog, "photo-satin"); })
                    .startsWith(u"Replace\n"));
        QCOMPARE(differences(readPixels(driver.folder() / "photo-satin.png").view(), driver.previewPixels()),
                 "");
    }

    void theDetailLayerGivesTheSourceBack()
    {
        Driver driver;
        const Image source = sceneImage({120, 90}, rgb16, 4);
        driver.open(source);
        driver.exportWith(
            [](QDialog& dialog) { dialog.findChild<QCheckBox*>(QStringLiteral("detail"))->click(); });
        const Image result = readPixels(driver.folder() / "photo-satin.png");
        const Image detail = readPixels(driver.folder() / "photo-satin-detail.png");
        const Image restored = drawImage(source.size(), rgb16, [&](Point point, int channel) {
            return std::clamp(result.view().sample(point, channel) +
                                  2 * (detail.view().sample(point, channel) - 32768),
                              0, 65535);
        });
        QCOMPARE(differences(restored.view(), source.view(), 2), "");
    }

    void escapeCancelsAnExportAndAFailureIsShownInPlace()
    {
        Driver driver;
        driver.open(sceneImage({1500, 1000}, rgb8, 5));
        driver.document().setEdit(editOf({100, 2550, Mode::Rgb, 5}), {});
        driver.work().exporter.exportResult({driver.folder() / "cancelled.png"});
        QVERIFY(!driver.actions().exportImage->isEnabled());
        driver.press(Qt::Key_Escape);
        QVERIFY(driver.actions().exportImage->isEnabled());

        driver.document().setEdit(editOf({}), {});
        driver.work().exporter.exportResult({driver.folder() / "photo.png/inside.png"});
        driver.settle();
        QVERIFY(driver.message().contains(u"inside.png"));
        QVERIFY(!exists(driver.folder() / "cancelled.png"));
    }

    void aCancelledExportSaysWhetherItsFileWasWritten()
    {
        Driver driver;
        driver.open(sceneImage({1500, 1000}, rgb8, 5));
        driver.document().setEdit(editOf({100, 2550, Mode::Rgb, 5}), {});
        Exporter& exporter = driver.work().exporter;
        connect(&exporter, &Flow::progressed, this, [&exporter](const QString&, double share) {
            if (share >= 0)
                exporter.cancel();
        });
        exporter.exportResult({driver.folder() / "result.png"});
        QVERIFY(waitUntil([&] { return driver.message().contains(u"result.png"); }));
        // On a loaded machine, the export may be over before this thread hears that it has begun.
        QCOMPARE(driver.message().contains(u"not written"), !exists(driver.folder() / "result.png"));
    }

    void copyAndDragGiveTheExactResult()
    {
        Driver driver;
        driver.open(sceneImage({120, 90}, rgba8, 6));
        driver.press(Qt::Key_C, Qt::ControlModifier);
        driver.settle();
        QCOMPARE(differences(toImage(QGuiApplication::clipboard()->image()).view(), driver.previewPixels()),
                 "");

        Path dragged;
        connect(&driver.work().handover, &Handover::dragFileReady, this,
                [&dragged](const Path& file) { dragged = file; });
        for (int round = 0; round < 2; ++round) {
            driver.press(Qt::Key_BraceRight);
            driver.work().handover.prepareDragFile();
            driver.settle();
            QCOMPARE(differences(readPixels(dragged).view(), driver.previewPixels()), "");
        }
        driver.destroyWindow();
        QVERIFY(!exists(dragged));
    }

    void aDraggedFileThatWasMovedAwayIsWrittenAgain()
    {
        Driver driver;
        driver.open(sceneImage({40, 30}, rgb8, 6));
        Path dragged;
        connect(&driver.work().handover, &Handover::dragFileReady, this,
                [&dragged](const Path& file) { dragged = file; });
        for (int round = 0; round < 2; ++round) {
            driver.work().handover.prepareDragFile();
            driver.settle();
            QVERIFY(remove(dragged));
        }
    }

    void theToolBarDropsWordsBeforeButtonsAndAlwaysOffersDragOut()
    {
        Driver driver;
        driver.open(sceneImage({40, 30}, rgb8, 6));
        auto& bar = driver.find<QToolBar>();
        auto& handle = driver.find<DragHandle>();
        const auto resize = [&](int width) {
            driver.window().resize(width, 720);
            driver.settle();
            QCoreApplication::processEvents();
        };
        resize(2000);
        QCOMPARE(handle.toolButtonStyle(), Qt::ToolButtonTextBesideIcon);
        resize(2000 - bar.width() + bar.sizeHint().width() - 60);
        QCOMPARE(handle.toolButtonStyle(), Qt::ToolButtonIconOnly);
        for (QAction* action : bar.actions())
            QVERIFY2(bar.widgetForAction(action)->isVisible(), qPrintable(action->text()));
        resize(100);
        QVERIFY(handle.isVisible());
        resize(2000);
        QCOMPARE(handle.toolButtonStyle(), Qt::ToolButtonTextBesideIcon);
    }

    void anImageThatArrivesBehindTheDialogDoesNotVoidTheExport()
    {
        Driver driver;
        const Path other = driver.save("other.png", sceneImage({40, 30}, rgb8, 1));
        driver.open(sceneImage({64, 48}, rgb8, 2));
        const Image expected = driver.expectedResult();
        driver.exportWith([&](QDialog&) {
            driver.work().opener.open({other});
            QVERIFY(waitUntil([&] { return driver.document().photo()->file.path == other; }));
        });
        QCOMPARE(differences(readPixels(driver.folder() / "photo-satin.png").view(), expected.view()), "");
    }

    void theCopiedCommandLineRunsAndGivesTheSamePixels()
    {
        Driver driver;
        driver.dropFiles({driver.save("it's $HOME \xff.png", sceneImage({200, 150}, rgb8, 7))});
        driver.document().setEdit(editOf({9, 75, Mode::Luma, 2}, {80, {30, 200, 12}}), {});
        driver.press(Qt::Key_P);
        driver.dragOnPicture({20, 20}, {180, 120});
        driver.work().masks.save(driver.folder() / "a mask.png");
        driver.settle();
        copyCommandLine(driver);
        QVERIFY(QGuiApplication::clipboard()->text().contains(
            u" --radius 9 --threshold 7.5 --amount 80 --mode luma --passes 2 --tones 30,200,12 --mask "));
        driver.runInShell(QGuiApplication::clipboard()->text());
        QCOMPARE(differences(readPixels(driver.folder() / "it's $HOME \xff-satin.png").view(),
                             driver.previewPixels()),
                 "");
    }

    void aLayeredExportIsReproducedByteForByteFromTheSavedRecipe()
    {
        for (const PixelFormat format : {rgb8, rgba16}) {
            Driver driver;
            driver.open(sceneImage({300, 200}, format, 10));
            editInTwoLayers(driver);
            QVERIFY(driver.document().hasUnsavedMask());
            driver.exportWith();
            driver.work().recipes.save(driver.folder() / "look.json");
            driver.settle();
            QVERIFY2(driver.message().contains(u"look-mask.png"), qPrintable(driver.message()));
            QVERIFY(driver.folder().read("look.json").find("\"auto\"") != std::string::npos);

            driver.runInShell(QStringLiteral("satin-cli apply photo.png -o cli.png --recipe look.json"));
            QVERIFY(driver.folder().read("cli.png") == driver.folder().read("photo-satin.png"));
            QCOMPARE(
                differences(readPixels(driver.folder() / "cli.png").view(), driver.expectedResult().view()),
                "");

            driver.document().setEdit(editOf({}), {});
            driver.work().recipes.open(driver.folder() / "look.json");
            driver.settle();
            QCOMPARE(driver.document().edit().layers.at(0).name, "Grain");
            QCOMPARE(
                differences(readPixels(driver.folder() / "cli.png").view(), driver.expectedResult().view()),
                "");
        }
    }

    void theCommandLineForLayersAsksForARecipeUntilOneHoldsThem()
    {
        Driver driver;
        driver.open(sceneImage({200, 150}, rgb8, 11));
        editInTwoLayers(driver);
        QClipboard& clipboard = *QGuiApplication::clipboard();
        int questions = 0;
        const auto copyAndAnswer = [&](int answer) {
            clipboard.clear();
            onNextDialog([&](QDialog& dialog) {
                ++questions;
                answer == QDialog::Accepted ? dialog.accept() : dialog.reject();
            });
            copyCommandLine(driver);
        };
        copyAndAnswer(QDialog::Rejected);
        QVERIFY(clipboard.text().isEmpty() && driver.message().contains(u"Nothing was copied"));

        copyAndAnswer(QDialog::Accepted);
        const QString command = clipboard.text();
        QVERIFY2(command.startsWith(u"satin-cli apply ") && command.endsWith(u"photo.json"),
                 qPrintable(command));
        clipboard.clear();
        copyCommandLine(driver);
        QCOMPARE(clipboard.text(), command);
        driver.runInShell(command);
        QCOMPARE(differences(readPixels(driver.folder() / "photo-satin.png").view(),
                             driver.expectedResult().view()),
                 "");

        driver.document().changeSelectedLayer({}, [](Layer& layer) { layer.blend.amount = 50; });
        copyAndAnswer(QDialog::Rejected);
        driver.document().undo();
        driver.folder().write("photo.json", R"({"version": 1})");
        copyAndAnswer(QDialog::Rejected);
        QCOMPARE(questions, 4);
    }

    void presetsHoldLayersAndRemoveNoMask()
    {
        Driver driver;
        driver.open(sceneImage({200, 150}, rgb8, 12));
        editInTwoLayers(driver);
        Recipes& recipes = driver.work().recipes;
        const Edit edit = driver.document().edit();
        recipes.savePreset(QStringLiteral("Both"));
        const Presets presets(driver.preferences().presetFolder());

        recipes.applyPreset(presets.find("scan"));
        Edit expected = edit;
        expected.layers[1] = {SurfaceBlur{15, 250}, {}, edit.layers[1].mask};
        QVERIFY(driver.document().edit() == expected);
        recipes.applyPreset(presets.find("Both"));
        QVERIFY(driver.document().edit() == edit);
        QCOMPARE(recipes.currentPreset(), u"Both");

        driver.document().setEdit({{edit.layers[1]}}, {});
        recipes.applyPreset(presets.find("Both"));
        QVERIFY(driver.document().edit().layers.size() == 2 &&
                driver.document().edit().layers[1].mask == edit.layers[1].mask);
    }

    void theFolderLineFollowsATypedPathAndTheWebOptionsApply()
    {
        Driver driver;
        const Path file = driver.open(sceneImage({64, 48}, rgb8, 3));
        create_directory(driver.folder() / "web");
        const QString foretold = driver.exportWith([&](QDialog& dialog) {
            const auto folderFor = [&dialog](const QString& name) {
                typeName(dialog, qPrintable(name));
                return partOf<QLabel>(dialog, "folder").text();
            };
            QCOMPARE(folderFor(QStringLiteral("~/a.png")), QDir::homePath());
            QCOMPARE(folderFor(QStringLiteral("/usr/a.png")), u"/usr");
            QCOMPARE(folderFor(QStringLiteral("web/a.png")), shownPath(driver.folder() / "web"));
            partOf<QComboBox>(dialog, "size").setCurrentIndex(1);
            partOf<QSpinBox>(dialog, "longerSide").setValue(32);
            partOf<QCheckBox>(dialog, "dates").click();
        });
        QVERIFY2(foretold.contains(u"32 × 24"), qPrintable(foretold));
        driver.runInShell(QStringLiteral("satin-cli blur photo.png -o cli.png --resize 32 --device builtin"));
        QVERIFY(driver.folder().read("cli.png") == driver.folder().read("web/a.png"));
        QVERIFY(last_write_time(driver.folder() / "web/a.png") == last_write_time(file));
    }

    void anExportOverTheOriginalLeavesItUnedited()
    {
        Driver driver;
        driver.open(sceneImage({200, 150}, rgb8, 3));
        editInTwoLayers(driver);
        const Image result = driver.expectedResult();
        driver.exportWith([](QDialog& dialog) { typeName(dialog, "photo.png"); });
        QVERIFY(waitUntil([&] { return !driver.document().isEdited(); }));
        QCOMPARE(differences(driver.document().photo()->image().view(), result.view()), "");
        QVERIFY(!exists(driver.folder() / "photo.png.satin"));
    }

    void anOriginalIsNotReplacedByLess()
    {
        Driver driver;
        driver.save("a.png", sceneImage({64, 48}, rgb8, 1));
        driver.runInShell(QStringLiteral("convert a.png -colorspace CMYK a.tif"));
        const std::string original = driver.folder().read("a.tif");
        driver.dropFiles({driver.folder() / "a.tif"});
        const QString outlook = driver.exportWith([](QDialog& dialog) { typeName(dialog, "a.tif"); });
        QVERIFY2(outlook.contains(u"would hold less: CMYK"), qPrintable(outlook));
        driver.work().exporter.saveAndReturn(true);
        driver.settle();
        QVERIFY2(driver.message().contains(u"was not replaced"), qPrintable(driver.message()));
        QCOMPARE(driver.folder().read("a.tif"), original);
    }

    void anUneditedJpegIsExportedWithItsOwnPixels()
    {
        Driver driver = Driver::plain();
        const Path file = driver.save("a.jpg", sceneImage({64, 48}, rgb8, 1));
        driver.dropFiles({file});
        driver.exportWith();
        QCOMPARE(differences(readPixels(driver.folder() / "a-satin.jpg").view(), readPixels(file).view()),
                 "");
    }

    void saveAndReturnReplacesAHandedFileAndAsksForAnyOther()
    {
        Driver driver;
        const Path file = driver.open(sceneImage({200, 150}, rgb16, 3));
        const std::string original = driver.folder().read("photo.png");
        answerNextQuestion(QMessageBox::RejectRole);
        driver.press(Qt::Key_Return, Qt::ControlModifier);
        driver.settle();
        QVERIFY(driver.folder().read("photo.png") == original);

        driver.restart("builtin");
        const Path handed = driver.save("handed/a.tif", sceneImage({200, 150}, rgb16, 4));
        driver.window().editForCaller(handed);
        driver.settle();
        editInTwoLayers(driver);
        driver.type("radiusNumber", QStringLiteral("21"));
        const Image result = driver.expectedResult();
        // A number that still waits for Return counts too.
        driver.type("radiusNumber", QStringLiteral("2"));
        driver.typeWithoutReturn("radiusNumber", QStringLiteral("21"));
        QTest::mouseClick(driver.find<QToolBar>().widgetForAction(driver.actions().saveAndReturn),
                          Qt::LeftButton);
        QVERIFY(waitUntil([&] { return !driver.window().isVisible(); }));
        driver.destroyWindow();
        QCOMPARE(differences(readPixels(handed).view(), result.view()), "");
        QVERIFY(!exists(driver.folder() / "handed/a.tif.satin"));
        QCOMPARE(driver.preferences().lastOpened().shown, file);
    }
};

const Suite<ExportingTest> exportingSuite("exporting");

#include "exporting_test.moc"
