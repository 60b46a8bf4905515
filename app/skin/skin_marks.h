#pragma once

#include "skin/skin_map.h"

namespace satin::skin {

/// The level up to which Portrait heals.
inline constexpr int usualBlemishes = 50;

/// A small round place on the skin, in the picture's pixels.
struct SkinMark {
    Position centre;
    double radius = 0;
    /// For a pimple, from 1 for the most visible to 100. It is 0 for what belongs to the person: a mole, a
    /// freckle, a piercing or a bindi.
    int level = 0;
};

std::vector<SkinMark> findMarks(const Source& source, const Face& face, const SkinMap& map);

} // namespace satin::skin
