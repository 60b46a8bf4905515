#pragma once

#include "builtin/vectors.h"
#include "filter/level_interpolation.h"
#include "surface_blur/builtin/level_taps.h"

namespace satin::builtin {

/// A class of level_taps.h, with the former name of `sumsOfTap`.
template <typename Taps>
class WithTermOf : public Taps {
public:
    using Taps::Taps;

    template <bool Alpha>
    typename Taps::Group termOf(int group, int value, std::uint64_t alpha) const
    {
        return Taps::template sumsOfTap<Alpha>(group, value, alpha);
    }
};

class PackedLevels : public WithTermOf<PackedTaps> {
public:
    using WithTermOf::WithTermOf;
};

class WideLevels : public WithTermOf<WideTaps> {
public:
    using WithTermOf::WithTermOf;
};

template <bool WithAlpha>
class ScaledLevels : public WithTermOf<ScaledTaps<WithAlpha>> {
public:
    explicit ScaledLevels(const BlurPlan& plan) : WithTermOf<ScaledTaps<WithAlpha>>(plan) {}
};

} // namespace satin::builtin
