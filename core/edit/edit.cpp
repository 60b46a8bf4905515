#include "edit/edit.h"

#include "base/error.h"
#include "base/never_destroyed.h"
#include "base/parallel.h"

namespace satin {
namespace {

/// Where there are several layers, an error names the one that failed.
template <typename Check>
void checkEach(const std::vector<Layer>& layers, const Check& check)
{
    for (std::size_t index = 0; index < layers.size(); ++index) {
        try {
            check(layers[index]);
        } catch (const Error& error) {
            if (layers.size() == 1)
                throw;
            throw Error(error.kind(), aboutLayer(index, error.message()));
        }
    }
}

} // namespace

void Layer::replaceMask(Mask other)
{
    mask = std::move(other);
    selects = AutoMask::None;
}

bool Layer::awaitsBlemishes() const
{
    const auto* heal = std::get_if<Heal>(&operation);
    return heal != nullptr && heal->blemishes > 0 && !faces;
}

Operation Layer::measuredOperation(const Original& original) const
{
    if (flatArea && !isMeasured(operation))
        return satin::measuredOn(operation, original.withFlatArea(*flatArea));
    return satin::measuredOn(operation, original);
}

const Parameter& Edit::borderParameter()
{
    static const NeverDestroyed<Parameter> parameter({
        .key = "border",
        .noun = Message("border-noun", "the border"),
        .choices = {{"repeat"}, {"wrap"}},
        .standard = 0,
    });
    return *parameter;
}

const Parameter& Edit::exposureParameter()
{
    static const NeverDestroyed<Parameter> parameter({
        .key = "exposure",
        .label = Message("exposure-label", "Exposure"),
        .noun = Message("exposure-noun", "the exposure"),
        .explanation = Message("exposure-explanation",
                               "Makes a camera's raw file brighter or darker, in stops, before any layer."),
        .minimum = -50,
        .maximum = 50,
        .stepsPerUnit = 10,
        .standard = 0,
    });
    return *parameter;
}

void Edit::validate() const
{
    checkLayerCount(layers.size());
    exposureParameter().check(development.exposure);
    WhiteBalance::kelvinParameter().check(development.whiteBalance.kelvin);
    WhiteBalance::tintParameter().check(development.whiteBalance.tint);
    checkEach(layers, [](const Layer& layer) {
        satin::validate(layer.operation);
        layer.blend.validate();
    });
}

void Edit::validate(Size imageSize) const
{
    validate();
    checkEach(layers, [&](const Layer& layer) {
        if (layer.visible && layer.flatArea)
            checkFlatArea(*layer.flatArea, imageSize);
        if (layer.visible && layer.isWaiting())
            throw Error(Error::Kind::Usage,
                        Message("skin-not-found-yet",
                                "the layer's mask or blemishes have yet to be found in the picture"));
        if (layer.visible && !spotsFit(layer, imageSize))
            throw Error(Error::Kind::Usage,
                        Message("spot-outside", "a spot lies outside the picture, which has %1 x %2 pixels",
                                imageSize.width, imageSize.height));
        if (layer.visible && layer.mask.exists())
            checkMaskSize(layer.mask.tiling().imageSize(), imageSize);
        else if (layer.visible && !layer.mask.file().empty())
            throw Error(
                Error::Kind::Usage,
                Message("mask-not-read", "the mask %1 is named but has not been read", layer.mask.file()));
    });
}

Edit Edit::measuredOn(const Original& original) const
{
    Edit measured = *this;
    for (Layer& layer : measured.layers) {
        if (layer.visible)
            layer.operation = layer.measuredOperation(original);
    }
    return measured;
}

PixelFormat workingFormat(const Edit& edit, PixelFormat source)
{
    return {source.channels, edit.precision == Precision::Sixteen ? Depth::Sixteen : source.depth};
}

void blendLayer(const Layer& layer, const View& input, const View& filtered, Point origin,
                const MutableView& target, int halvings)
{
    if (!layer.mask.exists())
        return blendPixels(input, filtered, layer.blend, nullptr, target);

    // A few rows at a time, which stay in the cache and are too few for `blendPixels` to share out again.
    const int width = input.size.width;
    const int rows = std::max(1, (1 << 15) / width);
    parallelRows(0, input.size.height, width, [&](int top, int bottom) {
        std::vector<std::uint16_t> values(static_cast<std::size_t>(width) * rows);
        for (int y = top; y < bottom; y += rows) {
            const Rect strip{0, y, width, std::min(rows, bottom - y)};
            const MutableView mask{reinterpret_cast<std::byte*>(values.data()), strip.size(), Mask::format,
                                   width * sizeof values[0]};
            layer.mask.read(halvings, {origin.x, origin.y + y}, mask);
            const View maskView = mask.readOnly();
            blendPixels(input.cropped(strip), filtered.cropped(strip), layer.blend, &maskView,
                        target.cropped(strip));
        }
    });
}

bool spotsFit(const Layer& layer, Size imageSize)
{
    const auto* heal = std::get_if<Heal>(&layer.operation);
    return heal == nullptr || std::ranges::all_of(heal->spots, [imageSize](const Spot& spot) {
               return spot.x < imageSize.width && spot.y < imageSize.height;
           });
}

void checkLayerCount(std::size_t count)
{
    if (count > Edit::maximumLayers) {
        throw Error(Error::Kind::Usage,
                    Message("layers-too-many",
                            "there is no room for layer %1: an edit holds %2 layers at most",
                            Edit::maximumLayers + 1, Edit::maximumLayers));
    }
}

Message aboutLayer(std::size_t index, const Message& message)
{
    return Message("about-layer", "layer %1: %2", index + 1, message);
}

} // namespace satin
