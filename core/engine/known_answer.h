#pragma once

// Small tasks whose answers the built-in engine knows. Every program passes one before it sees a real image.
// These throw a Device error if the device's answer differs.

#include "engine/engine.h"

namespace satin::opencl {

void checkKnownAnswer(Engine& engine, const Operation& step, PixelTraits pixels);
void checkKnownAnswer(Engine& engine, PixelFormat format, const TallySettings& settings);
void checkKnownWaveform(Engine& engine, PixelFormat format, WaveformSettings settings);
void checkKnownBlend(Engine& engine, PixelFormat format);

} // namespace satin::opencl
