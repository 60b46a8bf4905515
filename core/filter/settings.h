#pragma once

#include "filter/blur_settings.h"

namespace satin {

enum class Mode {
    Rgb,    ///< Smooths each channel.
    Luma,   ///< Smooths Rec. 709 brightness and keeps colour.
    Chroma, ///< Smooths colour and keeps brightness.
};

/// The source's Rec. 709 brightnesses that get the effect, in 8-bit levels. The effect is full from `low`
/// to `high`, and fades to nothing over `softness` levels beyond each.
struct TonalRange {
    int low = 0;
    int high = 255;
    int softness = 16;

    bool coversAll() const { return low == 0 && high == 255; }
    bool operator==(const TonalRange&) const = default;
};

/// Everything that decides a result, but for the source and the painted mask.
struct Settings {
    static constexpr int maximumPasses = 5;

    BlurSettings blur;
    Mode mode = Mode::Rgb;
    int passes = 1;
    /// In per cent.
    int amount = 100;
    TonalRange tones;

    /// Throws a Usage error that names the value out of range.
    void validate() const;

    /// Whether `smooth` gives the same under both, so that only `blend` has to run again.
    bool smoothsLike(const Settings& other) const
    {
        return blur == other.blur && mode == other.mode && passes == other.passes;
    }

    /// Whether, with no painted mask, `blend` just returns the smoothed pixels.
    bool isFullStrength() const { return amount == 100 && tones.coversAll(); }

    bool operator==(const Settings&) const = default;
};

/// These read what a person typed, and throw a Usage error that says what is allowed.
Mode parseMode(std::string_view text);
int parsePasses(std::string_view text);
/// `60` or `60%`.
int parseAmount(std::string_view text);
/// `LOW,HIGH` or `LOW,HIGH,SOFTNESS`.
TonalRange parseTonalRange(std::string_view text);

/// `rgb`, `luma` or `chroma`.
std::string_view nameOf(Mode mode);

} // namespace satin
