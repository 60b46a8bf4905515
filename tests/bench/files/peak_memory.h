#pragma once

#include "app/support/process.h"

namespace satin::test {

/// Runs a program that has to succeed, and gives the most memory that it and its descendants held at once, in
/// MB of proportional set size. Sampling slows the program, so time it in another run.
double peakMemoryOf(const Words& command);

} // namespace satin::test
