// The window on a small screen and with little memory: its panels, its keys and its manual.

#include "base/text.h"
#include "driver.h"
#include "gui/dialogs/manual.h"
#include "gui/panels/figures_table.h"
#include "gui/panels/filmstrip.h"
#include "gui/widgets/fold_button.h"

#include <QApplication>
#include <QSpinBox>
#include <QTextBlock>

#include <sys/resource.h>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

/// A title bar takes some of 1024 x 600.
constexpr QSize smallestScreen(1024, 570);

bool fits(const QWidget& window)
{
    return window.minimumSizeHint().expandedTo(smallestScreen) == smallestScreen;
}

void openTwo(Driver& driver)
{
    driver.dropFiles({driver.save("a.png", sceneImage({300, 200}, rgb8, 1)),
                      driver.save("b.png", sceneImage({300, 200}, rgb8, 2))});
}

/// While it lives, this process has only so much memory left.
class ScarceMemory {
public:
    explicit ScarceMemory(std::uint64_t bytes)
    {
        getrlimit(RLIMIT_DATA, &m_before);
        const std::string status = fileText("/proc/self/status");
        const rlimit limit{1024 * std::stoull(status.substr(status.find("VmData:") + 7)) + bytes,
                           m_before.rlim_max};
        setrlimit(RLIMIT_DATA, &limit);
    }
    ~ScarceMemory() { setrlimit(RLIMIT_DATA, &m_before); }

    ScarceMemory(const ScarceMemory&) = delete;
    ScarceMemory& operator=(const ScarceMemory&) = delete;

private:
    rlimit m_before{};
};

} // namespace

class SmallScreenTest : public QObject {
    Q_OBJECT

private slots:
    void theWindowAndItsDialogsFitWithEverythingShown()
    {
        Driver driver;
        for (int number = 0; number < 10; ++number)
            driver.preferences().addRecentFile("/a/" + std::to_string(number));
        driver.restart("builtin");
        QVERIFY(fits(driver.window()));
        driver.window().resize(smallestScreen);
        openTwo(driver);
        QCOMPARE(driver.window().size(), smallestScreen);
        driver.press(Qt::Key_P);
        for (int layer = 1; layer < 16; ++layer)
            driver.addLayer();
        driver.dropFiles({driver.folder().write("damaged.png", "no picture")});
        QVERIFY(!driver.message().isEmpty() && driver.document().edit().layers.size() == 16);
        QVERIFY(fits(driver.window()));
        driver.exportWith([](QDialog& dialog) { QVERIFY(fits(dialog)); });
        driver.exportAllWith([](QDialog& dialog) { QVERIFY(fits(dialog)); });
    }

    void aSectionFoldsAndStaysFoldedAfterARestart()
    {
        Driver driver;
        openTwo(driver);
        QTest::mouseClick(&driver.find<FoldButton>("luminance"), Qt::LeftButton);
        QVERIFY(!driver.find<FiguresTable>().isVisible());
        driver.restart("builtin");
        openTwo(driver);
        QVERIFY(!driver.find<FiguresTable>().isVisible() &&
                driver.find<QSpinBox>("radiusNumber").isVisible());
        QTest::mouseClick(&driver.find<FoldButton>("layers"), Qt::LeftButton);
        driver.press(Qt::Key_BracketRight);
        QVERIFY(!driver.find<QSpinBox>("radiusNumber").isVisible() && driver.blur().radius == 6);
    }

    void tabHidesThePanelsUnlessItIsMovingTheFocus()
    {
        Driver driver;
        openTwo(driver);
        auto& radius = driver.find<QSpinBox>("radiusNumber");
        const auto panelsShow = [&] { return radius.isVisible() && driver.find<Filmstrip>().isVisible(); };
        driver.press(Qt::Key_Tab);
        QVERIFY(!radius.isVisible() && !driver.find<Filmstrip>().isVisible());
        driver.press(Qt::Key_PageDown);
        driver.settle();
        QVERIFY(!radius.isVisible());
        driver.press(Qt::Key_Tab);
        QVERIFY(panelsShow());

        driver.press(Qt::Key_Backtab, Qt::ShiftModifier);
        for (int presses = 0; presses < 100 && !radius.hasFocus(); ++presses)
            driver.press(Qt::Key_Tab);
        QVERIFY(radius.hasFocus() && panelsShow());
        driver.press(Qt::Key_Return);
        driver.press(Qt::Key_Tab);
        QVERIFY(!radius.isVisible());
    }

    void enterInANumberGivesTheKeysBackToThePicture()
    {
        Driver driver;
        openTwo(driver);
        driver.type("radiusNumber", QStringLiteral("12"));
        QVERIFY(driver.canvas().hasFocus());
        driver.press(Qt::Key_1);
        QVERIFY(driver.canvas().view().zoom() == 1 && driver.blur().radius == 12);
    }

    void bracketsSizeTheBrushWhileItIsInHand()
    {
        Driver driver;
        openTwo(driver);
        driver.press(Qt::Key_P);
        const int diameter = driver.canvas().brush().diameter;
        driver.press(Qt::Key_BracketRight);
        QVERIFY(driver.canvas().brush().diameter > diameter && driver.blur().radius == 5);
        driver.press(Qt::Key_H);
        driver.press(Qt::Key_BracketRight);
        QCOMPARE(driver.blur().radius, 6);
    }

    void theKeyInThePlaceOfBShowsTheOriginalOnALayoutWithNoB()
    {
        Driver driver;
        openTwo(driver);
        const auto showsOriginalAfter = [&](QEvent::Type type, int key) {
            constexpr quint32 placeOfB = 56;
            QKeyEvent event(type, key, {}, placeOfB, 0, 0);
            QApplication::sendEvent(&driver.canvas(), &event);
            return driver.canvas().look().original;
        };
        QVERIFY(showsOriginalAfter(QEvent::KeyPress, u'И'));
        QVERIFY(!showsOriginalAfter(QEvent::KeyRelease, u'И'));
        // Dvorak has an X there, and a B of its own.
        QVERIFY(!showsOriginalAfter(QEvent::KeyPress, Qt::Key_X));
    }

    void helpOpensEveryPageOfTheManualAndFollowsItsLinks()
    {
        Driver driver;
        driver.press(Qt::Key_F1);
        auto& manual = driver.find<Manual>();
        QVERIFY(manual.isVisible() && manual.toPlainText().startsWith(u"The window"));
        for (const Manual::Page& page : Manual::pages()) {
            manual.setSource(page.url);
            QVERIFY2(manual.toPlainText().startsWith(page.title), qPrintable(page.title));
        }
        manual.setSource(QUrl(QStringLiteral("files.md#colour")));
        QCOMPARE(manual.cursorForPosition({40, 20}).block().text(), u"Colour");
    }

    void workThatDoesNotFitInMemoryGetsABannerWithTheSizes()
    {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("The sanitizers' own memory counts against any limit.");
#endif
        Driver driver;
        const Path larger = driver.save("larger.png", Image({8000, 8000}, grey8));
        driver.open(Image({6000, 5000}, grey8));
        const auto isRefused = [&](const char* size) {
            driver.settle();
            const QString text = driver.message();
            driver.press(Qt::Key_Escape);
            return text.contains(u"not enough memory") && text.contains(QLatin1String(size));
        };
        driver.exportWith();
        driver.press(Qt::Key_P);
        {
            const ScarceMemory scarce(50'000'000);
            driver.dragOnPicture({100, 100}, {5000, 4000});
            QVERIFY(isRefused("6000 x 5000"));
            driver.work().exporter.exportResult({driver.folder() / "result.jxl"});
            QVERIFY(isRefused("6000 x 5000"));
            driver.dropFiles({larger});
            QVERIFY(isRefused("8000 x 8000"));
        }
        driver.dragOnPicture({100, 100}, {500, 400});
        QVERIFY(driver.layer().mask.exists());
    }
};

const Suite<SmallScreenTest> smallScreenSuite("small_screen");

#include "small_screen_test.moc"
