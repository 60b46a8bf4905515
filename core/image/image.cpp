#include "image/image.h"

#include "base/error.h"

#include <string>

namespace satin {
namespace {

std::uint64_t nextRevision()
{
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

MutableView packed(Size size, PixelFormat format)
{
    checkImageSize(size.width, size.height);
    return {nullptr, size, format, static_cast<std::size_t>(size.width) * format.bytesPerPixel()};
}

} // namespace

void checkImageSize(std::int64_t width, std::int64_t height)
{
    if (width < 1 || height < 1)
        throw Error(Error::Kind::File,
                    Message("image-empty", "the picture is %1 x %2 pixels, so it is empty", width, height));
    if (width > maximumSide || height > maximumSide || width * height > maximumPixels) {
        throw Error(
            Error::Kind::File,
            Message("image-too-large",
                    "the picture is %1 x %2 pixels; the limit is 1,000 megapixels and 100,000 pixels a side",
                    width, height));
    }
}

Image::Image(const MutableView& pixels) : m_pixels(pixels), m_revision(nextRevision()) {}

Image::Image(Size size, PixelFormat format)
    : Image(size, format, std::make_shared<SharedMemory>(packed(size, format).spanBytes()))
{
}

Image::Image(Size size, PixelFormat format, std::shared_ptr<SharedMemory> memory)
    : Image(packed(size, format))
{
    if (!memory || memory->size() < m_pixels.spanBytes())
        throw Error(Error::Kind::Usage,
                    Message("image-memory-too-small", "the memory is smaller than its picture"));
    m_memory = std::move(memory);
    m_pixels.data = m_memory->data();
}

Image Image::copyOf(const View& pixels)
{
    Image image(pixels.size, pixels.format);
    image.expectWriting(image.bounds());
    copyPixels(pixels, image.edit());
    return image;
}

Image Image::borrow(const MutableView& pixels)
{
    checkImageSize(pixels.size.width, pixels.size.height);
    const auto misaligned = (reinterpret_cast<std::uintptr_t>(pixels.data) | pixels.stride) %
                            static_cast<std::size_t>(pixels.format.bytesPerSample());
    if (pixels.data == nullptr || pixels.stride < pixels.rowBytes() || misaligned != 0)
        throw Error(Error::Kind::Usage,
                    Message("borrowed-pixels-misaligned",
                            "borrowed pixels need aligned samples and a stride of a row or more"));
    return Image(pixels);
}

Image Image::alias() const
{
    Image same(m_pixels);
    same.m_memory = m_memory;
    same.m_revision = revision();
    return same;
}

Image::Image(Image&& other) noexcept
    : m_memory(std::move(other.m_memory)), m_pixels(std::exchange(other.m_pixels, {})),
      m_revision(other.revision())
{
}

Image& Image::operator=(Image&& other) noexcept
{
    m_memory = std::move(other.m_memory);
    m_pixels = std::exchange(other.m_pixels, {});
    m_revision = other.revision();
    return *this;
}

void Image::expectWriting(Rect rect) const
{
    if (m_memory && 4 * rect.area() >= 3 * size().area())
        m_memory->expectFullUse();
}

MutableView Image::edit()
{
    m_revision = nextRevision();
    return m_pixels;
}

} // namespace satin
