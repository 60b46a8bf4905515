#include "backend/host_effect.h"

namespace satin {

bool runSteps(const Operation& operation, const Image& source, Rect rect, Image& target,
              const std::function<bool(const Operation& step, const Link& link)>& runStep)
{
    const std::vector<Operation> steps = stepsOf(operation);
    return runChain(source, rect, stepFootprintsOf(operation), target, [&](const Link& link) {
        if (link.index < steps.size())
            return runStep(steps[link.index], link);
        const Rect part{link.origin.x, link.origin.y, link.input.width(), link.input.height()};
        applyTexture(textureOf(operation).value(), source.view().cropped(part), link.input.view(), link.rect,
                     link.output.edit());
        return true;
    });
}

void applyOnHost(const Image& source, Rect rect, const Effect& effect, Image& target,
                 const StepRunner& runStep)
{
    checkEffectArguments(source, rect, effect, target);
    runSteps(effect.operation, source, rect, target, [&](const Operation& step, const Link& link) {
        runStep(step, link.input, link.rect, link.output);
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
