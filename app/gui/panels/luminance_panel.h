#pragma once

#include "gui/base/report.h"
#include "gui/charts/chart_data.h"
#include "gui/document/document.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace satin::gui {

class Actions;
class FiguresTable;
class Plot;
class Preview;
class ToneBar;

/// The histogram or the line's profile, and the figures, before and after.
class LuminancePanel : public QWidget {
    Q_OBJECT

public:
    LuminancePanel(Document& document, const Preview& preview, const Actions& actions);

    const ChartData& chart() const;
    bool isChartCurrent() const { return m_shown.current && !chart().curves.empty(); }

signals:
    void chartChanged();
    void reported(const satin::gui::Report& message);

private:
    /// What the chart and the table were last filled from.
    struct Shown {
        std::shared_ptr<const void> source;
        bool current = false;

        bool operator==(const Shown&) const = default;
    };

    QLayout* makeHeader(QWidget* body);
    QLayout* makeChartChoices(const Actions& actions);
    void chooseWeights();
    void readCustomWeights();
    void followProbe();
    void showFigures();
    void showChart();
    void showCaption(const QString& readOut = {});

    Document& m_document;
    const Preview& m_preview;
    QComboBox* m_weights;
    QLineEdit* m_customWeights;
    QAction* m_luminance = nullptr;
    QAction* m_channels = nullptr;
    QAction* m_profile = nullptr;
    QAction* m_logarithmic = nullptr;
    Plot* m_plot;
    ToneBar* m_toneBar;
    QLabel* m_caption;
    FiguresTable* m_table;
    Shown m_shown;
    Shown m_tabled;
    std::optional<Line> m_line;
    /// What the figures on show were taken from, in words.
    QString m_scope;
    bool m_draggingTones = false;
};

} // namespace satin::gui
