#pragma once

#include "devices/devices.h"
#include "gui/base/job.h"

namespace satin::gui {

class Preferences;

/// Which device the user wants, and which there are. GUI thread only; drivers are asked in the background.
class DeviceChoice : public QObject {
    Q_OBJECT

public:
    /// `choice` is as `Devices::open` takes it. If it is empty, the remembered one is used.
    DeviceChoice(Devices devices, Preferences& preferences, const std::string& choice);

    const Devices& devices() const { return m_devices; }
    const std::string& choice() const { return m_choice; }
    /// Remembers it for the next run, too.
    void choose(const std::string& choice);

    /// Absent until the drivers have answered. While the built-in engine is chosen, they are not even asked.
    const std::optional<std::vector<DeviceInfo>>& list() const { return m_list; }
    /// Whether the drivers have answered, and none has a device that works.
    bool lacksOpencl() const;

    /// Lists the devices again, and opens the chosen one anew if anything about them has changed.
    void refresh();
    /// Gives drivers and devices that were set aside another chance.
    void retry();
    /// Does so too, and ends with `diagnosed`.
    void diagnose();

signals:
    /// The device has to be opened anew.
    void choiceChanged();
    void listChanged();
    void diagnosed(const QString& report);
    void reported(const satin::gui::Report& message);

private:
    void listDevices();
    /// From the job's thread.
    void publishList(Devices& devices, bool reopen);

    Devices m_devices;
    Preferences& m_preferences;
    std::string m_choice;
    std::optional<std::vector<DeviceInfo>> m_list;
    Job m_job;
};

} // namespace satin::gui
