#include "skin/face_mesh.h"

#include "base/parallel.h"
#include "skin/face_detector.h"
#include "skin/network/models.h"
#include "skin/network/network.h"

#include <array>
#include <optional>

namespace satin::skin {
namespace {

/// The corners of the left eye, and then of the right.
constexpr std::array eyeCorners{33, 133, 362, 263};
constexpr int noseTip = 1;
/// The mesh was trained on squares this much larger than the face.
constexpr double cropScale = 1.5;
/// In pixels between the eyes. A smaller face shows no skin to speak of.
constexpr double smallestUnit = 8;

/// Nothing if the network sees no face there.
std::optional<Face> fitMesh(const Network& network, const Source& source, Position centre, Position edge)
{
    const Frame frame{centre, edge * cropScale, network.inputSide()};
    const std::vector<Tensor> outputs = network.run(Patch(source, frame).toInput(0));
    const std::vector<float>& coordinates = outputs[0].values;
    Face face{.score = outputs[1].values[0]};
    if (face.score <= 0)
        return std::nullopt;

    for (std::size_t index = 0; index < coordinates.size(); index += 3)
        face.landmarks.push_back(frame.toPicture({coordinates[index], coordinates[index + 1]}));
    // With depth, the distance between the eyes does not shrink as the head turns.
    const auto across = [&](int axis) {
        const auto at = [&](int corner) { return coordinates[3 * eyeCorners[corner] + axis]; };
        return double(at(2) + at(3) - at(0) - at(1)) / 2;
    };
    face.unit = std::polar(std::hypot(across(0), across(1), across(2)), std::atan2(across(1), across(0))) *
                frame.edge / double(frame.side);
    return face;
}

/// A first fit says better than the detector where the face is, and the second is made there.
std::optional<Face> faceAt(const Network& network, const Source& source, const Detection& detection)
{
    const std::optional<Face> rough = fitMesh(network, source, detection.centre, detection.edge);
    if (!rough || std::abs(rough->unit) < smallestUnit)
        return std::nullopt;
    std::vector<double> across;
    std::vector<double> down;
    for (const Position landmark : rough->landmarks) {
        across.push_back((landmark / rough->unit).real());
        down.push_back((landmark / rough->unit).imag());
    }
    const auto [left, right] = std::ranges::minmax(across);
    const auto [top, bottom] = std::ranges::minmax(down);
    std::optional<Face> face =
        fitMesh(network, source, Position(left + right, top + bottom) / 2.0 * rough->unit,
                std::max(right - left, bottom - top) * rough->unit);
    // Now and then both networks lean towards a face in a rock or a window, so one of them must be sure.
    constexpr float sureDetection = 1;
    constexpr float sureMesh = 10;
    return face && (detection.score > sureDetection || face->score > sureMesh) ? face : std::nullopt;
}

} // namespace

Position Face::origin() const
{
    Position sum;
    for (const int corner : eyeCorners)
        sum += landmarks[corner];
    return sum / double(eyeCorners.size());
}

std::vector<Face> findFaces(const Source& source, const std::stop_token& stop)
{
    static const Network network(faceMeshModel());
    const std::vector<Detection> detections = detectFaces(source, stop);
    std::vector<std::optional<Face>> fits(detections.size());
    parallelFor(static_cast<int>(fits.size()), [&](int index, int) {
        if (!stop.stop_requested())
            fits[index] = faceAt(network, source, detections[index]);
    });

    // Detections of one face at different scales and angles overlap, and the likeliest came first.
    std::vector<Face> faces;
    for (std::optional<Face>& fit : fits) {
        const auto isSame = [&](const Face& face) {
            return std::abs(face.landmarks[noseTip] - fit->landmarks[noseTip]) <
                   std::max(std::abs(face.unit), std::abs(fit->unit));
        };
        if (fit && std::ranges::none_of(faces, isSame))
            faces.push_back(std::move(*fit));
    }
    return faces;
}

} // namespace satin::skin
