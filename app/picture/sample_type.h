#pragma once

#include "image/pixel_format.h"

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

constexpr SampleType sampleTypeOf(Depth depth)
{
    return depth == Depth::Eight ? SampleType::UInt8 : SampleType::UInt16;
}

} // namespace satin
