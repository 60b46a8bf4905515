#include "backend/host_steps.h"

namespace satin {

bool runSteps(const Operation& operation, const HostTask& task, const StepRunner& runStep)
{
    const std::vector<Operation> steps = stepsOf(operation);
    return runChain(task, stepFootprintsOf(operation), [&](std::size_t index, const HostTask& share) {
        if (index < steps.size())
            return runStep(steps[index], index, share);
        const Rect part = share.source.bounds().relativeTo(task.origin - share.origin);
        applyTexture(textureOf(operation).value(), task.source.view().cropped(part), share.source.view(),
                     share.rect, share.target.edit());
        return true;
    });
}

} // namespace satin
