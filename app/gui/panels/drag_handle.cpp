#include "gui/panels/drag_handle.h"

#include "gui/flows/dropped.h"
#include "gui/flows/handover.h"

#include <QApplication>
#include <QDrag>
#include <QMimeData>
#include <QMouseEvent>
#include <QUrl>

namespace satin::gui {

DragHandle::DragHandle(Handover& handover) : m_handover(handover)
{
    setIcon(themedIcon(QStringLiteral("drag")));
    setIconSize({20, 20});
    setText(tr("Drag out"));
    setMinimumHeight(28);
    setToolTip(tr("Drag the result from here into another program or a folder"));
    setCursor(Qt::OpenHandCursor);
    setFocusPolicy(Qt::NoFocus);
    connect(&handover, &Handover::dragFileReady, this, [this](const Path& file) {
        m_file = file;
        startDrag();
    });
}

void DragHandle::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    m_pressPoint = event->pos();
    m_pulled = false;
    m_file.clear();
    m_handover.prepareDragFile();
}

void DragHandle::mouseMoveEvent(QMouseEvent* event)
{
    m_pulled |=
        m_pressPoint && (event->pos() - *m_pressPoint).manhattanLength() >= QApplication::startDragDistance();
    startDrag();
}

void DragHandle::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (std::exchange(m_pressPoint, {}))
        emit reported(
            {Report::Kind::Done, tr("Hold this button, and drag it into another program or a folder.")});
}

void DragHandle::startDrag()
{
    if (!m_pressPoint || !m_pulled || m_file.empty())
        return;
    m_pressPoint.reset();
    auto* mime = new QMimeData;
    mime->setUrls({addressOf(m_file)});
    auto* drag = new QDrag(this);
    drag->setMimeData(mime);
    drag->setPixmap(QApplication::windowIcon().pixmap(32));
    drag->exec(Qt::CopyAction);
}

} // namespace satin::gui
