#include "gui/base/job.h"

namespace satin::gui {

Job::~Job()
{
    finish();
}

void Job::finish()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_pending = nullptr;
        m_stop.request_stop();
    }
    m_thread = {};
}

void Job::start(Work work)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_stop.request_stop();
        m_stop = {};
        m_pending = std::move(work);
    }
    try {
        if (!m_thread.joinable())
            m_thread = std::jthread([this](const std::stop_token& closing) { serve(closing); });
    } catch (const std::exception&) {
        // Short of memory, the system refuses a thread its stack.
        return post([this, message = currentFailure()] { emit failed(message); });
    }
    m_workArrived.notify_one();
    setBusy(true);
}

void Job::cancel()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_stop.request_stop();
        m_pending = nullptr;
    }
    setBusy(false);
}

void Job::post(std::function<void()> call)
{
    QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
}

void Job::post(const std::stop_token& stop, std::function<void()> call)
{
    post([stop, call = std::move(call)] {
        if (!stop.stop_requested())
            call();
    });
}

void Job::serve(const std::stop_token& closing)
{
    while (true) {
        std::unique_lock lock(m_mutex);
        if (!m_workArrived.wait(lock, closing, [this] { return m_pending != nullptr; }))
            return;
        const Work work = std::exchange(m_pending, nullptr);
        const std::stop_token stop = m_stop.get_token();
        lock.unlock();
        run(work, stop);
    }
}

void Job::run(const Work& work, const std::stop_token& stop)
{
    try {
        work(stop);
    } catch (const std::exception&) {
        post(stop, [this, message = currentFailure()] { emit failed(message); });
    }
    post(stop, [this] { setBusy(false); });
}

void Job::setBusy(bool busy)
{
    if (std::exchange(m_busy, busy) != busy)
        emit busyChanged(busy);
}

} // namespace satin::gui
