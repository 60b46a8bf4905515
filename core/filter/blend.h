#pragma once

// The cheap half of a render. It runs on the host, from any thread.

#include "filter/settings.h"
#include "image/image.h"

namespace satin {

/// Throws a Usage error that gives both sizes, unless `mask` is grey, without alpha, and of `imageSize`.
void checkMask(const View& mask, Size imageSize);

/// Writes `source + k (smoothed - source)`, rounded once, where k is amount times mask times tonal range.
/// All views have one size, so crop them alike to blend a rectangle. `mask` is grey at either depth with
/// white for the full effect, or null. `target` may be `smoothed` itself.
void blend(const View& source, const View& smoothed, const Settings& settings, const View* mask,
           const MutableView& target);

/// The share of the effect, from 0 to 1, that `tones` gives a brightness in 8-bit levels.
double tonalShare(const TonalRange& tones, double level);

/// The 16-bit layer `(source - result) / 2 + 32768` for frequency separation, with the source's channels
/// and alpha.
Image detailLayer(const View& source, const View& result);

} // namespace satin
