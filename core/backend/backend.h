#pragma once

#include "backend/device_info.h"
#include "base/stopwatch.h"
#include "filter/blur_settings.h"
#include "image/image.h"
#include "statistics/tally.h"

namespace satin {

/// Where the time of one call went.
struct Timing {
    /// Starting a driver and building kernels: paid once, and left out of reported times.
    Milliseconds setup{};
    /// Inside the filter's kernels.
    Milliseconds compute{};

    Timing& operator+=(const Timing& other)
    {
        setup += other.setup;
        compute += other.compute;
        return *this;
    }
};

/// Something that can blur and count pixels. Every implementation gives the same bytes.
///
/// Calls block, throw `Error`, and come from one thread at a time, which may differ from call to call.
/// A backend keeps recent sources on its device, so a second call on an unedited image uploads nothing.
/// Programs go through `render` and `measure`, which add batches, progress and cancelling.
class Backend {
public:
    virtual ~Backend() = default;

    /// The device that is doing the work now.
    virtual DeviceInfo device() const = 0;

    /// Builds all kernels for this format, so that no later change of settings waits for a compiler.
    /// Optional, and on a first run it takes seconds.
    virtual void prepare(PixelFormat format) = 0;

    /// Writes `rect` of the blurred source to the same place in `target`, another image of the same size
    /// and format.
    virtual Timing blur(const Image& source, Rect rect, BlurSettings settings, Image& target) = 0;

    virtual Tally tally(const Image& source, Rect rect, const TallySettings& settings) = 0;
};

/// These throw a Usage error unless the arguments are as `Backend` asks.
void checkBlurArguments(const Image& source, Rect rect, BlurSettings settings, const Image& target);
void checkRegion(const Image& image, Rect rect);

} // namespace satin
