#pragma once

#include "skin/network/tensor.h"

#include <functional>
#include <string_view>

namespace satin::skin {

/// Runs one of the models of models.h. Debian 12 has no TensorFlow Lite, and these need few of its operators,
/// in their simplest forms. So this is no reader for other files: it trusts its input.
///
/// Any number of threads may run one network at once.
class Network {
public:
    /// Throws a Usage error if the model is empty.
    explicit Network(std::string_view model);

    /// The input is a square of RGB pixels.
    int inputSide() const { return m_inputSide; }
    std::vector<Tensor> run(Tensor input) const;

    /// Takes the node's first input, which it may overwrite, and its second if it has one.
    using Operator = std::function<Tensor(Tensor&& first, const Tensor& second)>;

private:
    struct Node {
        Operator apply;
        /// Indices of tensors. `second` is `first` for an operator with one input.
        int first = 0;
        int second = 0;
        int output = 0;
    };

    std::vector<Node> m_nodes;
    /// For each tensor, the last node that reads it.
    std::vector<std::size_t> m_lastReaders;
    int m_input = 0;
    int m_inputSide = 0;
    std::vector<int> m_outputs;
};

} // namespace satin::skin
