#pragma once

// Strided copies, interleaving and byte swapping for samples of any type. They need no alignment, and any
// thread may call.

#include "picture/sample_type.h"

#include <array>
#include <cstdint>
#include <span>

namespace satin {

/// Copies samples that lie so many samples apart.
void copySpaced(SampleType type, std::size_t count, const void* from, std::size_t fromStep, void* to,
                std::size_t toStep);

/// Makes `count` pixels from a row of each of three planes.
void interleaveColours(SampleType type, std::size_t count, std::array<const char*, 3> planes, std::byte* to);

/// Reverses the byte order of each sample, and then XORs it with `flipped`.
void reverseBytes(SampleType type, std::span<std::byte> samples, std::uint64_t flipped = 0);

} // namespace satin
