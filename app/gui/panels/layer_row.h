#pragma once

#include <QStyledItemDelegate>

namespace satin::gui {

class Document;

/// Draws one row of the layer list, and places the editor for its name.
class LayerRow : public QStyledItemDelegate {
public:
    LayerRow(const Document& document, QObject* parent) : QStyledItemDelegate(parent), m_document(document) {}

    static int heightFor(const QFontMetrics& font);
    /// The part of a row in which a click shows or hides the layer.
    static QRect eyeRect(const QRect& row);

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

private:
    const Document& m_document;
};

} // namespace satin::gui
