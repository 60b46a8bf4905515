#pragma once

#include "edit/edit.h"

#include <QString>

#include <deque>

namespace satin::gui {

/// All that undo brings back.
struct EditState {
    Edit edit;
    /// The layer to select with it.
    std::size_t layer = 0;
    /// False while a picture has only the edit that every new one starts with.
    bool isEdited = false;
};

/// The steps that can be undone and redone. It forgets the oldest to stay within a budget in bytes, which
/// `QUndoStack` cannot do.
class History {
public:
    /// At 24 megapixels, this is five changes of a whole mask, or hundreds of ordinary strokes.
    static constexpr std::uint64_t usualBudgetBytes = std::uint64_t{256} << 20;

    struct Step {
        EditState before;
        EditState after;
        QString what;
        /// Steps of one gesture, such as a drag, are merged. Absent for a step that stands alone.
        std::optional<int> gesture;
    };

    explicit History(std::uint64_t budgetBytes = usualBudgetBytes) : m_budgetBytes(budgetBytes) {}

    /// Drops the steps that could be redone. The newest step is kept, whatever its size. Gives the state to
    /// go to: the step's `after`, unless a gesture has come back to where it began.
    EditState record(Step step);
    void clear();

    bool canUndo() const { return m_done > 0; }
    bool canRedo() const { return m_done < m_entries.size(); }
    // These four need `canUndo` or `canRedo`.
    const QString& undoText() const { return m_entries.at(m_done - 1).step.what; }
    const QString& redoText() const { return m_entries.at(m_done).step.what; }
    const EditState& undo() { return m_entries.at(--m_done).step.before; }
    const EditState& redo() { return m_entries.at(m_done++).step.after; }

    int count() const { return static_cast<int>(m_entries.size()); }
    /// The memory that the steps keep beside the newest edit.
    std::uint64_t bytes() const;

private:
    struct Entry {
        Step step;
        std::uint64_t bytes;
    };

    std::uint64_t m_budgetBytes;
    std::deque<Entry> m_entries;
    std::size_t m_done = 0;
};

} // namespace satin::gui
