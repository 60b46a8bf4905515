#include "network/graph.h"

#include "kernels/network/steps.h"

#include <array>

namespace satin::network {

namespace {

using namespace kernels;

constexpr Size placesOf(int depth)
{
    return {depth + 1, depth + 1};
}

class GraphBuilder {
public:
    GraphBuilder(const Network& network, Feed feed)
        : nodes{{.planes = feed == Feed::Mosaic ? MOSAIC_PLANES : 3}}, m_network(network),
          m_isMosaic(feed == Feed::Mosaic)
    {
        if (m_isMosaic)
            m_colours = add({STEP_DEMOSAIC, nullptr, {}, BASE_PLANES, {{loaded, {2, 2}}}});
        for (int depth = 0; depth < NETWORK_DEPTHS; ++depth) {
            m_means.at(depth) = add({depth == 0 ? STEP_FIRST_MEANS : STEP_MEANS,
                                     nullptr,
                                     placesOf(depth),
                                     3,
                                     {{depth == 0 ? m_colours : m_means.at(depth - 1)}}});
            m_blurred.at(depth) = depth == 0 ? m_means[0] : blurred(m_means.at(depth));
        }
        m_low = widened(m_blurred[1], 2);
    }

    int probedMap()
    {
        std::vector tensors{
            add({STEP_PROBE_DETAIL, nullptr, placesOf(0), 4, {{m_colours}, {m_low, {0, 1}}}})};
        for (int depth = 0; depth < NETWORK_DEPTHS; ++depth)
            tensors.push_back(add({STEP_PROBE_GUIDE,
                                   nullptr,
                                   placesOf(depth),
                                   4,
                                   {{m_means.at(depth)}, {m_blurred.at(depth)}},
                                   depth}));
        return blurred(add({STEP_UNPACK, nullptr, cells, MAP_CHANNELS, {{run(m_network.probe, tensors)}}}));
    }

    int givenMap() { return add({STEP_GIVEN_MAP, nullptr, cells, MAP_CHANNELS}); }

    void correct(int map)
    {
        std::vector tensors{0};
        for (int depth = 0; depth < NETWORK_DEPTHS; ++depth) {
            const int doublings = NETWORK_DEPTHS - 1 - depth;
            tensors.push_back(add({depth == 0 ? STEP_FIRST_GUIDE : STEP_GUIDE,
                                   nullptr,
                                   placesOf(depth),
                                   4,
                                   {{m_means.at(depth)},
                                    {m_blurred.at(depth)},
                                    {widened(map, doublings), {0, 1 << doublings >> 1}}},
                                   depth}));
        }
        const int firstGuide = tensors[1];
        if (m_isMosaic) {
            nodes[firstGuide].step = STEP_MOSAIC_GUIDE;
            nodes[firstGuide].inputs.push_back({loaded});
        }
        tensors[0] =
            add({STEP_DETAIL, nullptr, placesOf(0), 4, {{m_colours}, {m_low, {0, 1}}, {firstGuide}}});
        const int result = run(m_network.denoiser, tensors);
        const int last = m_isMosaic ? loaded : add({STEP_FINE, nullptr, {}, 3, {{m_colours, {2, 2}}}});
        // It takes both of a block's columns at once.
        add({STEP_CORRECT,
             nullptr,
             {},
             4,
             {{m_colours}, {m_low, {0, 2}}, {firstGuide}, {result}, {last}},
             m_isMosaic ? 1 : 0,
             0});
    }

    std::vector<Node> nodes;

private:
    static constexpr int loaded = 0;
    static constexpr Size cells = placesOf(NETWORK_DEPTHS - 1);

    int add(Node node)
    {
        nodes.push_back(std::move(node));
        return static_cast<int>(nodes.size()) - 1;
    }

    int blurred(int sharp)
    {
        return add({STEP_BLUR, nullptr, nodes[sharp].doublings, nodes[sharp].planes, {{sharp, {1, 1}}}});
    }

    int widened(int coarse, int doublings)
    {
        const Size size = nodes[coarse].doublings;
        return add({STEP_WIDEN,
                    nullptr,
                    {size.width - doublings, size.height},
                    nodes[coarse].planes,
                    {{coarse, {1 << doublings >> 1, 0}}},
                    doublings});
    }

    /// Gives the last layer's result.
    int run(const std::vector<Layer>& layers, std::vector<int> tensors)
    {
        for (const Layer& layer : layers) {
            const int source = tensors.at(layer.source);
            if (layer.kind == Layer::pooling) {
                const int rows = add(
                    {STEP_POOL_ACROSS, nullptr, cells, 4 * layer.planes + 1, {{source, {POOL_RADIUS, 0}}}});
                tensors.push_back(
                    add({STEP_POOL_DOWN, nullptr, cells, layer.planes, {{rows, {0, POOL_RADIUS}}}}));
                continue;
            }
            const int reach = layer.kind == KIND_SQUARE ? 1 : 0;
            if (reach > 0)
                nodes[source].borderWord =
                    nodes[source].layer != nullptr ? nodes[source].layer->zeroWord : MIDDLE_WORD;
            Node node{std::nullopt, &layer, placesOf(layer.depth), layer.planes, {{source, {reach, reach}}}};
            if (layer.skip)
                node.inputs.push_back({tensors.at(*layer.skip)});
            tensors.push_back(add(std::move(node)));
        }
        return tensors.back();
    }

    const Network& m_network;
    bool m_isMosaic;
    /// The picture's, or a mosaic's linear demosaic.
    int m_colours = loaded;
    std::array<int, NETWORK_DEPTHS> m_means{};
    std::array<int, NETWORK_DEPTHS> m_blurred{};
    /// The low band, widened to pixels.
    int m_low = 0;
};

} // namespace

std::vector<Node> graphOf(const Network& network, Course course, Feed feed)
{
    GraphBuilder builder(network, feed);
    const int map = course == Course::FromGivenMap ? builder.givenMap() : builder.probedMap();
    if (course != Course::ToMap)
        builder.correct(map);
    return std::move(builder.nodes);
}

} // namespace satin::network
