#pragma once

#include "gui/document/edit_change.h"

#include <QString>

#include <deque>
#include <functional>

namespace satin::gui {

/// The steps that can be undone and redone, for a whole shoot. It forgets the oldest to stay within a budget
/// in bytes, which `QUndoStack` cannot do.
class History {
public:
    /// At 24 megapixels, this is five changes of a whole mask, or hundreds of ordinary strokes.
    static constexpr std::uint64_t usualBudgetBytes = std::uint64_t{256} << 20;

    struct Step {
        /// One for each picture.
        std::vector<EditChange> changes;
        QString what;
        /// The layers to select after an undo, and after a redo.
        std::size_t layerBefore = Edit::maximumLayers;
        std::size_t layerAfter = Edit::maximumLayers;
        /// Steps of one gesture, such as a drag, are merged. Absent for a step that stands alone.
        std::optional<int> gesture;
    };

    explicit History(std::uint64_t budgetBytes = usualBudgetBytes) : m_budgetBytes(budgetBytes) {}

    /// Drops the steps that could be redone. The newest step is kept, whatever its size.
    void record(Step step);
    /// The step that one of this gesture would be merged with, or null.
    const Step* stepOf(std::optional<int> gesture) const;
    /// For a gesture that has come back to where it began.
    void dropNewest();

    /// The history alone now keeps the masks of this edit in memory.
    void leave(const PictureFile& picture, const Edit& edit);
    void follow(const Renames& renames);
    /// Takes these pictures out of every step.
    void forget(const std::function<bool(const PictureFile&)>& isGone);

    bool canUndo() const { return m_done > 0; }
    bool canRedo() const { return m_done < m_entries.size(); }
    // These four need `canUndo` or `canRedo`.
    const QString& undoText() const { return m_entries.at(m_done - 1).step.what; }
    const QString& redoText() const { return m_entries.at(m_done).step.what; }
    /// Gives the step the other way round.
    Step undo();
    const Step& redo() { return m_entries.at(m_done++).step; }

    int count() const { return static_cast<int>(m_entries.size()); }
    /// The memory that the steps keep beside the newest edit.
    std::uint64_t bytes() const;

private:
    struct Entry {
        Step step;
        std::uint64_t bytes;
        /// Those of the masks that its picture was left with.
        std::uint64_t leftBytes = 0;
    };

    void keepWithinBudget();

    std::uint64_t m_budgetBytes;
    std::deque<Entry> m_entries;
    std::size_t m_done = 0;
};

} // namespace satin::gui
