#pragma once

#include "gui/preview/measurements.h"

#include <QWidget>

#include <functional>

class QGridLayout;
class QLabel;

namespace satin::gui {

/// The figures before and after, the rarer ones behind More. A cell's object name is its row's with `Before`
/// or `After` behind it.
class FiguresTable : public QWidget {
    Q_OBJECT

public:
    FiguresTable();

    /// Figures that are not current are dimmed.
    void showFigures(const Measurements& measurements, bool current);

signals:
    /// The linear mean costs time, and is measured only while it can be seen.
    void linearWanted(bool wanted);

private:
    using Cell = std::function<QString(const io::Values&, const Figures&)>;

    struct Row {
        Cell cell;
        QLabel* before;
        QLabel* after;
    };

    QLabel* addCell(QGridLayout& layout, int row, int column, const QString& name);
    void addRow(QGridLayout& layout, const char* name, const QString& label, const QString& toolTip,
                Cell cell);
    void addMainRows(QGridLayout& layout);
    void addFurtherRows(QGridLayout& layout);

    std::vector<Row> m_rows;
    QLabel* m_psnr = nullptr;
    QList<QLabel*> m_cells;
};

} // namespace satin::gui
