#pragma once

#include "edit/mask.h"

#include <optional>

namespace satin {

/// The pixels of an image that are to be measured: those in a rectangle where a mask, if there is one, is at
/// least half white. Whatever measures leaves out transparent pixels, so under a mask it is given a copy in
/// which the others are transparent. Any thread may read it.
class Area {
public:
    /// `image` must outlive it. Throws a Usage error for a region outside the image, or a mask of another
    /// size.
    explicit Area(const Image& image, std::optional<Rect> region = {}, const Mask& mask = {});

    const Image& whole() const { return m_whole; }
    /// As it was asked for.
    Rect region() const { return m_region; }

    /// What to measure: `rect` of `pixels`, which have the whole image's size and colours.
    const Image& pixels() const { return m_masked ? *m_masked : m_whole; }
    Rect rect() const { return m_rect; }
    View view() const { return pixels().view().cropped(m_rect); }

    bool hasMask() const { return m_masked.has_value(); }
    /// Whether the mask leaves nothing of the region.
    bool isMaskedOut() const { return m_isMaskedOut; }

private:
    const Image& m_whole;
    Rect m_region;
    /// The region, cut down to what the mask leaves of it, so that the noise is sampled there.
    Rect m_rect;
    std::optional<Image> m_masked;
    bool m_isMaskedOut = false;
};

} // namespace satin
