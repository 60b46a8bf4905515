#pragma once

#include "edit/blend.h"
#include "gui/charts/chart_data.h"

#include <QWidget>

class QCPItemStraightLine;
class QCustomPlot;

namespace satin::gui {

/// The panel's chart, with a cursor that follows the pointer.
class Plot : public QWidget {
    Q_OBJECT

public:
    Plot();

    const ChartData& chart() const { return m_chart; }
    /// A chart that is not current is dimmed.
    void setChart(const ChartData& chart, bool current);
    /// Shades the levels of a histogram that the range spares.
    void setTones(const TonalRange& tones);

signals:
    /// Empty when the pointer has left.
    void readOutChanged(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void rebuild();
    void placeCursor();
    /// `shares` are of the width, and of the height from the bottom.
    void pointAt(std::optional<QPointF> shares);

    ChartData m_chart;
    bool m_current = true;
    TonalRange m_tones;
    std::optional<QPointF> m_pointer;
    QCustomPlot* m_plot;
    /// It belongs to the plot.
    QCPItemStraightLine* m_cursor = nullptr;
};

} // namespace satin::gui
