#include "timed_application.h"

#include <QThread>
#include <QTimer>
#include <QWidget>

namespace satin::bench {

bool TimedApplication::notify(QObject* receiver, QEvent* event)
{
    if (QThread::currentThread() != thread())
        return QApplication::notify(receiver, event);
    const bool watchedPaint = receiver == m_watched && event->type() == QEvent::Paint;
    const Stopwatch watch;
    const bool handled = QApplication::notify(receiver, event);
    m_longest = std::max(m_longest, watch.elapsed());
    if (watchedPaint)
        m_painted(watch.elapsed());
    return handled;
}

void TimedApplication::watchPaints(QWidget* widget, std::function<void(Milliseconds)> painted)
{
    m_watched = widget;
    m_painted = std::move(painted);
}

void TimedApplication::runUntil(const std::function<bool()>& condition)
{
    processEvents();
    while (!condition())
        processEvents(QEventLoop::WaitForMoreEvents);
}

void TimedApplication::runSteadily(Milliseconds duration, const std::function<void(double)>& step)
{
    const Stopwatch watch;
    QTimer ticks;
    ticks.setTimerType(Qt::PreciseTimer);
    connect(&ticks, &QTimer::timeout, [&] { step(std::min(1.0, watch.elapsed() / duration)); });
    ticks.start(std::chrono::milliseconds(8));
    runUntil([&] { return watch.elapsed() >= duration; });
}

double quantile(std::vector<double> values, double share)
{
    std::sort(values.begin(), values.end());
    return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

} // namespace satin::bench
