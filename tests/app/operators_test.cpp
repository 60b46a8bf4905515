// The operators that are written for speed, against plain sums.

#include "skin/network/operators.h"

#include <gmock/gmock.h>

#include <random>

namespace satin::skin {
namespace {

std::vector<float> randomValues(std::size_t count, unsigned seed)
{
    std::mt19937 random(seed);
    std::vector<float> values(count);
    // Small whole numbers, whose sums are exact in any order.
    std::ranges::generate(values, [&] { return static_cast<float>(random() % 9) - 4; });
    return values;
}

/// The weights are `weightAt(outputChannel, tap, inputChannel)`. The padding is TensorFlow's "same".
template <typename WeightAt>
Tensor referenceConvolution(const Tensor& input, Window window, const std::vector<float>& biases,
                            const WeightAt& weightAt)
{
    const auto outputsFor = [window](int inputs) { return (inputs + window.stride - 1) / window.stride; };
    const auto paddingFor = [&](int inputs) {
        return std::max(0, (outputsFor(inputs) - 1) * window.stride + window.side - inputs) / 2;
    };
    const Shape from = input.shape;
    Tensor output({outputsFor(from.height), outputsFor(from.width), static_cast<int>(biases.size())});
    for (int index = 0; index < std::ssize(output.values); ++index) {
        const int channel = index % output.shape.channels;
        const int pixel = index / output.shape.channels;
        output.values[index] = biases[channel];
        for (int tap = 0; tap < window.side * window.side; ++tap) {
            const int x =
                pixel % output.shape.width * window.stride + tap % window.side - paddingFor(from.width);
            const int y =
                pixel / output.shape.width * window.stride + tap / window.side - paddingFor(from.height);
            for (int source = 0;
                 x >= 0 && y >= 0 && x < from.width && y < from.height && source < from.channels; ++source)
                output.values[index] += weightAt(channel, tap, source) * input.at(x, y)[source];
        }
    }
    return output;
}

TEST(Operators, ConvolutionsMatchPlainSums)
{
    constexpr int channels = 5;
    constexpr int outputs = 19;
    Tensor input({6, 7, channels});
    input.values = randomValues(input.values.size(), 1);
    for (const Window window : {Window{1, 1}, {3, 1}, {3, 2}, {5, 2}}) {
        const int taps = window.side * window.side;
        const std::vector<float> weights = randomValues(std::size_t{outputs} * taps * channels, 2);

        const std::vector<float> biases = randomValues(outputs, 3);
        const Tensor full = referenceConvolution(input, window, biases, [&](int output, int tap, int source) {
            return weights[(output * taps + tap) * channels + source];
        });
        EXPECT_EQ(Convolution(window, weights, biases)(input, full.shape).values, full.values);

        const std::vector<float> ownBiases = randomValues(channels, 4);
        const Tensor depthwise =
            referenceConvolution(input, window, ownBiases, [&](int output, int tap, int source) {
                return output == source ? weights[tap * channels + source] : 0;
            });
        EXPECT_EQ(convolveDepthwise(input, window, weights, ownBiases, depthwise.shape).values,
                  depthwise.values);
    }
}

TEST(Operators, ResizingPutsPixelCentresAtHalves)
{
    Tensor input({1, 2, 1});
    input.values = {0, 8};
    EXPECT_THAT(resize(input, {2, 4, 1}).values, testing::ElementsAre(0, 2, 6, 8, 0, 2, 6, 8));
}

TEST(Operators, ATransposedConvolutionSpreadsEachPixelOverFour)
{
    Tensor input({1, 1, 2});
    input.values = {1, 10};
    const std::vector<float> weights{1, 2, 3, 4, 5, 6, 7, 8};
    EXPECT_THAT(convolveTransposed(input, weights, 100).values, testing::ElementsAre(121, 143, 165, 187));
}

} // namespace
} // namespace satin::skin
