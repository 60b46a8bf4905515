#pragma once

#include <QObject>

namespace satin::gui {

/// A text or number field commits what was typed when it loses the focus. A shortcut, a drop or a click on a
/// tool leaves the focus where it is, so the command would run with the old value, and the new one might then
/// land on another picture. This hands the focus to the canvas first.
class FieldCommitter : public QObject {
    Q_OBJECT

public:
    /// It belongs to the canvas.
    explicit FieldCommitter(QWidget& canvas);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget& m_canvas;
};

} // namespace satin::gui
