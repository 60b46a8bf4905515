#pragma once

#include "heal/heal.h"
#include "kernels/heal/heal.h"

namespace satin::heal {

/// The table that both forms work from, laid out as kernels/heal/heal.h says.
struct Plan {
    /// For writing `rect` of a source whose corner lies at `origin` in the picture.
    Plan(const Heal& step, Rect rect, Point origin);

    std::size_t rimWords() const { return std::size_t{kernels::RIM_POINTS} * kernels::RIM_WORDS * spotCount; }

    int spotCount = 0;
    kernels::SpotCells cells{};
    std::vector<int> table;
};

} // namespace satin::heal
