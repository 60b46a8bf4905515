#pragma once

#include "base/disk_cache.h"
#include "batch/batch.h"

namespace satin {

/// Notes how far a batch that replaces files has got, so that another run with the same settings can finish
/// it. Without it, nothing would tell a picture that was replaced from one that is yet to be. The notes are
/// in the user's data folder until every item has succeeded. It blocks; any thread may call.
class BatchJournal {
public:
    enum class State {
        /// No unfinished batch knows the item as it is now.
        Unknown,
        /// One was allowed to replace its output, and did not get to it.
        Waiting,
        Done,
    };

    /// Finds each item's state, and with `write.overwrite` notes that the rest are waiting.
    BatchJournal(const std::vector<BatchItem>& items, const BatchOptions& options, const EditStore& store);

    State stateOf(std::size_t index) const { return m_states.empty() ? State::Unknown : m_states[index]; }

    /// For a result that takes its source's place: call these just before, and just after.
    void noteReplacing(std::size_t index, const PictureFile& source) const;
    void noteReplaced(std::size_t index, const PictureFile& result) const;
    /// For any other result.
    void noteWritten(std::size_t index) const;
    /// For a batch that has ended with nothing left to do.
    void forget() const;

private:
    State findState(std::size_t index) const;
    std::string keyOf(std::size_t index) const;
    std::string filesOf(std::size_t index) const;
    void note(std::size_t index, char kind, const std::string& evidence) const;

    const std::vector<BatchItem>& m_items;
    const EditStore* m_sidecars;
    std::string m_settings;
    DiskCache m_entries;
    /// Empty if this batch keeps no journal.
    std::vector<State> m_states;
};

} // namespace satin
