#pragma once

#include "backend/device_info.h"
#include "backend/slices.h"
#include "base/stopwatch.h"
#include "filter/blur_settings.h"
#include "image/geometry.h"
#include "image/pixel_format.h"

namespace satin {

class Batches : public Slices {
public:
    using Slices::Slices;

    static Batches forBlur(Rect rect, const DeviceInfo& device, BlurSettings settings, Depth depth)
    {
        return Batches(
            forOperations(rect, device, std::array{Operation(SurfaceBlur::of(settings))}, {.depth = depth}));
    }

private:
    explicit Batches(const Slices& slices) : Slices(slices) {}
};

} // namespace satin
