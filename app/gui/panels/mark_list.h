#pragma once

#include "gui/preview/measurements.h"

#include <QTreeWidget>

namespace satin::gui {

class Document;

/// The named regions and points, each with its mean before and after. A click shows all of one's figures, a
/// double-click renames it, and Delete removes it. It is hidden while there are none.
class MarkList : public QTreeWidget {
    Q_OBJECT

public:
    explicit MarkList(Document& document);

    void showFigures(const Latest<Measurements>& measurements);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void showMarks();
    void toggleMeasured(QTreeWidgetItem* item);

    Document& m_document;
    Latest<Measurements> m_measurements;
};

} // namespace satin::gui
