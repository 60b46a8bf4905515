#pragma once

// Placing and removing Heal's spots in an edit. Any thread may call.

#include "edit/edit.h"

namespace satin::gui {

/// Those that its visible layers heal.
std::vector<Spot> healedSpotsOf(const Edit& edit);
/// The smallest of those that covers the point.
std::optional<Spot> spotAt(const Edit& edit, Point point);

/// The place of the Heal layer that new spots go to: `wanted` if that is one, or else the first. Where there
/// is none, one is added after any Denoise. Throws a Usage error if there is no room.
std::size_t ensureHeal(Edit& edit, std::optional<std::size_t> wanted = {});
/// Throws a Usage error if the layer is full.
void addSpot(Layer& layer, const Spot& spot);
void removeSpot(Edit& edit, const Spot& spot);

} // namespace satin::gui
