#pragma once

#include "operation/cost.h"
#include "operation/field.h"
#include "operation/footprint.h"
#include "operation/forms.h"
#include "operation/original.h"

namespace satin {

enum class HotPixels { Keep, Remove };

/// Removes the noise that it measures on the picture, by the method of docs/methods.md. edit/operation.h
/// says what each member is for.
struct Denoise {
    /// In percent of the measured noise's standard deviation.
    int luminance = 100;
    int colour = 100;
    /// From 0 to 100. The higher, the more faint texture stays, with its grain, where the picture has detail.
    int detail = 20;
    /// In percent of the artefacts that a JPEG file's quantisation predicts.
    int jpeg = 100;
    HotPixels hotPixels = HotPixels::Keep;

    struct Measurement {
        NoiseProfile noise;
        NoiseProfile::Pyramid artefacts{};

        bool operator==(const Measurement&) const = default;
    };
    /// If absent, each picture gets its own.
    std::optional<Measurement> measurement;

    static constexpr std::string_view name = "denoise";
    static Message title();
    static const std::vector<Field<Denoise>>& fields();

    static Footprint footprint();
    static Cost cost(PixelFormat format);
    Denoise measuredOn(const Original& original) const;
    Denoise draft(int halvings) const;
    std::vector<Denoise> steps() const { return {*this}; }

    static std::unique_ptr<BuiltinForm<Denoise>> builtinForm();
    static std::unique_ptr<opencl::DeviceForm<Denoise>> deviceForm(const opencl::Tuning& tuning);

    bool operator==(const Denoise&) const = default;
};

} // namespace satin
