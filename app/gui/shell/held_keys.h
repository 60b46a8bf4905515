#pragma once

#include <QObject>

class QAction;

namespace satin::gui {

class Canvas;

/// Watches the keys that work for as long as they are held, whichever control has the focus: B for the
/// original, and Space to move the picture. They cannot be shortcuts, which never hear of a release.
class HeldKeys : public QObject {
    Q_OBJECT

public:
    /// It belongs to the canvas.
    HeldKeys(Canvas& canvas, QAction& original);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void hold(int key, bool held);

    Canvas& m_canvas;
    QAction& m_original;
};

} // namespace satin::gui
