#include "backend/host_effect.h"

#include "operation/chain.h"

namespace satin {

void applyOnHost(const Image& source, Rect rect, const Effect& effect, Image& target,
                 const StepRunner& runStep)
{
    checkEffectArguments(source, rect, effect, target);
    const std::vector<Operation> steps = stepsOf(effect.operation);
    runChain(source, rect, footprintsOf(steps), target, [&](const Link& link) {
        runStep(steps[link.index], link.input, link.rect, link.output);
        return true;
    });
    if (!effect.blends())
        return;

    const View mask = effect.mask != nullptr ? effect.mask->view().cropped(effect.maskPart(rect)) : View{};
    const MutableView result = target.edit().cropped(rect);
    blendPixels(source.view().cropped(rect), result.readOnly(), effect.blend,
                effect.mask != nullptr ? &mask : nullptr, result);
}

} // namespace satin
