#pragma once

#include "opencl/device_image.h"
#include "opencl/kernel_tuning.h"
#include "operation/forms.h"

namespace satin::opencl {

/// What decides an operation's kernels, beside its own settings.
struct PixelTraits {
    PixelFormat format;
    /// False where there is no alpha channel, or one that is opaque throughout.
    bool hasTransparency = false;
};

/// To write `rect` of an operation's result into `target`, which has the rectangle's size. Beyond the edges
/// of `source`, its edge pixels repeat.
struct DeviceTask {
    DeviceImage source;
    Rect rect;
    DeviceImage target;
    bool hasTransparency = false;
    /// Where the source's first pixel lies in the picture, of which it may be just a part.
    Point origin{};

    PixelTraits traits() const { return {source.format, hasTransparency}; }
};

/// The OpenCL form of the operation `Kind`: the host's side of its kernels, on one queue. It is given one
/// step at a time, with checked arguments, from one thread at a time.
template <typename Kind>
class DeviceForm {
public:
    virtual ~DeviceForm() = default;

    /// The programs that `enqueue` will ask for, so that they can be built and tested first.
    virtual std::vector<ProgramRecipe> programsFor(const Kind& step, PixelTraits pixels) const = 0;
    /// Those that it will in fact run. A built program may turn out to need more than the device allows it.
    virtual std::vector<ProgramRecipe> programsChosenFor(ProgramCache& /*programs*/, const Kind& step,
                                                         PixelTraits pixels)
    {
        return programsFor(step, pixels);
    }
    virtual Interval enqueue(ProgramCache& programs, const Kind& step, const DeviceTask& task) = 0;

    /// What the known-answer test runs in place of `step`, with the same programs.
    virtual Kind testStep(const Kind& step) const { return step; }
    /// A small image on which a wrong kernel would show: the input of the step's known-answer test.
    virtual Image testCard(const Kind& step, PixelTraits pixels) const = 0;
    /// Steps that between them need every program worth building ahead, the most usual first.
    virtual std::vector<Kind> representatives() const = 0;
};

/// An image on the device whose memory is kept from one use to the next.
class ScratchImage {
public:
    /// With any contents.
    DeviceImage reserve(const Queue& queue, Size size, PixelFormat format)
    {
        const auto bytes = static_cast<std::size_t>(size.area()) * format.bytesPerPixel();
        return DeviceImage::in(m_buffer.reserve(queue, bytes), size, format);
    }

private:
    ScratchBuffer<cl_uchar> m_buffer;
};

} // namespace satin::opencl
