#pragma once

#include <QWidget>

class QComboBox;
class QLabel;

namespace satin::gui {

class Actions;
class DeviceChoice;
class Preview;

/// The platform and device pickers, and a line on the device at work.
class DevicePanel : public QWidget {
    Q_OBJECT

public:
    DevicePanel(DeviceChoice& choice, const Preview& preview, const Actions& actions);

private:
    void fillPickers();
    void choosePlatform();

    DeviceChoice& m_choice;
    const Preview& m_preview;
    QComboBox* m_platform;
    QComboBox* m_device;
    QLabel* m_summary;
};

} // namespace satin::gui
