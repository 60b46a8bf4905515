#include "network/plan.h"

#include "base/rounding.h"

#include <array>
#include <cmath>
#include <map>

namespace satin::network {

namespace {

using kernels::Tensor;

Rect spanning(Rect one, Rect other)
{
    if (one.empty() || other.empty())
        return one.empty() ? other : one;
    const Point first{std::min(one.x, other.x), std::min(one.y, other.y)};
    return {first.x, first.y, std::max(one.right(), other.right()) - first.x,
            std::max(one.bottom(), other.bottom()) - first.y};
}

/// The places of one size that cover those of another.
Rect covering(Rect rect, Size from, Size to)
{
    const auto along = [](int first, int end, int own, int other) {
        const int start = first * (1 << own) >> other;
        return std::pair(start, ((end * (1 << own) - 1) >> other) + 1 - start);
    };
    const auto [x, width] = along(rect.x, rect.right(), from.width, to.width);
    const auto [y, height] = along(rect.y, rect.bottom(), from.height, to.height);
    return {x, y, width, height};
}

kernels::Area areaOf(Rect rect)
{
    return {rect.x, rect.y, rect.right(), rect.bottom()};
}

/// First fit, among the words that no tensor holds.
class Arena {
public:
    std::size_t take(std::size_t size)
    {
        std::size_t start = 0;
        for (auto used = m_used.begin(); used != m_used.end() && used->first < start + size; ++used)
            start = used->second;
        m_used[start] = start + size;
        m_extent = std::max(m_extent, start + size);
        return start;
    }

    void giveBack(std::size_t start) { m_used.erase(start); }
    std::size_t extent() const { return m_extent; }

private:
    /// From each start to its end.
    std::map<std::size_t, std::size_t> m_used;
    std::size_t m_extent = 0;
};

class Planner {
public:
    /// Both rectangles are in pixels.
    Planner(std::vector<Node> nodes, Rect wanted, Rect picture)
        : m_nodes(std::move(nodes)), m_places(m_nodes.size()), m_picture(picture)
    {
        m_places.back().needed = covering(wanted, {}, m_nodes.back().doublings);
        // The caller reads these two at the end.
        m_places.front().lastReader = m_places.back().lastReader = m_nodes.size();
        for (std::size_t index = m_nodes.size(); index-- > 0;)
            findNeeds(index);
    }

    void fill(Plan& plan)
    {
        for (std::size_t index = 0; index < m_nodes.size(); ++index) {
            const Node& node = m_nodes[index];
            if (m_places[index].needed.empty())
                continue;
            allocate(index);
            if (node.layer != nullptr)
                plan.steps.emplace_back(convolutionOf(index));
            else if (node.step)
                plan.steps.emplace_back(stepOf(index));
            fillBorder(index, plan);
            for (const Node::Input& input : node.inputs) {
                if (m_places[input.node].lastReader == index)
                    m_arena.giveBack(m_places[input.node].start);
            }
        }
        plan.loaded = computed(0);
        plan.colours = m_places.front().tensor;
        plan.result = m_places.back().tensor;
        plan.scratchSize = m_arena.extent();
    }

private:
    struct Place {
        /// Those that must be right, with any border.
        Rect needed;
        /// Those that are touched. A convolution takes whole blocks, and what it does beyond the need is
        /// never used.
        Rect held;
        std::size_t lastReader = 0;
        std::size_t start = 0;
        Tensor tensor{};
    };

    Rect gridOf(const Node& node) const { return covering(m_picture, {}, node.doublings); }

    Rect computed(std::size_t index) const
    {
        const Node& node = m_nodes[index];
        const Rect inside = m_places[index].needed.intersected(gridOf(node));
        return node.step == kernels::STEP_CORRECT ? covering(covering(inside, {}, {1, 0}), {1, 0}, {})
                                                  : inside;
    }

    /// The size of the places for which a convolution makes sums.
    static Size sumDoublingsOf(const Node& node)
    {
        const int more = node.layer->kind == kernels::KIND_UP ? 1 : 0;
        return {node.doublings.width + more, node.doublings.height + more};
    }

    Rect touched(std::size_t index) const
    {
        const Node& node = m_nodes[index];
        if (node.layer == nullptr)
            return computed(index);
        const Rect sums = covering(computed(index), node.doublings, sumDoublingsOf(node));
        return covering({sums.x, sums.y, roundedUp(sums.width, kernels::PADDED_COLUMNS),
                         roundedUp(sums.height, kernels::PADDED_ROWS)},
                        sumDoublingsOf(node), node.doublings);
    }

    void findNeeds(std::size_t index)
    {
        const Node& node = m_nodes[index];
        Place& place = m_places[index];
        if (place.needed.empty())
            return;
        place.held = spanning(spanning(place.held, place.needed), touched(index));
        for (const auto& [number, reach] : node.inputs) {
            const Node& input = m_nodes[number];
            const auto readFor = [&, reach = reach](Rect rect) {
                return covering({rect.x - reach.width, rect.y - reach.height, rect.width + 2 * reach.width,
                                 rect.height + 2 * reach.height},
                                node.doublings, input.doublings);
            };
            Place& read = m_places[number];
            read.needed =
                spanning(read.needed,
                         readFor(computed(index)).intersected(gridOf(input).grown(input.borderWord ? 1 : 0)));
            if (node.layer != nullptr)
                read.held = spanning(read.held, readFor(touched(index)));
            read.lastReader = std::max(read.lastReader, index);
        }
    }

    /// A row has all its planes together. Each takes an odd number of cache lines, so that they do not all
    /// compete for one set of the cache, and has a word to spare for `loadEveryOther`.
    void allocate(std::size_t index)
    {
        constexpr int line = 16;
        Place& place = m_places[index];
        // What a step writes starts on a line.
        const int left = touched(index).x - roundedUp(touched(index).x - place.held.x, line);
        const int planePitch = (piecesOf(place.held.right() + 1 - left, line) | 1) * line;
        const int pitch = (m_nodes[index].planes * planePitch / line | 1) * line;
        place.start = m_arena.take(static_cast<std::size_t>(pitch) * place.held.height);
        place.tensor = {static_cast<int>(place.start) - place.held.y * pitch - left, planePitch, pitch};
    }

    kernels::Convolution convolutionOf(std::size_t index) const
    {
        const Node& node = m_nodes[index];
        const Layer& layer = *node.layer;
        const int source = node.inputs.front().node;
        return {.kind = layer.kind,
                .area = areaOf(covering(computed(index), node.doublings, sumDoublingsOf(node))),
                .source = m_places[source].tensor,
                .skip = m_places[node.inputs.back().node].tensor,
                .target = m_places[index].tensor,
                .hasSkip = layer.skip ? 1 : 0,
                .isWide = layer.isWide ? 1 : 0,
                .sourcePlanes = m_nodes[source].planes,
                .quadCount = layer.isWide                     ? layer.planes / 4
                             : layer.kind == kernels::KIND_UP ? 4 * layer.planes
                                                              : layer.planes,
                .firstWord = layer.firstWord};
    }

    kernels::Step stepOf(std::size_t index) const
    {
        const Node& node = m_nodes[index];
        std::array<Tensor, 5> inputs{};
        std::ranges::transform(node.inputs, inputs.begin(),
                               [this](const Node::Input& input) { return m_places[input.node].tensor; });
        const bool readsPixels = node.step == kernels::STEP_DETAIL || node.step == kernels::STEP_PROBE_DETAIL;
        const Rect area =
            node.step == kernels::STEP_CORRECT ? covering(computed(index), {}, {1, 0}) : computed(index);
        return {node.step.value(), areaOf(area), areaOf(readsPixels ? m_picture : gridOf(node)),
                inputs[0],         inputs[1],    inputs[2],
                inputs[3],         inputs[4],    m_places[index].tensor,
                node.planes,       node.number};
    }

    void fillBorder(std::size_t index, Plan& plan) const
    {
        const Node& node = m_nodes[index];
        const Rect ring = gridOf(node).grown(1);
        for (const Rect side :
             {Rect{ring.x, ring.y, ring.width, 1}, Rect{ring.x, ring.bottom() - 1, ring.width, 1},
              Rect{ring.x, ring.y, 1, ring.height}, Rect{ring.right() - 1, ring.y, 1, ring.height}}) {
            if (const Rect part = side.intersected(m_places[index].needed); node.borderWord && !part.empty())
                plan.steps.emplace_back(kernels::Step{.kind = kernels::STEP_FILL,
                                                      .area = areaOf(part),
                                                      .target = m_places[index].tensor,
                                                      .targetPlanes = node.planes,
                                                      .number = *node.borderWord});
        }
    }

    std::vector<Node> m_nodes;
    std::vector<Place> m_places;
    Rect m_picture;
    Arena m_arena;
};

} // namespace

Plan::Plan(const Network& trained, Course course, Rect rect, Size picture, Feed feed)
    : network(&trained), corner{rect.x / cell * cell, rect.y / cell * cell}
{
    const Rect cells{-corner.x, -corner.y, roundedUp(picture.width, cell), roundedUp(picture.height, cell)};
    Planner(graphOf(trained, course, feed), rect.relativeTo(corner).grown(course == Course::ToMap ? 0 : 1),
            cells)
        .fill(*this);
}

Size pieceSizeFor(Size size, std::size_t scratchBytes)
{
    constexpr int bytesAPixel = 64;
    const int side = std::max(static_cast<int>(std::sqrt(scratchBytes / bytesAPixel)) - margin, 4 * cell);
    const auto evenly = [side](int length) { return piecesOf(length, piecesOf(length, side)); };
    return {evenly(size.width), evenly(size.height)};
}

} // namespace satin::network
