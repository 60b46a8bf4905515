#include "skin/faces/face_detector.h"

#include "base/parallel.h"
#include "skin/network/models.h"
#include "skin/network/network.h"

#include <numbers>

namespace satin::skin {
namespace {

/// The network sees faces from a twelfth of its window, and tilted by up to 45 degrees. So it gets the whole
/// picture each way up, and then closer and closer looks that overlap.
std::vector<Frame> windowsOver(Size size, int side)
{
    const Position middle(size.width / 2.0, size.height / 2.0);
    const double longer = std::max(size.width, size.height);
    std::vector<Frame> windows;
    for (const Position edge : {Position(2, 0), {1, 0}, {0, 1}, {0, -1}, {-1, 0}})
        windows.push_back({middle, longer * edge, side});

    for (const double length : {longer / 2, longer / 4}) {
        if (length < side)
            break;
        const auto centresAlong = [length](int extent) {
            constexpr double overlap = 0.25;
            const double travel = std::max(0.0, extent - length);
            const auto steps = static_cast<int>(std::ceil(travel / (length * (1 - overlap))));
            std::vector<double> centres;
            for (int step = 0; step <= steps; ++step)
                centres.push_back((extent - travel) / 2 + travel * step / std::max(steps, 1));
            return centres;
        };
        for (const double y : centresAlong(size.height)) {
            for (const double x : centresAlong(size.width))
                windows.push_back({{x, y}, length, side});
        }
    }
    return windows;
}

/// The network gives a score for each cell of a grid. With it go a box's centre and size, and the places of
/// six parts, in pixels from the cell's centre.
std::vector<Detection> detectIn(const Network& network, const Source& source, const Frame& window)
{
    const std::vector<Tensor> outputs = network.run(Patch(source, window).toInput(-1));
    const Tensor& boxes = outputs[0];
    const Tensor& scores = outputs[1];
    const double cell = double(window.side) / scores.shape.width;

    std::vector<Detection> found;
    for (int y = 0; y < scores.shape.height; ++y) {
        for (int x = 0; x < scores.shape.width; ++x) {
            if (*scores.at(x, y) <= 0)
                continue;
            const float* box = boxes.at(x, y);
            const Position centre = cell * Position(x + 0.5, y + 0.5) + Position(box[0], box[1]);
            const Position eyeLine(box[6] - box[4], box[7] - box[5]);
            const Position edge = std::polar<double>(std::abs(box[2]), std::arg(eyeLine));
            found.push_back(
                {window.toPicture(centre), edge * window.edge / double(window.side), *scores.at(x, y)});
            for (int point = 0; point < 6; ++point)
                found.back().points[point] = window.toPicture(
                    cell * Position(x + 0.5, y + 0.5) + Position(box[4 + 2 * point], box[5 + 2 * point]));
        }
    }
    return found;
}

bool areAlike(const Detection& first, const Detection& second)
{
    const Position ratio = second.edge / first.edge;
    return std::abs(first.centre - second.centre) < std::abs(first.edge) / 3 &&
           std::abs(std::log(std::abs(ratio))) < 0.4 && std::abs(std::arg(ratio)) < std::numbers::pi / 4;
}

const Network& detector()
{
    static const Network network(faceDetectorModel());
    return network;
}

} // namespace

std::vector<Detection> detectFaces(const Source& source, const std::stop_token& stop)
{
    const Network& network = detector();
    const std::vector<Frame> windows = windowsOver(source.pixels.size, network.inputSide());
    std::vector<std::vector<Detection>> byWindow(windows.size());
    parallelFor(static_cast<int>(windows.size()), [&](int index, int) {
        if (!stop.stop_requested())
            byWindow[index] = detectIn(network, source, windows[index]);
    });

    std::vector<Detection> all;
    for (const std::vector<Detection>& found : byWindow)
        all.insert(all.end(), found.begin(), found.end());
    std::ranges::stable_sort(all, std::greater(), &Detection::score);
    std::vector<Detection> distinct;
    for (const Detection& detection : all) {
        if (std::ranges::none_of(distinct, [&](const Detection& kept) { return areAlike(kept, detection); }))
            distinct.push_back(detection);
    }
    return distinct;
}

std::optional<Detection> detectAt(const Source& source, Position centre, Position edge)
{
    std::vector<Detection> found = detectIn(detector(), source, {centre, edge, detector().inputSide()});
    std::erase_if(found,
                  [&](const Detection& one) { return std::abs(one.centre - centre) > std::abs(edge) / 8; });
    return found.empty() ? std::nullopt : std::optional(std::ranges::max(found, {}, &Detection::score));
}

} // namespace satin::skin
