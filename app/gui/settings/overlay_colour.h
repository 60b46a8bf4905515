#pragma once

namespace satin::gui {

/// What the overlay tints with. Next to red, skin looks grey-green, so blue comes first.
enum class OverlayColour { Blue, Red, Green, Black, White };

} // namespace satin::gui
