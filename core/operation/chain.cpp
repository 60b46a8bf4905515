#include "operation/chain.h"

#include <numeric>

namespace satin {
namespace {

/// Runs the links back and forth between `target` and a spare image, ending in `target`. It may write
/// anywhere in `target`.
bool alternate(const Image& source, Point origin, Rect rect, std::span<const Footprint> links, Image& target,
               const std::function<bool(const Link&)>& run)
{
    const std::vector<Rect> rects = outputsFor(links, rect, source.size());
    Image spare(source.size(), source.format());
    const Image* input = &source;
    for (std::size_t index = 0; index < links.size(); ++index) {
        Image& output = (links.size() - index) % 2 == 1 ? target : spare;
        output.expectWriting(rects[index]);
        if (!run({index, *input, rects[index], output, origin}))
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

bool runChain(const Image& source, Rect rect, std::span<const Footprint> links, Image& target,
              const std::function<bool(const Link&)>& run)
{
    target.expectWriting(rect);
    if (links.empty()) {
        copyPixels(source.view().cropped(rect), target.edit().cropped(rect));
        return true;
    }
    if (links.size() == 1)
        return run({0, source, rect, target, {}});
    if (rect == source.bounds())
        return alternate(source, {}, rect, links, target, run);

    // Earlier links must cover more than `rect`, and `target` is not ours to write there.
    const Rect part = footprintOf(links).inputFor(rect, source.size());
    const Rect inner = rect.relativeTo(part.origin());
    Image result(part.size(), source.format());
    if (!alternate(Image::copyOf(source.view().cropped(part)), part.origin(), inner, links, result, run))
        return false;
    copyPixels(result.view().cropped(inner), target.edit().cropped(rect));
    return true;
}

} // namespace satin
