#include "gui/panels/layer_list.h"

#include "gui/document/layers.h"
#include "gui/panels/layer_row.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace satin::gui {

LayerList::LayerList(Document& document) : m_document(document)
{
    withRole(this, "layers");
    setObjectName(QStringLiteral("layers"));
    setAccessibleName(tr("Layers"));
    setItemDelegate(new LayerRow(document, this));
    setFocusPolicy(Qt::TabFocus);
    setEditTriggers(NoEditTriggers);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);

    m_dragScroll.setInterval(std::chrono::milliseconds(30));
    connect(&m_dragScroll, &QTimer::timeout, this, &LayerList::scrollUnderDrag);
    connect(&document, &Document::selectedLayerChanged, this, &LayerList::showLayers);
    connect(this, &QListWidget::currentRowChanged, &document, [&document](int row) {
        if (row >= 0)
            document.select(row);
    });
    connect(this, &QListWidget::itemChanged, this, &LayerList::applyItem);
    showLayers();
}

void LayerList::startRenaming()
{
    scrollTo(currentIndex());
    edit(currentIndex());
}

void LayerList::showLayers()
{
    // A name that is half typed must not land on whichever layer takes this row next.
    if (QWidget* editor = indexWidget(currentIndex()))
        closeEditor(editor, QAbstractItemDelegate::NoHint);

    const QSignalBlocker blocker(this);
    const QStringList names = layerNames(m_document.edit());
    while (count() > names.size())
        delete item(count() - 1);
    for (int row = 0; row < names.size(); ++row) {
        if (row == count()) {
            auto* added = new QListWidgetItem(this);
            added->setFlags(added->flags() | Qt::ItemIsEditable);
        }
        const Layer& layer = m_document.edit().layers[row];
        item(row)->setText(names[row]);
        item(row)->setToolTip(plainToolTip(names[row]));
        item(row)->setCheckState(layer.visible ? Qt::Checked : Qt::Unchecked);
        item(row)->setData(Qt::AccessibleDescriptionRole, layer.mask.exists() ? tr("Has a mask") : QString());
    }
    // The half row shows that there is more to scroll to.
    constexpr int mostWholeRows = 4;
    const int rowHeight = LayerRow::heightFor(fontMetrics());
    ensurePolished();
    setFixedHeight(std::min(count() * rowHeight, mostWholeRows * rowHeight + rowHeight / 2) +
                   2 * frameWidth());
    if (const Document::Selection selection = m_document.selection())
        setCurrentRow(static_cast<int>(*selection), QItemSelectionModel::ClearAndSelect);
    viewport()->update();
}

void LayerList::applyItem(const QListWidgetItem* item)
{
    const auto index = static_cast<std::size_t>(row(item));
    const bool visible = item->checkState() == Qt::Checked;
    if (visible != m_document.edit().layers.at(index).visible)
        setLayerVisible(m_document, index, visible);
    else
        renameLayer(m_document, index, item->text());
    showLayers(); // Even if nothing changed, the row must not keep what was typed.
}

void LayerList::mousePressEvent(QMouseEvent* event)
{
    // First, so that a number or a name that is being typed goes to the layer that it was typed for.
    emit focusReleased();
    const QModelIndex index = indexAt(event->pos());
    if (!index.isValid())
        return;
    if (event->button() == Qt::LeftButton && LayerRow::eyeRect(visualRect(index)).contains(event->pos()))
        return setLayerVisible(m_document, index.row(), !m_document.edit().layers.at(index.row()).visible);
    m_document.select(index.row());
    if (event->button() == Qt::LeftButton)
        m_drag = Drag{.startY = event->pos().y()};
}

void LayerList::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag || !event->buttons().testFlag(Qt::LeftButton))
        return endDrag();
    m_drag->y = event->pos().y();
    if (!m_drag->moving && std::abs(m_drag->y - m_drag->startY) >= QApplication::startDragDistance()) {
        m_drag->moving = true;
        m_dragScroll.start();
        viewport()->setCursor(Qt::ClosedHandCursor);
    }
    viewport()->update();
}

void LayerList::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_drag && m_drag->moving && event->button() == Qt::LeftButton) {
        const int boundary = boundaryAt(event->pos().y());
        moveSelectedLayer(m_document, boundary > currentRow() ? boundary - 1 : boundary);
    }
    endDrag();
}

void LayerList::mouseDoubleClickEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->pos());
    if (event->button() == Qt::LeftButton && index == currentIndex() &&
        !LayerRow::eyeRect(visualRect(index)).contains(event->pos()))
        startRenaming();
    else
        mousePressEvent(event);
}

void LayerList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Delete)
        removeSelectedLayer(m_document);
    else
        QListWidget::keyPressEvent(event);
}

void LayerList::paintEvent(QPaintEvent* event)
{
    QListWidget::paintEvent(event);
    if (!m_drag || !m_drag->moving)
        return;
    constexpr int thickness = 2;
    const int y = boundaryAt(m_drag->y) * LayerRow::heightFor(fontMetrics()) - verticalOffset();
    QPainter(viewport())
        .fillRect(0, std::clamp(y - thickness / 2, 0, viewport()->height() - thickness), viewport()->width(),
                  thickness, themeColours().accent);
}

void LayerList::resizeEvent(QResizeEvent* event)
{
    QListWidget::resizeEvent(event);
    scrollTo(currentIndex());
}

void LayerList::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint /*hint*/)
{
    // A new name has come back through `showLayers`, and closed the editor, before the editor asks for that.
    if (!isRenaming())
        return;
    QListWidget::closeEditor(editor, QAbstractItemDelegate::NoHint);
    if (hasFocus())
        emit focusReleased();
    emit renamingEnded();
}

int LayerList::boundaryAt(int y) const
{
    const int rowHeight = LayerRow::heightFor(fontMetrics());
    const int inView = std::clamp(y, 0, viewport()->height());
    return std::min((inView + verticalOffset() + rowHeight / 2) / rowHeight, count());
}

void LayerList::scrollUnderDrag()
{
    if (!m_drag)
        return;
    const int beyondEdge = m_drag->y - std::clamp(m_drag->y, grid, viewport()->height() - grid);
    verticalScrollBar()->setValue(verticalOffset() + std::clamp(beyondEdge, -grid, grid));
    viewport()->update();
}

void LayerList::endDrag()
{
    if (!std::exchange(m_drag, {}))
        return;
    m_dragScroll.stop();
    viewport()->unsetCursor();
    viewport()->update();
}

} // namespace satin::gui
