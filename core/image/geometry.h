#pragma once

// Positions and sizes in whole image pixels, with the origin at the top left.

#include <algorithm>
#include <cstdint>

namespace satin {

struct Point {
    int x = 0;
    int y = 0;

    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    bool operator==(const Point&) const = default;
};

struct Size {
    int width = 0;
    int height = 0;

    constexpr std::int64_t area() const { return std::int64_t{width} * height; }
    bool operator==(const Size&) const = default;
};

/// `right()` and `bottom()` lie just outside the rectangle.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static constexpr Rect of(Size size) { return {0, 0, size.width, size.height}; }

    constexpr int right() const { return x + width; }
    constexpr int bottom() const { return y + height; }
    constexpr Point origin() const { return {x, y}; }
    constexpr Size size() const { return {width, height}; }
    constexpr std::int64_t area() const { return size().area(); }
    constexpr bool empty() const { return width <= 0 || height <= 0; }

    /// Safe for any numbers in `other`, which may come straight from a person.
    constexpr bool contains(const Rect& other) const
    {
        return other.x >= x && other.y >= y && std::int64_t{other.x} + other.width <= right() &&
               std::int64_t{other.y} + other.height <= bottom();
    }

    constexpr Rect grown(int margin) const
    {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }

    constexpr Rect movedBy(Point offset) const { return {x + offset.x, y + offset.y, width, height}; }
    /// This rectangle in a space whose origin is at `point`.
    constexpr Rect relativeTo(Point point) const { return {x - point.x, y - point.y, width, height}; }

    constexpr Rect intersected(const Rect& other) const
    {
        const int left = std::max(x, other.x);
        const int top = std::max(y, other.y);
        return {left, top, std::max(0, std::min(right(), other.right()) - left),
                std::max(0, std::min(bottom(), other.bottom()) - top)};
    }

    bool operator==(const Rect&) const = default;
};

} // namespace satin
