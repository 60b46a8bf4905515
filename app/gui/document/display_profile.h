#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace satin::gui {

/// Converts pixels from an image's colour profile to sRGB, which the screen is taken to be. All the costly
/// work is done once, here, because conversion runs for every frame. Any thread.
class DisplayProfile {
public:
    /// With no profile, a damaged one, or one that is sRGB in all but name, it changes nothing.
    explicit DisplayProfile(std::string_view icc);

    bool changesNothing() const { return !m_transform && m_greys.empty() && m_lights.empty(); }

    /// Converts opaque 0xAARRGGBB pixels in place.
    void convert(std::span<std::uint32_t> pixels) const;

private:
    void tabulateGreys(void* profile);
    void tabulateLights(void* profile);

    /// For a grey profile, the colour of each level.
    std::vector<std::uint32_t> m_greys;
    /// For a profile of curves and a matrix, as nearly all are: the linear sRGB light that each level of red,
    /// then of green, then of blue gives. Adding three of these is several times quicker than Little CMS.
    std::vector<std::array<int, 4>> m_lights;
    /// The sRGB level of each amount of light.
    std::vector<std::uint8_t> m_levels;
    /// For any other profile.
    std::shared_ptr<void> m_transform;
};

} // namespace satin::gui
