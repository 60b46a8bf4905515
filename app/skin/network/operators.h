#pragma once

// The operators of the face models, as TensorFlow Lite defines them. Each runs on the calling thread.

#include "skin/network/tensor.h"

#include <span>

namespace satin::skin {

/// A square window that slides over the input. Where the output's shape asks for more windows than fit, the
/// input is padded with zeros, on the far sides first.
struct Window {
    int side = 1;
    int stride = 1;
};

class Convolution {
public:
    /// `weights` is ordered by output channel, row, column and input channel.
    Convolution(Window window, std::span<const float> weights, std::span<const float> biases);

    Tensor operator()(const Tensor& input, Shape shape) const;

private:
    Window m_window;
    /// In groups of output channels. A group has its biases, and then its weights tap by tap.
    std::vector<float> m_groups;
};

/// `weights` is ordered by row, column and channel.
Tensor convolveDepthwise(const Tensor& input, Window window, std::span<const float> weights,
                         std::span<const float> biases, Shape shape);
/// A transposed convolution to one channel, whose windows of 2 x 2 do not overlap.
Tensor convolveTransposed(const Tensor& input, std::span<const float> weights, float bias);

/// Over windows of 2 x 2 that do not overlap.
Tensor maxPool(const Tensor& input);
Tensor channelMeans(const Tensor& input);
/// Bilinear, with pixel centres at half positions.
Tensor resize(const Tensor& input, Shape shape);
/// Appends channels of zeros.
Tensor padChannels(const Tensor& input, Shape shape);

Tensor add(Tensor first, const Tensor& second);
Tensor scaleChannels(Tensor input, std::span<const float> factors);

Tensor relu(Tensor input);
Tensor parametricRelu(Tensor input, std::span<const float> slopes);
Tensor hardSwish(Tensor input);
Tensor logistic(Tensor input);

} // namespace satin::skin
