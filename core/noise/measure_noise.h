#pragma once

#include "image/view.h"
#include "noise/noise_profile.h"

#include <optional>

namespace satin {

enum class Scene {
    Any,
    /// A person vouches that it has no texture, though its brightness may drift.
    Flat,
};

/// The noise of a picture, from its pixels alone; docs/methods.md has the method. Absent where no 8 x 8
/// block of pixels is visible. Every machine gets the same bits. Takes some tens of milliseconds at any size;
/// any thread.
std::optional<NoiseProfile> measureNoise(const View& image, Scene scene = Scene::Any);

} // namespace satin
