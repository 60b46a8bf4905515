#include "render/render.h"

#include "backend/host_steps.h"
#include "backend/slices.h"
#include "base/error.h"
#include "builtin/builtin_backend.h"
#include "image/depth_change.h"
#include "image/tile_grid.h"
#include "image/wrapping.h"
#include "operation/chain.h"
#include "render/masked_work.h"

namespace satin {
namespace {

using Layers = std::span<const Layer>;

/// For `length` of `count` equal parts, from the one at `index`.
Control partOf(const Control& control, std::size_t index, std::size_t count, std::size_t length = 1)
{
    const auto share = [count](std::size_t done) {
        return static_cast<double>(done) / static_cast<double>(count);
    };
    return control.part(share(index), share(index + length));
}

/// Whether to send each slice once, and keep it on the device through all the layers' steps and blends.
/// That saves transfers, but every earlier step must then compute each slice's margin too.
bool stayOnDevice(const DeviceInfo& device, Layers layers)
{
    // Beyond this, margins take a large share of the pieces in which a slice reaches the device.
    constexpr int widestMargin = 160;
    // With more, the masks would push the source off the device.
    constexpr int mostMasks = 3;
    const bool isOneStep = layers.size() == 1 && stepsOf(layers.front().operation).size() == 1;
    return !device.sharesHostMemory && std::ranges::none_of(layers, &Layer::staysInsideMask) &&
           (isOneStep || footprintOf(footprintsOf(layers)).widestMargin() <= widestMargin) &&
           std::ranges::count_if(layers, [](const Layer& layer) { return layer.mask.exists(); }) <= mostMasks;
}

/// Cuts layers into the longest runs that stay on the device. Any other layer is a group by itself.
std::vector<Layers> groupsOf(Layers layers, const DeviceInfo& device, bool wraps)
{
    std::vector<Layers> groups;
    while (!layers.empty()) {
        std::size_t count = 1;
        while (!wraps && count < layers.size() && stayOnDevice(device, layers.first(count + 1)))
            ++count;
        groups.push_back(layers.first(count));
        layers = layers.subspan(count);
    }
    return groups;
}

/// Runs layers on a backend, in slices. Its functions give false when cancelled.
class LayerRunner {
public:
    explicit LayerRunner(Backend& backend) : m_backend(backend) {}

    const Timing& timing() const { return m_timing; }

    /// For one of `groupsOf`. What the masks leave out is only copied.
    bool runSelected(Layers group, const HostTask& task, bool wraps, const Control& control)
    {
        // A part costs a GPU a round trip, in which it could have done a large piece.
        const std::int64_t overhead = m_backend.device().sharesHostMemory ? 1 << 15 : 1 << 20;
        const std::vector<Rect> parts = selectedPartsOf(
            group, task.pictureRect(), footprintOf(footprintsOf(group)).widestMargin(), overhead);
        if (parts != std::vector{task.pictureRect()})
            copyPixels(task.source.view().cropped(task.rect), task.target.edit().cropped(task.rect));
        std::size_t total = 0;
        for (const Rect& part : parts)
            total += part.area();
        for (std::size_t done = 0; const Rect& part : parts) {
            if (!runPart(group, task.in(part.relativeTo(task.origin)), wraps,
                         partOf(control, done, total, part.area())))
                return false;
            done += part.area();
        }
        if (parts.empty())
            control.report(1);
        return true;
    }

private:
    bool runPart(Layers group, const HostTask& task, bool wraps, const Control& control)
    {
        if (group.front().staysInsideMask())
            return runInsideMask(group.front(), task, wraps, control);
        return wraps ? runWrapped(group.front(), task, control) : run(group, task, control);
    }

    /// The operation takes the rest of the picture for transparent.
    bool runInsideMask(const Layer& layer, const HostTask& task, bool wraps, const Control& control)
    {
        const Rect read = wraps ? task.source.bounds()
                                : footprintOf(layer.operation).inputFor(task.rect, task.source.size());
        const Point origin = task.in(read).pictureRect().origin();
        const Image input = hiddenOutside(layer.mask, task.source.view().cropped(read), origin);
        Image output(read.size(), input.format());
        const HostTask inner{input, task.rect.relativeTo(read.origin()), output, origin};
        if (!runSelected(std::array{Layer{layer.operation}}, inner, wraps, control))
            return false;
        restoreChannels(output.view().cropped(inner.rect), task.source.view().cropped(task.rect),
                        task.target.edit().cropped(task.rect));
        blendOnHost(layer, task);
        return true;
    }

    bool run(Layers group, const HostTask& task, const Control& control)
    {
        if (group.size() == 1 && std::holds_alternative<Heal>(group.front().operation))
            return runOnHost(group.front(), task, control);
        if (group.size() > 1 || stayOnDevice(m_backend.device(), group))
            return runOnDevice(group, task, control);
        if (!runStepByStep(group.front().operation, task, control))
            return false;
        blendOnHost(group.front(), task);
        return true;
    }

    /// The same for one layer and a task whose source is the whole picture, which is joined to itself at its
    /// edges.
    bool runWrapped(const Layer& layer, const HostTask& task, const Control& control)
    {
        const Rect read = footprintOf(layer.operation).inputFor(task.rect);
        const Rect inner = task.rect.relativeTo(read.origin());
        const Image input = wrappedPart(task.source.view(), read);
        Image output(read.size(), input.format());
        if (!run(std::array{Layer{layer.operation}}, {input, inner, output, read.origin()}, control))
            return false;
        copyPixels(output.view().cropped(inner), task.target.edit().cropped(task.rect));
        blendOnHost(layer, task);
        return true;
    }

    /// Heal touches few pixels, and reads far. By itself, it is done before a device would have its input.
    bool runOnHost(const Layer& layer, const HostTask& task, const Control& control)
    {
        if (control.cancelled())
            return false;
        m_timing += BuiltinBackend().apply(task, {{layer.operation}});
        blendOnHost(layer, task);
        control.report(1);
        return true;
    }

    bool runOnDevice(Layers group, const HostTask& task, const Control& control)
    {
        std::vector<Operation> operations(group.size());
        std::ranges::transform(group, operations.begin(), &Layer::operation);
        const std::vector<Footprint> footprints = footprintsOf(group);
        const bool isMasked =
            std::ranges::any_of(group, [](const Layer& layer) { return layer.mask.exists(); });
        return inSlices(operations, task, control, [&](Rect slice) {
            // A mask travels in one small image that is used again and again, since touching a large fresh
            // one takes longer than a GPU needs for the whole layer.
            constexpr int maskPixels = 3 << 20;
            const int rows =
                std::max(maskPixels / slice.width + 1, 8 * footprintOf(footprints).widestMargin());
            const TileGrid strips(slice, {slice.width, isMasked ? rows : slice.height});
            Timing timing;
            for (int index = 0; index < strips.count(); ++index) {
                const HostTask strip = task.in(strips.tile(index));
                timing += m_backend.apply(strip, effectsOf(group, strip));
            }
            return timing;
        });
    }

    /// With masks for what each layer writes, which last until the next call.
    Chain effectsOf(Layers group, const HostTask& task)
    {
        const std::vector<Rect> rects = outputsFor(footprintsOf(group), task.rect, task.source.size());
        Chain effects;
        for (std::size_t index = 0; index < group.size(); ++index) {
            const Layer& layer = group[index];
            const Rect written = task.in(rects[index]).pictureRect();
            const Image* mask =
                layer.mask.exists() ? &maskFor(layer.mask, written, m_masks.at(index)) : nullptr;
            effects.push_back({layer.operation, layer.blend, mask, written.origin()});
        }
        return effects;
    }

    bool runStepByStep(const Operation& operation, const HostTask& task, const Control& control)
    {
        const std::size_t count = stepsOf(operation).size();
        return runSteps(
            operation, task, [&](const Operation& step, std::size_t index, const HostTask& share) {
                return inSlices({&step, 1}, share, partOf(control, index, count),
                                [&](Rect slice) { return m_backend.apply(share.in(slice), {{step}}); });
            });
    }

    template <typename Apply>
    bool inSlices(std::span<const Operation> operations, const HostTask& task, const Control& control,
                  const Apply& apply)
    {
        Slices slices =
            Slices::forOperations(task.rect, m_backend.device(), operations, task.source.format());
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

    static void blendOnHost(const Layer& layer, const HostTask& task)
    {
        const MutableView output = task.target.edit().cropped(task.rect);
        blendLayer(layer, task.source.view().cropped(task.rect), output.readOnly(),
                   task.pictureRect().origin(), output);
    }

    /// Puts the mask for a part of the picture in the corner of `image`.
    static const Image& maskFor(const Mask& mask, Rect pictureRect, std::optional<Image>& image)
    {
        // Fresh memory is slow to touch, and the worker would have to map it too.
        const Rect corner = Rect::of(pictureRect.size());
        if (!image || !image->bounds().contains(corner))
            image.emplace(corner.size(), Mask::format);
        mask.read(0, pictureRect.origin(), image->edit().cropped(corner));
        return *image;
    }

    Backend& m_backend;
    Timing m_timing;
    /// By the layer's place in its group.
    std::array<std::optional<Image>, Edit::maximumLayers> m_masks;
};

Edit withActiveLayersMeasured(const Edit& edit, const Image& source)
{
    Edit active = edit.measuredOn(source.view());
    std::erase_if(active.layers, [](const Layer& layer) { return !layer.isActive(); });
    return active;
}

void checkPart(const HostTask& task, Size pictureSize, Border border)
{
    const Rect part = task.in(task.source.bounds()).pictureRect();
    if (border == Border::Wrap ? part != Rect::of(pictureSize) : !Rect::of(pictureSize).contains(part))
        throw Error(Error::Kind::Usage,
                    Message("part-outside",
                            "the source must lie inside its picture, and be all of it for a wrapped border"));
}

bool readsAcrossEdges(const Edit& edit, Rect rect, Size imageSize)
{
    return edit.border == Border::Wrap &&
           !Rect::of(imageSize).contains(footprintOf(footprintsOf(edit.layers)).inputFor(rect));
}

RenderReport runLayers(Backend& backend, const HostTask& task, const Edit& edit, const Control& control)
{
    const Image& source = task.source;
    const std::vector<Layer>& layers = edit.layers;
    const bool wraps = readsAcrossEdges(edit, task.rect, source.size());
    if (wraps && layers.size() > 1 && task.rect != source.bounds()) {
        // What the lower layers must supply is no rectangle, so everything is rendered.
        Image whole(source.size(), source.format());
        const RenderReport report = runLayers(backend, {source, source.bounds(), whole}, edit, control);
        copyPixels(whole.view().cropped(task.rect), task.target.edit().cropped(task.rect));
        return report;
    }

    const Stopwatch watch;
    LayerRunner runner(backend);
    const std::vector<Layers> groups = groupsOf(layers, backend.device(), wraps);
    std::vector<Footprint> footprints(groups.size());
    std::ranges::transform(groups, footprints.begin(),
                           [](Layers group) { return footprintOf(footprintsOf(group)); });
    const bool finished = runChain(task, footprints, [&](std::size_t index, const HostTask& share) {
        const Layers group = groups[index];
        const Control part = partOf(control, group.data() - layers.data(), layers.size(), group.size());
        return runner.runSelected(group, share, wraps, part);
    });
    if (layers.empty())
        control.report(1);
    return {finished, watch.elapsed() - runner.timing().setup, runner.timing().compute};
}

/// For a task of which the source, the target or both have 8 bits. The picture is taken in bands, so that its
/// 16-bit copies stay small.
RenderReport runAtSixteenBits(Backend& backend, const HostTask& task, const Edit& edit,
                              const Control& control)
{
    const auto& [source, rect, target, origin] = task;
    const PixelFormat wide{source.format().channels, Depth::Sixteen};
    constexpr int bandPixels = 2 << 20;
    const int rows =
        std::max(bandPixels / rect.width + 1, 16 * footprintOf(footprintsOf(edit.layers)).widestMargin());
    const TileGrid bands(rect, {rect.width, edit.border == Border::Wrap ? rect.height : rows});
    RenderReport report{.finished = true};
    target.expectWriting(rect);
    for (int index = 0; report.finished && index < bands.count(); ++index) {
        const Rect band = bands.tile(index);
        const Rect read = inputFor(edit, band, source.size());
        const Rect inner = band.relativeTo(read.origin());
        Image input(read.size(), wide);
        input.expectWriting(input.bounds());
        (source.format() == wide ? copyPixels : widenPixels)(source.view().cropped(read), input.edit());
        Image output(read.size(), wide);
        const RenderReport part = runLayers(backend, {input, inner, output, origin + read.origin()}, edit,
                                            partOf(control, index, bands.count()));
        report = {part.finished, report.wall + part.wall, report.compute + part.compute};
        if (target.format() == wide)
            copyPixels(output.view().cropped(inner), target.edit().cropped(band));
        else
            ditherPixels(output.view().cropped(inner), origin + band.origin(), target.edit().cropped(band));
    }
    return report;
}

} // namespace

Rect inputFor(const Edit& edit, Rect rect, Size imageSize)
{
    return readsAcrossEdges(edit, rect, imageSize)
               ? Rect::of(imageSize)
               : footprintOf(footprintsOf(edit.layers)).inputFor(rect, imageSize);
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
    return renderPart(backend, {source, rect, target}, source.size(), edit, control);
}

RenderReport renderPart(Backend& backend, const HostTask& task, Size pictureSize, const Edit& edit,
                        const Control& control)
{
    const auto& [source, rect, target, origin] = task;
    edit.validate(pictureSize);
    checkPart(task, pictureSize, edit.border);
    const bool changesDepth =
        edit.precision == Precision::Sixteen &&
        (source.format().depth == Depth::Eight || target.format().depth == Depth::Eight);
    if (changesDepth && target.size() == source.size() &&
        target.format().channels == source.format().channels) {
        checkRegion(source, rect);
        return runAtSixteenBits(backend, task, withActiveLayersMeasured(edit, source), control);
    }
    checkTarget(source, rect, target);
    return runLayers(backend, task, withActiveLayersMeasured(edit, source), control);
}

} // namespace satin
