#pragma once

// The only code that knows QCustomPlot. GUI thread only.

#include "edit/blend.h"
#include "gui/charts/chart_data.h"

#include <QWidget>

class QCustomPlot;

namespace satin::gui {

/// A small chart in the theme's colours. A histogram runs from one side to the other, with no axes.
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
    void pointAt(std::optional<double> share);

    ChartData m_chart;
    bool m_current = true;
    TonalRange m_tones;
    std::optional<double> m_pointer;
    QCustomPlot* m_plot;
};

/// A whole file's bytes: the chart at a size for a page, with axes and a legend.
QByteArray chartAsPng(const ChartData& chart);
QByteArray chartAsPdf(const ChartData& chart);

} // namespace satin::gui
