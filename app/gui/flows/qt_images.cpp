#include "gui/flows/qt_images.h"

#include "image/sample_layout.h"

#include <limits>

namespace satin::gui {
namespace {

/// Both are four samples in the order red, green, blue, alpha.
QImage::Format fourSampleFormat(PixelFormat format)
{
    if (format.depth == Depth::Sixteen)
        return format.hasAlpha() ? QImage::Format_RGBA64 : QImage::Format_RGBX64;
    return format.hasAlpha() ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888;
}

} // namespace

QImage toQImage(const View& pixels)
{
    QImage image(pixels.size.width, pixels.size.height, fourSampleFormat(pixels.format));
    if (image.isNull())
        throw std::bad_alloc();
    withSampleLayout(pixels.format, [&]<typename Sample>(Sample, auto count) {
        for (int y = 0; y < pixels.size.height; ++y) {
            const Sample* in = pixels.row<Sample>(y);
            auto* out = reinterpret_cast<Sample*>(image.scanLine(y));
            for (int x = 0; x < pixels.size.width; ++x, in += count, out += 4) {
                for (int c = 0; c < 3; ++c)
                    out[c] = in[count < 3 ? 0 : c];
                out[3] = count % 2 == 0 ? in[count - 1] : std::numeric_limits<Sample>::max();
            }
        }
    });
    return image;
}

Image toImage(const QImage& image)
{
    const bool deep = image.depth() > 32 || image.format() == QImage::Format_Grayscale16;
    const PixelFormat format{image.hasAlphaChannel() ? Channels::Rgba : Channels::Rgb,
                             deep ? Depth::Sixteen : Depth::Eight};
    Image result({image.width(), image.height()}, format);
    const QImage plain = image.convertToFormat(fourSampleFormat(format));
    if (plain.isNull())
        throw std::bad_alloc();
    const MutableView pixels = result.edit();
    const int inBytes = 4 * format.bytesPerSample();
    for (int y = 0; y < image.height(); ++y) {
        const auto* in = reinterpret_cast<const std::byte*>(plain.constScanLine(y));
        for (int x = 0; x < image.width(); ++x)
            std::copy_n(in + x * inBytes, format.bytesPerPixel(), pixels.row(y) + x * format.bytesPerPixel());
    }
    return result;
}

} // namespace satin::gui
