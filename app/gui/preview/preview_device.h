#pragma once

#include "devices/devices.h"
#include "gui/base/job.h"

#include <QTimer>

namespace satin::gui {

/// A backend that is prepared on one thread and then used on another. Whoever calls it holds `mutex`.
struct SharedBackend {
    std::unique_ptr<Backend> backend;
    std::mutex mutex;
};

/// Opens the preview's device and builds its kernels in the background. A first build takes seconds, and a
/// hung driver longer, so meanwhile the built-in engine stands in: its pixels are the same. GUI thread only.
class PreviewDevice : public QObject {
    Q_OBJECT

public:
    explicit PreviewDevice(Devices devices);

    /// Each of these takes the device away until it is ready.
    void open(const std::string& choice);
    void prepareFor(PixelFormat format);

    /// What to work on now. Null before the first `open`, and for a moment while the device starts.
    const std::shared_ptr<SharedBackend>& current() const { return m_current; }
    bool isStarting() const { return m_job.isBusy(); }
    bool usesStandIn() const { return m_current == m_standIn; }

signals:
    /// `current` or `isStarting` has a new answer, and not through a call above.
    void changed();
    void reported(const satin::gui::Report& message);

private:
    void start();
    void handOut(const std::shared_ptr<SharedBackend>& backend);

    Devices m_devices;
    std::string m_choice;
    std::optional<PixelFormat> m_format;
    std::shared_ptr<SharedBackend> m_standIn;
    std::shared_ptr<SharedBackend> m_chosen;
    std::shared_ptr<SharedBackend> m_current;
    QTimer m_patience;
    Job m_job;
};

} // namespace satin::gui
