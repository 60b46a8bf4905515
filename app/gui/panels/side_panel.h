#pragma once

#include <QFrame>

namespace satin::gui {

class Preferences;

/// Lays out the edit's sections, the chart with its figures, and the device. Where there is too little room
/// the edit scrolls, so that the chart and the device stay in sight.
class SidePanel : public QFrame {
    Q_OBJECT

public:
    /// It remembers which sections are folded.
    SidePanel(const QList<QWidget*>& editSections, QWidget* measure, QWidget* device,
              Preferences& preferences);
};

} // namespace satin::gui
