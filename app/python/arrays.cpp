#include "python/arrays.h"

#include <bit>
#include <cstring>

namespace satin::python {
namespace {

/// From a letter of Python's `struct` module, and the number's size.
SampleType typeOf(char letter, std::size_t bytes)
{
    const int doublings = std::countr_zero(bytes);
    const auto isOneOf = [letter](std::string_view letters) {
        return letters.find(letter) != std::string_view::npos;
    };
    if (isOneOf("efd"))
        return static_cast<SampleType>(static_cast<int>(SampleType::Half) + doublings - 1);
    if (isOneOf("BHILQbhilq"))
        return static_cast<SampleType>(2 * doublings + (isOneOf("bhilq") ? 1 : 0));
    throw pybind11::type_error("the array holds neither integers nor floats");
}

} // namespace

Array::Array(const pybind11::buffer& buffer, bool isWritten) : m_info(buffer.request(isWritten))
{
    const auto& shape = m_info.shape;
    if (m_info.ndim != 3 || shape[2] < 1 || shape[2] > 4)
        throw pybind11::value_error("the array must have three axes, and up to four channels");
    checkImageSize(shape[1], shape[0]);
    // The stride of an axis of length one means nothing.
    const std::array packed{shape[1] * shape[2] * m_info.itemsize, shape[2] * m_info.itemsize,
                            m_info.itemsize};
    for (std::size_t axis = 0; axis < packed.size(); ++axis) {
        pybind11::ssize_t& stride = m_info.strides[axis];
        stride = shape[axis] == 1 ? packed.at(axis) : stride;
        if (axis == 0 ? stride < packed[0] : stride != packed.at(axis))
            throw pybind11::value_error("the array's rows must be packed, and in rising order");
    }

    m_size = {static_cast<int>(shape[1]), static_cast<int>(shape[0])};
    const auto channels = static_cast<int>(shape[2]);
    m_format = {.type = typeOf(m_info.format.back(), m_info.itemsize),
                .colours = channels < 3 ? 1 : 3,
                .channels = channels,
                .alpha = channels % 2 == 0 ? std::optional(channels - 1) : std::nullopt};
}

MutableView Array::pixels() const
{
    if (!m_format.isPlain())
        throw pybind11::type_error("the array must be of uint8 or uint16");
    return {row(0), m_size, pixelFormatOf(m_format), static_cast<std::size_t>(m_info.strides[0])};
}

Samples Array::samples() const
{
    Samples samples(m_size, m_format);
    for (int y = 0; y < m_size.height; ++y)
        std::memcpy(samples.row(y), row(y), samples.rowBytes());
    return samples;
}

void Array::fill(const Samples& samples) const
{
    if (samples.size() != m_size || samples.format().pixelBytes() != m_format.pixelBytes())
        throw pybind11::value_error("the target must have the source's shape and type");
    for (int y = 0; y < m_size.height; ++y)
        std::memcpy(row(y), samples.row(y), samples.rowBytes());
}

Source::Source(const Array& array, std::optional<ValueRange> range)
    : m_samples(range ? std::make_shared<const MappedSamples>(array.samples(), *range) : nullptr),
      m_image(m_samples ? m_samples->pixels() : Image::borrow(array.pixels()))
{
}

void Source::share()
{
    if (m_image.memory())
        return;
    Image copy(m_image.size(), m_image.format());
    copy.expectWriting(copy.bounds());
    copyPixels(m_image.view(), copy.edit());
    m_image = std::move(copy);
}

} // namespace satin::python
