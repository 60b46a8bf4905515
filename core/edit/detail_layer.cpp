#include "edit/detail_layer.h"

#include "base/parallel.h"

namespace satin {

Image detailLayer(const View& source, const View& result)
{
    checkAlike(source, result);
    const PixelFormat format = source.format;
    const int scale = 257 / format.unitsPerLevel();
    Image layer(source.size, {format.channels, Depth::Sixteen});
    const MutableView target = layer.edit();
    withSampleType(format.depth, [&]<typename Sample>(Sample) {
        parallelRows(0, source.size.height, source.size.width, [&](int top, int bottom) {
            const int samples = source.size.width * format.channelCount();
            for (int y = top; y < bottom; ++y) {
                const Sample* before = source.row<Sample>(y);
                const Sample* after = result.row<Sample>(y);
                auto* out = target.row<std::uint16_t>(y);
                // Halving rounds down, which keeps the largest difference inside the range.
                for (int index = 0; index < samples; ++index)
                    out[index] =
                        static_cast<std::uint16_t>(((before[index] - after[index]) * scale + 65536) / 2);
                for (int index = format.colourCount(); format.hasAlpha() && index < samples;
                     index += format.channelCount())
                    out[index] = static_cast<std::uint16_t>(before[index] * scale);
            }
        });
    });
    return layer;
}

} // namespace satin
