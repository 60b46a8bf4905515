#pragma once

// A small job whose answer the built-in engine knows. Every program passes one before it sees a real image.
// These throw a Device error if the device's answer differs.

#include "engine/engine.h"

namespace satin::opencl {

void checkKnownAnswer(Engine& engine, BlurSettings settings, const BlurPlan& plan);
void checkKnownAnswer(Engine& engine, PixelFormat format, const TallySettings& settings);

} // namespace satin::opencl
