#include "surface_blur/brightness.h"

#include "base/parallel.h"
#include "statistics/weights.h"

namespace satin {

Image brightnessOf(const View& colours)
{
    const bool alpha = colours.format.hasAlpha();
    Image image(colours.size, {alpha ? Channels::GreyAlpha : Channels::Grey, colours.format.depth});
    const MutableView grey = image.edit();
    withSampleType(colours.format.depth, [&]<typename Sample>(Sample) {
        parallelRows(0, grey.size.height, grey.size.width, [&](int top, int bottom) {
            const int step = colours.format.channelCount();
            const int width = grey.size.width;
            for (int y = top; y < bottom; ++y) {
                const Sample* in = colours.row<Sample>(y);
                Sample* out = grey.row<Sample>(y);
                for (int x = 0; x < width; ++x, in += step) {
                    *out++ = static_cast<Sample>(Weights::rec709().levelOf(in, 3));
                    if (alpha)
                        *out++ = in[3];
                }
            }
        });
    });
    return image;
}

void setBrightness(const View& colours, const View& model, const MutableView& target)
{
    withSampleType(colours.format.depth, [&]<typename Sample>(Sample) {
        parallelRows(0, target.size.height, target.size.width, [&](int top, int bottom) {
            const PixelFormat format = colours.format;
            const PixelFormat modelFormat = model.format;
            const int width = target.size.width;
            for (int y = top; y < bottom; ++y) {
                for (int x = 0; x < width; ++x) {
                    const Sample* in = colours.row<Sample>(y) + x * format.channelCount();
                    const Sample* wanted = model.row<Sample>(y) + x * modelFormat.channelCount();
                    Sample* out = target.row<Sample>(y) + x * format.channelCount();
                    const int lift = Weights::rec709().levelOf(wanted, modelFormat.colourCount()) -
                                     Weights::rec709().levelOf(in, 3);
                    for (int channel = 0; channel < 3; ++channel)
                        out[channel] =
                            static_cast<Sample>(std::clamp(in[channel] + lift, 0, format.maximum()));
                    if (format.hasAlpha())
                        out[3] = in[3];
                }
            }
        });
    });
}

} // namespace satin
