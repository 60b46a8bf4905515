#pragma once

// Every kernel variant and the built-in engine, each as a backend, whatever device the tests run on.

#include "backend/backend.h"
#include "opencl/kernel_tuning.h"
#include "surface_blur/blur_plan.h"

#include <gtest/gtest.h>

namespace satin::test {

struct Variant {
    std::string name;
    /// Absent for the built-in engine.
    std::optional<opencl::Shape> shape;
    std::optional<BlurMethod> method;
    bool pairs = false;
    bool portable = false;
    bool narrow = false;
    /// For the built-in blur: an index of `usableTileBlurs`.
    std::size_t instructions = 0;

    opencl::Tuning tuning() const;
    /// Made once, and shared by the tests.
    Backend& backend() const;

    friend std::ostream& operator<<(std::ostream& stream, const Variant& variant)
    {
        return stream << variant.name;
    }
};

const std::vector<Variant>& blurVariants();
const std::vector<Variant>& tallyVariants();

/// The whole image blurred into one that was full of other values.
Image blurred(Backend& backend, const Image& source, BlurSettings settings);

/// Empty if `result` keeps the promise of docs/definitions.md: it is the definition's; or, where 16-bit
/// levels are interpolated, it is within one 8-bit level of that and has the built-in engine's very bytes.
std::string brokenPromise(const Image& source, BlurSettings settings, const Image& result);

} // namespace satin::test
