#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace satin::gui {

/// Converts pixels from an image's colour profile to sRGB, which the screen is taken to be.
/// It keeps its transform, because building one takes longer than drawing a frame. Any thread.
class DisplayProfile {
public:
    /// With no profile, a damaged one, or one that is sRGB in all but name, it changes nothing.
    explicit DisplayProfile(std::string_view icc);

    bool changesNothing() const { return !m_transform && m_greys.empty(); }

    /// Converts 0xAARRGGBB pixels in place, and leaves their alpha alone.
    void convert(std::span<std::uint32_t> pixels) const;

private:
    std::shared_ptr<void> m_transform;
    /// For a grey profile, the colour of each level.
    std::vector<std::uint32_t> m_greys;
};

} // namespace satin::gui
