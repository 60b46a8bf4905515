#include "skin/network/network.h"

#include "base/error.h"
#include "skin/network/operators.h"

#include <flatbuffers/flatbuffers.h>

#include <cmath>
#include <map>

namespace satin::skin {
namespace {

using flatbuffers::Table;
using Tables = flatbuffers::Vector<flatbuffers::Offset<Table>>;
using Ints = flatbuffers::Vector<std::int32_t>;

// The numbers of the fields and operators that are used here, from TensorFlow Lite's schema.
enum class Field {
    ModelCodes = 1,
    ModelGraphs = 2,
    ModelBuffers = 4,
    CodeBuiltin = 0,
    BufferData = 0,
    GraphTensors = 0,
    GraphInputs = 1,
    GraphOutputs = 2,
    GraphNodes = 3,
    TensorShape = 0,
    TensorBuffer = 2,
    NodeCode = 0,
    NodeInputs = 1,
    NodeOutputs = 2,
    NodeOptions = 4,
    OptionsStride = 1,
};

enum class Code : std::int8_t {
    Add = 0,
    AveragePool = 1,
    Convolution = 3,
    DepthwiseConvolution = 4,
    Dequantize = 6,
    Logistic = 14,
    MaxPool = 17,
    Multiply = 18,
    Relu = 19,
    Reshape = 22,
    ResizeBilinear = 23,
    /// The only one is MediaPipe's transposed convolution.
    Custom = 32,
    Pad = 34,
    ParametricRelu = 54,
    HardSwish = 117,
};

template <typename Type>
const Type& child(const Table& table, Field field)
{
    return *table.GetPointer<const Type*>(flatbuffers::FieldIndexToOffset(static_cast<int>(field)));
}

template <typename Type>
Type number(const Table& table, Field field)
{
    return table.GetField<Type>(flatbuffers::FieldIndexToOffset(static_cast<int>(field)), 0);
}

/// A finite float of 16 bits.
float fromHalf(std::uint16_t bits)
{
    const int exponent = (bits >> 10) & 0x1f;
    const int mantissa = (bits & 0x3ff) + (exponent > 0 ? 0x400 : 0);
    const float magnitude = std::ldexp(static_cast<float>(mantissa), std::max(exponent, 1) - 25);
    return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

template <typename Function>
Network::Operator unary(Function function)
{
    return [apply = std::move(function)](Tensor&& input, const Tensor&) { return apply(std::move(input)); };
}

/// A model's one graph, and the weights that have been read from it.
class ModelFile {
public:
    explicit ModelFile(std::string_view bytes)
        : m_model(*flatbuffers::GetRoot<Table>(bytes.data())),
          m_graph(*child<Tables>(m_model, Field::ModelGraphs).Get(0))
    {
    }

    const Table& graph() const { return m_graph; }

    Code codeOf(const Table& node) const
    {
        const auto index = number<std::uint32_t>(node, Field::NodeCode);
        return Code{
            number<std::int8_t>(*child<Tables>(m_model, Field::ModelCodes).Get(index), Field::CodeBuiltin)};
    }

    /// Its last three dimensions.
    Shape shapeOf(int tensor) const
    {
        const auto& sizes = child<Ints>(tensorAt(tensor), Field::TensorShape);
        return {sizes[sizes.size() - 3], sizes[sizes.size() - 2], sizes[sizes.size() - 1]};
    }

    /// Every weight is stored in 16 bits, and has a node of its own that widens it.
    void dequantize(int stored, int widened)
    {
        const auto index = number<std::uint32_t>(tensorAt(stored), Field::TensorBuffer);
        const auto& bytes = child<flatbuffers::Vector<std::uint8_t>>(
            *child<Tables>(m_model, Field::ModelBuffers).Get(index), Field::BufferData);
        for (std::uint32_t at = 0; at < bytes.size(); at += 2)
            m_weights[widened].push_back(fromHalf(flatbuffers::ReadScalar<std::uint16_t>(bytes.data() + at)));
    }

    Network::Operator operatorOf(const Table& node) const;

private:
    const Table& tensorAt(int index) const { return *child<Tables>(m_graph, Field::GraphTensors).Get(index); }

    const Table& m_model;
    const Table& m_graph;
    std::map<int, std::vector<float>> m_weights;
};

Network::Operator ModelFile::operatorOf(const Table& node) const
{
    const auto& inputs = child<Ints>(node, Field::NodeInputs);
    const Shape shape = shapeOf(child<Ints>(node, Field::NodeOutputs)[0]);
    const auto weights = [&](int input) { return m_weights.at(inputs[input]); };
    const auto window = [&] {
        return Window{shapeOf(inputs[1]).height,
                      number<std::int32_t>(child<Table>(node, Field::NodeOptions), Field::OptionsStride)};
    };

    switch (codeOf(node)) {
    case Code::Convolution:
        return unary([convolution = Convolution(window(), weights(1), weights(2)),
                      shape](const Tensor& input) { return convolution(input, shape); });
    case Code::DepthwiseConvolution:
        return unary(
            [taps = window(), factors = weights(1), biases = weights(2), shape](const Tensor& input) {
                return convolveDepthwise(input, taps, factors, biases, shape);
            });
    case Code::Custom:
        return unary([factors = weights(1), bias = weights(2).front()](const Tensor& input) {
            return convolveTransposed(input, factors, bias);
        });
    case Code::ParametricRelu:
        return unary(
            [slopes = weights(1)](Tensor input) { return parametricRelu(std::move(input), slopes); });
    case Code::ResizeBilinear:
        return unary([shape](const Tensor& input) { return resize(input, shape); });
    case Code::Pad:
        return unary([shape](const Tensor& input) { return padChannels(input, shape); });
    case Code::Reshape:
        // The order of the values stays, and that is all that the callers go by.
        return unary([](Tensor input) { return input; });
    case Code::Multiply:
        return [](Tensor input, const Tensor& factors) {
            return scaleChannels(std::move(input), factors.values);
        };
    case Code::Add:
        return add;
    case Code::AveragePool:
        return unary(channelMeans);
    case Code::MaxPool:
        return unary(maxPool);
    case Code::Relu:
        return unary(relu);
    case Code::HardSwish:
        return unary(hardSwish);
    case Code::Logistic:
        return unary(logistic);
    case Code::Dequantize:
        break;
    }
    throw std::logic_error("a face model has an unknown operator");
}

} // namespace

Network::Network(std::string_view model)
{
    if (model.empty())
        throw Error(Error::Kind::Usage,
                    Message("face-models-missing", "this Satin was built without its face models; build it "
                                                   "again where npm can fetch them"));
    ModelFile file(model);
    m_lastReaders.resize(child<Tables>(file.graph(), Field::GraphTensors).size());
    for (const Table* node : child<Tables>(file.graph(), Field::GraphNodes)) {
        const auto& inputs = child<Ints>(*node, Field::NodeInputs);
        const int output = child<Ints>(*node, Field::NodeOutputs)[0];
        const Code code = file.codeOf(*node);
        if (code == Code::Dequantize) {
            file.dequantize(inputs[0], output);
            continue;
        }
        const int second = inputs[code == Code::Add || code == Code::Multiply ? 1 : 0];
        m_lastReaders[inputs[0]] = m_lastReaders[second] = m_nodes.size();
        m_nodes.push_back({file.operatorOf(*node), inputs[0], second, output});
    }
    m_input = child<Ints>(file.graph(), Field::GraphInputs)[0];
    m_inputSide = file.shapeOf(m_input).width;
    const auto& outputs = child<Ints>(file.graph(), Field::GraphOutputs);
    m_outputs.assign(outputs.begin(), outputs.end());
}

std::vector<Tensor> Network::run(Tensor input) const
{
    std::vector<Tensor> tensors(m_lastReaders.size());
    tensors[m_input] = std::move(input);
    for (std::size_t index = 0; index < m_nodes.size(); ++index) {
        const Node& node = m_nodes[index];
        // A tensor's last reader takes its memory, so few are alive at a time and they stay in the cache.
        Tensor first =
            m_lastReaders[node.first] == index ? std::move(tensors[node.first]) : tensors[node.first];
        tensors[node.output] = node.apply(std::move(first), tensors[node.second]);
        if (m_lastReaders[node.second] == index)
            tensors[node.second] = {};
    }
    std::vector<Tensor> outputs(m_outputs.size());
    std::ranges::transform(m_outputs, outputs.begin(),
                           [&](int output) { return std::move(tensors[output]); });
    return outputs;
}

} // namespace satin::skin
