// What reaches the screen. These run at the screen scales 1, 1.25 and 1.5.

#include "driver.h"

#include <QColorSpace>
#include <QPointingDevice>
#include <QWheelEvent>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

Image flatCard(PixelFormat format, std::array<int, 4> samples)
{
    return drawImage({200, 150}, format, [&](Point, int channel) { return samples[channel]; });
}

QRgb colourOf(const View& pixels, Point point)
{
    const auto level = [&](int channel) {
        return qRound(pixels.sample(point, std::min(channel, pixels.format.colourCount() - 1)) * 255.0 /
                      pixels.format.maximum());
    };
    return qRgb(level(0), level(1), level(2));
}

/// How many device pixels inside `imageRect` show anything but their own pixel of `pixels`.
int wrongPixels(Driver& driver, const View& pixels, Rect imageRect)
{
    const QImage screen = driver.screen();
    const ViewTransform& view = driver.canvas().view();
    const QRect area = view.toDevice(imageRect) & screen.rect().adjusted(0, 0, -1, -1);
    int wrong = area.isEmpty() ? 1 : 0;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x)
            wrong += screen.pixel(x, y) != colourOf(pixels, view.nearestPixel({x + 0.5, y + 0.5})) ? 1 : 0;
    }
    return wrong;
}

QColor middleOf(Driver& driver)
{
    const QImage screen = driver.screen();
    return screen.pixelColor(screen.rect().center());
}

} // namespace

class CanvasTest : public QObject {
    Q_OBJECT

private slots:
    void aOnePixelCheckerboardShowsNoGreyAtActualPixels()
    {
        Driver driver;
        const Image board =
            drawImage({2001, 1301}, grey8, [](Point point, int) { return (point.x + point.y) % 2 * 255; });
        driver.open(board);
        // The brush's bar moves the canvas to another fraction of a device pixel.
        for (const Qt::Key key : {Qt::Key_H, Qt::Key_P}) {
            driver.press(key);
            driver.press(Qt::Key_0, Qt::ControlModifier);
            driver.settle();
            QCOMPARE(driver.canvas().view().zoom(), 1.0);
            QCOMPARE(wrongPixels(driver, board.view(), board.bounds()), 0);
        }
    }

    void enlargedPixelsAreCrispInEveryOpaqueFormat()
    {
        Driver driver;
        for (const PixelFormat format : {grey8, rgb8, grey16, rgb16}) {
            driver.open(sceneImage({150, 100}, format, 1));
            driver.canvas().zoomTo(3);
            driver.settle();
            QCOMPARE(wrongPixels(driver, driver.expectedResult().view(), {0, 0, 150, 100}), 0);
        }
    }

    void aReducedCheckerboardIsEvenGrey()
    {
        Driver driver;
        driver.open(
            drawImage({4000, 2400}, grey8, [](Point point, int) { return (point.x + point.y) % 2 * 255; }));
        QVERIFY(driver.canvas().view().zoom() < 0.5);
        const QImage picture = driver.screen().copy(driver.canvas().view().pictureRect());
        QImage grey(picture.size(), picture.format());
        grey.setDevicePixelRatio(picture.devicePixelRatio());
        grey.fill(qRgb(128, 128, 128));
        QCOMPARE(picture, grey);
    }

    void holdingBShowsTheOriginalAndSplitShowsBoth()
    {
        Driver driver;
        const Image source = sceneImage({400, 300}, rgb8, 2);
        driver.open(source);
        driver.canvas().zoomTo(1);
        driver.settle();
        const Image result = driver.expectedResult();
        const Rect left{0, 100, 150, 200};
        const Rect right{250, 100, 150, 200};
        QVERIFY(wrongPixels(driver, source.view(), left) > 0);

        QTest::keyPress(driver.window().windowHandle(), Qt::Key_B);
        QCOMPARE(wrongPixels(driver, source.view(), right), 0);
        QTest::keyRelease(driver.window().windowHandle(), Qt::Key_B);
        QCOMPARE(wrongPixels(driver, result.view(), right), 0);

        driver.press(Qt::Key_S);
        QCOMPARE(wrongPixels(driver, source.view(), left), 0);
        QCOMPARE(wrongPixels(driver, result.view(), right), 0);
        driver.dragOnPicture({200, 200}, {20, 200});
        QCOMPARE(wrongPixels(driver, result.view(), {60, 100, 300, 200}), 0);
        driver.press(Qt::Key_S);
        QVERIFY(driver.actions().result->isChecked());
    }

    void theDifferenceIsAmplifiedAboutGrey()
    {
        Driver driver;
        const Image source = sceneImage({400, 300}, rgb8, 3);
        driver.open(source);
        driver.canvas().zoomTo(1);
        driver.press(Qt::Key_D);
        driver.settle();
        const Image result = driver.expectedResult();
        const Image expected = drawImage(source.size(), rgb8, [&](Point point, int channel) {
            return std::clamp(
                128 + 8 * (result.view().sample(point, channel) - source.view().sample(point, channel)), 0,
                255);
        });
        QCOMPARE(wrongPixels(driver, expected.view(), {0, 100, 400, 200}), 0);
    }

    void transparencyShowsACheckerboardAndNoHiddenColour()
    {
        Driver driver;
        driver.open(flatCard(rgba8, {255, 0, 0, 0}));
        const QImage screen = driver.screen();
        const QColor square = screen.pixelColor(screen.rect().center());
        QCOMPARE(square.red(), square.green());
        QVERIFY(square != screen.pixelColor(screen.rect().center() + QPoint(8, 0)));
    }

    void aWideGamutImageIsConvertedForDisplayOnly()
    {
        Driver driver;
        const QColorSpace wide(QColorSpace::DisplayP3);
        driver.open(flatCard(rgb8, {200, 100, 60}), {.profile = wide.iccProfile().toStdString()});
        const QColor expected = wide.transformationToColorSpace(QColorSpace::SRgb).map(qRgb(200, 100, 60));
        const QColor shown = middleOf(driver);
        QVERIFY(expected.red() > 210);
        QVERIFY(std::abs(shown.red() - expected.red()) <= 1 && std::abs(shown.blue() - expected.blue()) <= 1);
        QCOMPARE(driver.previewPixels().sample({5, 5}, 0), 200);
    }

    void onlyPureBlackAndWhiteAreMarkedAsClipped()
    {
        Driver driver;
        driver.open(flatCard(grey16, {65535}));
        driver.press(Qt::Key_C);
        QVERIFY(middleOf(driver).red() > 200 && middleOf(driver).green() < 100);
        driver.open(flatCard(grey16, {0}));
        QVERIFY(middleOf(driver).blue() > 200);
        driver.open(flatCard(grey16, {65534}));
        QCOMPARE(middleOf(driver), QColor(Qt::white));
    }

    void theWheelAndAPinchZoomAboutThePointer()
    {
        Driver driver;
        driver.open(sceneImage({1600, 1200}, grey8, 4));
        driver.canvas().zoomTo(2);
        const QPointF pointer(300, 200);
        const auto pointed = [&] {
            return driver.canvas().view().toImage(pointer * driver.canvas().devicePixelRatio());
        };
        const QPointF before = pointed();
        QWheelEvent wheel(pointer, pointer, {}, {0, 480}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&driver.canvas(), &wheel);
        QCOMPARE(driver.canvas().view().zoom(), 4.0);
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, pointer,
                                  pointer, pointer, 0.5, {});
        QCoreApplication::sendEvent(&driver.canvas(), &pinch);
        QCOMPARE(driver.canvas().view().zoom(), 6.0);
        QVERIFY((pointed() - before).manhattanLength() < 1);

        driver.drag(driver.canvas(), {300, 200}, {420, 200});
        QVERIFY(std::abs(before.x() - pointed().x() - 120 * driver.canvas().devicePixelRatio() / 6) < 1);
        driver.press(Qt::Key_F);
        QVERIFY((driver.canvas().view().visibleRect() == Rect{0, 0, 1600, 1200}));
    }

    void theStatusBarGivesTheValuesUnderThePointer()
    {
        Driver driver;
        const Image source = sceneImage({60, 40}, grey16, 5);
        driver.open(source);
        QTest::mouseMove(driver.window().windowHandle(),
                         driver.canvas().mapTo(&driver.window(), driver.placeOf({31, 17})));
        QCOMPARE(driver.textOf("pixel"), QStringLiteral("31, 17:  %1 → %2")
                                             .arg(source.view().sample({31, 17}, 0))
                                             .arg(driver.expectedResult().view().sample({31, 17}, 0)));
    }
};

const Suite<CanvasTest> canvasSuite("canvas");

#include "canvas_test.moc"
