#include "edit/face_scale.h"

#include <algorithm>
#include <cmath>

namespace satin {

bool followsFace(const Parameter& parameter)
{
    return parameter.unit == Parameter::Unit::Pixels || parameter.unit == Parameter::Unit::Levels;
}

Operation rescaled(Operation operation, FaceScale from, FaceScale to)
{
    for (const auto& [parameter, value] : settingsOf(operation)) {
        if (!value || !followsFace(parameter))
            continue;
        const bool isLength = parameter.unit == Parameter::Unit::Pixels;
        const double steps = *value * (isLength ? to.size / from.size : to.contrast / from.contrast);
        setValue(
            operation, parameter.key,
            static_cast<int>(std::lround(std::clamp<double>(steps, parameter.minimum, parameter.maximum))));
    }
    return operation;
}

} // namespace satin
