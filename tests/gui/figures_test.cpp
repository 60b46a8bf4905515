// The charts and the table.

#include "driver.h"
#include "gui/canvas/false_colour.h"
#include "gui/charts/plot.h"
#include "gui/panels/mark_list.h"
#include "gui/panels/measure_panel.h"
#include "support/reference_denoise.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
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
        const ChartData& chart = driver.find<MeasurePanel>().chart();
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
        const ChartData& chart = driver.find<MeasurePanel>().chart();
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
        QCOMPARE(driver.find<MeasurePanel>().chart().readOut(0), u"0 px:  – → –");
    }

    void chartsAndFiguresAreExported()
    {
        Driver driver;
        driver.open(grainyEdge());
        FigureExport& figures = driver.work().figures;
        for (const char* name : {"chart.png", "chart.pdf", "chart.txt"})
            figures.saveChart(driver.folder() / name, driver.find<MeasurePanel>().chart());
        QVERIFY(driver.message().contains(u".pdf") && !exists(driver.folder() / "chart.txt"));
        QVERIFY(readPixels(driver.folder() / "chart.png").width() > 1000);
        const std::string pdf = driver.folder().read("chart.pdf");
        QVERIFY(pdf.starts_with("%PDF") && pdf.find("%%EOF") != std::string::npos);

        figures.saveFigures(driver.folder() / "figures.json", {});
        figures.saveFigures(driver.folder() / "figures.csv", {});
        const QByteArrayList objects =
            QByteArray::fromStdString(driver.folder().read("figures.json")).split('\n');
        QCOMPARE(QJsonDocument::fromJson(objects[0])[u"min"].toInt(), 50);
        QCOMPARE(QJsonDocument::fromJson(objects[1])[u"min"].toInt(), 51);
        QCOMPARE(QByteArray::fromStdString(driver.folder().read("figures.csv")).count('\n'), 3);
    }

    void aBlownChannelShowsInTheTableTheChartAndTheOverlay()
    {
        Driver driver;
        driver.open(drawImage(
            {80, 40}, rgb8, [](Point point, int channel) { return channel == 0 && point.x < 8 ? 255 : 90; }));
        driver.find<QToolButton>("moreFigures").click();
        driver.settle();
        QCOMPARE(driver.textOf("whiteAfter"), u"0");
        QCOMPARE(driver.textOf("highRedAfter"), u"10.00%");
        QCOMPARE(driver.textOf("highGreenAfter"), u"0");
        QCOMPARE(driver.find<MeasurePanel>().chart().clippedHigh, 1);

        driver.canvas().zoomTo(6);
        driver.press(Qt::Key_C);
        driver.settle();
        const QImage screen = driver.screen();
        const auto coloursFrom = [&](Point pixel) {
            QSet<QRgb> colours;
            for (int x = 0; x < 16; ++x)
                colours << screen.pixel(driver.placeOf(pixel) + QPoint(x, 0));
            return colours;
        };
        QCOMPARE(coloursFrom({1, 2}), (QSet{qRgb(255, 255, 255), qRgb(235, 20, 20)}));
        QCOMPARE(coloursFrom({40, 2}), QSet{qRgb(90, 90, 90)});
    }

    void zonesCountStopsFromMiddleGrey()
    {
        // In sRGB these are 18% and the lights two stops below and above it.
        static constexpr std::array levels{60, 118, 221};
        Driver driver;
        driver.open(drawImage({90, 60}, grey8, [](Point point, int) { return levels.at(point.x / 30); }));
        driver.press(Qt::Key_Z);
        driver.settle();
        for (const int band : {0, 1, 2})
            QCOMPARE(driver.screen().pixel(driver.placeOf({15 + 30 * band, 2})), zoneColour(2 * band - 2));
    }

    void theWaveformAndTheParadeShowEachColumnBeforeAndAfter()
    {
        Driver driver;
        driver.open(grainyEdge());
        const ChartData& chart = driver.find<MeasurePanel>().chart();
        for (const int planes : {1, 3}) {
            (planes == 1 ? driver.actions().waveformChart : driver.actions().paradeChart)->trigger();
            driver.settle();
            const auto& [before, after, rect, columnWidth, range] = *chart.waveforms;
            QCOMPARE(after.planes, planes);
            QCOMPARE(before.counts[before.indexOf(79, planes - 1, 202)], 20U);
            QCOMPARE(after.counts[after.indexOf(79, planes - 1, 201)], 40U);
            QCOMPARE(after.counts[after.indexOf(0, 0, 51)], 40U);
        }
        driver.document().setRegion(Rect{50, 0, 1, 7});
        driver.settle();
        QCOMPARE(chart.readOut(0.9, 1), u"Column 50, level 255");
        QCOMPARE(chart.waveforms->after.counts[201], 7U);
    }

    void theNoiseChartsShowWhatDenoiseFoundAndLeft()
    {
        Driver driver;
        driver.open(
            withGaussianNoise(drawImage({400, 300}, rgb8, [](Point, int) { return 128; }).view(), 10));
        driver.actions().denoise->trigger();
        driver.actions().noiseChart->trigger();
        driver.settle();
        const ChartData& chart = driver.find<MeasurePanel>().chart();
        QVERIFY(std::abs(chart.curves[0].values[128] - 10) < 1 && chart.curves[1].values[128] < 3);
        QVERIFY(std::isnan(chart.curves[0].values[20]));
        driver.actions().spectrumChart->trigger();
        QCOMPARE(chart.curves.size(), 4U);
        QVERIFY(std::abs(chart.curves[1].values.back() - 10) < 1 && chart.curves[3].values.back() < 3);

        driver.document().setRegion(Rect{0, 0, 5, 5});
        driver.settle();
        QVERIFY(driver.textOf("chartCaption").contains(u"Too few"));
    }

    void regionsAndPointsStayWithThePicture()
    {
        Driver driver;
        const Path file = driver.open(grainyEdge());
        driver.press(Qt::Key_M);
        driver.dragOnPicture({79, 39}, {60, 10});
        driver.find<QPushButton>("keepRegion").click();
        driver.press(Qt::Key_I);
        driver.dragOnPicture({4, 6}, {4, 6});
        driver.find<MarkList>().topLevelItem(0)->setText(0, QStringLiteral("Wall"));
        driver.actions().denoise->trigger();
        const std::vector<Mark> marks{{"Wall", {60, 10, 20, 30}}, {"Point 1", {4, 6, 1, 1}}};
        QVERIFY(driver.document().edit().marks == marks);
        driver.actions().undo->trigger();

        driver.restart();
        driver.dropFiles({file});
        QVERIFY(driver.document().edit().marks == marks);
        auto& list = driver.find<MarkList>();
        QCOMPARE(list.topLevelItem(1)->text(1), u"50.00");
        QCOMPARE(list.topLevelItem(1)->text(2), u"51.00");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualItemRect(list.topLevelItem(0)).center());
        driver.settle();
        QCOMPARE(driver.textOf("meanBefore"), u"201.00");
        QCOMPARE(driver.textOf("chartCaption"), u"Wall: 600 pixels");
        QTest::keyClick(&list, Qt::Key_Delete);
        QCOMPARE(list.topLevelItemCount(), 1);
        driver.actions().undo->trigger();
        QVERIFY(driver.document().edit().marks == marks);

        for (int x = 0; x < 15; ++x)
            driver.find<MeasurePanel>().keepMark({x, 0, 1, 1});
        QCOMPARE(driver.document().edit().marks.size(), Edit::maximumMarks);
        QVERIFY(driver.message().contains(u"16 regions and points at most"));
    }

    void aNameBeingTypedSurvivesNewFigures()
    {
        Driver driver;
        driver.open(grainyEdge());
        driver.document().setMarks({{"Point 1", {4, 6, 1, 1}}}, {});
        auto& list = driver.find<MarkList>();
        list.editItem(list.topLevelItem(0));
        auto* editor = list.findChild<QLineEdit*>();
        QTest::keyClicks(editor, QStringLiteral("Sky"));
        driver.settle();
        QCOMPARE(editor->text(), u"Sky");
    }

    void figuresFollowTheLayersMaskAndSayWhenItIsEmpty()
    {
        Driver driver;
        driver.open(grainyEdge());
        driver.actions().insideMask->trigger();
        driver.settle();
        QVERIFY(driver.textOf("chartCaption").contains(u"no mask"));
        driver.document().setMask(
            Mask(
                drawImage({80, 40}, grey8, [](Point point, int) { return point.x < 70 ? 100 : 200; }).view()),
            {});
        driver.settle();
        QCOMPARE(driver.textOf("meanBefore"), u"201.00");
        QCOMPARE(driver.textOf("chartCaption"), u"Inside the mask: 400 pixels");
        driver.actions().emptyMask->trigger();
        driver.settle();
        QCOMPARE(driver.textOf("meanBefore"), u"–");
        QVERIFY(driver.textOf("chartCaption").contains(u"mask is empty"));
    }

    void sixteenBitFiguresAreOnTheSlidersScaleUnlessTheFilesOwnIsChosen()
    {
        Driver driver;
        driver.open(drawImage({20, 20}, rgb16, [](Point, int) { return 100 * 257; }));
        driver.document().setLine(Line{{0, 0}, {19, 19}});
        driver.settle();
        QCOMPARE(driver.textOf("medianBefore"), u"100");
        QCOMPARE(driver.find<MeasurePanel>().chart().curves[1].values[3], 100);
        driver.actions().sliderScale->trigger();
        driver.settle();
        QCOMPARE(driver.textOf("medianBefore"), u"25700");
        driver.restart();
        driver.open(drawImage({20, 20}, rgb16, [](Point, int) { return 90 * 257; }));
        QCOMPARE(driver.textOf("medianBefore"), u"23130");
    }

    void theOverlayGoesAwayOnAPictureWithNothingToShow()
    {
        Driver driver;
        driver.open(grainyEdge());
        driver.actions().overlay->trigger();
        QVERIFY(driver.canvas().look().maskOverlay);
        driver.dropFiles({driver.save("next.png", grainyEdge())});
        QVERIFY(!driver.canvas().look().maskOverlay);
    }

    void exportedFiguresHoldTheMarksTheLineTheChartAndTheSettings()
    {
        Driver driver;
        driver.open(grainyEdge());
        driver.document().setMarks({{"=Left", {0, 0, 10, 10}}}, {});
        driver.document().setLine(Line{{38, 20}, {41, 20}});
        driver.actions().waveformChart->trigger();
        driver.settle();
        for (const char* name : {"all.json", "all.csv"})
            driver.work().figures.saveFigures(driver.folder() / name, driver.find<MeasurePanel>().chart());

        QList<QJsonDocument> lines;
        for (const QByteArray& line :
             QByteArray::fromStdString(driver.folder().read("all.json")).trimmed().split('\n'))
            lines << QJsonDocument::fromJson(line);
        QCOMPARE(lines.size(), 6);
        QCOMPARE(lines[1][u"psnr"].toDouble(), 20 * std::log10(255.0));
        QCOMPARE(lines[1][u"settings"][u"layers"][0][u"radius"].toInt(), 5);
        QCOMPARE(lines[3][u"mark"].toString(), u"=Left");
        QCOMPARE(lines[3][u"mean"].toDouble(), 51);
        QCOMPARE(lines[4][u"before"].toArray(), (QJsonArray{50, 52, 200, 202}));
        QCOMPARE(lines[5][u"chart"].toString(), u"waveform");

        const QString csv = QString::fromStdString(driver.folder().read("all.csv"));
        QVERIFY(csv.contains(u",mark,psnr,settings\n") && csv.contains(u",'=Left,"));
        QVERIFY(csv.contains(u"\n\ndistance,before,after\n0,50,51\n1,52,51\n2,200,201\n3,202,201\n"));
        QVERIFY(csv.contains(u"\n\nx,level,before,after\n0,50,20,0\n0,51,0,40\n"));
    }
};

const Suite<FiguresTest> figuresSuite("figures");

#include "figures_test.moc"
