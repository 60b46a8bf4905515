#pragma once

#include "base/stopwatch.h"

#include <QApplication>

#include <functional>
#include <vector>

namespace satin::bench {

/// An application that times what its GUI thread does.
class TimedApplication : public QApplication {
public:
    TimedApplication(int& count, char** arguments) : QApplication(count, arguments) {}

    bool notify(QObject* receiver, QEvent* event) override;

    /// Calls `painted` with the time of each of the widget's paint events.
    void watchPaints(QWidget* widget, std::function<void(Milliseconds)> painted);
    /// The longest that one event has held the thread since the last call, nested events included.
    Milliseconds takeLongestEvent() { return std::exchange(m_longest, {}); }

    /// Runs the event loop until `condition` holds.
    static void runUntil(const std::function<bool()>& condition);
    /// Calls `step` with the share of `duration` that has passed, 125 times a second as a mouse would.
    static void runSteadily(Milliseconds duration, const std::function<void(double)>& step);

private:
    QWidget* m_watched = nullptr;
    std::function<void(Milliseconds)> m_painted;
    Milliseconds m_longest{};
};

/// `share` is 0.5 for the median.
double quantile(std::vector<double> values, double share);

} // namespace satin::bench
