#include "gui/document/history.h"

#include <numeric>
#include <unordered_set>

namespace satin::gui {
namespace {

/// An edit's own size, with the lists of its masks' tiles but not their pixels.
std::uint64_t bytesWithoutTiles(const Edit& edit)
{
    std::uint64_t bytes = 0;
    for (const Layer& layer : edit.layers)
        bytes += sizeof layer + layer.mask.tiling().count() * sizeof(std::shared_ptr<const Mask::Tile>);
    return bytes;
}

/// The tiles that a step replaced or removed, which only the history then keeps alive.
std::uint64_t bytesOfDroppedTiles(const Edit& before, const Edit& after)
{
    std::unordered_set<const Mask::Tile*> dropped;
    for (const Layer& old : before.layers) {
        for (std::size_t index = 0; index < old.mask.tiling().count(); ++index) {
            const Mask::Tile* tile = old.mask.tile(index);
            const auto keepsIt = [&](const Layer& layer) { return layer.mask.tile(index) == tile; };
            if (std::ranges::none_of(after.layers, keepsIt))
                dropped.insert(tile);
        }
    }
    return dropped.size() * sizeof(Mask::Tile);
}

std::uint64_t bytesOfChange(const EditChange& change)
{
    const Edit before = change.before.unpackedPart().value_or(Edit());
    const Edit after = change.after.unpackedPart().value_or(Edit());
    return sizeof change + change.before.packedBytes() + change.after.packedBytes() +
           bytesWithoutTiles(before) + bytesWithoutTiles(after) + bytesOfDroppedTiles(before, after);
}

} // namespace

void History::record(Step step)
{
    m_entries.erase(m_entries.begin() + static_cast<std::ptrdiff_t>(m_done), m_entries.end());
    if (const Step* earlier = stepOf(step.gesture)) {
        step.changes.front().before = earlier->changes.front().before;
        step.layerBefore = earlier->layerBefore;
        dropNewest();
    }
    const std::uint64_t stepBytes = std::transform_reduce(step.changes.begin(), step.changes.end(),
                                                          std::uint64_t{0}, std::plus(), bytesOfChange);
    m_entries.push_back({std::move(step), stepBytes});
    m_done = m_entries.size();
    keepWithinBudget();
}

const History::Step* History::stepOf(std::optional<int> gesture) const
{
    return gesture && canUndo() && !canRedo() && m_entries.back().step.gesture == gesture
               ? &m_entries.back().step
               : nullptr;
}

void History::dropNewest()
{
    m_entries.pop_back();
    m_done = m_entries.size();
}

void History::leave(const PictureFile& picture, const Edit& edit)
{
    const auto isOfPicture = [&picture](const Entry& entry) {
        return std::ranges::any_of(entry.step.changes, [&picture](const EditChange& change) {
            return change.picture.path == picture.path;
        });
    };
    // They go when the last step that may hold them does.
    if (const auto last = std::find_if(m_entries.rbegin(), m_entries.rend(), isOfPicture);
        last != m_entries.rend())
        last->leftBytes = bytesOfDroppedTiles(edit, {});
    keepWithinBudget();
}

void History::keepWithinBudget()
{
    for (std::uint64_t total = bytes(); total > m_budgetBytes && m_done > 1; --m_done) {
        total -= m_entries.front().bytes + m_entries.front().leftBytes;
        m_entries.pop_front();
    }
}

void History::follow(const Renames& renames)
{
    for (Entry& entry : m_entries) {
        for (EditChange& change : entry.step.changes)
            change.picture.path = renamed(change.picture.path, renames);
    }
}

History::Step History::undo()
{
    Step step = m_entries.at(--m_done).step;
    std::swap(step.layerBefore, step.layerAfter);
    for (EditChange& change : step.changes) {
        std::swap(change.before, change.after);
        change.replaces = false;
    }
    return step;
}

void History::forget(const std::function<bool(const PictureFile&)>& isGone)
{
    const auto isEmpty = [](const Entry& entry) { return entry.step.changes.empty(); };
    for (Entry& entry : m_entries)
        std::erase_if(entry.step.changes,
                      [&isGone](const EditChange& change) { return isGone(change.picture); });
    m_done -=
        std::count_if(m_entries.begin(), m_entries.begin() + static_cast<std::ptrdiff_t>(m_done), isEmpty);
    std::erase_if(m_entries, isEmpty);
}

std::uint64_t History::bytes() const
{
    return std::transform_reduce(m_entries.begin(), m_entries.end(), std::uint64_t{0}, std::plus(),
                                 [](const Entry& entry) { return entry.bytes + entry.leftBytes; });
}

} // namespace satin::gui
