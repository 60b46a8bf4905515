#pragma once

#include "operation/cost.h"
#include "operation/field.h"
#include "operation/footprint.h"
#include "operation/forms.h"
#include "operation/original.h"

namespace satin {

enum class HotPixels { Keep, Remove };

enum class DenoiseMethod {
    /// Learned for a photograph, and classic for measured data, in which nothing may be invented.
    Auto,
    /// The network of docs/networks.md.
    Learned,
    /// The filter of docs/methods.md.
    Classic,
};

/// Removes the noise that it measures on the picture. edit/operation.h says what each member is for.
struct Denoise {
    /// In percent of the measured noise's standard deviation.
    int luminance = 100;
    int colour = 100;
    /// From 0 to 100. The higher, the more faint texture stays, with fine grain.
    int detail = 20;
    /// In percent of the artefacts that a JPEG file's quantisation predicts.
    int jpeg = 100;
    HotPixels hotPixels = HotPixels::Keep;

    struct Measurement {
        NoiseProfile noise;
        NoiseProfile::Pyramid artefacts{};
        /// What the network is to take for the noise everywhere, from a flat area. All zero if it finds its
        /// own.
        std::array<std::uint8_t, 8> givenMap{};
        /// Whether the classic filter spares points of light, whose flux counts in measured data.
        bool keepsPoints = false;
        LineNoise lines{};
        /// Set in the first of two steps, which a picture with row noise gets.
        bool onlyLines = false;
        /// As in `Original::ofSensorLight`.
        bool isSensorLight = false;
        ColourFilters filters{};

        bool operator==(const Measurement&) const = default;
    };
    /// If absent, each picture gets its own.
    std::optional<Measurement> measurement;
    /// Measuring settles `Auto`.
    DenoiseMethod method = DenoiseMethod::Auto;

    bool isLearned() const { return method != DenoiseMethod::Classic; }
    bool onlyEvensLines() const { return measurement && measurement->onlyLines; }

    static constexpr std::string_view name = "denoise";
    static Message title();
    static const std::vector<Field<Denoise>>& fields();

    Footprint footprint() const;
    Cost cost(PixelFormat format) const;
    bool isMeasured() const { return measurement.has_value(); }
    Denoise measuredOn(const Original& original) const;
    Denoise draft(int halvings) const;
    std::vector<Denoise> steps() const;

    static std::unique_ptr<BuiltinForm<Denoise>> builtinForm();
    static std::unique_ptr<opencl::DeviceForm<Denoise>> deviceForm(const opencl::Tuning& tuning);

    bool operator==(const Denoise&) const = default;
};

} // namespace satin
