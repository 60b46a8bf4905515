#include "skin/faces/profile.h"

#include "skin/faces/person.h"

namespace satin::skin {
namespace {

/// The eye, the tip of the nose, the mouth and the ear of a head that looks right.
using Points = std::array<Position, 4>;
constexpr Points usualPoints{Position(0, 0), {0.55, 0.55}, {0.27, 1.1}, {-1.3, 0.25}};

Position eyesOf(const Detection& detection)
{
    return (detection.points[Detection::LeftEye] + detection.points[Detection::RightEye]) / 2.0;
}

/// The hidden eye and ear are guessed to lie behind the others, towards the middle of the head's front.
Points pointsOf(const Detection& detection)
{
    const Position nose = detection.points[Detection::Nose];
    const auto further = [&](int first, int second) {
        return std::max(
            detection.points[first], detection.points[second],
            [nose](Position one, Position other) { return std::abs(one - nose) < std::abs(other - nose); });
    };
    return {eyesOf(detection), nose, detection.points[Detection::Mouth],
            further(Detection::LeftEar, Detection::RightEar)};
}

Position mirroredIf(double turn, Position place)
{
    return {turn * place.real(), place.imag()};
}

/// The turn and scale that fit the usual head best, by least squares, about the eye.
Face poseOf(const Points& points)
{
    const double turn = ((points[3] - points[0]) / (points[2] - points[0])).imag() > 0 ? 1 : -1;
    Position sum;
    double total = 0;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Position usual = mirroredIf(turn, usualPoints[index]);
        sum += (points[index] - points[0]) * std::conj(usual);
        total += std::norm(usual);
    }
    return {points[0], sum / total, turn};
}

Face faceOf(const Points& points)
{
    Face face = poseOf(points);
    const auto ownPlace = [&](int index) { return (points[index] - face.origin) / face.unit; };
    const auto from = [&](Position start, Outline corners) {
        for (Position& corner : corners)
            corner = start + mirroredIf(face.turn, corner);
        return corners;
    };
    // It reaches beyond the profile, which the person model cuts out.
    face.oval = from({}, {{0.45, -1},
                          {0.55, 0},
                          {0.85, 0.6},
                          {0.7, 1.3},
                          {0.5, 1.9},
                          {0, 1.85},
                          {-0.6, 1.6},
                          {-1, 1.1},
                          {-1, 0.4},
                          {-0.6, -0.1},
                          {-0.4, -0.7},
                          {0, -1}});
    face.jaw = from({}, {{0.4, 1.6}, {0.2, 1.8}, {-0.2, 1.75}, {-0.7, 1.5}, {-1.05, 1.1}});
    if (face.turn < 0)
        std::ranges::reverse(face.jaw);
    face.lips = from(ownPlace(2), {{0.3, -0.22}, {0.3, 0.25}, {0, 0.2}, {-0.27, 0.03}, {0, -0.16}});
    face.nose = from(ownPlace(1), {{-0.25, -0.6}, {0.15, 0}, {-0.05, 0.22}, {-0.45, 0.2}, {-0.4, -0.2}});
    face.underNose = from(ownPlace(1), {{0.1, 0.08}, {-0.1, 0.28}, {-0.5, 0.25}, {-0.5, -0.02}});
    // With room for the detector's error.
    face.eyes = {from({}, {{0.1, -0.17}, {0.1, 0.08}, {-0.08, 0.09}, {-0.24, 0}, {-0.1, -0.17}})};
    face.brows = {from({}, {{0.3, -0.33}, {0.3, -0.18}, {-0.05, -0.24}, {-0.35, -0.18}, {-0.05, -0.38}})};
    face.cheeks = {from({}, {{-0.1, 0.3}, {-0.15, 0.9}, {-0.55, 1.05}, {-0.7, 0.35}})};
    face.earRoots = {ownPlace(3)};
    return face;
}

} // namespace

bool isProfile(const Detection& detection)
{
    const Position between = detection.points[Detection::RightEye] - detection.points[Detection::LeftEye];
    return std::abs(between) < 0.3 * std::abs(detection.points[Detection::Mouth] - eyesOf(detection));
}

std::optional<Face> profileAt(const Source& source, const Detection& detection)
{
    // The detector's points are truer for a face that is upright, in the middle, and of a middling size.
    const Face rough = poseOf(pointsOf(detection));
    Points points{};
    constexpr std::array sides{6.0, 8.0, 10.0};
    float score = 0;
    for (const double side : sides) {
        const std::optional<Detection> closer = detectAt(source, detection.centre, rough.unit * side);
        if (!closer)
            return std::nullopt;
        score += closer->score / sides.size();
        std::ranges::transform(points, pointsOf(*closer), points.begin(), [&](Position sum, Position point) {
            return sum + point / double(sides.size());
        });
    }
    const Face face = faceOf(points);
    const Position cheek = face.toPicture(mirroredIf(face.turn, {-0.5, 0.6}));
    const float person = personIn(source, {cheek, face.unit * 8.0, 16}).sample({8, 8});
    constexpr float sureScore = 0.5F;
    return score > sureScore && person > 0.9F ? std::optional(face) : std::nullopt;
}

} // namespace satin::skin
