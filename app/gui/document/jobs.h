#pragma once

// Jobs that take several layers, and that the panel gives one slider or two. They are known by what their
// layers do, whatever those are called. Any thread may call.

#include "edit/edit.h"

namespace satin::gui {

/// Places in the edit. Other faces may have layers of their own.
struct PortraitLayers {
    std::size_t smoothing = 0;
    std::size_t redness = 0;
};
std::optional<PortraitLayers> findPortrait(const Edit& edit);

enum class PortraitControl { Smoothing, Blemishes, Redness };
/// From 0 to 100, for one face or for everyone. These need an edit that has a portrait. Setting throws a
/// Usage error if there is no room for the layers that it needs.
int valueOf(const Edit& edit, PortraitControl control, const std::optional<PlacedFace>& face);
void setValue(Edit& edit, PortraitControl control, const std::optional<PlacedFace>& face, int value);

/// The place of the first of the two layers that remove banding.
std::optional<std::size_t> findBanding(const Edit& edit);
/// It scales both their thresholds. These need an edit that has them.
inline constexpr int usualBandingStrength = 5;
inline constexpr int greatestBandingStrength = 20;
int bandingStrengthOf(const Edit& edit);
void setBandingStrength(Edit& edit, int strength);

bool belongsToJob(const Edit& edit, std::size_t layer);
bool hasJob(const Edit& edit);

} // namespace satin::gui
