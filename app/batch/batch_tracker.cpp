#include "batch/batch_tracker.h"

#include <utility>

namespace satin {
namespace {

constexpr Milliseconds progressInterval{100};
constexpr Milliseconds earliestEstimate{1000};

} // namespace

BatchTracker::BatchTracker(const std::vector<BatchItem>& items, const BatchObserver& observer)
    : m_items(items), m_observer(observer)
{
}

void BatchTracker::expect(std::int64_t work)
{
    const std::scoped_lock lock(m_mutex);
    if (m_observer.expects)
        m_observer.expects(work * std::ssize(m_items));
}

void BatchTracker::advance(std::size_t index, double share)
{
    const std::scoped_lock lock(m_mutex);
    m_running[index] = std::max(m_running[index], share);
    if (m_clock.elapsed() - m_lastProgress >= progressInterval)
        reportProgress();
}

void BatchTracker::finish(ItemResult result)
{
    using enum ItemResult::Outcome;
    const std::scoped_lock lock(m_mutex);
    ++(result.outcome == Done       ? m_summary.done
       : result.outcome == Skipped  ? m_summary.skipped
       : result.outcome == Unedited ? m_summary.unedited
                                    : m_summary.failed);
    const std::size_t index = result.index;
    m_running.erase(index);
    m_waiting.emplace(index, std::move(result));
    for (; m_waiting.contains(m_nextToReport); ++m_nextToReport) {
        const auto next = m_waiting.extract(m_nextToReport);
        if (m_observer.finished)
            m_observer.finished(next.mapped());
    }
    reportProgress();
}

bool BatchTracker::hasSucceeded()
{
    const std::scoped_lock lock(m_mutex);
    return m_summary.finished() == m_items.size() && m_summary.failed == 0;
}

BatchSummary BatchTracker::close()
{
    const std::scoped_lock lock(m_mutex);
    for (const auto& entry : std::exchange(m_waiting, {})) {
        if (m_observer.finished)
            m_observer.finished(entry.second);
    }
    m_summary.left = m_items.size() - m_summary.finished();
    m_summary.elapsed = m_clock.elapsed();
    return m_summary;
}

void BatchTracker::reportProgress()
{
    m_lastProgress = m_clock.elapsed();
    if (!m_observer.progress)
        return;
    BatchProgress progress{.finished = m_summary.finished(), .total = m_items.size()};
    double underWay = 0;
    for (const auto& entry : m_running)
        underWay += entry.second;
    const double behind = static_cast<double>(progress.finished) + underWay;
    progress.share = behind / static_cast<double>(progress.total);
    if (m_nextToReport < m_items.size())
        progress.current = m_items[m_nextToReport].input;

    // The other items take next to no time, so they say nothing of the pace.
    const double worked = static_cast<double>(m_summary.done) + underWay;
    if (m_lastProgress >= earliestEstimate && worked >= 0.3)
        progress.timeLeft = std::chrono::ceil<std::chrono::seconds>(
            m_lastProgress * (static_cast<double>(progress.total) - behind) / worked);
    m_observer.progress(progress);
}

} // namespace satin
