#include "skin/faces/face_regions.h"

#include <numbers>
#include <numeric>

namespace satin::skin {
namespace {

/// Moves each corner away from the polygon's middle, by `margin.real()` across and `margin.imag()` down.
Outline widened(Outline polygon, Position margin)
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

Outlines widened(Outlines polygons, Position margin)
{
    for (Outline& polygon : polygons)
        polygon = widened(polygon, margin);
    return polygons;
}

Outline ellipseAround(Position centre, Position radii)
{
    constexpr int corners = 16;
    Outline outline;
    for (int corner = 0; corner < corners; ++corner) {
        const Position way = std::polar(1.0, 2 * std::numbers::pi * corner / corners);
        outline.push_back(centre + Position(way.real() * radii.real(), way.imag() * radii.imag()));
    }
    return outline;
}

/// Between the jaw's corners, and as low as the chin. As the head turns, the neck falls behind.
struct Neck {
    explicit Neck(const Face& face)
        : left(face.jaw.back().real()), right(face.jaw.front().real()),
          chin(std::ranges::max(face.jaw, {}, [](Position corner) { return corner.imag(); }).imag())
    {
        (face.turn > 0 ? left : right) -= 1.5 * face.turn * std::abs(face.turn);
        (face.turn > 0 ? right : left) -= 0.5 * face.turn * std::abs(face.turn);
    }

    double left;
    double right;
    double chin;
};

} // namespace

Plane FaceRegions::oval() const
{
    return filled({{m_face.oval, m_face.nose}});
}

Plane FaceRegions::features() const
{
    constexpr Position lashes(0.06, 0.06);
    constexpr Position slack(0.02, 0.02);
    return filled(
        {widened(m_face.eyes, lashes), {widened(m_face.lips, slack)}, widened(m_face.nostrils, slack)});
}

Plane FaceRegions::eyes() const
{
    return filled({m_face.eyes});
}

Plane FaceRegions::brows() const
{
    return filled({m_face.brows});
}

Plane FaceRegions::nose() const
{
    return filled({{m_face.nose}});
}

Plane FaceRegions::folds() const
{
    constexpr Position socket(0.16, 0.13);
    return filled({widened(m_face.eyes, socket), {widened(m_face.underNose, {0.05, 0.03})}});
}

Plane FaceRegions::contours() const
{
    // The outer edge of a band along the jaw, and then its inner edge on the way back.
    Outline band = widened(m_face.jaw, {0.1, 0.12});
    std::ranges::reverse_copy(widened(m_face.jaw, {-0.08, -0.08}), std::back_inserter(band));
    return filled({{band, widened(m_face.lips, {0.12, 0.1})}});
}

Plane FaceRegions::cheeks() const
{
    return filled({m_face.cheeks});
}

Plane FaceRegions::bridge() const
{
    return filled({{ellipseAround({0.15 * m_face.turn, -0.15}, {0.13, 0.25})}});
}

Plane FaceRegions::ears() const
{
    const double width = 0.18 + 0.16 * std::abs(m_face.turn);
    Outlines ears;
    for (const Position root : m_face.earRoots)
        ears.push_back(
            ellipseAround(root + Position(std::copysign(m_face.isProfile() ? 0.15 : width, root.real()), 0),
                          {width, 0.55}));
    return filled({ears});
}

Plane FaceRegions::throat() const
{
    const Neck neck(m_face);
    const Position top((neck.left + neck.right) / 2, neck.chin - 0.4 * std::abs(m_face.turn));
    return filled({{{top - 0.5, top + 0.5, top + Position(0.3, 1), top + Position(-0.3, 1)}}});
}

Plane FaceRegions::surroundings() const
{
    Outline head = m_face.oval;
    for (Position& point : head)
        point = {point.real() * 1.04, point.imag() * (point.imag() < 0 ? 2.2 : 1)};
    const double turn = m_face.turn;
    const Outline skull =
        ellipseAround({-1.15 * turn * std::abs(turn), 0.1}, {1.75 * std::abs(turn), 1.9 * std::abs(turn)});
    const auto [left, right, chin] = Neck(m_face);
    const double top = std::min(m_face.jaw.front().imag(), m_face.jaw.back().imag()) - 0.3;
    const double shoulder = 0.7 + 0.3 * std::abs(turn);
    return filled({{head,
                    skull,
                    {{left - 0.1, top},
                     {right + 0.1, top},
                     {right + 0.1, chin - 0.2},
                     {right + shoulder, chin + 0.8},
                     {right + shoulder, chin + 3},
                     {left - shoulder, chin + 3},
                     {left - shoulder, chin + 0.8},
                     {left - 0.1, chin - 0.2}}}});
}

Plane FaceRegions::filled(std::initializer_list<Outlines> groups) const
{
    Plane plane(m_frame.side);
    for (const Outlines& polygons : groups) {
        for (Outline polygon : polygons) {
            for (Position& corner : polygon)
                corner = m_frame.fromPicture(m_face.toPicture(corner));
            fillPolygon(plane, polygon);
        }
    }
    return plane;
}

} // namespace satin::skin
