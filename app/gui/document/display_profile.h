#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace satin::gui {

/// Whether pixels can be converted to this ICC profile for a screen.
bool suitsMonitor(std::string_view icc);

/// Converts pixels from an image's colour profile to the monitor's. All the costly work is done once, here,
/// because conversion runs for every frame. Any thread.
class DisplayProfile {
public:
    /// A profile that is empty or damaged counts as sRGB.
    explicit DisplayProfile(std::string_view icc = {}, std::string_view monitorIcc = {});

    bool changesNothing() const { return !m_transform && m_greys.empty() && m_lights.empty(); }

    /// Converts opaque 0xAARRGGBB pixels in place.
    void convert(std::span<std::uint32_t> pixels) const;

private:
    void tabulateGreys(void* profile, void* monitor);
    /// It makes the monitor's curves straight.
    void tabulateLights(void* profile, void* monitor);

    /// For a grey profile, the colour of each level.
    std::vector<std::uint32_t> m_greys;
    /// For profiles of curves and a matrix, as nearly all are: the monitor's linear light that each level of
    /// red, then of green, then of blue gives. Adding three of these is several times quicker than Little
    /// CMS.
    std::vector<std::array<int, 4>> m_lights;
    /// The monitor's level for each amount of light, in red, green and blue.
    std::array<std::vector<std::uint8_t>, 3> m_levels;
    /// For any other profiles.
    std::shared_ptr<void> m_transform;
};

} // namespace satin::gui
