#include "builtin/level_sums.h"

#include "base/rounding.h"
#include "base/vectorised.h"
#include "builtin/direct_sums.h"
#include "filter/level_interpolation.h"

#include <array>
#include <bit>
#include <memory>
#include <utility>

namespace satin::builtin {
namespace {

constexpr int lanes = 8;
/// The groups of levels that are kept at one time: one bit of a mask each.
constexpr int groupsPerPage = 64;

/// Both sums of a level in one word, looked up by difference. For 8-bit data whose sums fit.
class PackedLevels {
public:
    static constexpr int words = lanes;
    static constexpr int levelsPerGroup = lanes;

    PackedLevels(const BlurPlan& plan, Packing packing) : m_weightBits(packing.weightBits)
    {
        for (int difference = -255; difference <= 255; ++difference) {
            const std::int64_t weight = std::max(0, plan.peak - plan.slope * std::abs(difference));
            m_terms[255 - difference] =
                weight + (static_cast<std::uint64_t>(weight * difference) << m_weightBits);
        }
    }

    template <int Sign, bool Alpha>
    void add(std::array<std::uint64_t, words>& sums, int group, int value, std::uint32_t alpha) const
    {
        const std::uint64_t* terms = &m_terms[255 + group * lanes - value];
#pragma GCC unroll 1 // Left as a loop, it becomes vector code; unrolled first, it does not.
        for (int lane = 0; lane < lanes; ++lane)
            sums[lane] += Sign * (Alpha ? terms[lane] * alpha : terms[lane]);
    }

    std::optional<int> mean(int centre, const std::uint64_t* left, const std::uint64_t* right) const
    {
        const auto sums = static_cast<std::int64_t>(*right - *left);
        return addRounded(centre, sums >> m_weightBits, sums & ((std::int64_t{1} << m_weightBits) - 1));
    }

private:
    std::array<std::uint64_t, 511> m_terms{};
    int m_weightBits;
};

/// A word for each sum. With `Interpolated`, a pixel reads two levels, so groups overlap by one.
template <bool Interpolated>
class WideLevels {
public:
    static constexpr int words = 2 * lanes;
    static constexpr int levelsPerGroup = Interpolated ? lanes - 1 : lanes;

    explicit WideLevels(const BlurPlan& plan) : m_plan(plan) {}

    template <int Sign, bool Alpha>
    void add(std::array<std::uint64_t, words>& sums, int group, int value, std::uint32_t alpha) const
    {
#pragma GCC unroll 1
        for (int lane = 0; lane < lanes; ++lane) {
            const int level = (group * levelsPerGroup + lane) << m_plan.levelShift;
            const std::uint32_t weight =
                std::max(0, m_plan.peak - m_plan.slope * std::abs(value - level)) * (Alpha ? alpha : 1);
            sums[lane] += Sign * std::uint64_t{weight};
            sums[lanes + lane] += Sign * (std::uint64_t{weight} * static_cast<std::uint32_t>(value));
        }
    }

    std::optional<int> mean(int centre, const std::uint64_t* left, const std::uint64_t* right) const
    {
        const WindowSums sums{right[0] - left[0], right[lanes] - left[lanes]};
        if constexpr (Interpolated)
            return interpolateLevels(m_plan, centre, sums,
                                     {right[1] - left[1], right[lanes + 1] - left[lanes + 1]});
        return addRounded(0, static_cast<std::int64_t>(sums.moment), static_cast<std::int64_t>(sums.weight));
    }

private:
    BlurPlan m_plan;
};

/// Walks down a tile. For each group of levels it keeps the running sums along the row of the window-high
/// column sums, and brings a strip of them up to date only when a pixel of the current row needs it.
template <typename Levels, bool Alpha>
class LevelWalk {
public:
    using Sums = std::array<std::uint64_t, Levels::words>;

    LevelWalk(const TileChannel& tile, const Levels& levels, std::vector<std::uint64_t>& scratch)
        : m_tile(tile), m_levels(levels), m_side(tile.plan.side()),
          m_strips(piecesOf(tile.size.width + m_side - 1, levelStrip)), m_needed(m_strips),
          m_rows(groupsPerPage * m_strips)
    {
        // A strip has a word before its columns: the running sum that entered it.
        constexpr std::size_t cacheLine = 64;
        const std::size_t bytes = m_rows.size() * (levelStrip + 1) * sizeof(Sums);
        scratch.resize(std::max(scratch.size(), (bytes + cacheLine) / sizeof(std::uint64_t)));
        void* start = scratch.data();
        std::size_t room = bytes + cacheLine;
        m_sums = static_cast<std::uint64_t*>(std::align(cacheLine, bytes, start, room));
    }

    void run()
    {
        const int groups = groupOf(m_tile.plan.format.maximum()) + 1;
        for (m_firstGroup = 0; m_firstGroup < groups; m_firstGroup += groupsPerPage) {
            std::fill(m_rows.begin(), m_rows.end(), -m_side);
            for (int y = 0; y < m_tile.size.height; ++y) {
                if (findNeeds(y)) {
                    advance(y);
                    finish(y);
                }
            }
        }
    }

private:
    int levelOf(int value) const { return value >> m_tile.plan.levelShift; }
    int groupOf(int value) const { return levelOf(value) / Levels::levelsPerGroup; }
    const std::uint16_t* centres(const Plane& plane, int y) const
    {
        return plane.row(y + m_side / 2) + m_side / 2;
    }

    /// The sums of the columns before `column`, which runs from 0 to `levelStrip` within the strip.
    std::uint64_t* sumsAt(int slot, int strip, int column) const
    {
        return m_sums + ((slot * m_strips + strip) * (levelStrip + 1) + column) * Levels::words;
    }

    bool findNeeds(int y)
    {
        std::fill(m_needed.begin(), m_needed.end(), 0);
        const std::uint16_t* values = centres(m_tile.values, y);
        std::uint64_t any = 0;
        for (int first = 0; first < m_tile.size.width; first += levelStrip) {
            const int end = std::min(first + levelStrip, m_tile.size.width);
            std::uint64_t present = 0;
            for (int x = first; x < end; ++x) {
                const auto slot = static_cast<unsigned>(groupOf(values[x]) - m_firstGroup);
                present |= slot < groupsPerPage ? std::uint64_t{1} << slot : 0;
            }
            for (int strip = first / levelStrip; strip <= (end + m_side - 2) / levelStrip; ++strip)
                m_needed[strip] |= present;
            any |= present;
        }
        return any != 0;
    }

    void advance(int y)
    {
        std::array<Sums, groupsPerPage>& carries = m_carries;
        for (int strip = 0; strip < m_strips; ++strip) {
            for (std::uint64_t needed = m_needed[strip]; needed != 0; needed &= needed - 1) {
                const int slot = std::countr_zero(needed);
                const int behind = y - std::exchange(m_rows[slot * m_strips + strip], y);
                if (behind == 1)
                    advanceStrip<true>(slot, strip, y, 1, carries[slot]);
                else if (2 * behind < m_side)
                    advanceStrip<true>(slot, strip, y, behind, carries[slot]);
                else
                    advanceStrip<false>(slot, strip, y, m_side, carries[slot]);
            }
        }
    }

    /// Takes in the last `rows` rows of the window at `y`. With `Slide` as many old rows leave; without, the
    /// strip starts afresh. The sums may wrap, since only their differences across a window are used.
    template <bool Slide>
    void advanceStrip(int slot, int strip, int y, int rows, Sums& carry)
    {
        const int group = m_firstGroup + slot;
        const int pitch = m_tile.values.width();
        const int start = (y + m_side - rows) * pitch + strip * levelStrip;
        const std::uint16_t* values = m_tile.values.row(0) + start;
        const std::uint16_t* alphas = Alpha ? m_tile.alphas.row(0) + start : values;
        const int back = m_side * pitch;
        std::uint64_t* __restrict stored = sumsAt(slot, strip, 0);

        Sums change = carry;
        for (int word = 0; word < Levels::words; ++word) {
            change[word] -= Slide ? stored[word] : 0;
            stored[word] = carry[word];
        }
        for (int column = 0; column < levelStrip; ++column) {
            for (int row = 0, at = column; row < rows; ++row, at += pitch) {
                m_levels.template add<1, Alpha>(change, group, values[at], alphas[at]);
                if constexpr (Slide)
                    m_levels.template add<-1, Alpha>(change, group, values[at - back], alphas[at - back]);
            }
            stored += Levels::words;
#pragma GCC unroll 1
            for (int word = 0; word < Levels::words; ++word)
                stored[word] = (Slide ? stored[word] : 0) + change[word];
        }
        std::copy_n(stored, Levels::words, carry.begin());
    }

    void finish(int y)
    {
        const std::uint16_t* values = centres(m_tile.values, y);
        std::uint16_t* results = m_tile.results + y * m_tile.size.width;
        for (int x = 0; x < m_tile.size.width; ++x) {
            const int slot = groupOf(values[x]) - m_firstGroup;
            if (slot < 0 || slot >= groupsPerPage || (Alpha && centres(m_tile.alphas, y)[x] == 0))
                continue;
            const int lane = levelOf(values[x]) % Levels::levelsPerGroup;
            const int last = x + m_side - 1;
            const auto mean = m_levels.mean(values[x], sumsAt(slot, x / levelStrip, x % levelStrip) + lane,
                                            sumsAt(slot, last / levelStrip, last % levelStrip + 1) + lane);
            results[x] = static_cast<std::uint16_t>(mean ? *mean : sumOneWindow(m_tile, {x, y}));
        }
    }

    const TileChannel m_tile;
    const Levels m_levels;
    const int m_side;
    const int m_strips;
    int m_firstGroup = 0;
    /// For each strip, the groups that the current row reads there.
    std::vector<std::uint64_t> m_needed;
    /// For each group and strip, the row that its sums stand at.
    std::vector<int> m_rows;
    /// For each group, the running sum at the end of the strip that was advanced last.
    std::array<Sums, groupsPerPage> m_carries{};
    std::uint64_t* m_sums;
};

template <typename Levels>
SATIN_VECTORISED void walk(const TileChannel& tile, const Levels& levels, std::vector<std::uint64_t>& scratch)
{
    if (tile.plan.weighsAlpha)
        LevelWalk<Levels, true>(tile, levels, scratch).run();
    else
        LevelWalk<Levels, false>(tile, levels, scratch).run();
}

} // namespace

void sumByLevel(const TileChannel& tile, std::vector<std::uint64_t>& scratch)
{
    if (const auto packing = tile.plan.packing())
        walk(tile, PackedLevels(tile.plan, *packing), scratch);
    else if (tile.plan.format.depth == Depth::Eight)
        walk(tile, WideLevels<false>(tile.plan), scratch);
    else
        walk(tile, WideLevels<true>(tile.plan), scratch);
}

} // namespace satin::builtin
