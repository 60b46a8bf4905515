#pragma once

#include "batch/batch_report.h"

#include <map>
#include <mutex>

namespace satin {

/// Turns the news from a batch's threads into ordered results, progress and the time left. Any thread may
/// call.
class BatchTracker {
public:
    BatchTracker(const std::vector<BatchItem>& items, const BatchObserver& observer);

    /// One item is about to take this much work.
    void expect(std::int64_t work);
    /// `share` of the item's work is done.
    void advance(std::size_t index, double share);
    void finish(ItemResult result);
    /// Whether every item has an outcome, and none has failed.
    bool hasSucceeded();

    /// Hands over the results that were waiting for an item that was cut off, and counts up.
    BatchSummary close();

private:
    void reportProgress();

    const std::vector<BatchItem>& m_items;
    const BatchObserver& m_observer;
    Stopwatch m_clock;

    std::mutex m_mutex;
    std::map<std::size_t, double> m_running;
    /// Finished ahead of their turn.
    std::map<std::size_t, ItemResult> m_waiting;
    std::size_t m_nextToReport = 0;
    Milliseconds m_lastProgress{};
    BatchSummary m_summary;
};

} // namespace satin
