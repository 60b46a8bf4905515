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
    m_mips.push_back(std::move(image));
    while (std::max(bounds.width, bounds.height) > smallestSide && lastMip() < Tiling::sideShift) {
        bounds = reduced(bounds, 1);
        m_mips.emplace_back(bounds.size(), format);
    }
    propagate(0, mip(0).bounds());
}

Pyramid Pyramid::copy() const
{
    Pyramid twin;
    for (const Image& image : m_mips)
        twin.m_mips.push_back(Image::copyOf(image.view()));
    return twin;
}

void Pyramid::propagate(int index, Rect mipRect)
{
    for (; index < lastMip(); ++index) {
        mipRect = reduced(mipRect, 1);
        halve(mip(index).view(), mipRect, mip(index + 1).edit());
    }
}

} // namespace satin::gui
