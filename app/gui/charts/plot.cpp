#include "gui/charts/plot.h"

#include "gui/charts/drawing.h"
#include "gui/widgets/theme.h"

#include <qcustomplot.h>

namespace satin::gui {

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
    rebuild();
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
    case QEvent::MouseMove: {
        const QPointF place = static_cast<QMouseEvent*>(event)->position();
        pointAt(QPointF((m_plot->xAxis->pixelToCoord(place.x()) - m_chart.left) / m_chart.width,
                        (m_plot->yAxis->pixelToCoord(place.y()) - m_chart.bottom) /
                            (m_chart.top - m_chart.bottom)));
        return true;
    }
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
    drawInPanel(*m_plot, m_chart, m_current ? 1 : 0.35);
    if (m_chart.kind == ChartData::Kind::Histogram && !m_tones.coversAll())
        shadeSpared(*m_plot, m_tones);
    m_cursor = new QCPItemStraightLine(m_plot);
    m_cursor->setPen(QPen(themeColours().text, 0));
    placeCursor();
}

void Plot::placeCursor()
{
    m_cursor->setVisible(m_pointer && !m_chart.isEmpty());
    const QPointF shares = m_pointer.value_or(QPointF());
    const QPointF place(m_chart.left + shares.x() * m_chart.width,
                        std::lerp(m_chart.bottom, m_chart.top, shares.y()));
    // Across a waveform, so that levels can be compared from side to side.
    if (m_chart.waveforms) {
        m_cursor->point1->setCoords(m_chart.left, place.y());
        m_cursor->point2->setCoords(m_chart.left + m_chart.width, place.y());
    } else {
        m_cursor->point1->setCoords(place.x(), m_chart.bottom);
        m_cursor->point2->setCoords(place.x(), m_chart.top);
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::pointAt(std::optional<QPointF> shares)
{
    m_pointer = shares;
    placeCursor();
    emit readOutChanged(shares && m_current ? m_chart.readOut(shares->x(), shares->y()) : QString());
}

} // namespace satin::gui
