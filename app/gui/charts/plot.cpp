#include "gui/charts/plot.h"

#include "gui/widgets/theme.h"

#include <QBuffer>
#include <QPdfWriter>
#include <qcustomplot.h>

namespace satin::gui {
namespace {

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
        return {0xe5, 0x56, 0x4e};
    case Curve::Channel::Green:
        return {0x3f, 0xae, 0x5a};
    case Curve::Channel::Blue:
        return {0x4c, 0x8b, 0xf0};
    case Curve::Channel::Luminance:
        break;
    }
    return curve.after ? themeColours().accent : themeColours().muted;
}

QString nameOf(const Curve& curve)
{
    const QStringList channels{{}, Plot::tr("Red"), Plot::tr("Green"), Plot::tr("Blue")};
    const QString time = curve.after ? Plot::tr("After") : Plot::tr("Before");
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
        value = std::clamp(value, chart.bottom, chart.top * 2);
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

/// Replaces all curves. On a page, a histogram gets axes too.
void drawChart(QCustomPlot& plot, const ChartData& chart, double strength, bool page)
{
    const bool histogram = chart.kind == ChartData::Kind::Histogram;
    const bool labelled = page || (!histogram && !chart.curves.empty());
    plot.clearPlottables();
    plot.setLocale(QLocale());
    plot.setBackground(themeColours().panel);
    plot.axisRect()->setBackground(themeColours().field);
    plot.axisRect()->setMinimumMargins(page ? QMargins(16, 16, 32, 16) : QMargins());
    plot.axisRect()->setAutoMargins(labelled ? QCP::msAll : QCP::msNone);
    plot.axisRect()->setMargins({});
    styleAxis(*plot.xAxis, labelled);
    styleAxis(*plot.yAxis, labelled);
    plot.yAxis->grid()->setVisible(labelled);

    if (histogram) {
        const auto quarters = QSharedPointer<QCPAxisTickerFixed>::create();
        quarters->setTickStep((chart.width + chart.levelWidth) / 4);
        quarters->setTickOrigin(chart.left);
        plot.xAxis->setTicker(quarters);
    } else {
        plot.xAxis->setTicker(QSharedPointer<QCPAxisTicker>::create());
    }
    plot.yAxis->setScaleType(chart.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    plot.yAxis->setTicker(
        QSharedPointer<QCPAxisTicker>(chart.logarithmic ? new QCPAxisTickerLog : new QCPAxisTicker));
    plot.xAxis->ticker()->setTickCount(page ? 8 : 4);
    plot.yAxis->ticker()->setTickCount(page ? 6 : 3);
    plot.xAxis->setRange(chart.left, chart.left + chart.width);
    plot.yAxis->setRange(chart.bottom, chart.top);
    for (const Curve& curve : chart.curves)
        addCurve(plot, chart, curve, strength);
}

void drawPage(QCustomPlot& plot, const ChartData& chart)
{
    const bool histogram = chart.kind == ChartData::Kind::Histogram;
    drawChart(plot, chart, 1, true);
    plot.xAxis->setLabel(histogram ? Plot::tr("Level") : Plot::tr("Distance in pixels"));
    plot.yAxis->setLabel(histogram ? Plot::tr("Pixels") : Plot::tr("Luminance"));
    plot.xAxis->setPadding(12);
    plot.yAxis->setPadding(12);
    plot.legend->setVisible(true);
    plot.legend->setBrush(withAlpha(themeColours().panel, 0.85));
    plot.legend->setBorderPen(themeColours().line);
    plot.legend->setTextColor(themeColours().text);
}

/// A veil over the histogram that thins to nothing where the effect is full.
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

} // namespace

Plot::Plot() : m_plot(new QCustomPlot(this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_plot);
    setAccessibleName(tr("Chart"));
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->installEventFilter(this);
    rebuild();
}

void Plot::setChart(const ChartData& chart, bool current)
{
    m_chart = chart;
    m_current = current;
    pointAt(m_pointer);
}

void Plot::setTones(const TonalRange& tones)
{
    if (std::exchange(m_tones, tones) != tones)
        rebuild();
}

bool Plot::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseMove:
        pointAt(
            (m_plot->xAxis->pixelToCoord(static_cast<QMouseEvent*>(event)->position().x()) - m_chart.left) /
            m_chart.width);
        return true;
    case QEvent::Leave:
        pointAt({});
        return false;
    case QEvent::Wheel: // QCustomPlot would swallow it, and the panel would not scroll.
        event->ignore();
        return true;
    case QEvent::StyleChange:
        rebuild();
        return false;
    case QEvent::Paint: // QCustomPlot reads the screen's scale only once.
        if (m_plot->bufferDevicePixelRatio() != devicePixelRatio()) {
            m_plot->setBufferDevicePixelRatio(devicePixelRatio());
            m_plot->replot(QCustomPlot::rpQueuedRefresh);
        }
        return false;
    default:
        return false;
    }
}

void Plot::rebuild()
{
    drawChart(*m_plot, m_chart, m_current ? 1 : 0.35, false);
    m_plot->clearItems();
    if (m_chart.kind == ChartData::Kind::Histogram && !m_tones.coversAll())
        shadeSpared(*m_plot, m_tones);
    if (m_pointer && !m_chart.curves.empty()) {
        auto* cursor = new QCPItemStraightLine(m_plot);
        cursor->point1->setCoords(m_chart.left + *m_pointer * m_chart.width, m_chart.bottom);
        cursor->point2->setCoords(m_chart.left + *m_pointer * m_chart.width, m_chart.top);
        cursor->setPen(QPen(themeColours().text, 0));
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::pointAt(std::optional<double> share)
{
    m_pointer = share;
    rebuild();
    emit readOutChanged(share && m_current ? m_chart.readOut(*share) : QString());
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
