#include "skin/face_regions.h"

#include <array>
#include <numeric>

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
constexpr std::array leftCheek{116, 117, 118, 119, 100, 36, 205, 207, 187, 147, 123};
constexpr std::array rightCheek{345, 346, 347, 348, 329, 266, 425, 427, 411, 376, 352};
constexpr std::array jawLine{288, 397, 365, 379, 378, 400, 377, 152, 148, 176, 149, 150, 136, 172, 58};
/// The jaw's two corners, and the chin.
constexpr std::array jaw{132, 361, 152};

/// Moves each corner away from the polygon's middle, by `margin.real()` across and `margin.imag()` down.
std::vector<Position> widened(std::vector<Position> polygon, Position margin)
{
    const Position middle =
        std::accumulate(polygon.begin(), polygon.end(), Position()) / double(polygon.size());
    Position extent(1e-3, 1e-3);
    for (const Position corner : polygon)
        extent = {std::max(extent.real(), std::abs((corner - middle).real())),
                  std::max(extent.imag(), std::abs((corner - middle).imag()))};
    for (Position& corner : polygon)
        corner += Position(margin.real() * (corner - middle).real() / extent.real(),
                           margin.imag() * (corner - middle).imag() / extent.imag());
    return polygon;
}

} // namespace

Plane FaceRegions::oval() const
{
    return filled({pointsOf(ovalOutline)});
}

Plane FaceRegions::features() const
{
    constexpr Position lashes(0.06, 0.06);
    constexpr Position slack(0.02, 0.02);
    return filled({widened(pointsOf(leftEye), lashes), widened(pointsOf(rightEye), lashes),
                   widened(pointsOf(lips), slack), widened(pointsOf(leftNostril), slack),
                   widened(pointsOf(rightNostril), slack)});
}

Plane FaceRegions::brows() const
{
    return filled({pointsOf(leftBrow), pointsOf(rightBrow)});
}

Plane FaceRegions::nose() const
{
    return filled({pointsOf(noseOutline)});
}

Plane FaceRegions::contours() const
{
    // The outer edge of a band along the jaw, and then its inner edge on the way back.
    const std::vector<Position> line = pointsOf(jawLine);
    std::vector<Position> band = widened(line, {0.1, 0.12});
    std::ranges::reverse_copy(widened(line, {-0.08, -0.08}), std::back_inserter(band));
    return filled({band, widened(pointsOf(lips), {0.12, 0.1})});
}

Plane FaceRegions::cheeks() const
{
    return filled({pointsOf(leftCheek), pointsOf(rightCheek)});
}

Plane FaceRegions::throat() const
{
    const std::vector<Position> corners = pointsOf(jaw);
    const Position top((corners[0] + corners[1]).real() / 2, corners[2].imag());
    return filled({{top - 0.5, top + 0.5, top + Position(0.3, 1), top + Position(-0.3, 1)}});
}

Plane FaceRegions::surroundings() const
{
    std::vector<Position> head = pointsOf(ovalOutline);
    for (Position& point : head)
        point = {point.real() * 1.04, point.imag() * (point.imag() < 0 ? 2.2 : 1)};

    const std::vector<Position> corners = pointsOf(jaw);
    const double left = corners[0].real();
    const double right = corners[1].real();
    const double chin = corners[2].imag();
    return filled({head,
                   {corners[0],
                    corners[1],
                    {right - 0.1, chin},
                    {right + 0.7, chin + 0.8},
                    {right + 0.7, chin + 3},
                    {left - 0.7, chin + 3},
                    {left - 0.7, chin + 0.8},
                    {left + 0.1, chin}}});
}

std::vector<Position> FaceRegions::pointsOf(std::span<const int> landmarks) const
{
    std::vector<Position> points;
    for (const int landmark : landmarks)
        points.push_back((m_face.landmarks[landmark] - m_face.origin()) / m_face.unit);
    return points;
}

Plane FaceRegions::filled(std::initializer_list<std::vector<Position>> polygons) const
{
    Plane plane(m_frame.side);
    for (std::vector<Position> polygon : polygons) {
        for (Position& corner : polygon)
            corner = m_frame.fromPicture(m_face.origin() + corner * m_face.unit);
        fillPolygon(plane, polygon);
    }
    return plane;
}

} // namespace satin::skin
