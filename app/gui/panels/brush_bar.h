#pragma once

#include <QFrame>

namespace satin::gui {

class Actions;
class Canvas;
class Document;

/// The brush's settings and the mask's commands, above the canvas while a brush or an eraser is in hand.
class BrushBar : public QFrame {
    Q_OBJECT

public:
    BrushBar(const Document& document, Canvas& canvas, const Actions& actions);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    int m_roomForButtons = 0;
};

} // namespace satin::gui
