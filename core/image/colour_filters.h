#pragma once

#include "image/geometry.h"

#include <array>

namespace satin {

/// Which colour each site of a sensor measures: 0 for red, 1 for green and 2 for blue.
struct ColourFilters {
    /// Bayer's pattern and X-Trans both repeat within this.
    static constexpr int side = 6;

    /// Row by row, from the picture's corner. All are 0 where every pixel has all its colours.
    std::array<std::uint8_t, std::size_t{side} * side> colours{};

    /// `colourAt(point)` gives them.
    template <typename Function>
    static ColourFilters of(const Function& colourAt)
    {
        ColourFilters filters;
        for (int index = 0; std::uint8_t & colour : filters.colours) {
            colour = static_cast<std::uint8_t>(colourAt(Point{index % side, index / side}));
            ++index;
        }
        return filters;
    }

    int at(Point site) const { return colours[site.y % side * side + site.x % side]; }
    /// For a part of the picture that starts at `corner`.
    ColourFilters from(Point corner) const
    {
        return of([&](Point site) { return at(site + corner); });
    }
    bool isMosaic() const { return *this != ColourFilters(); }
    /// Of a mosaic.
    bool repeatsInTwos() const { return from({2, 0}) == *this && from({0, 2}) == *this; }

    bool operator==(const ColourFilters&) const = default;
};

} // namespace satin
