#include "image/test_card.h"

#include <random>

namespace satin {

Image noiseCard(PixelFormat format, int spread, bool transparent)
{
    Image image({43, 11}, format);
    const MutableView pixels = image.edit();
    spread = std::clamp(spread, 3, format.maximum());
    std::minstd_rand random;
    withSampleType(format.depth, [&]<typename Sample>(Sample) {
        for (int index = 0; index < pixels.size.area() * format.channelCount(); ++index) {
            auto value = (format.maximum() - spread) / 2 + random() % (spread + 1);
            if (index % format.channelCount() == format.colourCount())
                value = format.maximum() * (transparent ? random() % 4 : 3) / 3;
            pixels.row<Sample>(0)[index] = static_cast<Sample>(value);
        }
    });
    return image;
}

} // namespace satin
