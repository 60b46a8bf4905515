// The charts and the table.

#include "driver.h"
#include "gui/charts/plot.h"
#include "gui/panels/luminance_panel.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QToolButton>

#include <cmath>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

/// Dark on the left and light on the right, each half a fine checkerboard of two levels.
Image grainyEdge()
{
    return drawImage({80, 40}, rgb8, [](Point point, int) {
        return (point.x < 40 ? 50 : 200) + (point.x + point.y) % 2 * 2;
    });
}

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void theTableAndTheHistogramShowBeforeAndAfter()
    {
        Driver driver;
        driver.open(grainyEdge());
        QCOMPARE(driver.textOf("meanBefore"), u"126.00");
        QCOMPARE(driver.textOf("rangeBefore"), u"50–202");
        QCOMPARE(driver.textOf("rangeAfter"), u"51–201");
        // Every sample moves by one level.
        QCOMPARE(driver.textOf("psnr"), QStringLiteral("%1 dB").arg(20 * std::log10(255.0), 0, 'f', 2));
        const ChartData& chart = driver.find<LuminancePanel>().chart();
        QCOMPARE(chart.readOut(51 / 255.0), u"51:  0 → 1600");
        driver.actions().channelChart->trigger();
        QCOMPARE(chart.curves.size(), 6U);

        auto& plot = driver.find<Plot>();
        QTest::mouseMove(driver.window().windowHandle(), plot.mapTo(&driver.window(), plot.rect().center()));
        QVERIFY(driver.textOf("chartCaption").contains(u"0 0 0 → 0 0 0"));
    }

    void oldFiguresAreDimmedAndKeptUntilNewOnesCome()
    {
        Driver driver;
        driver.open(grainyEdge());
        const auto& cell = driver.find<QLabel>("rangeAfter");
        QVERIFY(cell.isEnabled() && driver.actions().exportFigures->isEnabled());
        driver.document().setEdit(editOf({}, {.amount = 0}), {});
        QVERIFY(!cell.isEnabled() && !driver.actions().exportFigures->isEnabled() &&
                !driver.actions().exportChart->isEnabled());
        QCOMPARE(cell.text(), u"51–201");
        driver.settle();
        QVERIFY(cell.isEnabled());
        QCOMPARE(cell.text(), u"50–202");
        QCOMPARE(driver.textOf("psnr"), u"unchanged");
        driver.canvas().zoomTo(30);
        QVERIFY(cell.isEnabled());
    }

    void aDraggedRectangleIsMeasuredAndEscapeRemovesIt()
    {
        Driver driver;
        driver.open(grainyEdge());
        driver.press(Qt::Key_M);
        driver.dragOnPicture({79, 39}, {60, 10});
        driver.settle();
        QVERIFY((driver.document().probe().statistics.region == Rect{60, 10, 20, 30}));
        QCOMPARE(driver.textOf("meanBefore"), u"201.00");
        driver.press(Qt::Key_Escape);
        driver.settle();
        QCOMPARE(driver.textOf("meanBefore"), u"126.00");
    }

    void aDraggedLineShowsTheEdgeSurvive()
    {
        Driver driver;
        driver.open(grainyEdge());
        driver.press(Qt::Key_L);
        driver.dragOnPicture({38, 20}, {41, 20});
        driver.settle();
        const ChartData& chart = driver.find<LuminancePanel>().chart();
        QVERIFY(chart.kind == ChartData::Kind::Profile);
        QCOMPARE(chart.curves[0].values, (QList<double>{50, 52, 200, 202}));
        QCOMPARE(chart.curves[1].values, (QList<double>{51, 51, 201, 201}));
    }

    void weightsChangeTheFiguresAndBadOnesAreRefused()
    {
        Driver driver;
        driver.open(drawImage({16, 16}, rgb8, [](Point, int channel) { return channel == 0 ? 100 : 0; }));
        QCOMPARE(driver.textOf("meanBefore"), u"21.26");
        driver.choose("weights", 1);
        driver.settle();
        QCOMPARE(driver.textOf("meanBefore"), u"29.90");
        driver.choose("weights", 2);
        driver.type("customWeights", QStringLiteral("2, 1, 1"));
        driver.type("customWeights", QStringLiteral("1,-1,1"));
        driver.settle();
        QVERIFY(driver.message().contains(u"weights", Qt::CaseInsensitive));
        QCOMPARE(driver.textOf("meanBefore"), u"50.00");

        driver.find<QToolButton>("moreFigures").click();
        driver.settle();
        QCOMPARE(driver.textOf("linearBefore"), u"0.0637");
    }

    void aFullyTransparentImageHasNoFigures()
    {
        Driver driver;
        driver.open(Image({20, 20}, rgba8));
        QCOMPARE(driver.textOf("meanAfter"), u"–");
        QCOMPARE(driver.textOf("psnr"), u"–");
        driver.document().setLine(Line{{0, 0}, {19, 19}});
        driver.settle();
        QCOMPARE(driver.find<LuminancePanel>().chart().readOut(0), u"0 px:  – → –");
    }

    void chartsAndFiguresAreExported()
    {
        Driver driver;
        driver.open(grainyEdge());
        FigureExport& figures = driver.work().figures;
        for (const char* name : {"chart.png", "chart.pdf", "chart.txt"})
            figures.saveChart(driver.folder() / name, driver.find<LuminancePanel>().chart());
        QVERIFY(driver.message().contains(u".pdf") && !exists(driver.folder() / "chart.txt"));
        QVERIFY(readPixels(driver.folder() / "chart.png").width() > 1000);
        const std::string pdf = driver.folder().read("chart.pdf");
        QVERIFY(pdf.starts_with("%PDF") && pdf.find("%%EOF") != std::string::npos);

        figures.saveFigures(driver.folder() / "figures.json");
        figures.saveFigures(driver.folder() / "figures.csv");
        const QByteArrayList objects =
            QByteArray::fromStdString(driver.folder().read("figures.json")).split('\n');
        QCOMPARE(QJsonDocument::fromJson(objects[0])[u"min"].toInt(), 50);
        QCOMPARE(QJsonDocument::fromJson(objects[1])[u"min"].toInt(), 51);
        QCOMPARE(QByteArray::fromStdString(driver.folder().read("figures.csv")).count('\n'), 3);
    }
};

QTEST_MAIN(FiguresTest)
#include "figures_test.moc"
