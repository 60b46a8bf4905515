#pragma once

// NumPy's arrays as pictures. The package's Python code has given each three axes, packed pixels, rows in
// rising order and the machine's byte order.

#include "picture/mapped_samples.h"

#include <pybind11/pybind11.h>

namespace satin::python {

/// Holds an array's memory. It needs the GIL only to be made and destroyed.
class Array {
public:
    /// Raises ValueError for any other layout.
    explicit Array(const pybind11::buffer& buffer, bool isWritten = false);

    Size size() const { return m_size; }
    /// For uint8 and uint16.
    MutableView pixels() const;
    /// A copy of numbers of any type, and back.
    Samples samples() const;
    void fill(const Samples& samples) const;

private:
    std::byte* row(int y) const { return static_cast<std::byte*>(m_info.ptr) + y * m_info.strides[0]; }

    pybind11::buffer_info m_info;
    Size m_size;
    SampleFormat m_format;
};

/// An array's pixels as a backend takes them. It needs no GIL.
class Source {
public:
    /// With a `range`, the numbers are mapped to levels. Otherwise the array must outlive this.
    Source(const Array& array, std::optional<ValueRange> range);

    const Image& image() const { return m_image; }
    /// Null without a range.
    const std::shared_ptr<const MappedSamples>& samples() const { return m_samples; }

    /// Copies borrowed pixels to where a worker can see them, once and not for every slice.
    void share();

private:
    std::shared_ptr<const MappedSamples> m_samples;
    Image m_image;
};

} // namespace satin::python
