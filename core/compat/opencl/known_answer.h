#pragma once

#include "engine/known_answer.h"
#include "opencl/engine.h"

namespace satin::opencl {

inline void checkKnownAnswer(Engine& engine, BlurSettings settings, const BlurPlan& plan)
{
    checkKnownAnswer(engine, SurfaceBlur::of(settings), {plan.format, plan.weighsAlpha});
}

} // namespace satin::opencl
