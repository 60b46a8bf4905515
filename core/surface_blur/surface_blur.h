#pragma once

#include "operation/cost.h"
#include "operation/field.h"
#include "operation/footprint.h"
#include "operation/forms.h"
#include "operation/original.h"
#include "surface_blur/blur_settings.h"
#include "texture/texture.h"

namespace satin {

enum class Mode {
    Rgb,    ///< Smooths each channel.
    Luma,   ///< Smooths Rec. 709 brightness and keeps colour.
    Chroma, ///< Smooths colour and keeps brightness.
};

enum class ThresholdUnit {
    Levels,
    /// The height of the steps between each picture's bands. Measuring turns it into levels.
    Bands,
};

/// The Photoshop-style Surface Blur of docs/definitions.md. edit/operation.h says what each member is for.
struct SurfaceBlur {
    static constexpr int maximumPasses = 5;

    /// In pixels.
    int radius = BlurSettings{}.radius;
    /// In tenths of an 8-bit level. If absent, each picture gets the threshold that its noise suggests.
    std::optional<int> thresholdTenths = BlurSettings{}.thresholdTenths;
    Mode mode = Mode::Rgb;
    int passes = 1;
    /// The members of `Texture`, which follows the last pass.
    int texture = Texture{}.share;
    int textureSizeTenths = Texture{}.sizeTenths;
    ThresholdUnit thresholdUnit = ThresholdUnit::Levels;

    /// One pass over every channel.
    static SurfaceBlur of(BlurSettings settings) { return {settings.radius, settings.thresholdTenths}; }
    /// The two numbers of each pass. The threshold must have been measured.
    BlurSettings settings() const { return {radius, thresholdTenths.value()}; }

    static constexpr std::string_view name = "surface-blur";
    static Message title();
    static const std::vector<Field<SurfaceBlur>>& fields();

    Footprint footprint() const;
    Cost cost(PixelFormat format) const;
    bool isMeasured() const { return thresholdTenths && thresholdUnit == ThresholdUnit::Levels; }
    SurfaceBlur measuredOn(const Original& original) const;
    SurfaceBlur draft(int halvings) const;
    std::vector<SurfaceBlur> steps() const;

    static std::unique_ptr<BuiltinForm<SurfaceBlur>> builtinForm();
    static std::unique_ptr<opencl::DeviceForm<SurfaceBlur>> deviceForm(const opencl::Tuning& tuning);

    bool operator==(const SurfaceBlur&) const = default;
};

} // namespace satin
