// What other programs and windows do to a shoot while it is open.

#include "base/text.h"
#include "files/mask_file.h"
#include "gui/panels/filmstrip.h"
#include "roll.h"

#include <QTest>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

class OutsideChangesTest : public QObject {
    Q_OBJECT

private slots:

    void saveAndReturnNeverWritesOverANewerFile()
    {
        Driver driver = Driver::plain();
        const Path file = driver.save("p.png", sceneImage({300, 200}, rgb8, 1));
        driver.window().editForCaller(file);
        driver.settle();
        driver.press(Qt::Key_BracketRight);
        const Image newer = sceneImage({300, 200}, rgb8, 2);
        driver.save("p.png", newer);
        const std::string bytes = fileText(file);
        // Before the window can have heard of it.
        driver.actions().saveAndReturn->trigger();
        QVERIFY(waitUntil([&] { return driver.message().contains(u"was not replaced"); }));
        QVERIFY(
            waitUntil([&] { return samePixels(driver.document().photo()->image().view(), newer.view()); }));
        QVERIFY(fileText(file) == bytes && driver.window().isVisible() && !driver.document().isEdited());

        // There is nothing to write for an unaltered picture.
        const auto date = last_write_time(file);
        driver.settle();
        driver.actions().saveAndReturn->trigger();
        QVERIFY(!driver.window().isVisible() && last_write_time(file) == date);
    }

    void twoWindowsKeepEachOthersChanges()
    {
        const TemporaryFolder root;
        Driver first = Driver::plain(root / "window.conf");
        const Path picture = openRoll(first) / "1.png";
        Driver second = Driver::plain(root / "window.conf");
        second.dropFiles({picture});

        // Neither hears of the other in between.
        const Mask mask(noiseImage({300, 200}, grey16, 1).view());
        first.document().setMask(mask, {});
        QVERIFY(first.work().keeper.save());
        second.actions().steppers[0].raise->trigger();
        QVERIFY(second.work().keeper.save());
        const Edit both = editOf({6}, {}, mask);
        QVERIFY(isSame(savedEditOf(picture), both));
        QVERIFY(waitUntil(
            [&] { return isSame(first.document().edit(), both) && isSame(second.document().edit(), both); }));

        first.document().changeSelectedLayer({}, [](Layer& layer) { layer.blend.amount = 30; });
        second.actions().steppers[0].raise->trigger();
        QVERIFY(waitUntil([&] { return first.blur().radius == 7 && second.layer().blend.amount == 30; }));
        second.actions().undo->trigger();
        QVERIFY(second.blur().radius == 6 && second.layer().blend.amount == 30);
    }

    void ofTwoChangesToOneThingTheSavedOneStaysAndTheOtherCanBeRestored()
    {
        Driver driver;
        const Path picture = openRoll(driver) / "1.png";
        driver.type("radiusNumber", QStringLiteral("20"));
        EditStore().write(identifyPicture(picture), editOf({30}), EditStore::Place::BesidePicture);
        QVERIFY(waitUntil(
            [&] { return driver.blur().radius == 30 && driver.message().contains(u"changed elsewhere"); }));
        driver.actions().restoreEdit->trigger();
        driver.settle();
        QCOMPARE(driver.blur().radius, 20);
    }

    void strokesFollowEveryKindOfRename_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("isNoticedFirst");
        for (const bool isNoticed : {false, true}) {
            QTest::addRow("picture %d", int{isNoticed}) << "mv roll/1.png roll/9.png"
                                                        << "roll/9.png" << isNoticed;
            QTest::addRow("both %d", int{isNoticed})
                << "mv roll/1.png roll/9.png; mv roll/1.png.satin roll/9.png.satin"
                << "roll/9.png" << isNoticed;
            QTest::addRow("folder %d", int{isNoticed}) << "mv roll done"
                                                       << "done/1.png" << isNoticed;
            QTest::addRow("move %d", int{isNoticed}) << "mkdir roll/best; mv roll/1.png* roll/best"
                                                     << "roll/best/1.png" << isNoticed;
            QTest::addRow("swap %d", int{isNoticed}) << "cd roll; mv 1.png x; mv 2.png 1.png; mv x 2.png"
                                                     << "roll/2.png" << isNoticed;
        }
    }

    void strokesFollowEveryKindOfRename()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, name);
        QFETCH(const bool, isNoticedFirst);
        Driver driver = Driver::plain();
        openRoll(driver);
        paint(driver);
        awaitSaving(driver);
        awaitWatcher(driver);

        const Path renamed = driver.folder() / toPath(name);
        const auto isShown = [&] { return driver.document().photo()->file.path == renamed; };
        driver.runInShell(command);
        QVERIFY(!isNoticedFirst || waitUntil(isShown));
        driver.actions().invertMask->trigger();
        const Edit edit = driver.document().edit();
        QVERIFY(driver.work().keeper.save() && isSame(savedEditOf(renamed), edit));
        QVERIFY(waitUntil(isShown) && isSame(driver.document().edit(), edit));

        std::vector<Path> sidecars;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(driver.folder().path())) {
            if (hasSidecarName(entry.path()))
                sidecars.push_back(entry.path());
        }
        QVERIFY(sidecars == std::vector{sidecarOf(renamed)});
        for (int count = 0; count < 2; ++count)
            driver.actions().undo->trigger();
        QVERIFY(driver.work().keeper.save() && !savedEditOf(renamed));
    }

    void aPictureThatWasRenamedBetweenRunsOpensWithItsEditAndItsNamesakeWithout()
    {
        Driver driver = Driver::plain();
        const Path roll = openRoll(driver);
        paint(driver);
        const Edit edit = driver.document().edit();
        driver.restart("builtin");
        driver.runInShell(QStringLiteral("cd roll; mv 1.png 5.png; mv 2.png 1.png"));
        driver.dropFiles({roll});
        QVERIFY(!driver.document().isEdited() && driver.message().contains(u"made for other pixels"));
        const auto& strip = driver.find<Filmstrip>();
        QVERIFY(waitUntil([&] { return strip.isMarked(3); }) && !strip.isMarked(0));
        clickCell(driver, 3);
        QVERIFY(isSame(driver.document().edit(), edit));
        QVERIFY(waitUntil([&] { return exists(roll / "5.png.satin") && !exists(roll / "1.png.satin"); }));
    }

    void theFilmstripFollowsTheFolderAndKeepsItsSelection()
    {
        Driver driver = Driver::plain();
        const Path roll = openRoll(driver);
        step(driver);
        clickCell(driver, 3, Qt::ControlModifier);
        awaitWatcher(driver);
        const auto& strip = driver.find<Filmstrip>();
        driver.runInShell(QStringLiteral(
            "cd roll; cp 1.png 0.png; cp 1.png 00.png; rm 3.png; echo '{\"version\": 1}' >4.png.satin"));
        QVERIFY(waitUntil([&] { return strip.count() == 5 && strip.isMarked(4); }));
        QVERIFY(strip.shownIndex() == 3 &&
                driver.work().opener.selectedFiles() == (std::vector{roll / "2.png", roll / "4.png"}));

        QVERIFY(remove(roll / "2.png"));
        QVERIFY(waitUntil([&] { return driver.message().contains(u"moved or deleted"); }));
        step(driver);
        QCOMPARE(driver.document().photo()->name, u"4.png");
    }

    void anEditorsBackupIsNotTakenForThePicture()
    {
        Driver driver = Driver::plain();
        const Path picture = openRoll(driver) / "1.png";
        driver.press(Qt::Key_BracketRight);
        awaitSaving(driver);
        awaitWatcher(driver);
        const std::string key = driver.document().file().key;
        driver.runInShell(
            QStringLiteral("cd roll; mv 1.png 1-backup.png; exiftool -q -Artist=Ada -o 1.png 1-backup.png"));
        QVERIFY(waitUntil([&] { return driver.document().file().key != key; }));
        QVERIFY(driver.document().file().path == picture && driver.blur().radius == 6);
    }
};

const Suite<OutsideChangesTest> outsideChangesSuite("outside_changes");

} // namespace

#include "outside_changes_test.moc"
