#include "gui/base/job.h"

#include "base/error.h"

#include <QSocketNotifier>

#include <sys/eventfd.h>

namespace satin::gui {

Job::Job() : m_wake(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK | EFD_SEMAPHORE))
{
    if (m_wake.get() < 0)
        throw Error(Error::Kind::Memory, "too many files are open; close some programs and try again");
    m_notifier = std::make_unique<QSocketNotifier>(m_wake.get(), QSocketNotifier::Read);
    connect(m_notifier.get(), &QSocketNotifier::activated, this, &Job::deliver);
}

Job::~Job()
{
    const std::scoped_lock lock(m_mutex);
    m_pending = nullptr;
    m_stop.request_stop();
}

void Job::start(Work work)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_stop.request_stop();
        m_stop = {};
        m_pending = std::move(work);
    }
    if (!m_thread.joinable())
        m_thread = std::jthread([this](const std::stop_token& closing) { serve(closing); });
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
    const std::scoped_lock lock(m_mutex);
    m_posted.push_back(std::move(call));
    eventfd_write(m_wake.get(), 1);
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

void Job::deliver()
{
    // One call at a time, because a call may open a dialog and come back here from its event loop.
    eventfd_t one = 0;
    while (eventfd_read(m_wake.get(), &one) == 0) {
        std::unique_lock lock(m_mutex);
        const std::function<void()> call = std::move(m_posted.front());
        m_posted.pop_front();
        lock.unlock();
        call();
    }
}

void Job::setBusy(bool busy)
{
    if (std::exchange(m_busy, busy) != busy)
        emit busyChanged(busy);
}

} // namespace satin::gui
