#include "builtin/builtin_backend.h"

#include "backend/host_effect.h"
#include "base/parallel.h"
#include "builtin/counting.h"

#include "platform/machine.h"

namespace satin {

BuiltinBackend::BuiltinBackend(std::optional<Method> method)
    : m_forms([method]<typename Kind>(const Kind&) -> std::unique_ptr<BuiltinForm<Kind>> {
          if constexpr (std::is_same_v<Kind, SurfaceBlur>)
              return std::make_unique<builtin::SurfaceBlurForm>(method);
          else
              return Kind::builtinForm();
      })
{
}

DeviceInfo BuiltinBackend::info()
{
    DeviceInfo device;
    device.id = "builtin";
    device.name = "Built-in engine";
    device.platform = "Without OpenCL";
    device.vendor = "Satin";
    device.version = device.driverVersion = SATIN_VERSION;
    device.computeUnits = coreCount();
    device.memoryBytes = device.largestBufferBytes = platform::physicalMemoryBytes();
    device.sharesHostMemory = true;
    return device;
}

Timing BuiltinBackend::apply(const Image& source, Rect rect, const Effect& effect, Image& target)
{
    const Stopwatch watch;
    applyOnHost(source, rect, effect, target,
                [this](const Operation& step, const Image& input, Rect part, Image& output) {
                    m_forms.visit(step,
                                  [&](auto& form, const auto& kind) { form.run(kind, input, part, output); });
                });
    return {.compute = watch.elapsed()};
}

Timing BuiltinBackend::blur(const Image& source, Rect rect, BlurSettings settings, Image& target)
{
    return apply(source, rect, {SurfaceBlur::of(settings)}, target);
}

Tally BuiltinBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    checkRegion(source, rect);
    settings.weights.validate();
    return builtin::countPixels(source.view().cropped(rect), settings);
}

} // namespace satin
