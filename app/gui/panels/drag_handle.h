#pragma once

#include "gui/base/qt_types.h"
#include "gui/base/report.h"

#include <QToolButton>

namespace satin::gui {

class Handover;

/// A button to drag the result out by, as a file. The drag starts once the file is whole, so that whatever
/// takes the drop never finds half of it.
class DragHandle : public QToolButton {
    Q_OBJECT

public:
    explicit DragHandle(Handover& handover);

signals:
    void reported(const satin::gui::Report& message);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void startDrag();

    Handover& m_handover;
    /// Where the button was pressed, while it is held.
    std::optional<QPoint> m_pressPoint;
    bool m_pulled = false;
    Path m_file;
};

} // namespace satin::gui
