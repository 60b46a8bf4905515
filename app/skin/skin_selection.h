#pragma once

// Giving the layers that wait for them the masks and the blemishes of one picture. Any thread may call.

#include "edit/edit.h"
#include "skin/find_skin.h"

namespace satin {

/// Blocks for up to a second. `profile` is the pixels' ICC profile. Gives nothing when stopped.
std::optional<skin::Skin> findSkin(const View& pixels, const std::string& profile,
                                   const std::stop_token& stop = {});
std::optional<Mask> findBackground(const View& pixels, const std::string& profile,
                                   const std::stop_token& stop = {});

/// For its mask, or its blemishes.
bool awaitsSkin(const Edit& edit);
bool awaitsBackground(const Edit& edit);

/// Each layer that awaits skin gets its mask or its spots, and settings that were chosen for another face are
/// changed to suit this one. Where there is no face the mask is black, so those layers change nothing.
Edit withSkin(Edit edit, const skin::Skin& skin);
Edit withBackground(Edit edit, const Mask& background);

} // namespace satin
