#pragma once

// The figures of docs/definitions.md. Levels are in the image's own units: 0 to 255, or 0 to 65,535.

#include "backend/backend.h"
#include "base/control.h"
#include "noise/noise_profile.h"

#include <optional>

namespace satin {

struct Figures {
    double mean = 0;
    double stddev = 0;
    int min = 0;
    int max = 0;
    int median = 0;
    int p1 = 0;
    int p5 = 0;
    int p95 = 0;
    int p99 = 0;
    /// In bits.
    double entropy = 0;
    /// The shares of pixels, from 0 to 1, whose luminance is at the lowest and at the highest level.
    double clippedBlack = 0;
    double clippedWhite = 0;
    /// Red, green and blue, or the one mean of a grey image.
    std::vector<double> channelMeans;
    /// Relative luminance from 0 to 1. Only on request.
    std::optional<double> linearMean;
    /// The standard deviation of a channel's noise. Absent where no 3 x 3 block of pixels is visible.
    std::optional<double> noise;
    /// The shares of pixels whose red, green and blue are at the lowest and at the highest level. A grey
    /// image has its one share three times.
    std::array<double, 3> clippedLow{};
    std::array<double, 3> clippedHigh{};
    /// What `noise` sums up. Absent where no 8 x 8 block of pixels is visible.
    std::optional<NoiseProfile> noiseProfile;
};

struct StatisticsSettings {
    Weights weights;
    /// The whole image if absent.
    std::optional<Rect> region;
    bool linear = false;

    bool operator==(const StatisticsSettings&) const = default;
};

struct Statistics {
    PixelFormat format;
    Weights weights;
    Rect region;
    /// The pixels counted: those that are not fully transparent.
    std::uint64_t pixels = 0;
    Tally tally;
    /// Absent when no pixel was counted.
    std::optional<Figures> figures;
};

/// Measures on the backend, blocking the calling thread. Gives nothing when cancelled.
/// Throws a Usage error for a region that is not wholly inside the image.
std::optional<Statistics> measure(Backend& backend, const Image& image, const StatisticsSettings& settings,
                                  const Control& control = {});

/// The same for the waveform of `region`.
std::optional<Waveform> measureWaveform(Backend& backend, const Image& image, Rect region,
                                        const WaveformSettings& settings, const Control& control = {});

/// The lowest level whose cumulative count reaches `percent` of the pixels.
int percentile(const Histogram& histogram, int percent);

/// Reads `X,Y,W,H`. Throws a Usage error for anything else.
Rect parseRegion(std::string_view text);

} // namespace satin
