#pragma once

#include "gui/base/report.h"

#include <QObject>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace satin::gui {

/// One background thread on which the latest work wins. It belongs to the GUI thread; only `post` may be
/// called from others.
///
/// Destroying a job cancels its work and waits for it, so an owner declares its job last and the work may
/// then use the owner's other members.
class Job : public QObject {
    Q_OBJECT

public:
    using Work = std::function<void(const std::stop_token&)>;

    Job() = default;
    ~Job() override;

    /// Cancels earlier work and runs `work` as soon as that has returned.
    void start(Work work);
    void cancel();
    /// Cancels, and waits until the work has returned. It emits nothing.
    void finish();
    /// Whether work was started that has neither ended nor been cancelled.
    bool isBusy() const { return m_busy; }

    /// Runs `call` on the GUI thread, in the order of posting.
    void post(std::function<void()> call);
    /// The same, unless the work that holds `stop` has been cancelled or replaced by then.
    void post(const std::stop_token& stop, std::function<void()> call);

signals:
    void busyChanged(bool busy);
    /// The current work threw.
    void failed(const satin::gui::Report& message);

private:
    void serve(const std::stop_token& closing);
    void run(const Work& work, const std::stop_token& stop);
    void setBusy(bool busy);

    bool m_busy = false;
    std::mutex m_mutex;
    std::condition_variable_any m_workArrived;
    Work m_pending;
    std::stop_source m_stop;
    std::jthread m_thread;
};

} // namespace satin::gui
