#pragma once

// Images that tests draw for themselves. The same seed gives the same pixels everywhere.

#include "image/image.h"

#include <array>
#include <functional>
#include <random>
#include <string>

namespace satin::test {

inline constexpr PixelFormat grey8{Channels::Grey, Depth::Eight};
inline constexpr PixelFormat greyAlpha8{Channels::GreyAlpha, Depth::Eight};
inline constexpr PixelFormat rgb8{Channels::Rgb, Depth::Eight};
inline constexpr PixelFormat rgba8{Channels::Rgba, Depth::Eight};
inline constexpr PixelFormat grey16{Channels::Grey, Depth::Sixteen};
inline constexpr PixelFormat greyAlpha16{Channels::GreyAlpha, Depth::Sixteen};
inline constexpr PixelFormat rgb16{Channels::Rgb, Depth::Sixteen};
inline constexpr PixelFormat rgba16{Channels::Rgba, Depth::Sixteen};
inline constexpr std::array allFormats{grey8, greyAlpha8, rgb8, rgba8, grey16, greyAlpha16, rgb16, rgba16};

/// Such as `rgba16`.
std::string nameOf(PixelFormat format);

/// Such as `7.5`, for a threshold in tenths.
std::string thresholdText(int tenths);

/// The threshold that `auto` gives, in tenths.
int autoThreshold(const View& pixels, int radius);

/// Asks `sample` for every sample, in reading order.
Image drawImage(Size size, PixelFormat format, const std::function<int(Point, int channel)>& sample);

/// Uniform noise over the whole range. Alpha is a mix of clear, opaque and anything between.
Image noiseImage(Size size, PixelFormat format, unsigned seed);

/// Like a photograph: slopes, hard edges and a little grain. Alpha as in `noiseImage`.
Image sceneImage(Size size, PixelFormat format, unsigned seed);

/// Empty if no sample differs by more than `tolerance`; otherwise the first that does, and how many do.
std::string differences(const View& actual, const View& expected, int tolerance = 0);

/// 16-bit grey: a few values around the places where the weight has its corners, in very unequal numbers. The
/// image is smaller than the window, so its edge pixels count thousands of times.
Image hardImage(std::mt19937& random, int reach, PixelFormat format);

} // namespace satin::test
