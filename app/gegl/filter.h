#pragma once

#include "edit/operation.h"

#include <gegl.h>

#include <mutex>

namespace satin::gegl {

/// The format in which a source is filtered: its own channels, curve and space, so that the values are as
/// stored. Anything but 8 and 16 bits becomes floats. `source` may be null.
const Babl* workingFormatFor(const Babl* source);

/// One node's operation. GEGL asks for its result a part at a time, and no part depends on how the picture
/// was cut. Rectangles are GEGL's, and `picture` is the input's bounding box. Any thread may call.
class Filter {
public:
    explicit Filter(const Operation& operation) : m_operation(operation) {}

    int valueOf(std::string_view key) const;
    void setValue(std::string_view key, int steps);
    std::string device() const;
    void setDevice(std::string device);

    /// What `process` reads: all of the picture, while that has yet to be measured.
    GeglRectangle inputFor(const GeglRectangle& part, const GeglRectangle& picture) const;
    /// Takes note of a change of the input, and gives the part of the result that it affects.
    GeglRectangle invalidate(const GeglRectangle& changed, const GeglRectangle& picture);

    /// Throws an `Error`. A device that fails is no error, since another takes over.
    void process(GeglBuffer* input, const Babl* format, const GeglRectangle& part,
                 const GeglRectangle& picture, GeglBuffer* output);

private:
    /// An operation with its measurement, and what that was taken from.
    struct Measured {
        Operation operation;
        Rect picture;
        const Babl* format;
    };

    Operation readyFor(GeglBuffer* input, const Babl* format, Rect picture);

    mutable std::mutex m_mutex;
    Operation m_operation;
    std::string m_device;
    /// It follows the sliders, so that moving one does not have the noise measured again.
    std::optional<Measured> m_measured;
};

} // namespace satin::gegl
