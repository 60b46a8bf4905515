// Getting images in.

#include "driver.h"
#include "gui/flows/qt_images.h"
#include "gui/panels/empty_page.h"
#include "gui/panels/filmstrip.h"

#include <QClipboard>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QUrl>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

class OpeningTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedFileOpensFittedAndTakesKeysAtOnce()
    {
        Driver driver;
        QVERIFY(driver.find<EmptyPage>().isVisible());
        QVERIFY(!driver.actions().exportImage->isEnabled());
        const Image image = sceneImage({300, 200}, rgb8, 1);
        driver.dropFiles({driver.save("照片 [1] \xff%41.PNG", image)});
        QVERIFY(driver.canvas().isVisible() && driver.canvas().view().isFitted());
        QCOMPARE(differences(driver.document().photo()->image().view(), image.view()), "");
        driver.press(Qt::Key_BracketRight);
        QCOMPARE(driver.blur().radius, 6);
    }

    void aBadDropLeavesTheImageAndItsSettings()
    {
        Driver driver;
        driver.open(sceneImage({300, 200}, rgb8, 1));
        driver.type("radiusNumber", QStringLiteral("11"));
        driver.actions().fillMask->trigger();
        const auto photo = driver.document().photo();
        const Edit edit = driver.document().edit();
        create_directory(driver.folder() / "nothing");

        for (const Path& bad :
             {driver.folder().write("words.jpg", "not a picture"), driver.folder() / "gone.png",
              driver.folder() / "nothing",
              driver.folder().write("cut.png", driver.folder().read("photo.png").substr(0, 900))}) {
            driver.dropFiles({bad});
            QVERIFY2(driver.message().contains(shownName(bad)), qPrintable(driver.message()));
        }
        QMimeData address;
        address.setUrls({QUrl(QStringLiteral("https://example.invalid/cat.jpg"))});
        driver.drop(address);
        QVERIFY(driver.message().contains(u"never uses the network"));
        QMimeData words;
        words.setText(QStringLiteral("just some words"));
        driver.drop(words);
        QVERIFY(driver.message().contains(u"no picture"));

        QCOMPARE(driver.document().photo(), photo);
        QVERIFY(driver.document().edit() == edit);
        QVERIFY(driver.actions().undo->isEnabled());
    }

    void imageDataWinsOverAnAddressOrAVanishedFile()
    {
        Driver driver;
        unsigned seed = 0;
        for (const char* address : {"https://example.invalid/cat.png", "file:///no/such/cat.png"}) {
            const Image image = noiseImage({40, 30}, rgba16, ++seed);
            driver.save("cat.png", image);
            QMimeData mime;
            mime.setUrls({QUrl(QLatin1String(address))});
            mime.setData(QStringLiteral("image/png"),
                         QByteArray::fromStdString(driver.folder().read("cat.png")));
            driver.drop(mime);
            QCOMPARE(differences(driver.document().photo()->image().view(), image.view()), "");
        }
    }

    void pasteTakesPixelsOrAPath()
    {
        Driver driver;
        const Image image = noiseImage({41, 30}, rgb8, 2);
        QGuiApplication::clipboard()->setImage(toQImage(image.view()));
        driver.press(Qt::Key_V, Qt::ControlModifier);
        driver.settle();
        QCOMPARE(differences(driver.document().photo()->image().view(), image.view()), "");

        const Path file = driver.save("a b.png", image);
        QGuiApplication::clipboard()->setText(shownPath(file));
        driver.press(Qt::Key_V, Qt::ControlModifier);
        driver.settle();
        QCOMPARE(driver.document().photo()->file.path, file);
    }

    void aFolderBecomesAFilmstripThatStepsPastABadFile()
    {
        Driver driver;
        driver.save("roll/1.png", sceneImage({64, 48}, rgb8, 1));
        driver.folder().write("roll/2.png", "damaged");
        driver.save("roll/10.png", sceneImage({30, 90}, grey16, 2));
        driver.dropFiles({driver.folder() / "roll"});
        auto& strip = driver.find<Filmstrip>();
        QVERIFY(strip.isVisible());
        QCOMPARE(strip.count(), 3);
        QVERIFY(waitUntil([&] { return strip.thumbnail(2) != nullptr; }));
        QVERIFY(!strip.thumbnail(0)->image.isNull() && strip.thumbnail(1)->isUnreadable);

        driver.press(Qt::Key_BracketRight);
        driver.press(Qt::Key_PageDown);
        driver.settle();
        QVERIFY(driver.message().contains(u"2.png"));
        QCOMPARE(strip.currentRow(), 0);
        driver.press(Qt::Key_PageDown);
        driver.settle();
        QCOMPARE(driver.document().photo()->name, u"10.png");
        QCOMPARE(strip.currentRow(), 2);
        QCOMPARE(driver.blur().radius, 5);

        QTest::mouseClick(strip.viewport(), Qt::LeftButton, {}, strip.visualItemRect(strip.item(0)).center());
        driver.settle();
        QCOMPARE(driver.document().photo()->name, u"1.png");
        QCOMPARE(driver.blur().radius, 6);
    }

    void steppingThroughFramesOfOneSizeKeepsThePlace()
    {
        Driver driver;
        const Path first = driver.save("roll/1.png", sceneImage({640, 480}, rgb8, 1));
        driver.save("roll/2.png", sceneImage({640, 480}, grey16, 2));
        driver.save("roll/3.png", sceneImage({480, 640}, rgb8, 3));
        driver.dropFiles({driver.folder() / "roll"});
        driver.canvas().zoomTo(4);
        driver.press(Qt::Key_Down);
        const Rect place = driver.canvas().view().visibleRect();
        driver.press(Qt::Key_PageDown);
        driver.settle();
        QCOMPARE(driver.document().photo()->name, u"2.png");
        QVERIFY(driver.canvas().view().visibleRect() == place);
        QCOMPARE(differences(driver.previewPixels(), driver.expectedResult().view()), "");
        driver.press(Qt::Key_PageDown);
        driver.settle();
        QVERIFY(driver.canvas().view().isFitted());

        driver.dropFiles({first});
        driver.canvas().zoomTo(4);
        driver.dropFiles({driver.folder() / "roll/2.png"});
        QVERIFY(driver.canvas().view().isFitted());
    }

    void theSampleIsNoisyAndComesDenoised()
    {
        Driver driver;
        driver.actions().sample->trigger();
        driver.settle();
        QVERIFY(std::holds_alternative<Denoise>(driver.layer().operation) &&
                driver.actions().split->isChecked());
        const Measurements& measured = *driver.work().preview.measurements().value;
        QVERIFY(*measured.before.figures->noise > 5);
        QVERIFY(*measured.after.figures->noise < *measured.before.figures->noise / 2);
    }

    void notesFromReadingAreShown()
    {
        Driver driver;
        const std::array<float, 4> samples{0, 0.25, 0.5, 160};
        driver.dropFiles({driver.folder().write(
            "float.pfm",
            "Pf\n2 2\n-1.0\n" + std::string(reinterpret_cast<const char*>(samples.data()), sizeof samples))});
        QVERIFY(driver.document().photo());
        QVERIFY2(driver.message().contains(u"160 as white"), qPrintable(driver.message()));
    }

    void recentFilesAndTheThemeOutlastARestart()
    {
        Driver driver;
        const Path file = driver.open(sceneImage({64, 48}, rgb8, 1));
        driver.find<QAction>("light").trigger();
        QVERIFY(themeColours().panel.lightness() > 200);
        driver.restart("builtin");
        QVERIFY(driver.find<QAction>("light").isChecked());
        driver.find<QAction>("dark").trigger();
        const auto buttons = driver.find<EmptyPage>().findChildren<QPushButton*>();
        const auto recent = std::find_if(buttons.begin(), buttons.end(), [](const QPushButton* button) {
            return button->accessibleName() == u"photo.png";
        });
        QVERIFY(recent != buttons.end());
        QTest::mouseClick(*recent, Qt::LeftButton);
        driver.settle();
        QCOMPARE(driver.document().photo()->file.path, file);
    }

    void fileNamesAreNeverTakenForMarkup()
    {
        Driver driver;
        driver.dropFiles({driver.save("<h1>good[*].png", sceneImage({8, 8}, rgb8, 1))});
        QVERIFY(driver.window().windowHandle()->title().contains(u"<h1>good[*].png"));
        driver.restart("builtin");
        driver.dropFiles({driver.folder().write("<h1>bad.png", "x")});
        int showingAName = 0;
        for (const QLabel* label : driver.window().findChildren<QLabel*>()) {
            if (label->text().contains(u"<h1>")) {
                QCOMPARE(label->textFormat(), Qt::PlainText);
                ++showingAName;
            }
        }
        QVERIFY(showingAName >= 2); // The recent file and the error.
    }
};

const Suite<OpeningTest> openingSuite("opening");

#include "opening_test.moc"
