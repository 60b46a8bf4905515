#include "operation/chain.h"

#include <numeric>

namespace satin {
namespace {

/// Runs the links back and forth between the target and a spare image, ending in the target. It may write
/// anywhere in the target.
bool alternate(const HostTask& task, std::span<const Footprint> links, const LinkRunner& run)
{
    const std::vector<Rect> rects = outputsFor(links, task.rect, task.source.size());
    Image spare(task.source.size(), task.source.format());
    const Image* input = &task.source;
    for (std::size_t index = 0; index < links.size(); ++index) {
        Image& output = (links.size() - index) % 2 == 1 ? task.target : spare;
        output.expectWriting(rects[index]);
        if (!run(index, {*input, rects[index], output, task.origin}))
            return false;
        input = &output;
    }
    return true;
}

} // namespace

Footprint footprintOf(std::span<const Footprint> links)
{
    if (links.empty())
        return {};
    return std::accumulate(links.begin() + 1, links.end(), links.front(),
                           [](Footprint below, Footprint next) { return below.then(next); });
}

std::vector<Rect> outputsFor(std::span<const Footprint> links, Rect rect, Size imageSize)
{
    std::vector<Rect> rects(links.size(), rect);
    for (std::size_t next = links.size(); next-- > 1;)
        rects[next - 1] = links[next].inputFor(rects[next], imageSize);
    return rects;
}

bool runChain(const HostTask& task, std::span<const Footprint> links, const LinkRunner& run)
{
    const auto& [source, rect, target, origin] = task;
    target.expectWriting(rect);
    if (links.empty()) {
        copyPixels(source.view().cropped(rect), target.edit().cropped(rect));
        return true;
    }
    if (links.size() == 1)
        return run(0, task);
    if (rect == source.bounds())
        return alternate(task, links, run);

    // Earlier links must cover more than `rect`, and `target` is not ours to write there.
    const Rect part = footprintOf(links).inputFor(rect, source.size());
    const Rect inner = rect.relativeTo(part.origin());
    Image result(part.size(), source.format());
    const Image input = part == source.bounds() ? source.alias() : Image::copyOf(source.view().cropped(part));
    if (!alternate({input, inner, result, origin + part.origin()}, links, run))
        return false;
    copyPixels(result.view().cropped(inner), target.edit().cropped(rect));
    return true;
}

} // namespace satin
