// What the window says, and for how long.

#include "devices/device_setup.h"
#include "driver.h"
#include "gui/base/engine_wording.h"
#include "gui/panels/banners.h"

#include <QRegularExpression>
#include <QTranslator>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

/// In force for as long as it lives.
class Chinese : public QTranslator {
public:
    Chinese()
    {
        if (!load(QStringLiteral(":/translations/satin_zh_CN")))
            throw std::runtime_error("there is no translation");
        QCoreApplication::installTranslator(this);
    }
};

/// Whether no two English words follow each other, apart from a library's evidence and names in quotes.
bool readsAsChinese(QString message)
{
    message.remove(QRegularExpression(QStringLiteral("\\([ -~]*\\)|“.*?”")));
    return message.contains(QRegularExpression(QStringLiteral("\\p{Han}"))) &&
           !message.contains(QRegularExpression(QStringLiteral("[a-z]{2} [a-z]{2}")));
}

} // namespace

class MessagesTest : public QObject {
    Q_OBJECT

private slots:
    // The messages are real ones, so that this fails if the engine's words and the window's list drift apart.
    void commonTroubleIsToldInChinese()
    {
        const Chinese chinese;
        Driver driver("unplugged-card");
        driver.settle();
        QStringList messages{driver.message()};
        const auto listen = [&] {
            driver.settle();
            messages << driver.find<MessageBanner>().message().text;
            driver.press(Qt::Key_Escape);
        };
        driver.restart("builtin");
        driver.open(sceneImage({300, 200}, rgba16, 1));
        const TemporaryFolder& folder = driver.folder();
        create_directory(folder / "nothing");
        for (const Path& bad : {folder / "gone.png", folder / "nothing", folder.write("empty.png", ""),
                                folder.write("words.jpg", "no image"), folder.write("layers.psd", "8BPS"),
                                folder.write("cut.png", folder.read("photo.png").substr(0, 900)),
                                folder.write("huge.pgm", "P5\n200000 200000\n255\n0")}) {
            driver.dropFiles({bad});
            listen();
        }
        for (const char* name : {"shallow.jpg", "shallow.jpg", "nowhere/a.png", "photo.png/inside.png"}) {
            driver.work().exporter.exportResult({folder / name});
            listen();
        }
        driver.work().masks.load(driver.save("small.png", Image({30, 20}, grey8)));
        listen();

        QCOMPARE(messages.removeDuplicates(), 0);
        for (const QString& message : messages)
            QVERIFY2(readsAsChinese(message), qPrintable(message));
    }

    void aFailingDriverIsToldOfInChinese()
    {
        const Chinese chinese;
        for (const std::string fault : {"Aborts", "CompilerCrashes", "WrongPixels"}) {
            DeviceSetup setup{{{fault, FAKE_DRIVER_FOLDER "/libfake" + fault + ".so"}}, {}};
            setup.worker.listTime = std::chrono::minutes(5);
            QStringList messages;
            const auto listen = [&messages](const Notice& notice) { messages << noticeMessage(notice).text; };
            Devices(setup).open("auto", listen)->prepare(rgb8);
            QVERIFY(!messages.isEmpty());
            for (QString& message : messages)
                QVERIFY2(readsAsChinese(message.remove(QStringLiteral(FAKE_DRIVER_FOLDER))),
                         qPrintable(message));
        }
    }

    void namesAndUnknownWordsAreLeftAsTheyAre()
    {
        for (const char* text : {"", ": ", "a: b; c (d): ", "x (", "line\n", "/a: b/c.png: the file is empty",
                                 "the device \"%1 (R) 100%2\" failed: oddly; continuing without it"})
            QCOMPARE(engineWording(text), QString::fromUtf8(text));
        const Chinese chinese;
        QCOMPARE(engineWording("/the file is empty/a: b.png: the file is empty; something new"),
                 QStringLiteral("/the file is empty/a: b.png：文件是空的; something new"));
    }

    void adviceNamesTheWindowsOwnCommands()
    {
        Driver driver("unplugged-card");
        driver.settle();
        QVERIFY2(driver.message().contains(u"Device Report") && !driver.message().contains(u"satin-cli"),
                 qPrintable(driver.message()));
    }

    void aFailedExportIsStillToldOnTheNextPhoto()
    {
        Driver driver;
        const Path next = driver.save("next.png", sceneImage({40, 30}, rgb8, 2));
        driver.open(sceneImage({64, 48}, rgb8, 2));
        driver.dropFiles({driver.folder() / "gone.png"});
        driver.dropFiles({next});
        QCOMPARE(driver.message(), u"");

        driver.work().exporter.exportResult({driver.folder() / "nowhere/result.png"});
        driver.settle();
        driver.dropFiles({driver.folder() / "photo.png"});
        QVERIFY(driver.message().contains(u"result.png"));
        driver.press(Qt::Key_Escape);
        driver.dropFiles({next});
        QCOMPARE(driver.message(), u"");
    }

    void laterNewsJoinsTroubleThatIsUnread()
    {
        MessageBanner banner;
        const Message failure{Message::Kind::Error, QStringLiteral("Failed."), QStringLiteral("Why.")};
        banner.showLastingMessage(failure);
        banner.showLastingMessage(failure);
        banner.showMessage({Message::Kind::Note, QStringLiteral("Opened.")});
        QVERIFY(
            (banner.message() == Message{failure.kind, QStringLiteral("Failed.\nOpened."), failure.details}));
        banner.forgetPhoto();
        QVERIFY(banner.message() == failure);
    }

    void autoSaysWhyItDoesLittleOnAPictureWithNoGrain()
    {
        Driver driver;
        driver.actions().sample->trigger();
        driver.settle();
        driver.press(Qt::Key_A);
        driver.settle();
        QCOMPARE(driver.message(), u"");

        driver.open(drawImage({256, 128}, grey8, [](Point point, int) { return point.x; }));
        driver.press(Qt::Key_A);
        driver.settle();
        QVERIFY(driver.document().settings().blur.thresholdTenths < 10);
        QVERIFY(driver.message().contains(u"raise Threshold"));
    }
};

QTEST_MAIN(MessagesTest)
#include "messages_test.moc"
