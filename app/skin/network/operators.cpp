#include "skin/network/operators.h"

#include "base/rounding.h"
#include "base/vectorised.h"
#include "kernels/common/lanes.h"

#include <array>
#include <cmath>
#include <numeric>

namespace satin::skin {
namespace {

using kernels::FLOAT_LANES;
using kernels::Lanes;

/// A convolution holds the sums of this many output channels, for this many pixels, in registers.
constexpr int groupVectors = 2;
constexpr int groupChannels = groupVectors * FLOAT_LANES;
constexpr int blockPixels = 4;

/// The input with the zeros that windows for an output of `shape` read around it.
Tensor paddedFor(const Tensor& input, Window window, Shape shape)
{
    const auto side = [window](int outputs, int inputs) {
        return std::max(inputs, (outputs - 1) * window.stride + window.side);
    };
    Tensor padded(
        {side(shape.height, input.shape.height), side(shape.width, input.shape.width), input.shape.channels});
    const int left = (padded.shape.width - input.shape.width) / 2;
    const int top = (padded.shape.height - input.shape.height) / 2;
    for (int y = 0; y < input.shape.height; ++y)
        std::copy(input.at(0, y), input.at(0, y + 1), padded.at(left, top + y));
    return padded;
}

/// One group of output channels, from `channel` on, for a block of pixels from `x` on.
void convolveBlock(const Tensor& input, Window window, const float* group, int x, int y, int channel,
                   Tensor& output)
{
    const int pixels = std::min(blockPixels, output.shape.width - x);
    std::array<std::array<Lanes, groupVectors>, blockPixels> sums{};
    for (auto& pixel : sums)
        std::memcpy(pixel.data(), group, sizeof pixel);

    const float* weights = group + groupChannels;
    for (int row = 0; row < window.side; ++row) {
        // A block that passes the row's end repeats the last pixel.
        std::array<const float*, blockPixels> taps{};
        for (int pixel = 0; pixel < blockPixels; ++pixel)
            taps[pixel] =
                input.at((x + std::min(pixel, pixels - 1)) * window.stride, y * window.stride + row);
        for (int tap = 0; tap < window.side * input.shape.channels; ++tap, weights += groupChannels) {
            for (int pixel = 0; pixel < blockPixels; ++pixel) {
                for (int part = 0; part < groupVectors; ++part)
                    sums[pixel][part] += taps[pixel][tap] * kernels::loadLanes(weights + part * FLOAT_LANES);
            }
        }
    }

    std::array<std::array<float, groupChannels>, blockPixels> results{};
    for (int pixel = 0; pixel < blockPixels; ++pixel) {
        for (int part = 0; part < groupVectors; ++part)
            kernels::storeLanes(sums[pixel][part], &results[pixel][part * FLOAT_LANES]);
    }
    for (int pixel = 0; pixel < pixels; ++pixel)
        std::copy_n(results[pixel].begin(), std::min(groupChannels, output.shape.channels - channel),
                    output.at(x + pixel, y) + channel);
}

void convolve(const Tensor& input, Window window, std::span<const float> groups, Tensor& output)
{
    const std::size_t groupSize = groups.size() / piecesOf(output.shape.channels, groupChannels);
    for (int y = 0; y < output.shape.height; ++y) {
        for (int channel = 0; channel < output.shape.channels; channel += groupChannels) {
            for (int x = 0; x < output.shape.width; x += blockPixels)
                convolveBlock(input, window, &groups[channel / groupChannels * groupSize], x, y, channel,
                              output);
        }
    }
}

Tensor convolveEachChannel(const Tensor& padded, Window window, std::span<const float> weights,
                           std::span<const float> biases, Shape shape)
{
    Tensor output(shape);
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) {
            float* __restrict sums = output.at(x, y);
            std::ranges::copy(biases, sums);
            const float* factors = weights.data();
            for (int row = 0; row < window.side; ++row) {
                const float* taps = padded.at(x * window.stride, y * window.stride + row);
                for (int column = 0; column < window.side; ++column) {
                    for (int channel = 0; channel < shape.channels; ++channel)
                        sums[channel] += *taps++ * *factors++;
                }
            }
        }
    }
    return output;
}

/// Replaces each value by `change(value, channel)`.
template <typename Change>
void changeEach(Tensor& tensor, Change change)
{
    const int channels = tensor.shape.channels;
    for (std::size_t first = 0; first < tensor.values.size(); first += channels) {
        float* pixel = &tensor.values[first];
        for (int channel = 0; channel < channels; ++channel)
            pixel[channel] = change(pixel[channel], channel);
    }
}

template <typename Change>
Tensor changed(Tensor tensor, const Change& change)
{
    vectorised<changeEach<Change>>(tensor, change);
    return tensor;
}

} // namespace

Convolution::Convolution(Window window, std::span<const float> weights, std::span<const float> biases)
    : m_window(window)
{
    const std::size_t taps = weights.size() / biases.size();
    const std::size_t groupSize = (1 + taps) * groupChannels;
    m_groups.resize(piecesOf<std::size_t>(biases.size(), groupChannels) * groupSize);
    for (std::size_t channel = 0; channel < biases.size(); ++channel) {
        float* lane = &m_groups[channel / groupChannels * groupSize + channel % groupChannels];
        lane[0] = biases[channel];
        for (std::size_t tap = 0; tap < taps; ++tap)
            lane[(1 + tap) * groupChannels] = weights[channel * taps + tap];
    }
}

Tensor Convolution::operator()(const Tensor& input, Shape shape) const
{
    Tensor output(shape);
    if (m_window.side == 1)
        vectorised<convolve>(input, m_window, m_groups, output);
    else
        vectorised<convolve>(paddedFor(input, m_window, shape), m_window, m_groups, output);
    return output;
}

Tensor convolveDepthwise(const Tensor& input, Window window, std::span<const float> weights,
                         std::span<const float> biases, Shape shape)
{
    return vectorised<convolveEachChannel>(paddedFor(input, window, shape), window, weights, biases, shape);
}

Tensor convolveTransposed(const Tensor& input, std::span<const float> weights, float bias)
{
    const int channels = input.shape.channels;
    Tensor output({2 * input.shape.height, 2 * input.shape.width, 1});
    for (int y = 0; y < output.shape.height; ++y) {
        for (int x = 0; x < output.shape.width; ++x) {
            const float* pixel = input.at(x / 2, y / 2);
            *output.at(x, y) =
                std::inner_product(pixel, pixel + channels, &weights[(y % 2 * 2 + x % 2) * channels], bias);
        }
    }
    return output;
}

Tensor maxPool(const Tensor& input)
{
    Tensor output({input.shape.height / 2, input.shape.width / 2, input.shape.channels});
    const int channels = input.shape.channels;
    for (int y = 0; y < output.shape.height; ++y) {
        for (int x = 0; x < output.shape.width; ++x) {
            const float* upper = input.at(2 * x, 2 * y);
            const float* lower = input.at(2 * x, 2 * y + 1);
            float* to = output.at(x, y);
            for (int channel = 0; channel < channels; ++channel)
                to[channel] = std::max(std::max(upper[channel], upper[channels + channel]),
                                       std::max(lower[channel], lower[channels + channel]));
        }
    }
    return output;
}

Tensor channelMeans(const Tensor& input)
{
    const int channels = input.shape.channels;
    const float share = 1.0F / static_cast<float>(input.shape.height * input.shape.width);
    Tensor means({1, 1, channels});
    for (std::size_t first = 0; first < input.values.size(); first += channels) {
        for (int channel = 0; channel < channels; ++channel)
            means.values[channel] += share * input.values[first + channel];
    }
    return means;
}

Tensor resize(const Tensor& input, Shape shape)
{
    struct Taps {
        int first;
        int second;
        float share;
    };
    const auto tapsAt = [](int index, int outputs, int inputs) {
        const double place = std::clamp((index + 0.5) * inputs / outputs - 0.5, 0.0, inputs - 1.0);
        const int first = static_cast<int>(place);
        return Taps{first, std::min(first + 1, inputs - 1), static_cast<float>(place - first)};
    };
    Tensor output(shape);
    for (int y = 0; y < shape.height; ++y) {
        const Taps rows = tapsAt(y, shape.height, input.shape.height);
        for (int x = 0; x < shape.width; ++x) {
            const Taps columns = tapsAt(x, shape.width, input.shape.width);
            float* to = output.at(x, y);
            for (const auto& [row, weight] :
                 {std::pair(rows.first, 1 - rows.share), {rows.second, rows.share}}) {
                const float* left = input.at(columns.first, row);
                const float* right = input.at(columns.second, row);
                for (int channel = 0; channel < shape.channels; ++channel)
                    to[channel] +=
                        weight * (left[channel] + columns.share * (right[channel] - left[channel]));
            }
        }
    }
    return output;
}

Tensor padChannels(const Tensor& input, Shape shape)
{
    Tensor output(shape);
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x)
            std::copy_n(input.at(x, y), input.shape.channels, output.at(x, y));
    }
    return output;
}

Tensor add(Tensor first, const Tensor& second)
{
    std::ranges::transform(first.values, second.values, first.values.begin(), std::plus());
    return first;
}

Tensor scaleChannels(Tensor input, std::span<const float> factors)
{
    return changed(std::move(input),
                   [factors](float value, int channel) { return value * factors[channel]; });
}

Tensor relu(Tensor input)
{
    return changed(std::move(input), [](float value, int) { return value > 0 ? value : 0; });
}

Tensor parametricRelu(Tensor input, std::span<const float> slopes)
{
    return changed(std::move(input), [slopes](float value, int channel) {
        const float slope = slopes[channel];
        return value * (value > 0 ? 1 : slope);
    });
}

Tensor hardSwish(Tensor input)
{
    return changed(std::move(input),
                   [](float value, int) { return value * (std::clamp(value + 3, 0.0F, 6.0F) / 6); });
}

Tensor logistic(Tensor input)
{
    for (float& value : input.values)
        value = 1 / (1 + std::exp(-value));
    return input;
}

} // namespace satin::skin
