#pragma once

#include <cstddef>
#include <vector>

namespace satin::skin {

struct Shape {
    int height = 1;
    int width = 1;
    int channels = 1;

    std::size_t count() const { return static_cast<std::size_t>(height) * width * channels; }
    bool operator==(const Shape&) const = default;
};

/// Rows of pixels with interleaved channels.
struct Tensor {
    Tensor() = default;
    /// Filled with zeros.
    explicit Tensor(Shape size) : shape(size), values(size.count()) {}

    float* at(int x, int y) { return values.data() + offsetOf(x, y); }
    const float* at(int x, int y) const { return values.data() + offsetOf(x, y); }
    std::size_t offsetOf(int x, int y) const
    {
        return (static_cast<std::size_t>(y) * shape.width + x) * shape.channels;
    }

    Shape shape;
    std::vector<float> values;
};

} // namespace satin::skin
