#include "surface_blur/builtin/level_sums.h"

#include "base/vectorised.h"
#include "surface_blur/builtin/direct_sums.h"
#include "surface_blur/builtin/level_taps.h"

#include <array>
#include <bit>
#include <memory>
#include <utility>

namespace satin::builtin {
namespace {

/// The groups of levels that are kept at one time, each in a "slot" that has one bit of a mask.
constexpr int slots = 32;

/// Takes a tile in strips and walks down each, as kernels/surface_blur/levels_cpu.cl explains.
template <typename Taps, bool Alpha>
class LevelWalk {
public:
    using Group = typename Taps::Group;
    using End = typename Taps::End;

    LevelWalk(const TileChannel& tile, const Taps& taps, std::vector<std::uint64_t>& scratch)
        : m_tile(tile), m_taps(taps), m_side(tile.plan.side()),
          m_strips(tile.size.width / levelStrip + m_side / levelStrip + 2),
          m_ringSize(static_cast<int>(std::bit_ceil(static_cast<unsigned>(m_side + levelStrip)))),
          m_needed(m_strips * tile.size.height)
    {
        const std::size_t carries = slots * (tile.size.height | 1);
        const std::size_t bytes = carries * sizeof(Group) + tile.size.height * (m_ringSize + 8) * sizeof(End);
        std::size_t room = bytes + alignof(Group);
        scratch.resize(std::max(scratch.size(), room / sizeof(std::uint64_t)));
        void* start = scratch.data();
        m_carries = static_cast<Group*>(std::align(alignof(Group), bytes, start, room));
        m_leftEnds = reinterpret_cast<End*>(m_carries + carries);
    }

    /// Each pass takes `slots` groups, and finishes the pixels whose values lie in them.
    void run()
    {
        const int groups = m_taps.levelOf(m_tile.plan.format.maximum()) / Taps::levelsPerGroup + 1;
        for (m_firstGroup = 0; m_firstGroup < groups; m_firstGroup += slots) {
            if (!findNeededSlots())
                continue;
            for (int strip = 0; strip * levelStrip < m_tile.size.width + m_side; ++strip)
                walkStrip(strip);
        }
    }

private:
    /// `slots` or more for a value whose group belongs to another pass.
    unsigned slotOf(int value) const
    {
        return static_cast<unsigned>(m_taps.levelOf(value)) / Taps::levelsPerGroup - m_firstGroup;
    }
    const std::uint16_t* centres(const Plane& plane, int y) const
    {
        return plane.row(y + m_side / 2) + m_side / 2;
    }

    /// Notes which slots each strip must have in each row, and tells whether there are any.
    bool findNeededSlots()
    {
        std::fill(m_needed.begin(), m_needed.end(), 0);
        std::uint32_t any = 0;
        const int width = m_tile.size.width;
        for (int y = 0; y < m_tile.size.height; ++y) {
            const std::uint16_t* values = centres(m_tile.values, y);
            std::uint32_t* needed = &m_needed[y * m_strips];
            for (int first = 0; first < width; first += levelStrip) {
                const int end = std::min(first + levelStrip, width);
                std::uint32_t present = 0;
                for (int x = first; x < end; ++x) {
                    const unsigned slot = slotOf(values[x]);
                    const std::uint32_t inThisPass = slot < slots ? 1 : 0;
                    present |= inThisPass << (slot % slots);
                }
                for (int strip = first / levelStrip; strip <= (end - 1 + m_side) / levelStrip; ++strip)
                    needed[strip] |= present;
                any |= present;
            }
        }
        return any != 0;
    }

    void walkStrip(int strip)
    {
        m_rowOfSlot.fill(-m_side);
        for (int y = 0; y < m_tile.size.height; ++y) {
            const std::uint32_t needed = m_needed[y * m_strips + strip];
            for (std::uint32_t left = needed; left != 0; left &= left - 1) {
                const int slot = std::countr_zero(left);
                const int behind = y - std::exchange(m_rowOfSlot[slot], y);
                if (behind == 1)
                    advance<true>(strip, slot, y, 1);
                else if (2 * behind < m_side)
                    advance<true>(strip, slot, y, behind);
                else
                    advance<false>(strip, slot, y, m_side);
            }
            if (needed != 0)
                readEnds(strip * levelStrip, y);
        }
    }

    /// Brings a slot to row `y`, by adding the last `rows` rows of that window. With `Slide`, as many old
    /// rows are subtracted; without, the slot starts afresh.
    template <bool Slide>
    void advance(int strip, int slot, int y, int rows)
    {
        const int group = m_firstGroup + slot;
        const std::ptrdiff_t pitch = m_tile.values.width();
        const std::ptrdiff_t start = (y + m_side - rows) * pitch + strip * levelStrip;
        const std::uint16_t* values = m_tile.values.row(0) + start;
        const std::uint16_t* alphas = Alpha ? m_tile.alphas.row(0) + start : values;
        const std::ptrdiff_t back = m_side * pitch;
        Group& carry = m_carries[slot * (m_tile.size.height | 1) + y];

        Group change{};
        change.add(carry);
        if constexpr (Slide)
            change.add(m_columns[0][slot], -1);
        for (int column = 0;; ++column) {
            Group& sums = m_columns[column][slot];
            if constexpr (!Slide)
                sums = {};
            sums.add(change);
            if (column == levelStrip)
                break;
            for (std::ptrdiff_t row = 0, at = column; row < rows; ++row, at += pitch) {
                change.add(m_taps.template sumsOfTap<Alpha>(group, values[at], alphas[at]));
                if constexpr (Slide)
                    change.add(m_taps.template sumsOfTap<Alpha>(group, values[at - back], alphas[at - back]),
                               -1);
            }
        }
        carry = m_columns[levelStrip][slot];
    }

    End endOf(int column, int centre) const
    {
        return Taps::endOf(m_columns[column][slotOf(centre) % slots],
                           static_cast<unsigned>(m_taps.levelOf(centre)) % Taps::levelsPerGroup);
    }

    /// Puts aside the left ends of windows in the strip from `first`, and finishes the windows that end in
    /// it.
    void readEnds(int first, int y)
    {
        const std::uint16_t* values = centres(m_tile.values, y);
        End* leftEnds = m_leftEnds + y * (m_ringSize + 8);
        const int mask = m_ringSize - 1;
        for (int x = first, end = std::min(first + levelStrip, m_tile.size.width); x < end; ++x)
            leftEnds[x & mask] = endOf(x - first, values[x]);

        std::uint16_t* results = m_tile.results + y * m_tile.size.width;
        const int shifted = first - m_side;
        for (int x = std::max(0, shifted), end = std::min(shifted + levelStrip, m_tile.size.width); x < end;
             ++x) {
            if (slotOf(values[x]) >= slots || (Alpha && centres(m_tile.alphas, y)[x] == 0))
                continue;
            const auto mean = m_taps.mean(values[x], leftEnds[x & mask], endOf(x - shifted, values[x]));
            results[x] = static_cast<std::uint16_t>(mean ? *mean : sumOneWindow(m_tile, {x, y}));
        }
    }

    /// By column of the strip and slot: the sums of all the row's columns before this one. The spare slot
    /// spreads them over the cache.
    std::array<std::array<Group, slots + 1>, levelStrip + 1> m_columns{};
    const TileChannel m_tile;
    const Taps& m_taps;
    const int m_side;
    const int m_strips;
    /// The left ends that are kept for each row: a power of two.
    const int m_ringSize;
    int m_firstGroup = 0;
    /// By row and strip: a mask of the slots that some window there needs.
    std::vector<std::uint32_t> m_needed;
    /// The row that each slot's columns were last brought to.
    std::array<int, slots> m_rowOfSlot{};
    /// By slot and row: the sums of the columns before the next strip.
    Group* m_carries;
    End* m_leftEnds;
};

template <bool Alpha, typename Taps>
void walk(const TileChannel& tile, const Taps& taps, std::vector<std::uint64_t>& scratch)
{
    LevelWalk<Taps, Alpha>(tile, taps, scratch).run();
}

template <bool Alpha>
void walkInBestForm(const TileChannel& tile, std::vector<std::uint64_t>& scratch)
{
    if (tile.plan.format.depth == Depth::Sixteen)
        vectorised<walk<Alpha, ScaledTaps<Alpha>>>(tile, ScaledTaps<Alpha>(tile.plan), scratch);
    else if (const auto packing = tile.plan.packing())
        vectorised<walk<Alpha, PackedTaps>>(tile, PackedTaps(tile.plan, *packing), scratch);
    else
        vectorised<walk<Alpha, WideTaps>>(tile, WideTaps(tile.plan), scratch);
}

} // namespace

void sumByLevel(const TileChannel& tile, std::vector<std::uint64_t>& scratch)
{
    if (tile.plan.weighsAlpha)
        walkInBestForm<true>(tile, scratch);
    else
        walkInBestForm<false>(tile, scratch);
}

} // namespace satin::builtin
