// A whole shoot: each picture's own edit, kept across steps, kills and restarts, and copied to others.

#include "base/text.h"
#include "files/mask_file.h"
#include "files/writing.h"
#include "gui/panels/filmstrip.h"
#include "roll.h"

#include <QApplication>
#include <QProcess>

#include <csignal>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

/// Edits all but the third picture of `root`/shoot, keeps each preview, and is killed. Nothing asks it to
/// save.
void editUntilKilled(const Path& root)
{
    Driver driver("builtin", root / "window.conf");
    driver.dropFiles({root / "shoot"});
    const auto keepPreview = [&] {
        driver.settle();
        writePicture(root / "previews" / driver.document().photo()->file.path.filename(),
                     driver.previewPixels(), {}, {});
    };
    driver.type("radiusNumber", QStringLiteral("12"));
    driver.press(Qt::Key_P);
    driver.dragOnPicture({20, 20}, {250, 150});
    keepPreview();

    step(driver);
    driver.press(Qt::Key_N);
    driver.addLayer();
    driver.press(Qt::Key_A);
    driver.press(Qt::Key_E);
    driver.dragOnPicture({150, 20}, {100, 180});
    keepPreview();

    step(driver);
    step(driver);
    driver.actions().sixteenBits->trigger();
    driver.dragOnPicture({10, 100}, {190, 100});
    driver.press(Qt::Key_J, Qt::ControlModifier);
    driver.press(Qt::Key_I, Qt::ControlModifier);
    driver.type("thresholdNumber", QStringLiteral("60"));
    keepPreview();
    awaitSaving(driver);
    raise(SIGKILL);
}

} // namespace

class ShootTest : public QObject {
    Q_OBJECT

private slots:
    void aShootOutlastsAKillAndEveryExportEqualsItsPreviewAndTheCommandLine()
    {
        const TemporaryFolder root;
        for (const char* name : {"shoot", "previews"})
            create_directory(root / name);
        std::map<Path, std::string> originals;
        for (unsigned number = 1; number <= 4; ++number) {
            const Path file = root / "shoot" / (std::to_string(number) + ".png");
            writePicture(
                file, sceneImage({number < 4 ? 300 : 200, 200}, number == 2 ? rgba16 : rgb8, number).view(),
                {}, {});
            originals[file] = fileText(file);
        }
        QProcess first;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(QStringLiteral("TMPDIR"), shownPath(root.path()));
        first.setProcessEnvironment(environment);
        first.setProcessChannelMode(QProcess::ForwardedChannels);
        first.start(QCoreApplication::applicationFilePath(),
                    {QStringLiteral("edit-until-killed"), shownPath(root.path())});
        QVERIFY(first.waitForFinished(-1) && first.exitStatus() == QProcess::CrashExit &&
                first.exitCode() == SIGKILL);

        Driver driver("builtin", root / "window.conf");
        driver.work().opener.resume();
        driver.settle();
        QCOMPARE(driver.document().photo()->name, u"4.png");
        QCOMPARE(differences(driver.previewPixels(), readPixels(root / "previews/4.png").view()), "");
        const auto& strip = driver.find<Filmstrip>();
        QVERIFY(waitUntil([&] { return strip.isMarked(0); }));
        QVERIFY(strip.count() == 4 && strip.isMarked(1) && !strip.isMarked(2) && strip.isMarked(3));

        const QString foretold = driver.exportAllWith();
        QVERIFY2(foretold.startsWith(u"Export 3 Pictures\nNot exported yet: 3. Unedited: 1."),
                 qPrintable(foretold));
        driver.runInShell(
            QStringLiteral("cd '%1' && satin-cli apply shoot -o cli/").arg(shownPath(root.path())));
        for (const Path name : {"1.png", "2.png", "4.png"}) {
            const Image exported = readPixels(root / "shoot/satin" / name);
            QCOMPARE(differences(exported.view(), readPixels(root / "previews" / name).view()), "");
            QVERIFY(root.read("shoot/satin" / name) == root.read("cli" / name));
            QVERIFY(!samePixels(exported.view(), readPixels(root / "shoot" / name).view()));
        }
        QVERIFY(!exists(root / "shoot/3.png.satin") && !exists(root / "shoot/satin/3.png") &&
                !exists(root / "cli/3.png"));
        for (const auto& [file, bytes] : originals)
            QVERIFY(fileText(file) == bytes);
    }

    void lookingLeavesNoSidecarAndNeitherDoesUndoingOrResetting()
    {
        Driver driver;
        const Path sidecar = openRoll(driver) / "1.png.satin";
        for (const Qt::Key key : {Qt::Key_S, Qt::Key_1, Qt::Key_M})
            driver.press(key);
        driver.dragOnPicture({20, 20}, {90, 90});
        driver.exportWith();
        QVERIFY(!driver.work().keeper.hasUnsavedEdits() && !exists(sidecar));

        const auto sidecarAfter = [&](Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
            driver.press(key, modifiers);
            awaitSaving(driver);
            return exists(sidecar);
        };
        const auto& strip = driver.find<Filmstrip>();
        QVERIFY(sidecarAfter(Qt::Key_BracketRight) && strip.isMarked(strip.shownIndex()));
        QVERIFY(!sidecarAfter(Qt::Key_Z, Qt::ControlModifier) && !strip.isMarked(strip.shownIndex()));
        QVERIFY(sidecarAfter(Qt::Key_N));
        QVERIFY(!sidecarAfter(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier));
        QVERIFY(sidecarAfter(Qt::Key_Z, Qt::ControlModifier));
    }

    void anEditIsThereOnComingBackAtOnceAndAfterQuittingAtOnce()
    {
        Driver driver;
        const Path roll = openRoll(driver);
        driver.actions().emptyMask->trigger();
        const Edit edit = driver.document().edit();
        step(driver);
        QVERIFY(driver.document().edit() == editOf({}) && !driver.document().isEdited());
        step(driver, Qt::Key_PageUp);
        QVERIFY(haveSamePixels(driver.layer().mask, edit.layers[0].mask));

        // The picture is opened again while its edit changes.
        driver.work().opener.open({roll});
        driver.press(Qt::Key_BracketRight);
        driver.settle();
        driver.press(Qt::Key_BracketRight);
        driver.restart("builtin");
        driver.dropFiles({roll / "1.png.satin"});
        QCOMPARE(driver.blur().radius, 7);
        QCOMPARE(driver.preferences().recentFiles().at(1), roll);
    }

    void whatWasTypedWithoutReturnStaysWithItsPicture()
    {
        Driver driver;
        const Path roll = openRoll(driver);
        const auto editAt = [&](const char* name) {
            return driver.work().keeper.load(identifyPicture(roll / name));
        };
        driver.typeWithoutReturn("radiusNumber", QStringLiteral("44"));
        step(driver);
        driver.typeWithoutReturn("radiusNumber", QStringLiteral("33"));
        clickCell(driver, 2);
        QVERIFY(editAt("1.png") == editOf({44}) && editAt("2.png") == editOf({33}) && !editAt("3.png"));

        driver.press(Qt::Key_F2);
        driver.press(Qt::Key_X);
        clickCell(driver, 3);
        QVERIFY(editAt("3.png").value().layers.at(0).name == "x" && !driver.document().isEdited());

        driver.typeWithoutReturn("radiusNumber", QStringLiteral("22"));
        QVERIFY(driver.window().close());
        QVERIFY(EditStore().read(identifyPicture(roll / "4.png")) == editOf({22}));
    }

    void aPasteSaysThatItDroppedAMaskAndUndoBringsItBack()
    {
        Driver driver;
        openRoll(driver);
        driver.press(Qt::Key_N);
        driver.press(Qt::Key_C, controlAlt);
        step(driver);
        QVERIFY(!driver.find<QWidget>("maskNote").isVisible());
        driver.actions().fillMask->trigger();
        QVERIFY(driver.find<QWidget>("maskNote").isVisible());
        driver.actions().pasteEdit->trigger();
        QVERIFY(!driver.layer().mask.exists() && driver.message().contains(u"Undo brings it back"));
        driver.actions().undo->trigger();
        QVERIFY(driver.layer().mask.exists());
    }

    void aPictureThatWasLoadedAheadIsNeverShownStale()
    {
        Driver driver;
        const Path roll = openRoll(driver);
        const auto awaitLoading = [&] {
            QVERIFY(waitUntil([&] { return !driver.work().opener.isLoadingAhead(); }));
        };
        awaitLoading();
        const Image other = sceneImage({90, 60}, grey8, 9);
        driver.save("roll/2.png", other);
        step(driver);
        QCOMPARE(differences(driver.document().photo()->image().view(), other.view()), "");

        awaitLoading();
        driver.folder().write("roll/3.png.satin", R"({"version": 1, "radius": 9})");
        // With the same size and date, only what was loaded ahead can still give this picture.
        const auto date = last_write_time(roll / "3.png");
        driver.folder().write("roll/3.png", std::string(file_size(roll / "3.png"), 'x'));
        last_write_time(roll / "3.png", date);
        step(driver);
        QVERIFY(driver.document().photo()->name == u"3.png" && driver.blur().radius == 9);
    }

    void aDamagedSidecarIsReportedAndOutlastsANewEdit()
    {
        Driver driver;
        driver.folder().write("roll/1.png.satin", "{ damaged");
        openRoll(driver);
        QVERIFY2(driver.message().contains(u"1.png.satin") && driver.message().contains(u"leaves the file"),
                 qPrintable(driver.message()));
        driver.press(Qt::Key_BracketRight);
        QVERIFY(waitUntil([&] { return driver.message().contains(u"data folder"); }));
        driver.runInShell(QStringLiteral("satin-cli apply roll/1.png -o cli.png --device builtin"));
        QCOMPARE(differences(readPixels(driver.folder() / "cli.png").view(), driver.expectedResult().view()),
                 "");
        QCOMPARE(driver.folder().read("roll/1.png.satin"), "{ damaged");
    }

    void anEditThatCannotBeSavedIsKeptExportedAndSavedLater()
    {
        Driver driver;
        const QByteArray usual = qgetenv("XDG_DATA_HOME");
        qputenv("XDG_DATA_HOME", driver.folder().write("data", "a file, where a folder is needed").c_str());
        driver.restart("builtin");
        qputenv("XDG_DATA_HOME", usual);
        driver.actions().editsInDataFolder->trigger();
        const Path roll = openRoll(driver);
        driver.press(Qt::Key_BracketRight);
        const Image expected = driver.expectedResult();
        QVERIFY(waitUntil([&] { return driver.message().contains(u"could not be saved"); }));
        QVERIFY(driver.window().isWindowModified());
        step(driver);
        driver.exportAllWith();
        QCOMPARE(differences(readPixels(roll / "satin/1.png").view(), expected.view()), "");
        answerNextQuestion(QMessageBox::RejectRole);
        QVERIFY(!driver.window().close());

        QVERIFY(remove(driver.folder() / "data"));
        awaitSaving(driver);
        QVERIFY(EditStore(DataFolder(driver.folder() / "data/satin/edits"))
                    .read(identifyPicture(roll / "1.png")) == editOf({6}));
        QVERIFY(!exists(roll / "1.png.satin"));
        driver.settle();
        QVERIFY(driver.exportAllWith().contains(u"Up to date: 1."));
    }

    void aPastedEditIsMeasuredAfreshAndNeverSmoothsWhatAMaskSpared()
    {
        Driver driver;
        const Path roll = openRoll(driver);
        const auto editAt = [&](const char* name) {
            return driver.work().keeper.load(identifyPicture(roll / name));
        };
        step(driver);
        driver.actions().fillMask->trigger();
        step(driver, Qt::Key_PageUp);
        driver.press(Qt::Key_A);
        driver.press(Qt::Key_P);
        driver.dragOnPicture({20, 20}, {250, 150});
        driver.press(Qt::Key_C, controlAlt);
        const Layer copied = driver.layer();

        clickCell(driver, 1, Qt::ControlModifier);
        clickCell(driver, 3, Qt::ControlModifier);
        QCOMPARE(driver.document().photo()->name, u"1.png");
        driver.press(Qt::Key_V, controlAlt);
        driver.settle();
        QVERIFY2(driver.message().contains(u"Pictures: 3") && driver.message().contains(u"empty"),
                 qPrintable(driver.message()));
        QVERIFY(driver.layer() == copied && !editAt("3.png"));
        const Layer second = editAt("2.png").value().layers.at(0);
        QVERIFY(second.operation == copied.operation && !isMeasured(second.operation));
        QVERIFY(haveSamePixels(second.mask, Mask({300, 200}, Mask::white)));
        QVERIFY(haveSamePixels(editAt("4.png").value().layers.at(0).mask, Mask({200, 200}, Mask::black)));

        clickCell(driver, 2);
        driver.actions().pasteEditWithMasks->trigger();
        QVERIFY(driver.document().photo()->name == u"3.png" && driver.layer() == copied);

        driver.press(Qt::Key_A, Qt::ControlModifier);
        for (QAction* action : {driver.actions().resetEdit, driver.actions().undo}) {
            action->trigger();
            driver.settle();
            awaitSaving(driver);
            for (const char* name : {"1.png.satin", "3.png.satin", "4.png.satin"})
                QCOMPARE(exists(roll / name), action == driver.actions().undo);
        }
    }

    void masksAndDetailLayersStayOutOfTheFilmstrip()
    {
        Driver driver;
        driver.save("roll/1-mask.png", Image({300, 200}, grey16));
        driver.save("roll/1-detail.png", Image({300, 200}, rgb16));
        const Path roll = openRoll(driver);
        QCOMPARE(driver.find<Filmstrip>().count(), 4);
        driver.dropFiles({roll / "1-mask.png"});
        QCOMPARE(driver.document().photo()->name, u"1-mask.png");
    }

    void theHistoryForgetsItsOldestStepsToStayWithinItsBudget()
    {
        constexpr std::uint64_t maskBytes = 16 * sizeof(Mask::Tile);
        History history(maskBytes * 7 / 2);
        Edit edit = editOf({}, {}, Mask(noiseImage({512, 512}, grey16, 1).view()));
        const auto change = [&](const Mask& mask) {
            const KeptEdit before(std::exchange(edit, editOf({}, {}, mask)));
            history.record({{{{"a.png"}, before, KeptEdit(edit)}}});
        };
        for (int stroke = 0; stroke < 20; ++stroke) {
            Mask mask = edit.layers[0].mask;
            mask.setTile(0, std::make_shared<Mask::Tile>());
            change(mask);
        }
        QCOMPARE(history.count(), 20);
        std::vector<Edit> earlier;
        for (int inversion = 0; inversion < 10; ++inversion) {
            earlier.push_back(edit);
            change(edit.layers[0].mask.inverted());
        }
        QVERIFY(history.count() == 3 && history.bytes() >= 3 * maskBytes);
        // Once its picture is left, the newest mask counts too.
        history.leave({"a.png"}, edit);
        QCOMPARE(history.count(), 2);
        for (; history.canUndo(); earlier.pop_back())
            QVERIFY(history.undo().changes.at(0).after.value() == earlier.back());
    }
};

const Suite<ShootTest> shootSuite("shoot");
const Command untilKilled("edit-until-killed", [](const QStringList& arguments) {
    editUntilKilled(toPath(arguments.at(1)));
    return 1;
});

#include "shoot_test.moc"
