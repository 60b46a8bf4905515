#include "builtin/builtin_backend.h"

#include "backend/host_steps.h"
#include "base/parallel.h"
#include "builtin/counting.h"

#include "platform/machine.h"

namespace satin {

BuiltinBackend::BuiltinBackend(const builtin::SurfaceBlurForm& blur)
    : m_forms([blur]<typename Kind>(const Kind&) -> std::unique_ptr<BuiltinForm<Kind>> {
          if constexpr (std::is_same_v<Kind, SurfaceBlur>)
              return std::make_unique<builtin::SurfaceBlurForm>(blur);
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

Timing BuiltinBackend::apply(const HostTask& task, const Chain& effects)
{
    checkChain(task, effects);
    const Stopwatch watch;
    runChain(task, footprintsOf(effects), [&](std::size_t index, const HostTask& share) {
        applyEffect(share, effects[index]);
        return true;
    });
    return {.compute = watch.elapsed()};
}

void BuiltinBackend::applyEffect(const HostTask& task, const Effect& effect)
{
    runSteps(effect.operation, task, [this](const Operation& step, std::size_t, const HostTask& share) {
        m_forms.visit(step, [&](auto& form, const auto& kind) { form.run(kind, share); });
        return true;
    });
    if (!effect.blends())
        return;

    const View mask =
        effect.mask != nullptr ? effect.mask->view().cropped(effect.maskPart(task.pictureRect())) : View{};
    const MutableView result = task.target.edit().cropped(task.rect);
    blendPixels(task.source.view().cropped(task.rect), result.readOnly(), effect.blend,
                effect.mask != nullptr ? &mask : nullptr, result);
}

Tally BuiltinBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    checkRegion(source, rect);
    settings.weights.validate();
    return builtin::countPixels(source.view().cropped(rect), settings);
}

} // namespace satin
