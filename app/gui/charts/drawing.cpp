#include "gui/charts/drawing.h"

#include "figures/histogram_bins.h"
#include "gui/widgets/theme.h"

#include <QBuffer>
#include <QPdfWriter>
#include <qcustomplot.h>

namespace satin::gui {
namespace {

using Kind = ChartData::Kind;

constexpr QSize pageSize(720, 420);

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

QColor colourOf(const Curve& curve)
{
    switch (curve.channel) {
    case Curve::Channel::Red:
    case Curve::Channel::Green:
    case Curve::Channel::Blue:
        return {channelColours.at(static_cast<std::size_t>(curve.channel) - 1)};
    case Curve::Channel::Colour:
        return {0xc0, 0x6b, 0xd8};
    case Curve::Channel::Luminance:
        break;
    }
    return curve.after ? themeColours().accent : themeColours().muted;
}

QString nameOf(const Curve& curve)
{
    const QStringList channels{
        {}, Charts::tr("Red"), Charts::tr("Green"), Charts::tr("Blue"), Charts::tr("Colour")};
    const QString time = curve.after ? Charts::tr("After") : Charts::tr("Before");
    const QString& channel = channels[static_cast<int>(curve.channel)];
    return channel.isEmpty() ? time : QStringLiteral("%1: %2").arg(time, channel);
}

void addCurve(QCustomPlot& plot, const ChartData& chart, const Curve& curve, double strength)
{
    QList<double> places;
    QList<double> values = curve.values;
    for (double& value : values) {
        places << chart.left + chart.width * static_cast<double>(places.size()) /
                                   static_cast<double>(values.size() - 1);
        // Far off the chart a line costs time to draw, and zero has no logarithm.
        value = std::clamp(value, chart.bottom, 2 * chart.top - chart.bottom);
    }
    QCPGraph* graph = plot.addGraph();
    graph->setName(nameOf(curve));
    graph->setData(places, values, true);
    const bool coloured = curve.channel != Curve::Channel::Luminance;
    if (curve.after) {
        graph->setPen(QPen(withAlpha(colourOf(curve), strength), coloured ? 1 : 1.5));
    } else {
        graph->setPen(Qt::NoPen);
        graph->setBrush(withAlpha(colourOf(curve), strength * (coloured ? 0.22 : 0.42)));
    }
}

/// One plane of a waveform, as a cloud whose density is the share of its column's pixels at each level.
void addTrace(QCustomPlot& plot, const ChartData& chart, const Waveform& waveform, int plane, QColor colour,
              int levelsPerCell)
{
    const int columns = waveform.columns();
    const int cells = Waveform::levels / levelsPerCell;
    const double partWidth = chart.width / waveform.planes;
    const double left = chart.left + plane * partWidth;
    auto* map = new QCPColorMap(plot.xAxis, plot.yAxis);
    map->removeFromLegend();
    // A map's range is from the middle of its first cell to that of its last, and it needs two of them.
    const int mapColumns = std::max(2, columns);
    map->data()->setSize(mapColumns, cells);
    const double halfCell = partWidth / mapColumns / 2;
    map->data()->setRange({left + halfCell, left + partWidth - halfCell}, {0, 1});
    for (int column = 0; column < mapColumns; ++column) {
        const std::uint32_t* counts = &waveform.counts[waveform.indexOf(column % columns, plane, 0)];
        const double total = std::accumulate(counts, counts + Waveform::levels, 0.0);
        for (int cell = 0; cell < cells; ++cell, counts += levelsPerCell) {
            // 1 where a column is spread evenly over all levels.
            const double density =
                std::accumulate(counts, counts + levelsPerCell, 0.0) * cells / std::max(1.0, total);
            // A single pixel still shows.
            constexpr double faintest = 0.07;
            constexpr double halfStrength = 2;
            map->data()->setCell(
                column, cell, density > 0 ? std::lerp(faintest, 1.0, density / (density + halfStrength)) : 0);
        }
    }
    map->data()->setValueRange({chart.bottom, chart.top});
    QCPColorGradient gradient;
    gradient.setColorStops({{0, withAlpha(colour, 0)}, {1, colour}});
    map->setGradient(gradient);
    map->setDataRange({0, 1});
}

void addWaveforms(QCustomPlot& plot, const ChartData& chart, double strength, bool page)
{
    // The panel has fewer pixels than there are levels, and shrinking would lose a thin trace.
    const int levelsPerCell = page ? 1 : 2;
    const Waveforms& waveforms = *chart.waveforms;
    const int planes = waveforms.before.planes;
    for (const bool isAfter : {false, true}) {
        for (int plane = 0; plane < planes; ++plane) {
            const Curve curve{isAfter ? Curve::channelOfPlane(plane, planes) : Curve::Channel::Luminance,
                              isAfter};
            const QColor colour = withAlpha(colourOf(curve), strength * (isAfter ? 1 : 0.8));
            addTrace(plot, chart, isAfter ? waveforms.after : waveforms.before, plane, colour, levelsPerCell);
            if (isAfter || plane == 0) {
                QCPGraph* legendEntry = plot.addGraph();
                legendEntry->setName(nameOf(curve));
                legendEntry->setPen(QPen(colour, 6));
            }
        }
    }
    // Traces at black and at white would be hidden by the edges.
    plot.yAxis->scaleRange(1.04);
}

/// A triangle in a histogram's corner, in the colour of the channels that are clipped at that end.
void markClippedEnd(QCustomPlot& plot, int channels, bool isHigh, double strength)
{
    if (channels == 0)
        return;
    constexpr int all = 0b111;
    const auto share = [channels](int channel) { return (channels & (1 << channel)) != 0 ? 0xe0 : 0x48; };
    const QColor colour = channels == all ? themeColours().text : QColor(share(0), share(1), share(2));
    auto* mark = new QCPItemText(&plot);
    mark->position->setType(QCPItemPosition::ptAxisRectRatio);
    mark->position->setCoords(isHigh ? 1 : 0, 0);
    mark->setPositionAlignment(Qt::AlignTop | (isHigh ? Qt::AlignRight : Qt::AlignLeft));
    mark->setPadding({4, 1, 4, 0});
    mark->setText(QStringLiteral("▲"));
    mark->setFont(smallFont());
    mark->setColor(withAlpha(colour, strength));
}

void addName(QCustomPlot& plot, const QString& name, QColor colour, double widthShare)
{
    auto* label = new QCPItemText(&plot);
    label->position->setType(QCPItemPosition::ptAxisRectRatio);
    label->position->setCoords(widthShare, 0);
    label->setPositionAlignment(Qt::AlignTop | Qt::AlignHCenter);
    label->setText(name);
    label->setFont(smallFont());
    label->setColor(colour);
}

QSharedPointer<QCPAxisTicker> evenTicker(double origin, double step)
{
    const auto ticker = QSharedPointer<QCPAxisTickerFixed>::create();
    ticker->setTickStep(step);
    ticker->setTickOrigin(origin);
    return ticker;
}

/// Names the thirds of a parade.
QSharedPointer<QCPAxisTicker> paradeTicker(double width)
{
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    ticker->setTicks({width / 6, width / 2, width * 5 / 6},
                     {Charts::tr("Red"), Charts::tr("Green"), Charts::tr("Blue")});
    return ticker;
}

void styleAxis(QCPAxis& axis, bool labelled)
{
    const ThemeColours& colours = themeColours();
    axis.setBasePen(Qt::NoPen);
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.setTickLabels(labelled);
    axis.setTickLabelFont(smallFont());
    axis.setTickLabelColor(colours.muted);
    axis.setTickLabelPadding(3);
    axis.setLabelColor(colours.text);
    axis.setPadding(0);
    axis.setNumberPrecision(9);
    axis.grid()->setPen(QPen(withAlpha(colours.line, 0.6), 0));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

bool isParade(const ChartData& chart)
{
    return chart.waveforms && chart.waveforms->before.planes > 1;
}

void setScales(QCustomPlot& plot, const ChartData& chart, bool page)
{
    if (chart.kind == Kind::Histogram)
        plot.xAxis->setTicker(evenTicker(chart.left, (chart.width + chart.levelWidth) / 4));
    else
        plot.xAxis->setTicker(isParade(chart) ? paradeTicker(chart.width)
                                              : QSharedPointer<QCPAxisTicker>::create());
    if (chart.waveforms)
        plot.yAxis->setTicker(evenTicker(chart.bottom, std::abs(chart.top - chart.bottom) / 5));
    else
        plot.yAxis->setTicker(
            QSharedPointer<QCPAxisTicker>(chart.logarithmic ? new QCPAxisTickerLog : new QCPAxisTicker));
    plot.yAxis->setScaleType(chart.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    plot.xAxis->ticker()->setTickCount(page ? 8 : 4);
    plot.yAxis->ticker()->setTickCount(page ? 6 : 3);
    plot.xAxis->setRange(chart.left, chart.left + chart.width);
    // A line of no noise at all would be hidden by the edge.
    const bool isOfNoise = chart.kind == Kind::NoiseByBrightness || chart.kind == Kind::NoiseSpectrum;
    plot.yAxis->setRange(isOfNoise ? -0.02 * chart.top : chart.bottom, chart.top);
}

/// In the panel, a histogram has no axes and a waveform only its levels.
void drawChart(QCustomPlot& plot, const ChartData& chart, double strength, bool page)
{
    const bool labelled = page || (chart.kind != Kind::Histogram && !chart.isEmpty());
    plot.clearPlottables();
    plot.clearItems();
    plot.setLocale(QLocale());
    plot.setBackground(themeColours().panel);
    plot.axisRect()->setBackground(themeColours().field);
    plot.axisRect()->setMinimumMargins(page       ? QMargins(16, 16, 32, 16)
                                       : labelled ? QMargins(0, 6, 0, 6)
                                                  : QMargins());
    plot.axisRect()->setAutoMargins(labelled ? QCP::msAll : QCP::msNone);
    plot.axisRect()->setMargins({});
    styleAxis(*plot.xAxis, labelled && (page || !chart.waveforms));
    styleAxis(*plot.yAxis, labelled);
    plot.xAxis->grid()->setVisible(!chart.waveforms);
    plot.yAxis->grid()->setVisible(labelled);
    setScales(plot, chart, page);
    for (const Curve& curve : chart.curves)
        addCurve(plot, chart, curve, strength);
    if (chart.waveforms)
        addWaveforms(plot, chart, strength, page);
}

/// Along the bottom, and up the side.
std::pair<QString, QString> axisTitlesOf(const ChartData& chart)
{
    switch (chart.kind) {
    case Kind::Profile:
        return {Charts::tr("Distance in pixels"), Charts::tr("Luminance")};
    case Kind::Waveform:
        return {isParade(chart) ? QString() : Charts::tr("Column"), Charts::tr("Level")};
    case Kind::NoiseByBrightness:
        return {Charts::tr("Level"), Charts::tr("Noise")};
    case Kind::NoiseSpectrum:
        return {Charts::tr("Cycles a pixel"), Charts::tr("Noise")};
    case Kind::Histogram:
        break;
    }
    return {Charts::tr("Level"), Charts::tr("Pixels")};
}

void drawPage(QCustomPlot& plot, const ChartData& chart)
{
    drawChart(plot, chart, 1, true);
    const auto [bottomTitle, sideTitle] = axisTitlesOf(chart);
    plot.xAxis->setLabel(bottomTitle);
    plot.yAxis->setLabel(sideTitle);
    plot.xAxis->setPadding(12);
    plot.yAxis->setPadding(12);
    plot.legend->setVisible(true);
    plot.legend->setBrush(withAlpha(themeColours().panel, 0.85));
    plot.legend->setBorderPen(themeColours().line);
    plot.legend->setTextColor(themeColours().text);
}

} // namespace

void drawInPanel(QCustomPlot& plot, const ChartData& chart, double strength)
{
    drawChart(plot, chart, strength, false);
    markClippedEnd(plot, chart.clippedLow, false, strength);
    markClippedEnd(plot, chart.clippedHigh, true, strength);
    if (chart.kind == Kind::NoiseSpectrum && chart.curves.size() > 2) {
        addName(plot, Charts::tr("Luminance"), themeColours().accent, 0.25);
        addName(plot, Charts::tr("Colour"), colourOf({Curve::Channel::Colour}), 0.75);
    }
}

void shadeSpared(QCustomPlot& plot, const TonalRange& tones)
{
    QLinearGradient veil(0, 0, 1, 0);
    veil.setCoordinateMode(QGradient::ObjectMode);
    for (int level = 0; level <= 255; ++level)
        veil.setColorAt(level / 255.0,
                        withAlpha(themeColours().raised, 0.7 * (1 - tonalShare(tones, level))));
    auto* cover = new QCPItemRect(&plot);
    cover->topLeft->setType(QCPItemPosition::ptAxisRectRatio);
    cover->bottomRight->setType(QCPItemPosition::ptAxisRectRatio);
    cover->topLeft->setCoords(0, 0);
    cover->bottomRight->setCoords(1, 1);
    cover->setPen(Qt::NoPen);
    cover->setBrush(veil);
}

QByteArray chartAsPng(const ChartData& chart)
{
    QCustomPlot plot;
    drawPage(plot, chart);
    QBuffer file;
    plot.toPixmap(pageSize.width(), pageSize.height(), 2).save(&file, "PNG");
    return file.data();
}

QByteArray chartAsPdf(const ChartData& chart)
{
    QCustomPlot plot;
    drawPage(plot, chart);
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setCreator(QStringLiteral("Satin"));
    writer.setResolution(plot.logicalDpiX());
    writer.setPageSize(
        QPageSize(QSizeF(pageSize) / plot.logicalDpiX(), QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QCPPainter painter(&writer);
    painter.setMode(QCPPainter::pmVectorized);
    painter.setMode(QCPPainter::pmNonCosmetic);
    plot.toPainter(&painter, pageSize.width(), pageSize.height());
    painter.end();
    return file.data();
}

} // namespace satin::gui
