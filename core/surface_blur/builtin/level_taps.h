#pragma once

// The tap arithmetic of level_sums.cpp, in three forms. Each says what a tap adds to the sums of a `Group` of
// levels, which part of those sums a pixel needs at either `End` of its window, and how the two ends become a
// result. A "moment" is a sum of weight times the tap's difference from the level.

#include "kernels/surface_blur/interpolation.h"
#include "surface_blur/builtin/vectors.h"
#include "surface_blur/step_scale.h"

#include <array>

namespace satin::builtin {

/// The sums of one group of levels. They may wrap, since only their differences across a window are used.
template <int Count, typename Word = std::uint64_t>
struct alignas(64) Sums {
    using Words = Vector<Word, 32 / sizeof(Word)>;

    Words parts[Count]; // NOLINT(*-avoid-c-arrays): a template argument would lose the vector's attribute

    void add(const Sums& other, int sign = 1)
    {
        for (int part = 0; part < Count; ++part)
            parts[part] = sign > 0 ? parts[part] + other.parts[part] : parts[part] - other.parts[part];
    }

    Word word(int index) const
    {
        Word value = 0;
        std::memcpy(&value, reinterpret_cast<const std::byte*>(this) + index * sizeof value, sizeof value);
        return value;
    }
};

/// Both sums of a level in one word, looked up by difference. For 8-bit data whose sums fit.
class PackedTaps {
public:
    using Group = Sums<2>;
    /// One level's share of a `Group`.
    using End = std::uint64_t;
    static constexpr int levelsPerGroup = lanes;

    PackedTaps(const BlurPlan& plan, Packing packing) : m_weightBits(packing.weightBits)
    {
        for (int index = 0; index < static_cast<int>(m_table.size()) * lanes; ++index) {
            const int lane = index % lanes;
            const int difference = index / lanes - entryOfZero - lane;
            const std::int64_t weight = plan.weightOf(difference);
            m_table[index / lanes].parts[lane / 4][lane % 4] =
                weight + (static_cast<std::uint64_t>(weight * difference) << m_weightBits);
        }
    }

    static int levelOf(int value) { return value; }

    template <bool Alpha>
    Group sumsOfTap(int group, int value, std::uint64_t alpha) const
    {
        const Group& sums = m_table[entryOfZero - group * lanes + value];
        return {Alpha ? sums.parts[0] * alpha : sums.parts[0], Alpha ? sums.parts[1] * alpha : sums.parts[1]};
    }

    static End endOf(const Group& sums, int lane) { return sums.word(lane); }

    std::optional<int> mean(int centre, End left, End right) const
    {
        const auto sums = static_cast<std::int64_t>(right - left);
        return roundedMean8(centre, static_cast<double>(sums >> m_weightBits),
                            static_cast<double>(sums & ((std::int64_t{1} << m_weightBits) - 1)));
    }

private:
    /// The table is indexed by a tap's difference from its group's first level, which may be negative.
    static constexpr int entryOfZero = 256 - lanes;

    std::array<Group, entryOfZero + 256> m_table{};
    int m_weightBits;
};

/// The weights and moments of eight levels, each in a 64-bit word of its own.
inline Sums<4> widened(Lanes weights, Lanes moments)
{
    const auto* low = reinterpret_cast<const std::int32_t*>(&weights);
    const auto* high = reinterpret_cast<const std::int32_t*>(&moments);
    return {load<std::uint64_t, 4>(low), load<std::uint64_t, 4>(low + 4), load<std::uint64_t, 4>(high),
            load<std::uint64_t, 4>(high + 4)};
}

/// For 8-bit data whose sums do not fit one word.
class WideTaps {
public:
    using Group = Sums<4>;
    using End = std::array<std::uint64_t, 2>;
    static constexpr int levelsPerGroup = lanes;

    explicit WideTaps(const BlurPlan& plan) : m_plan(plan) {}

    static int levelOf(int value) { return value; }

    template <bool Alpha>
    Group sumsOfTap(int group, int value, std::uint64_t alpha) const
    {
        const Lanes differences = value - group * lanes - laneNumbers;
        const Lanes weights =
            weightsOf(differences, m_plan.peak, m_plan.slope) * (Alpha ? static_cast<int>(alpha) : 1);
        return widened(weights, weights * differences);
    }

    static End endOf(const Group& sums, int lane) { return {sums.word(lane), sums.word(lanes + lane)}; }

    static std::optional<int> mean(int centre, const End& left, const End& right)
    {
        return roundedMean8(centre, static_cast<double>(static_cast<std::int64_t>(right[1] - left[1])),
                            static_cast<double>(right[0] - left[0]));
    }

private:
    BlurPlan m_plan;
};

/// For 16-bit data, in the steps of `StepScale`. A pixel reads two levels, so groups overlap by one.
template <bool WithAlpha>
class ScaledTaps {
public:
    using Sum = std::conditional_t<WithAlpha, std::uint64_t, std::uint32_t>;
    using Group = Sums<WithAlpha ? 4 : 2, Sum>;
    /// The weights of a level and of the next, then their moments.
    using End = std::array<Sum, 4>;
    static constexpr int levelsPerGroup = lanes - 1;

    explicit ScaledTaps(const BlurPlan& plan) : m_plan(plan), m_scale(stepScaleFor(plan)) {}

    int levelOf(int value) const { return value >> m_plan.levelShift; }

    template <bool Alpha>
    Group sumsOfTap(int group, int value, std::uint64_t alpha) const
    {
        const Lanes distances =
            stepsOf(&m_scale, value) - ((group * levelsPerGroup + laneNumbers) << m_scale.spacingShift);
        const Lanes weights = scaledWeightOf(m_scale, distances);
        const Lanes moments = scaledMomentOf(weights, distances);
        if constexpr (WithAlpha)
            return widened(weights * static_cast<int>(alpha), moments * static_cast<int>(alpha));
        else
            return {load<Sum, lanes>(reinterpret_cast<const Sum*>(&weights)),
                    load<Sum, lanes>(reinterpret_cast<const Sum*>(&moments))};
    }

    static End endOf(const Group& sums, int lane)
    {
        return {sums.word(lane), sums.word(lane + 1), sums.word(lanes + lane), sums.word(lanes + lane + 1)};
    }

    /// Nothing where the window must be summed directly.
    std::optional<int> mean(int centre, const End& left, const End& right) const
    {
        const auto window = [&](int level) {
            const auto weight = static_cast<std::make_signed_t<Sum>>(right[level] - left[level]);
            const auto moment = static_cast<std::make_signed_t<Sum>>(right[2 + level] - left[2 + level]);
            if constexpr (WithAlpha)
                return kernels::SumsAtLevel{kernels::withoutAlpha(weight), kernels::withoutAlpha(moment)};
            else
                return kernels::SumsAtLevel{weight, moment};
        };
        const int result = interpolatedResult(&m_scale, m_plan.taps(), centre, window(0), window(1));
        return result == kernels::NEEDS_FALLBACK ? std::nullopt : std::optional(result);
    }

private:
    BlurPlan m_plan;
    StepScale m_scale;
};

} // namespace satin::builtin
