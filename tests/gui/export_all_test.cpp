// Export All: what it foretells, and what it then writes.

#include "gui/panels/banners.h"
#include "gui/panels/filmstrip.h"
#include "roll.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

/// a.png is open and edited, and b.png and c.png are unedited.
void openEditedRoll(Driver& driver)
{
    for (const char* name : {"roll/a.png", "roll/b.png", "roll/c.png"})
        driver.save(name, sceneImage({200, 150}, rgb16, name[5]));
    driver.dropFiles({driver.folder() / "roll"});
    driver.press(Qt::Key_BracketRight);
}

std::function<void(QDialog&)> choosing(const char* picker, int index)
{
    return [=](QDialog& dialog) { partOf<QComboBox>(dialog, picker).setCurrentIndex(index); };
}

/// The button and the counts, without the first file's name.
QString countsOf(const QString& foretold)
{
    return foretold.section(u'\n', 0, 1).replace(u'\n', QStringLiteral(" | "));
}

} // namespace

class ExportAllTest : public QObject {
    Q_OBJECT

private slots:
    void itTakesTheSelectionAndNumbersWithoutGapsOrRenaming()
    {
        Driver driver;
        const Path roll = openRoll(driver);
        driver.press(Qt::Key_A, Qt::ControlModifier);
        step(driver, Qt::Key_N);
        const auto exportNumbered = [&] {
            return driver.exportAllWith([](QDialog& dialog) {
                partOf<QLineEdit>(dialog, "names").setText(QStringLiteral("trip-{number}"));
            });
        };
        clickCell(driver, 1);
        clickCell(driver, 3, Qt::ControlModifier);
        QVERIFY(exportNumbered().startsWith(u"Export 2 Pictures"));
        QCOMPARE(readPixels(roll / "satin/trip-002.png").width(), 200);

        driver.folder().write("roll/satin/trip-004.png", "somebody's");
        driver.press(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(countsOf(exportNumbered()), u"Export 1 Picture | Not exported yet: 1. Up to date: 2. Names "
                                             u"taken by other files: trip-004.png.");
        QVERIFY(exists(roll / "satin/trip-003.png") && driver.message().contains(u"trip-004.png"));
    }

    void enterExportsFromAnyFieldAndSettingsKeepTheirNames()
    {
        Driver driver;
        openEditedRoll(driver);
        onNextDialog([](QDialog& dialog) {
            auto& settings = partOf<QComboBox>(dialog, "settings");
            settings.setCurrentText(QStringLiteral("Web"));
            emit settings.activated(settings.currentIndex());
            partOf<QSpinBox>(dialog, "longerSide").setValue(100);
            onNextDialog([](QDialog& question) {
                question.findChild<QLineEdit*>()->setText(QStringLiteral("Proofs / small"));
                question.accept();
            });
            partOf<QPushButton>(dialog, "saveSettings").click();
            dialog.activateWindow();
            QVERIFY(waitUntil([&] { return dialog.isActiveWindow(); }));
            for (const char* name : {"accept", "longerSide", "names"})
                partOf<QWidget>(dialog, name).setFocus();
            QTest::keyClick(dialog.windowHandle(), Qt::Key_Return);
            if (dialog.isVisible())
                dialog.reject();
        });
        step(driver, Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(readPixels(driver.folder() / "roll/satin/a.jpg").width(), 100);

        driver.restart("builtin");
        driver.dropFiles({driver.folder() / "roll/b.png"});
        driver.exportWith([](QDialog& dialog) {
            auto& settings = partOf<QComboBox>(dialog, "settings");
            emit settings.activated(settings.findText(QStringLiteral("Proofs / small")));
        });
        QCOMPARE(readPixels(driver.folder() / "roll/b-satin.jpg").width(), 100);
    }

    void itCountsBeforehandAndRewritesOnlyWhatIsOutOfDate()
    {
        Driver driver;
        openEditedRoll(driver);
        const Path result = driver.folder() / "roll/satin/a.png";
        QCOMPARE(countsOf(driver.exportAllWith()), u"Export 1 Picture | Not exported yet: 1. Unedited: 2.");
        QCOMPARE(countsOf(driver.exportAllWith(choosing("unedited", 1))),
                 u"Export 2 Pictures | Not exported yet: 2. Up to date: 1. Unedited among them: 2.");
        QCOMPARE(differences(readPixels(driver.folder() / "roll/satin/b.png").view(),
                             readPixels(driver.folder() / "roll/b.png").view()),
                 "");

        driver.restart("builtin");
        driver.work().opener.resume();
        driver.settle();
        QCOMPARE(countsOf(driver.exportAllWith()),
                 u"Nothing to Export | Up to date: 3. Unedited among them: 2.");

        driver.document().setMarks({{"Changes no pixel", {1, 1, 1, 1}}}, {});
        QVERIFY(driver.exportAllWith().startsWith(u"Nothing to Export"));

        driver.actions().emptyMask->trigger();
        driver.save("roll/b.png", sceneImage({20, 15}, rgb8, 1));
        driver.folder().write("roll/satin/c.png", "retouched elsewhere");
        QCOMPARE(countsOf(driver.exportAllWith()), u"Export 2 Pictures | Out of date: 2. Unedited among "
                                                   u"them: 2. Names taken by other files: c.png.");
        QCOMPARE(differences(readPixels(result).view(), driver.previewPixels()), "");
        QCOMPARE(driver.folder().read("roll/satin/c.png"), "retouched elsewhere");

        QVERIFY(driver.exportAllWith(choosing("depth", 1)).contains(u"Out of date: 2."));
        QVERIFY(readPixels(result).format() == rgb8);
        QVERIFY(driver.exportAllWith(choosing("existing", 2)).startsWith(u"Export 3 Pictures"));
        QVERIFY(readPixels(driver.folder() / "roll/satin/c.png").format() == rgb8);
        QVERIFY(driver.exportAllWith().startsWith(u"Nothing to Export"));
    }

    void uneditedPicturesGetTheOpenSettingsButNoLayerThatHasAMask()
    {
        Driver driver;
        openEditedRoll(driver);
        driver.addLayer();
        driver.actions().fillMask->trigger();
        QVERIFY(driver.exportAllWith(choosing("unedited", 2))
                    .contains(u"do not get the layers that have a mask"));
        QCOMPARE(differences(readPixels(driver.folder() / "roll/satin/a.png").view(), driver.previewPixels()),
                 "");
        driver.runInShell(QStringLiteral("satin-cli blur roll/b.png -o cli.png -r 6 --device builtin"));
        QVERIFY(driver.folder().read("cli.png") == driver.folder().read("roll/satin/b.png"));
        QVERIFY(!exists(driver.folder() / "roll/b.png.satin"));
    }

    void aSelectionIsNumberedWithoutGapsAndNamesThatClashAreRefused()
    {
        Driver driver;
        openEditedRoll(driver);
        driver.find<Filmstrip>().item(2)->setSelected(true);
        const auto naming = [](const char* pattern) {
            return [pattern](QDialog& dialog) {
                choosing("scope", 1)(dialog);
                choosing("unedited", 1)(dialog);
                partOf<QLineEdit>(dialog, "names").setText(QLatin1String(pattern));
            };
        };
        QVERIFY(driver.exportAllWith(naming("trip")).contains(u"add {name} or {number}"));
        QVERIFY(!exists(driver.folder() / "roll/satin"));
        QVERIFY(driver.exportAllWith(naming("trip-{number}")).endsWith(u"trip-001.png."));
        QVERIFY(exists(driver.folder() / "roll/satin/trip-002.png") &&
                !exists(driver.folder() / "roll/satin/trip-003.png"));
    }

    void aPictureKeepsItsNumberWhenAnEarlierOneGoes()
    {
        Driver driver;
        openEditedRoll(driver);
        driver.exportAllWith([](QDialog& dialog) {
            choosing("unedited", 1)(dialog);
            partOf<QLineEdit>(dialog, "names").setText(QStringLiteral("{number}"));
        });
        const std::string second = driver.folder().read("roll/satin/002.png");
        QVERIFY(remove(driver.folder() / "roll/b.png"));
        QVERIFY(driver.exportAllWith().startsWith(u"Nothing to Export"));
        driver.dropFiles({driver.folder() / "roll"});
        QCOMPARE(countsOf(driver.exportAllWith()),
                 u"Nothing to Export | Up to date: 2. Unedited among them: 1.");
        QVERIFY(driver.folder().read("roll/satin/002.png") == second);
    }

    void itNeverWritesOverTheOriginals()
    {
        Driver driver;
        openEditedRoll(driver);
        const std::string original = driver.folder().read("roll/a.png");
        Workspace& work = driver.work();
        work.exporter.exportAll(
            {work.opener.files(), {}, {}, &work.keeper},
            {.folder = driver.folder() / "roll", .existing = BatchExportRequest::Existing::Replace});
        driver.settle();
        QVERIFY2(driver.message().contains(u"replace the originals"), qPrintable(driver.message()));
        QVERIFY(driver.folder().read("roll/a.png") == original);
    }

    void itGoesPastBadFilesAndDoesNotTakeAnotherFormatsQuality()
    {
        Driver driver;
        openEditedRoll(driver);
        driver.folder().write("roll/b.png", "damaged");
        driver.folder().write("roll/c.png.satin", "{");
        driver.exportWith([](QDialog& dialog) {
            // In the roll's folder, the result would join it a moment later.
            partOf<QLineEdit>(dialog, "name").setText(QStringLiteral("../one.webp"));
            partOf<QComboBox>(dialog, "format").setCurrentText(QStringLiteral("WebP"));
            partOf<QSpinBox>(dialog, "qualityNumber").setValue(30);
        });
        driver.exportAllWith([](QDialog& dialog) {
            QCOMPARE(partOf<QSpinBox>(dialog, "qualityNumber").value(),
                     traitsOf(FileFormat::Jpeg).defaultQuality);
            choosing("unedited", 1)(dialog);
        });
        QVERIFY2(driver.message().contains(u"1 of 3") && driver.message().contains(u"Failed: 2"),
                 qPrintable(driver.message()));
        const QString details = driver.find<MessageBanner>().message().details;
        QVERIFY(details.contains(u"b.png") && details.contains(u"c.png.satin"));
    }
};

const Suite<ExportAllTest> exportAllSuite("export_all");

#include "export_all_test.moc"
