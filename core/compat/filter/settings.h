#pragma once

// One Surface Blur layer, as programs wrote it before there were edits.

#include "edit/blend.h"
#include "filter/blur_settings.h"
#include "surface_blur/surface_blur.h"

namespace satin {

struct Settings {
    static constexpr int maximumPasses = SurfaceBlur::maximumPasses;

    BlurSettings blur;
    Mode mode = Mode::Rgb;
    int passes = 1;
    /// In per cent.
    int amount = 100;
    TonalRange tones;

    SurfaceBlur operation() const { return {blur.radius, blur.thresholdTenths, mode, passes}; }
    Blend blend() const { return {amount, tones}; }

    void validate() const;
    bool smoothsLike(const Settings& other) const { return operation() == other.operation(); }
    bool isFullStrength() const { return blend().isFullStrength(); }
    bool operator==(const Settings&) const = default;
};

Mode parseMode(std::string_view text);
int parsePasses(std::string_view text);
int parseAmount(std::string_view text);
std::string_view nameOf(Mode mode);

} // namespace satin
