#include "render/render.h"

#include "backend/host_effect.h"
#include "backend/slices.h"
#include "image/depth_change.h"
#include "image/tile_grid.h"
#include "image/wrapping.h"
#include "operation/chain.h"

namespace satin {
namespace {

Control partOf(const Control& control, std::size_t index, std::size_t count)
{
    const auto share = [count](std::size_t done) {
        return static_cast<double>(done) / static_cast<double>(count);
    };
    return control.part(share(index), share(index + 1));
}

/// Runs layers on a backend, in slices. Its functions give false when cancelled.
class LayerRunner {
public:
    explicit LayerRunner(Backend& backend) : m_backend(backend) {}

    const Timing& timing() const { return m_timing; }

    bool run(const Layer& layer, const Link& link, const Control& control)
    {
        if (staysOnDevice(layer.operation))
            return runOnDevice(layer, link, control);
        if (!runStepByStep(layer.operation, link, control))
            return false;
        blendOnHost(layer, link);
        return true;
    }

    /// The same for a link whose input is the whole picture, which is joined to itself at its edges.
    bool runWrapped(const Layer& layer, const Link& link, const Control& control)
    {
        const Rect read = footprintOf(layer.operation).inputFor(link.rect);
        const Rect inner = link.rect.relativeTo(read.origin());
        const Image input = wrappedPart(link.input.view(), read);
        Image output(read.size(), input.format());
        if (!run(Layer{layer.operation}, {link.index, input, inner, output, {}}, control))
            return false;
        copyPixels(output.view().cropped(inner), link.output.edit().cropped(link.rect));
        blendOnHost(layer, link);
        return true;
    }

private:
    /// Whether to send each slice once, and keep it on the device through all the layer's steps and its
    /// blend. That saves transfers, but every earlier step must then compute each slice's margin too.
    bool staysOnDevice(const Operation& operation) const
    {
        // Beyond this, margins take a large share of the pieces in which a slice reaches the device.
        constexpr int widestMargin = 128;
        return !m_backend.device().sharesHostMemory &&
               (stepsOf(operation).size() == 1 || footprintOf(operation).widestMargin() <= widestMargin);
    }

    bool runOnDevice(const Layer& layer, const Link& link, const Control& control)
    {
        return inSlices(layer.operation, link, control, [&](Rect slice) {
            if (!layer.mask.exists())
                return m_backend.apply(link.input, slice, {layer.operation, layer.blend}, link.output);

            // The mask travels in one small image that is used again and again, since touching a large fresh
            // one takes longer than a GPU needs for the whole layer.
            constexpr int maskPixels = 3 << 20;
            const int rows =
                std::max(maskPixels / slice.width + 1, 8 * footprintOf(layer.operation).widestMargin());
            const TileGrid strips(slice, {slice.width, rows});
            Timing timing;
            for (int index = 0; index < strips.count(); ++index) {
                const Rect strip = strips.tile(index);
                const Effect effect{layer.operation, layer.blend, &readMask(layer.mask, link, strip),
                                    strip.origin()};
                timing += m_backend.apply(link.input, strip, effect, link.output);
            }
            return timing;
        });
    }

    bool runStepByStep(const Operation& operation, const Link& link, const Control& control)
    {
        const std::size_t count = stepsOf(operation).size();
        return runSteps(operation, link.input, link.rect, link.output,
                        [&](const Operation& step, const Link& part) {
                            return inSlices(step, part, partOf(control, part.index, count), [&](Rect slice) {
                                return m_backend.apply(part.input, slice, {step}, part.output);
                            });
                        });
    }

    template <typename Apply>
    bool inSlices(const Operation& operation, const Link& link, const Control& control, const Apply& apply)
    {
        Slices slices = Slices::forOperation(link.rect, m_backend.device(), operation, link.input.format());
        while (const auto slice = slices.next()) {
            if (control.cancelled())
                return false;
            const Stopwatch watch;
            const Timing timing = apply(*slice);
            slices.took(watch.elapsed() - timing.setup);
            m_timing += timing;
            control.report(slices.progress());
        }
        return true;
    }

    void blendOnHost(const Layer& layer, const Link& link)
    {
        const Point origin{link.origin.x + link.rect.x, link.origin.y + link.rect.y};
        const MutableView output = link.output.edit().cropped(link.rect);
        blendLayer(layer, link.input.view().cropped(link.rect), output.readOnly(), origin, output);
    }

    /// An image whose corner holds the mask for `rect`, until the next call.
    const Image& readMask(const Mask& mask, const Link& link, Rect rect)
    {
        // Fresh memory is slow to touch, and the worker would have to map it too.
        if (!m_mask || !m_mask->bounds().contains(Rect::of(rect.size())))
            m_mask.emplace(rect.size(), Mask::format);
        mask.read(0, {link.origin.x + rect.x, link.origin.y + rect.y},
                  m_mask->edit().cropped(Rect::of(rect.size())));
        return *m_mask;
    }

    Backend& m_backend;
    Timing m_timing;
    std::optional<Image> m_mask;
};

Edit withActiveLayersMeasured(const Edit& edit, const Image& source)
{
    Edit active = edit.measuredOn(source.view());
    std::erase_if(active.layers, [](const Layer& layer) { return !layer.isActive(); });
    return active;
}

std::vector<Footprint> footprintsOfLayers(const std::vector<Layer>& layers)
{
    std::vector<Footprint> footprints(layers.size());
    std::ranges::transform(layers, footprints.begin(),
                           [](const Layer& layer) { return footprintOf(layer.operation); });
    return footprints;
}

bool readsAcrossEdges(const Edit& edit, Rect rect, Size imageSize)
{
    return edit.border == Border::Wrap &&
           !Rect::of(imageSize).contains(footprintOf(footprintsOfLayers(edit.layers)).inputFor(rect));
}

RenderReport runLayers(Backend& backend, const Image& source, const Edit& edit, Rect rect, Image& target,
                       const Control& control)
{
    const std::vector<Layer>& layers = edit.layers;
    const bool wraps = readsAcrossEdges(edit, rect, source.size());
    if (wraps && layers.size() > 1 && rect != source.bounds()) {
        // What the lower layers must supply is no rectangle, so everything is rendered.
        Image whole(source.size(), source.format());
        const RenderReport report = runLayers(backend, source, edit, source.bounds(), whole, control);
        copyPixels(whole.view().cropped(rect), target.edit().cropped(rect));
        return report;
    }

    const Stopwatch watch;
    LayerRunner runner(backend);
    const bool finished = runChain(source, rect, footprintsOfLayers(layers), target, [&](const Link& link) {
        const Control part = partOf(control, link.index, layers.size());
        return wraps ? runner.runWrapped(layers[link.index], link, part)
                     : runner.run(layers[link.index], link, part);
    });
    if (layers.empty())
        control.report(1);
    return {finished, watch.elapsed() - runner.timing().setup, runner.timing().compute};
}

/// The 16-bit copies have the picture's size, but take memory only where they are written.
RenderReport runAtSixteenBits(Backend& backend, const Image& source, const Edit& edit, Rect rect,
                              Image& target, const Control& control)
{
    const PixelFormat wide{source.format().channels, Depth::Sixteen};
    std::optional<Image> widened;
    if (source.format() != wide) {
        const Rect read = inputFor(edit, rect, source.size());
        widened.emplace(source.size(), wide).expectWriting(read);
        widenPixels(source.view().cropped(read), widened->edit().cropped(read));
    }
    const Image& input = widened ? *widened : source;
    if (target.format() == wide)
        return runLayers(backend, input, edit, rect, target, control);

    Image result(source.size(), wide);
    const RenderReport report = runLayers(backend, input, edit, rect, result, control);
    widened.reset();
    target.expectWriting(rect);
    if (report.finished)
        ditherPixels(result.view().cropped(rect), rect.origin(), target.edit().cropped(rect));
    return report;
}

} // namespace

Rect inputFor(const Edit& edit, Rect rect, Size imageSize)
{
    return readsAcrossEdges(edit, rect, imageSize)
               ? Rect::of(imageSize)
               : footprintOf(footprintsOfLayers(edit.layers)).inputFor(rect, imageSize);
}

int typicalCostOf(const Edit& edit, PixelFormat source)
{
    int cost = 0;
    for (const Layer& layer : edit.layers)
        cost += layer.isActive() ? costOf(layer.operation, workingFormat(edit, source)).typical : 0;
    return cost;
}

RenderReport render(Backend& backend, const Image& source, const Edit& edit, Image& target,
                    const Control& control)
{
    return renderRegion(backend, source, edit, source.bounds(), target, control);
}

RenderReport renderRegion(Backend& backend, const Image& source, const Edit& edit, Rect rect, Image& target,
                          const Control& control)
{
    edit.validate(source.size());
    const bool changesDepth =
        edit.precision == Precision::Sixteen &&
        (source.format().depth == Depth::Eight || target.format().depth == Depth::Eight);
    if (changesDepth && target.size() == source.size() &&
        target.format().channels == source.format().channels) {
        checkRegion(source, rect);
        return runAtSixteenBits(backend, source, withActiveLayersMeasured(edit, source), rect, target,
                                control);
    }
    checkTarget(source, rect, target);
    return runLayers(backend, source, withActiveLayersMeasured(edit, source), rect, target, control);
}

} // namespace satin
