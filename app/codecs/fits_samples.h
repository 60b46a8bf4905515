#pragma once

// What reading and writing FITS share.

#include "picture/sample_type.h"

#include <bit>
#include <cmath>
#include <cstddef>
#include <span>

namespace satin::fits {

/// A header is cards, and both it and the data fill whole blocks.
inline constexpr std::size_t cardBytes = 80;
inline constexpr std::size_t blockBytes = 2880;

/// FITS has unsigned bytes and signed wider integers. It holds the other kinds by this `BZERO`, which comes
/// to flipping the top bit. It is 0 for the types that FITS has.
inline double offsetFor(SampleType type)
{
    if (isFloat(type) || isSignedInteger(type) == (bitsOf(type) > 8))
        return 0;
    return type == SampleType::Int8 ? -128 : std::ldexp(1, bitsOf(type) - 1);
}

/// For samples in the machine's byte order. It does nothing for a type that needs no offset.
inline void flipTopBits(std::span<std::byte> samples, SampleType type)
{
    const std::size_t length = bitsOf(type) / 8;
    const std::size_t top = std::endian::native == std::endian::big ? 0 : length - 1;
    for (std::size_t at = offsetFor(type) != 0 ? top : samples.size(); at < samples.size(); at += length)
        samples[at] ^= std::byte{0x80};
}

} // namespace satin::fits
