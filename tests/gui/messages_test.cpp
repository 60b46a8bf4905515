// What the window says, and for how long.

#include "base/system_message.h"
#include "driver.h"
#include "gui/base/report.h"
#include "gui/panels/banners.h"

#include <QComboBox>
#include <QPlainTextEdit>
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

/// While it lives, a new window finds these faulty drivers and no others, and remembers no earlier failure.
class FaultyDrivers {
public:
    explicit FaultyDrivers(const std::vector<std::string>& faults)
    {
        for (const std::string& fault : faults)
            m_folder.write(fault + ".icd", FAKE_DRIVER_FOLDER "/libfake" + fault + ".so");
        for (const char* name : {"OCL_ICD_VENDORS", "XDG_CACHE_HOME"}) {
            m_before[name] = qgetenv(name);
            qputenv(name, m_folder.path().c_str());
        }
    }

    ~FaultyDrivers()
    {
        for (const auto& [name, value] : m_before)
            value.isNull() ? qunsetenv(name) : qputenv(name, value);
    }

private:
    TemporaryFolder m_folder;
    std::map<const char*, QByteArray> m_before;
};

/// Whether no two English words follow each other, apart from a codec's evidence, paths and quoted names.
bool readsAsChinese(QString message)
{
    message.remove(QRegularExpression(QStringLiteral("不完整（[ -~]*）|“.*?”|`.*?`|/[!-~]+")));
    return message.contains(QRegularExpression(QStringLiteral("\\p{Han}"))) &&
           !message.contains(QRegularExpression(QStringLiteral("[a-z]{2} [a-z]{2}")));
}

} // namespace

class MessagesTest : public QObject {
    Q_OBJECT

private slots:
    void commonTroubleIsToldInChinese()
    {
        const Chinese chinese;
        Driver driver("unplugged-card");
        driver.settle();
        QStringList messages{driver.message()};
        const auto listen = [&] {
            driver.settle();
            messages << driver.message();
            driver.press(Qt::Key_Escape);
        };
        driver.restart("builtin");
        driver.open(sceneImage({300, 200}, rgba16, 1));
        const TemporaryFolder& folder = driver.folder();
        create_directory(folder / "nothing");
        create_symlink(folder / "loop.png", folder / "loop.png");
        for (const Path& bad :
             {folder / "gone.png", folder / "nothing", folder / "loop.png", folder.write("empty.png", ""),
              folder.write("words.jpg", "no image"), folder.write("layers.psd", "8BPS"),
              folder.write("cut.png", folder.read("photo.png").substr(0, 900)),
              folder.write("huge.pgm", "P5\n200000 200000\n255\n0"),
              folder.write("flat.pgm", "P5\n0 4\n255\n0"), folder.write("bright.pgm", "P2\n1 1\n9\n10\n")}) {
            driver.dropFiles({bad});
            listen();
        }
        for (const char* name :
             {"shallow.jpg", "shallow.jpg", "shallow.bmp", "nowhere/a.png", "photo.png/inside.png"}) {
            driver.work().exporter.exportResult({folder / name});
            listen();
        }
        driver.work().masks.load(driver.save("small.png", Image({30, 20}, grey8)));
        listen();

        QCOMPARE(messages.removeDuplicates(), 0);
        for (const QString& message : messages)
            QVERIFY2(readsAsChinese(message), qPrintable(message));
    }

    void notesOnAFileAreToldInChinese()
    {
        const Chinese chinese;
        Driver driver;
        // One floating-point sample of about 12.
        driver.dropFiles({driver.folder().write("float.pfm", "Pf\n1 1\n1.0\nAAAA")});
        QCOMPARE(driver.message(),
                 u"float.pfm：根据其数值，-1 视为黑色，25.15686 视为白色；也可以另设范围。");
    }

    void aFailingDriverIsToldOfInChinese_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow("CompilerCrashes") << "驱动在编译内核时崩溃（异常中止）";
        QTest::newRow("FailsToCompile") << "驱动的编译器拒绝了内核";
        QTest::newRow("WrongPixels") << "在自检中算出了错误的";
    }

    void aFailingDriverIsToldOfInChinese()
    {
        QFETCH(QString, cause);
        const Chinese chinese;
        const FaultyDrivers drivers({QTest::currentDataTag()});
        Driver driver("auto");
        driver.open(sceneImage({64, 48}, rgb8, 1));
        QVERIFY(waitUntil([&] { return !driver.message().isEmpty(); }));
        QVERIFY2(driver.message().contains(cause) && readsAsChinese(driver.message()),
                 qPrintable(driver.message()));
    }

    void theDeviceReportIsInChineseAndKeepsItsCommands()
    {
        const Chinese chinese;
        const FaultyDrivers drivers({"Aborts", "NoDevices", "WrongPixels"});
        Driver driver;
        driver.actions().deviceReport->trigger();
        const auto* view = driver.find<QWidget>("deviceReportDialog").findChild<QPlainTextEdit*>();
        QVERIFY(waitUntil([&] { return !view->toPlainText().isEmpty(); }));

        QString report = view->toPlainText();
        for (const char* text :
             {"驱动在列出设备时崩溃", "已载入，但没有找到设备", "自检：未通过", "软件包 pocl-opencl-icd"})
            QVERIFY2(report.contains(QString::fromUtf8(text)), qPrintable(report));
        // What a driver prints, and the names that it gives, are its own words.
        report.remove(QRegularExpression(QStringLiteral("\\| .*|(Fake|OpenCL 1).*")));
        QVERIFY2(readsAsChinese(report), qPrintable(report));
    }

    void timingTheDevicesTellsEachSpeedAndListsIt()
    {
        const FaultyDrivers drivers({"WrongPixels"});
        Driver driver;
        driver.actions().benchmark->trigger();
        QVERIFY(waitUntil([&] { return driver.message().contains(u"fastest"); }));
        QVERIFY2(driver.message().contains(QRegularExpression(
                     QStringLiteral("WrongPixels: failed\nBuilt-in engine: [0-9.]+ megapixels a second"))),
                 qPrintable(driver.message()));
        const auto& picker = driver.find<QComboBox>("device");
        QVERIFY(waitUntil([&] { return picker.findText("megapixels a second", Qt::MatchContains) >= 0; }));
    }

    void aFullDiskIsToldOfInChinese()
    {
        const Chinese chinese;
        QCOMPARE(sentenceOf(about("a: b.png", systemMessage(make_error_code(std::errc::no_space_on_device)))),
                 u"a: b.png：磁盘空间不足。");
    }

    void aSentenceGetsACapitalUnlessItStartsWithAName()
    {
        const Message empty("file-empty", "the file is empty");
        QCOMPARE(sentenceOf(empty), u"The file is empty.");
        QCOMPARE(sentenceOf(semicolonList({empty, empty})), u"The file is empty; the file is empty.");
        QCOMPARE(sentenceOf(about("mask 100%2.png", empty)), u"mask 100%2.png: the file is empty.");
        const Chinese chinese;
        QCOMPARE(translated(about("the file is empty", empty)), u"the file is empty：文件是空的");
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
        const Report failure{Report::Kind::Error, QStringLiteral("Failed."), QStringLiteral("Why.")};
        banner.showLastingMessage(failure);
        banner.showLastingMessage(failure);
        banner.showMessage({Report::Kind::Note, QStringLiteral("Opened.")});
        QVERIFY(
            (banner.message() == Report{failure.kind, QStringLiteral("Failed.\nOpened."), failure.details}));
        banner.forgetPhoto();
        QVERIFY(banner.message() == failure);
    }

    void autoSaysWhyItDoesLittleOnAPictureWithNoGrain()
    {
        Driver driver;
        driver.open(noiseImage({128, 96}, grey8, 1));
        driver.press(Qt::Key_A);
        driver.settle();
        QCOMPARE(driver.message(), u"");

        driver.open(drawImage({256, 128}, grey8, [](Point point, int) { return point.x; }));
        driver.press(Qt::Key_A);
        driver.settle();
        QVERIFY(valueOf(driver.work().preview.measuredEdit().layers.at(0).operation, "threshold").value() <
                10);
        QVERIFY(driver.message().contains(u"raise Threshold"));
    }
};

const Suite<MessagesTest> messagesSuite("messages");

#include "messages_test.moc"
