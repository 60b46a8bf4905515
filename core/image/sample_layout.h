#pragma once

#include "image/pixel_format.h"

#include <type_traits>

namespace satin {

/// The colour channels among so many.
template <int Channels>
constexpr int coloursIn = Channels < 3 ? 1 : 3;

/// Calls `function(sample, channels)` with a zero of the format's sample type and its channel count as a
/// compile-time constant, so that one generic lambda becomes a tight loop for each of the eight formats.
template <typename Function>
void withSampleLayout(PixelFormat format, const Function& function)
{
    withSampleType(format.depth, [&](auto sample) {
        switch (format.channels) {
        case Channels::Grey:
            return function(sample, std::integral_constant<int, 1>{});
        case Channels::GreyAlpha:
            return function(sample, std::integral_constant<int, 2>{});
        case Channels::Rgb:
            return function(sample, std::integral_constant<int, 3>{});
        case Channels::Rgba:
            return function(sample, std::integral_constant<int, 4>{});
        }
    });
}

} // namespace satin
