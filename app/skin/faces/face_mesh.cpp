#include "skin/faces/face_mesh.h"

#include "skin/network/models.h"
#include "skin/network/network.h"

namespace satin::skin {
namespace {

// Outlines, as numbers of Face Mesh's landmarks.
constexpr std::array ovalOutline{10,  338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288,
                                 397, 365, 379, 378, 400, 377, 152, 148, 176, 149, 150, 136,
                                 172, 58,  132, 93,  234, 127, 162, 21,  54,  103, 67,  109};
constexpr std::array leftEye{33, 7, 163, 144, 145, 153, 154, 155, 133, 173, 157, 158, 159, 160, 161, 246};
constexpr std::array rightEye{263, 249, 390, 373, 374, 380, 381, 382, 362, 398, 384, 385, 386, 387, 388, 466};
constexpr std::array leftBrow{46, 53, 52, 65, 55, 107, 66, 105, 63, 70};
constexpr std::array rightBrow{276, 283, 282, 295, 285, 336, 296, 334, 293, 300};
constexpr std::array lips{61,  146, 91,  181, 84,  17, 314, 405, 321, 375,
                          291, 409, 270, 269, 267, 0,  37,  39,  40,  185};
constexpr std::array leftNostril{166, 79, 239, 20, 60, 75, 59};
constexpr std::array rightNostril{392, 309, 459, 250, 290, 305, 289};
constexpr std::array noseOutline{168, 417, 465, 343, 437, 429, 358, 327, 2, 98, 129, 209, 217, 114, 245, 193};
constexpr std::array underNose{4, 275, 344, 279, 358, 327, 326, 2, 97, 98, 129, 49, 115, 45};
constexpr std::array leftCheek{116, 117, 118, 119, 100, 36, 205, 207, 187, 147, 123};
constexpr std::array rightCheek{345, 346, 347, 348, 329, 266, 425, 427, 411, 376, 352};
constexpr std::array jawLine{288, 397, 365, 379, 378, 400, 377, 152, 148, 176, 149, 150, 136, 172, 58};
constexpr std::array earRoots{234, 454};
/// The corners of the left eye, and then of the right.
constexpr std::array eyeCorners{33, 133, 362, 263};
/// The mesh was trained on squares this much larger than the face.
constexpr double cropScale = 1.5;

struct Mesh {
    /// In the picture's pixels.
    std::vector<Position> landmarks;
    /// As a face's.
    Position unit;
    double turn = 0;
    /// A logit: above zero, the network takes it for a face.
    float score = 0;
};

/// Nothing if the network sees no face there.
std::optional<Mesh> fitMesh(const Network& network, const Source& source, Position centre, Position edge)
{
    const Frame frame{centre, edge * cropScale, network.inputSide()};
    const std::vector<Tensor> outputs = network.run(Patch(source, frame).toInput(0));
    const std::vector<float>& coordinates = outputs[0].values;
    Mesh face{.score = outputs[1].values[0]};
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
    face.turn = std::clamp(across(2) / std::hypot(across(0), across(1), across(2)), -0.95, 0.95);
    return face;
}

Face faceOf(const Mesh& mesh)
{
    Face face{.unit = mesh.unit, .turn = mesh.turn};
    for (const int corner : eyeCorners)
        face.origin += mesh.landmarks[corner] / double(eyeCorners.size());
    const auto outlineOf = [&](std::span<const int> landmarks) {
        Outline corners;
        for (const int landmark : landmarks)
            corners.push_back((mesh.landmarks[landmark] - face.origin) / face.unit);
        return corners;
    };
    face.oval = outlineOf(ovalOutline);
    face.jaw = outlineOf(jawLine);
    face.lips = outlineOf(lips);
    face.nose = outlineOf(noseOutline);
    face.underNose = outlineOf(underNose);
    face.eyes = {outlineOf(leftEye), outlineOf(rightEye)};
    face.brows = {outlineOf(leftBrow), outlineOf(rightBrow)};
    face.nostrils = {outlineOf(leftNostril), outlineOf(rightNostril)};
    face.cheeks = {outlineOf(leftCheek), outlineOf(rightCheek)};
    face.earRoots = outlineOf(earRoots);
    if (constexpr double hidesAnEar = 0.3; std::abs(face.turn) > hidesAnEar)
        face.earRoots = {face.earRoots[face.turn > 0 ? 0 : 1]};
    return face;
}

} // namespace

/// A first fit says better than the detector where the face is, and the second is made there.
std::optional<Face> meshedFaceAt(const Source& source, const Detection& detection)
{
    static const Network network(faceMeshModel());
    const std::optional<Mesh> rough = fitMesh(network, source, detection.centre, detection.edge);
    if (!rough || std::abs(rough->unit) < 1)
        return std::nullopt;
    std::vector<double> across;
    std::vector<double> down;
    for (const Position landmark : rough->landmarks) {
        across.push_back((landmark / rough->unit).real());
        down.push_back((landmark / rough->unit).imag());
    }
    const auto [left, right] = std::ranges::minmax(across);
    const auto [top, bottom] = std::ranges::minmax(down);
    const std::optional<Mesh> face =
        fitMesh(network, source, Position(left + right, top + bottom) / 2.0 * rough->unit,
                std::max(right - left, bottom - top) * rough->unit);
    // Now and then both networks lean towards a face in a rock or a window, so one of them must be sure.
    constexpr float sureDetection = 1;
    constexpr float sureMesh = 10;
    return face && (detection.score > sureDetection || face->score > sureMesh) ? std::optional(faceOf(*face))
                                                                               : std::nullopt;
}

} // namespace satin::skin
