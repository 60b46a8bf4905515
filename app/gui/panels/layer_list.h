#pragma once

#include <QListWidget>
#include <QTimer>

namespace satin::gui {

class Document;

/// A row for each layer, with the first to be applied at the top: an eye, the name and the mask. A click
/// selects, a click on the eye hides, a double click renames, and a drag reorders. Beyond a few rows it
/// scrolls.
class LayerList : public QListWidget {
    Q_OBJECT

public:
    explicit LayerList(Document& document);

    /// Lets the user type over the selected layer's name.
    void startRenaming();
    bool isRenaming() const { return state() == EditingState; }

signals:
    /// After a click or a renaming, the keys should go back to the picture.
    void focusReleased();
    void renamingEnded();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    /// The selected row on its way to another place, in the viewport's pixels.
    struct Drag {
        int startY = 0;
        int y = 0;
        bool moving = false;
    };

    void showLayers();
    void applyItem(const QListWidgetItem* item);
    /// The boundary between rows that is nearest to `y`: 0 is above the first.
    int boundaryAt(int y) const;
    void scrollUnderDrag();
    void endDrag();

    Document& m_document;
    std::optional<Drag> m_drag;
    QTimer m_dragScroll;
};

} // namespace satin::gui
