#include "skin/faces/plane.h"

#include <gtest/gtest.h>

#include <array>

namespace satin::skin {
namespace {

Plane box(double left, double top, double right, double bottom)
{
    return drawn(16, [=](Position at) {
        return at.real() > left && at.real() < right && at.imag() > top && at.imag() < bottom;
    });
}

TEST(Plane, APolygonFillsThePixelsWhoseCentresItHolds)
{
    Plane plane(16);
    fillPolygon(plane, std::array<Position, 4>{{{-9, 2.2}, {7.6, 2.2}, {7.6, 99}, {-9, 99}}});
    EXPECT_EQ(plane.values, box(0, 2, 8, 16).values);
}

TEST(Plane, ErodingAndDilatingMoveEdgesByTheirRadius)
{
    EXPECT_EQ(dilated(box(5, 6, 9, 8), 2).values, box(3, 4, 11, 10).values);
    EXPECT_EQ(eroded(box(0, 3, 12, 11), 2).values, box(0, 5, 10, 9).values);
}

TEST(Plane, AFloodStopsAtAGap)
{
    const Plane two = mapped(std::plus(), box(1, 1, 6, 14), box(7, 1, 14, 14));
    EXPECT_EQ(flooded(two, box(3, 8, 4, 9)).values, box(1, 1, 6, 14).values);
}

} // namespace
} // namespace satin::skin
