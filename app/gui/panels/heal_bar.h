#pragma once

#include <QFrame>

namespace satin::gui {

class Actions;
class Canvas;
class Document;

/// The size of a new spot, above the canvas while Heal is in hand.
class HealBar : public QFrame {
    Q_OBJECT

public:
    HealBar(const Document& document, Canvas& canvas, const Actions& actions);
};

} // namespace satin::gui
