#include "opencl/device_image.h"

#include "image/image.h"

#include <limits>

namespace satin::opencl {

DeviceImage DeviceImage::in(Buffer<cl_uchar> buffer, Size size, PixelFormat format)
{
    return {std::move(buffer), size, format, static_cast<std::size_t>(size.width) * format.bytesPerPixel()};
}

DeviceImage DeviceImage::allocate(const Queue& queue, Size size, PixelFormat format)
{
    checkImageSize(size.width, size.height);
    return in({queue, static_cast<std::size_t>(size.area()) * format.bytesPerPixel()}, size, format);
}

DeviceImage DeviceImage::upload(const Queue& queue, const View& pixels)
{
    DeviceImage image{{queue, pixels.spanBytes()}, pixels.size, pixels.format, pixels.stride};
    image.buffer.write({pixels.row<cl_uchar>(0), pixels.spanBytes()});
    return image;
}

void DeviceImage::download(const MutableView& pixels) const
{
    checkAlike({nullptr, size, format, stride}, pixels.readOnly());
    std::vector<cl_uchar> bytes(offset + (size.height - 1) * stride + pixels.rowBytes());
    buffer.read(bytes);
    copyPixels({reinterpret_cast<const std::byte*>(bytes.data()) + offset, size, format, stride}, pixels);
}

DeviceImage DeviceImage::cropped(Rect rect) const
{
    return {buffer, rect.size(), format, stride, offset + rect.y * stride + rect.x * format.bytesPerPixel()};
}

void DeviceImage::validate() const
{
    checkImageSize(size.width, size.height);
    const View shape{nullptr, size, format, stride};
    if (stride < shape.rowBytes() || stride > std::numeric_limits<cl_int>::max() ||
        (stride | offset) % format.bytesPerSample() != 0 || offset > buffer.bytes() ||
        shape.spanBytes() > buffer.bytes() - offset)
        throw Error(Error::Kind::Usage,
                    Message("image-outside-buffer",
                            "the picture does not lie inside its buffer in whole, aligned rows"));
}

} // namespace satin::opencl
