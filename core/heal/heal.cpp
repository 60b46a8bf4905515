#include "heal/heal.h"

#include "base/never_destroyed.h"
#include "base/parallel.h"
#include "heal/source_search.h"

namespace satin {

const std::vector<Field<Spot>>& Spot::fields()
{
    using Row = Field<Spot>;
    constexpr int furthest = 8 * maximumRadius;
    const auto place = [](std::string_view key) {
        return Parameter{.key = key,
                         .noun = Message("spot-place-noun", "a spot's place"),
                         .maximum = maximumSide - 1,
                         .isMain = true};
    };
    const auto offset = [](std::string_view key) {
        return Parameter{.key = key,
                         .noun = Message("spot-offset-noun", "the way to a spot's texture"),
                         .minimum = -furthest,
                         .maximum = furthest};
    };
    static const NeverDestroyed<std::vector<Row>> table({
        Row::of<&Spot::x>(place("x")),
        Row::of<&Spot::y>(place("y")),
        Row::of<&Spot::radius>({.key = "radius",
                                .noun = Message("spot-radius-noun", "a spot's radius"),
                                .unit = Parameter::Unit::Pixels,
                                .minimum = 1,
                                .maximum = maximumRadius}),
        Row::of<&Spot::dx>(offset("dx")),
        Row::of<&Spot::dy>(offset("dy")),
        Row::of<&Spot::level>(
            {.key = "level", .noun = Message("spot-level-noun", "a spot's level"), .maximum = 100}),
    });
    return *table;
}

Message Heal::title()
{
    return Message("heal", "Heal");
}

const std::vector<Field<Heal>>& Heal::fields()
{
    static const NeverDestroyed<std::vector<Field<Heal>>> table({Field<Heal>::of<&Heal::blemishes>({
        .key = "blemishes",
        .label = Message("blemishes-label", "Blemishes"),
        .noun = Message("blemishes-noun", "the blemishes to heal"),
        .explanation =
            Message("blemishes-explanation",
                    "Heals the pimples on faces, the most visible first. Moles and freckles stay."),
        .summary = "Pimples to heal on faces, the most visible first",
        .maximum = 100,
        .isMain = true,
    })});
    return *table;
}

const std::vector<ListField<Heal>>& Heal::lists()
{
    static const NeverDestroyed<std::vector<ListField<Heal>>> table(
        {ListField<Heal>::of<&Heal::spots>({.key = "spots", .mostRows = maximumSpots})});
    return *table;
}

std::vector<Spot> Heal::healedSpots() const
{
    std::vector<Spot> healed;
    std::ranges::copy_if(spots, std::back_inserter(healed), [this](const Spot& spot) { return heals(spot); });
    std::ranges::sort(healed);
    return healed;
}

std::vector<Rect> Heal::differencesFrom(const Heal& other) const
{
    std::vector<Spot> changed;
    std::ranges::set_symmetric_difference(healedSpots(), other.healedSpots(), std::back_inserter(changed));
    std::vector<Rect> rects(changed.size());
    std::ranges::transform(changed, rects.begin(), &Spot::bounds);
    // The rims of other spots make way for them, here and at their sources.
    const heal::SpotIndex index(changed);
    for (const Spot& spot : healedSpots()) {
        const Rect around = heal::rimBoundsOf(spot);
        if (!index.touching(around).empty() ||
            !index.touching(around.relativeTo({-spot.dx.value_or(0), -spot.dy.value_or(0)})).empty())
            rects.push_back(spot.bounds());
    }
    return rects;
}

Footprint Heal::footprint() const
{
    int margin = 0;
    for (const Spot& spot : spots) {
        const int offset = spot.hasSource() ? std::max(std::abs(spot.dx.value()), std::abs(spot.dy.value()))
                                            : heal::furthestSource * spot.reach();
        if (heals(spot))
            margin = std::max(margin, (2 + heal::furthestRim) * spot.reach() + offset);
    }
    return {margin};
}

bool Heal::isMeasured() const
{
    return std::ranges::all_of(spots, [this](const Spot& spot) { return spot.hasSource() || !heals(spot); });
}

Heal Heal::measuredOn(const Original& original) const
{
    Heal measured = *this;
    if (isMeasured())
        return measured;
    const heal::SpotIndex index(spots);
    parallelFor(static_cast<int>(spots.size()), [&](int place, int) {
        if (Spot& spot = measured.spots[place]; heals(spot) && !spot.hasSource()) {
            const Point offset = heal::sourceFor(spot, index, original.pixels());
            spot.dx = offset.x;
            spot.dy = offset.y;
        }
    });
    return measured;
}

Heal Heal::draft(int halvings) const
{
    Heal small;
    const int half = 1 << halvings >> 1;
    for (const Spot& spot : healedSpots()) {
        if (const int radius = (spot.radius + half) >> halvings; radius > 0)
            small.spots.push_back({spot.x >> halvings, spot.y >> halvings, radius,
                                   (spot.dx.value() + half) >> halvings,
                                   (spot.dy.value() + half) >> halvings});
    }
    return small;
}

} // namespace satin
