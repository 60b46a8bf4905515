#pragma once

#include "base/control.h"
#include "image/image.h"

#include <optional>

namespace satin {

/// A raw file's samples as its sensor recorded them, which the sensor stage turns into light. For one thread
/// at a time.
class Mosaic {
public:
    virtual ~Mosaic() = default;

    /// White-balanced, demosaiced, upright and linear, at 16 bits. Call it once. Gives nothing when
    /// cancelled.
    virtual std::optional<Image> demosaic(const Control& control) = 0;
};

} // namespace satin
