#pragma once

// Refusing work that cannot fit in memory, before it starts. Linux seldom lets an allocation fail: it ends
// the process once too many pages are touched, and some codecs abort. Any thread may call.

#include "image/geometry.h"

#include <cstdint>

namespace satin {

/// Throws a Memory error that gives all the sizes, unless work on a picture can have `neededBytes` more now.
void checkMemory(Size picture, std::uint64_t neededBytes);
/// The same, against a figure that was taken earlier.
void checkMemory(Size picture, std::uint64_t neededBytes, std::uint64_t availableBytes);

} // namespace satin
