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

} // namespace

EditState History::record(Step step)
{
    m_entries.erase(m_entries.begin() + static_cast<std::ptrdiff_t>(m_done), m_entries.end());
    const bool merges = step.gesture && canUndo() && m_entries.back().step.gesture == step.gesture;
    if (merges) {
        step.before = m_entries.back().step.before;
        m_entries.pop_back();
        --m_done;
        if (step.after.edit == step.before.edit)
            return step.before;
    }
    const std::uint64_t stepBytes = bytesWithoutTiles(step.before.edit) + bytesWithoutTiles(step.after.edit) +
                                    bytesOfDroppedTiles(step.before.edit, step.after.edit);
    m_entries.push_back({std::move(step), stepBytes});
    for (std::uint64_t total = bytes(); total > m_budgetBytes && m_entries.size() > 1; m_entries.pop_front())
        total -= m_entries.front().bytes;
    m_done = m_entries.size();
    return m_entries.back().step.after;
}

void History::clear()
{
    m_entries.clear();
    m_done = 0;
}

std::uint64_t History::bytes() const
{
    return std::transform_reduce(m_entries.begin(), m_entries.end(), std::uint64_t{0}, std::plus(),
                                 [](const Entry& entry) { return entry.bytes; });
}

} // namespace satin::gui
