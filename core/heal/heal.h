#pragma once

#include "operation/cost.h"
#include "operation/footprint.h"
#include "operation/forms.h"
#include "operation/list_parameter.h"
#include "operation/original.h"

#include <compare>

namespace satin {

/// A round place to heal, in pixels of the upright picture.
struct Spot {
    static constexpr int maximumRadius = 250;

    int x = 0;
    int y = 0;
    /// All within it is replaced. The effect fades out over half as much again.
    int radius = 8;
    /// From here to where its texture comes from. If either is absent, each picture gets its own place.
    Parameter::Value dx{};
    Parameter::Value dy{};
    /// For a blemish that was found: the least `Heal::blemishes` that heals it. 0 for one placed by hand.
    int level = 0;

    Point centre() const { return {x, y}; }
    /// Where the effect ends.
    int reach() const { return radius + std::max(2, (radius + 1) / 2); }
    Rect bounds() const { return Rect{x, y, 1, 1}.grown(reach()); }
    bool hasSource() const { return dx && dy; }

    static const std::vector<Field<Spot>>& fields();
    auto operator<=>(const Spot&) const = default;
};

/// Fills spots with texture from nearby, in the tone of their surroundings. edit/operation.h says what each
/// member is for.
struct Heal {
    static constexpr std::size_t maximumSpots = 4000;

    /// Their order does not matter.
    std::vector<Spot> spots;
    /// From 0 to 100: how faint a blemish that was found on a face may be, and still be healed.
    int blemishes = 0;

    bool heals(const Spot& spot) const { return spot.level <= blemishes; }
    /// Sorted.
    std::vector<Spot> healedSpots() const;
    /// The parts of a picture in which the two, once measured, may give different results.
    std::vector<Rect> differencesFrom(const Heal& other) const;

    static constexpr std::string_view name = "heal";
    static Message title();
    static const std::vector<Field<Heal>>& fields();
    static const std::vector<ListField<Heal>>& lists();

    Footprint footprint() const;
    static Cost cost(PixelFormat /*format*/) { return {.typical = 1, .worstCaseTaps = 1000}; }
    bool isMeasured() const;
    Heal measuredOn(const Original& original) const;
    Heal draft(int halvings) const;
    std::vector<Heal> steps() const { return {*this}; }

    static std::unique_ptr<BuiltinForm<Heal>> builtinForm();
    static std::unique_ptr<opencl::DeviceForm<Heal>> deviceForm(const opencl::Tuning& tuning);

    bool operator==(const Heal&) const = default;
};

} // namespace satin
