#pragma once

#include "image/pixel_format.h"

#include <cstring>

namespace satin {

/// The kinds of number that TIFF and FITS hold.
enum class SampleType { UInt8, Int8, UInt16, Int16, UInt32, Int32, UInt64, Int64, Half, Float, Double };

constexpr bool isFloat(SampleType type)
{
    return type >= SampleType::Half;
}

constexpr bool isSignedInteger(SampleType type)
{
    return !isFloat(type) && static_cast<int>(type) % 2 == 1;
}

constexpr int bitsOf(SampleType type)
{
    const int index = static_cast<int>(type);
    return isFloat(type) ? 16 << (index - static_cast<int>(SampleType::Half)) : 8 << (index / 2);
}

/// Calls `use` with an unsigned integer that is as wide as a sample, for code that only moves its bits.
template <typename Use>
void withWordOf(SampleType type, const Use& use)
{
    const int bits = bitsOf(type);
    bits == 8    ? use(std::uint8_t{})
    : bits == 16 ? use(std::uint16_t{})
    : bits == 32 ? use(std::uint32_t{})
                 : use(std::uint64_t{});
}

/// Copies samples that lie so many samples apart, at any address.
inline void copySpaced(SampleType type, std::size_t count, const void* from, std::size_t fromStep, void* to,
                       std::size_t toStep)
{
    withWordOf(type, [=]<typename Word>(Word) {
        for (std::size_t index = 0; index < count; ++index)
            std::memcpy(static_cast<std::byte*>(to) + index * toStep * sizeof(Word),
                        static_cast<const std::byte*>(from) + index * fromStep * sizeof(Word), sizeof(Word));
    });
}

constexpr SampleType sampleTypeOf(Depth depth)
{
    return depth == Depth::Eight ? SampleType::UInt8 : SampleType::UInt16;
}

} // namespace satin
