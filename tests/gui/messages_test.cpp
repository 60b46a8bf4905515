// What the window says, and for how long.

#include "devices/device_setup.h"
#include "driver.h"
#include "gui/base/report.h"
#include "gui/panels/banners.h"

#include <QRegularExpression>
#include <QTranslator>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

class MessagesTest : public QObject {
    Q_OBJECT

private slots:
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
