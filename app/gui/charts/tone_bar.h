#pragma once

#include "edit/blend.h"

#include <QWidget>

namespace satin::gui {

/// The ramp from black to white under the histogram, with a handle for each end of the tonal range. The ramp
/// is `inset` narrower than the widget on each side, which leaves room for the handles.
class ToneBar : public QWidget {
    Q_OBJECT

public:
    static constexpr int inset = 6;

    ToneBar();

    void setTones(const TonalRange& tones);

signals:
    void edited(const satin::TonalRange& tones);
    void draggingChanged(bool dragging);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    int levelAt(double x) const;

    TonalRange m_tones;
    /// The end that is being dragged, or null.
    int TonalRange::*m_held = nullptr;
};

} // namespace satin::gui
