#pragma once

#include "gui/preview/measurements.h"

#include <QWidget>

#include <functional>

class QGridLayout;
class QLabel;

namespace satin::gui {

/// The figures before and after. All but the mean fold away. A cell's object name is its row's with `Before`
/// or `After` behind it.
class FiguresTable : public QWidget {
    Q_OBJECT

public:
    FiguresTable();

    /// Figures that are not current are dimmed.
    void showFigures(const BeforeAndAfter& measurements, bool current);

signals:
    /// The figures of linear light cost time, and are measured only while they can be seen.
    void linearWanted(bool wanted);

private:
    using Of = PictureStatistics;
    using Cell = std::function<QString(const Of&, const Figures&)>;

    struct Row {
        Cell cell;
        QLabel* title = nullptr;
        QLabel* before = nullptr;
        QLabel* after = nullptr;

        void setVisible(bool isVisible) const;
    };

    QLabel* addCell(QGridLayout& layout, int row, int column, const QString& name);
    Row addRow(QGridLayout& layout, const char* name, const QString& label, const QString& toolTip,
               Cell cell);
    void addMainRows(QGridLayout& layout);
    void addFurtherRows(QGridLayout& layout);
    void addLightRows(QGridLayout& layout);

    std::vector<Row> m_rows;
    /// Those that a grey picture does without.
    std::vector<Row> m_colourRows;
    /// The titles that name a unit for a PQ picture, and the row that only such a picture has.
    QLabel* m_linearMean = nullptr;
    QLabel* m_logAverage = nullptr;
    Row m_brightest;
    QLabel* m_psnr = nullptr;
    QList<QLabel*> m_cells;
};

} // namespace satin::gui
