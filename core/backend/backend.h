#pragma once

#include "base/stopwatch.h"
#include "edit/blend.h"
#include "edit/operation.h"
#include "hardware/device_info.h"
#include "operation/host_task.h"
#include "statistics/tally.h"
#include "statistics/waveform.h"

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

/// A layer as a backend takes it: a measured operation, and how to blend its result into the source.
struct Effect {
    Operation operation;
    Blend blend;
    /// Null for none. It is 16-bit grey, and need cover only the rectangle that is asked for.
    const Image* mask = nullptr;
    /// Where the mask's first pixel lies in the picture.
    Point maskOrigin;

    /// The part of the mask that lies over this part of the picture.
    Rect maskPart(Rect pictureRect) const { return pictureRect.relativeTo(maskOrigin); }
    /// Whether the result is anything but the operation's own.
    bool blends() const { return mask != nullptr || !blend.isFullStrength(); }
};

/// Effects that run one after another, each on the result of the one before. There is at least one. Each
/// mask covers all that its effect must write for the later ones to read.
using Chain = std::vector<Effect>;

/// Something that can filter and count pixels. Every implementation gives the same bytes.
///
/// Calls block, throw `Error`, and come from one thread at a time, which may differ from call to call.
/// A backend keeps recent sources on its device, so a second call on an unedited image uploads nothing.
/// Programs go through `render` and `measure`, which add slices, progress and cancelling.
class Backend {
public:
    virtual ~Backend() = default;

    /// The device that is doing the work now.
    virtual DeviceInfo device() const = 0;

    /// Builds the usual kernels for this format, so that moving a slider never waits for a compiler.
    /// Optional, and on a first run it takes seconds.
    virtual void prepare(PixelFormat format) = 0;

    /// Takes whole chains, so that the pixels need not come back to the host between effects.
    virtual Timing apply(const HostTask& task, const Chain& effects) = 0;

    virtual Tally tally(const Image& source, Rect rect, const TallySettings& settings) = 0;
    /// Unless overridden, it counts on the host.
    virtual Waveform waveform(const Image& source, Rect rect, const WaveformSettings& settings);
};

/// These throw a Usage error unless the arguments are as `Backend` asks.
void checkChain(const HostTask& task, const Chain& effects);
void checkTarget(const Image& source, Rect rect, const Image& target);
void checkRegion(const Image& image, Rect rect);

} // namespace satin
