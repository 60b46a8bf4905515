#include "gui/document/pyramid.h"

#include "gui/document/reduction.h"
#include "image/tiling.h"

namespace satin::gui {
namespace {

constexpr int smallestSide = 64;

} // namespace

Pyramid::Pyramid(Image image)
{
    Rect bounds = image.bounds();
    const PixelFormat format = image.format();
    m_levels.push_back(std::move(image));
    while (std::max(bounds.width, bounds.height) > smallestSide && lastLevel() < Tiling::sideShift) {
        bounds = reduced(bounds, 1);
        m_levels.emplace_back(bounds.size(), format);
    }
    propagate(0, level(0).bounds());
}

Pyramid Pyramid::copy() const
{
    Pyramid twin;
    for (const Image& image : m_levels)
        twin.m_levels.push_back(Image::copyOf(image.view()));
    return twin;
}

Pyramid Pyramid::blank() const
{
    Pyramid twin;
    for (const Image& image : m_levels)
        twin.m_levels.emplace_back(image.size(), image.format());
    return twin;
}

void Pyramid::propagate(int index, Rect levelRect)
{
    for (; index < lastLevel(); ++index) {
        levelRect = reduced(levelRect, 1);
        halve(level(index).view(), levelRect, level(index + 1).edit());
    }
}

} // namespace satin::gui
