#pragma once

#include <QFrame>

namespace satin::gui {

class Actions;
class Canvas;
class MaskMaker;

/// Above the canvas while Colour Range, a gradient or Feather is in hand: how to use it, and its setting.
class MaskBar : public QFrame {
    Q_OBJECT

public:
    MaskBar(MaskMaker& maker, Canvas& canvas, const Actions& actions);
};

} // namespace satin::gui
