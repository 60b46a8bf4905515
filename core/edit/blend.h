#pragma once

// How a layer's operation is mixed into its input. Blending runs on the host, from any thread.

#include "image/view.h"
#include "operation/parameter.h"

namespace satin {

/// The input's Rec. 709 brightnesses that get the effect, in 8-bit levels. The effect is full from `low`
/// to `high`, and fades to nothing over `softness` levels beyond each.
struct TonalRange {
    int low = 0;
    int high = 255;
    int softness = 16;

    bool coversAll() const { return low == 0 && high == 255; }
    bool operator==(const TonalRange&) const = default;
};

/// Reads `LOW,HIGH` or `LOW,HIGH,SOFTNESS`. Throws a Usage error that says what is allowed.
TonalRange parseTonalRange(std::string_view text);
/// What `parseTonalRange` reads back.
std::string formatTonalRange(const TonalRange& tones);

/// The share of the effect, from 0 to 1, that `tones` gives a brightness in 8-bit levels.
double tonalShare(const TonalRange& tones, double level);

/// How much of an operation's result a layer takes, before its mask.
struct Blend {
    /// In per cent.
    int amount = 100;
    TonalRange tones;

    static const Parameter& amountParameter();

    /// Throws a Usage error that names the value out of range.
    void validate() const;
    /// Whether, without a mask, the layer's result is the operation's.
    bool isFullStrength() const { return amount == 100 && tones.coversAll(); }
    bool operator==(const Blend&) const = default;
};

/// Throws a Usage error that gives both sizes, unless they are the same.
void checkMaskSize(Size maskSize, Size imageSize);
/// The same, and `mask` must be grey without alpha.
void checkMask(const View& mask, Size imageSize);

/// Writes `input + k (filtered - input)`, rounded once, where k is amount times mask times tonal share.
/// All views have one size, so crop them alike to blend a rectangle. `mask` is grey at either depth with
/// white for the full effect, or null. `target` may be `filtered` itself.
void blendPixels(const View& input, const View& filtered, const Blend& blend, const View* mask,
                 const MutableView& target);

} // namespace satin
