// One history for a whole shoot, and what outlasts it.

#include "roll.h"

#include <QTest>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

class HistoryTest : public QObject {
    Q_OBJECT

private slots:

    void undoGoesBackToAPictureThatWasLeft()
    {
        Driver driver = Driver::plain();
        openRoll(driver);
        paint(driver);
        const Edit painted = driver.document().edit();
        driver.actions().resetEdit->trigger();
        step(driver);
        step(driver, Qt::Key_PageUp);
        step(driver, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(isSame(driver.document().edit(), painted));

        step(driver);
        step(driver, Qt::Key_N);
        step(driver);
        for (const char* name : {"2.png", "1.png"}) {
            step(driver, Qt::Key_Z, Qt::ControlModifier);
            QVERIFY(driver.document().photo()->name == QLatin1String(name) && !driver.document().isEdited());
        }
        step(driver, Qt::Key_Y, Qt::ControlModifier);
        QVERIFY(isSame(driver.document().edit(), painted));
    }

    void aPasteOrAResetOfManyIsOneStep()
    {
        Driver driver = Driver::plain();
        const Path roll = openRoll(driver);
        const auto all = [&] {
            awaitSaving(driver);
            return std::array{savedEditOf(roll / "1.png"), savedEditOf(roll / "2.png"),
                              savedEditOf(roll / "3.png"), savedEditOf(roll / "4.png")};
        };
        step(driver, Qt::Key_N);
        driver.press(Qt::Key_C, controlAlt);
        step(driver);
        paint(driver);
        step(driver);
        const auto before = all();
        driver.press(Qt::Key_A, Qt::ControlModifier);
        for (QAction* action : {driver.actions().pasteEdit, driver.actions().resetEdit,
                                driver.actions().denoise, driver.actions().portrait}) {
            action->trigger();
            driver.settle();
            const auto after = all();
            QCOMPARE(std::ranges::count_if(after, &OwnEdit::has_value),
                     action == driver.actions().resetEdit ? 0 : 4);
            for (const Qt::Key key : {Qt::Key_Z, Qt::Key_Y, Qt::Key_Z}) {
                step(driver, key, Qt::ControlModifier);
                QVERIFY(std::ranges::equal(all(), key == Qt::Key_Z ? before : after, isSame));
            }
            QCOMPARE(driver.document().photo()->name, u"3.png");
        }
    }

    void quittingJustAfterAPasteFinishesIt()
    {
        constexpr int count = 200;
        Driver driver = Driver::plain();
        for (int number = 0; number < count; ++number)
            driver.save("many/" + std::to_string(number) + ".bmp", noiseImage({8, 8}, rgb8, number));
        driver.dropFiles({driver.folder() / "many"});
        driver.press(Qt::Key_BracketRight);
        driver.press(Qt::Key_C, controlAlt);
        driver.press(Qt::Key_A, Qt::ControlModifier);
        driver.press(Qt::Key_V, controlAlt);
        driver.press(Qt::Key_Q, Qt::ControlModifier);
        QVERIFY(waitUntil([&] { return !driver.window().isVisible(); }));
        for (const Path& file : driver.work().opener.files())
            QVERIFY(savedEditOf(file) == editOf({6}));
    }

    void theLastReplacedEditOutlastsARestart()
    {
        Driver driver = Driver::plain();
        const Path roll = openRoll(driver);
        paint(driver);
        const Edit painted = driver.document().edit();
        driver.actions().resetEdit->trigger();
        driver.restart("builtin");
        driver.dropFiles({roll});
        QVERIFY(!driver.document().isEdited());
        step(driver, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(isSame(driver.document().edit(), painted));
        step(driver, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!driver.document().isEdited() && !driver.actions().undo->isEnabled());
    }
};

const Suite<HistoryTest> historySuite("history");

} // namespace

#include "history_test.moc"
