#pragma once

#include "gui/base/report.h"
#include "gui/charts/chart_data.h"
#include "gui/document/document.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QToolButton;

namespace satin::gui {

class Actions;
class FiguresTable;
class MarkList;
class Plot;
class Preview;

/// One chart at a time, and the figures, before and after.
class MeasurePanel : public QWidget {
    Q_OBJECT

public:
    MeasurePanel(Document& document, const Preview& preview, const Actions& actions);

    const ChartData& chart() const;
    bool isChartCurrent() const { return m_shown.current && !chart().isEmpty(); }

    /// Adds a named region or point, or says that there is no room.
    void keepMark(Rect rect);

signals:
    void chartChanged();
    void reported(const satin::gui::Report& message);

private:
    /// What the chart was last filled from.
    struct Shown {
        std::shared_ptr<const void> source;
        bool current = false;

        bool operator==(const Shown&) const = default;
    };

    QLayout* makeHeader(QWidget* body);
    QLayout* makeChartChoices();
    QLayout* makeCaptionRow();
    void chooseChart();
    void chooseWeights();
    void readCustomWeights();
    void followProbe();
    void showFigures();
    /// What the chosen chart is drawn from.
    Shown chartSource() const;
    ChartData chosenChart() const;
    void showChart();
    QString scopeText(const Measurements& measurements) const;
    void showCaption(const QString& readOut = {});

    Document& m_document;
    const Preview& m_preview;
    const Actions& m_actions;
    QComboBox* m_weights;
    QLineEdit* m_customWeights;
    /// Offers the charts that have no button of their own.
    QToolButton* m_moreCharts = nullptr;
    Plot* m_plot;

    QLabel* m_caption;
    FiguresTable* m_table;
    MarkList* m_marks;
    Shown m_shown;
    Latest<Measurements> m_tabled;
    std::optional<Line> m_line;
    /// What the figures on show were taken from, in words.
    QString m_scope;
};

} // namespace satin::gui
