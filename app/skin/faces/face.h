#pragma once

#include "skin/faces/plane.h"

namespace satin::skin {

/// Corners in a face's own units: from between its eyes, with x along them and y down to the chin.
using Outline = std::vector<Position>;
using Outlines = std::vector<Outline>;

/// Where a face and its parts lie. Left and right are as the picture shows them.
struct Face {
    Position toPicture(Position own) const { return origin + own * unit; }

    /// In the picture's pixels: between the eyes, and along their line, as long as the distance between their
    /// centres would be from the front.
    Position origin;
    Position unit;
    /// The sine of the head's turn: 0 from the front, and 1 in a profile that looks right.
    double turn = 0;

    /// From the chin to the middle of the forehead, without the ears.
    Outline oval{};
    /// From its right corner over the chin to its left one.
    Outline jaw{};
    Outline lips{};
    Outline nose{};
    Outline underNose{};
    Outlines eyes{};
    Outlines brows{};
    Outlines nostrils{};
    Outlines cheeks{};
    /// Where each ear that shows joins the head.
    std::vector<Position> earRoots{};

    bool isProfile() const { return std::abs(turn) == 1; }
};

} // namespace satin::skin
