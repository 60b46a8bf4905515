#pragma once

// From a raw file's numbers to light. Any thread may call.

#include "picture/samples.h"
#include "sensor/sensor_light.h"

#include <functional>

namespace satin {

/// A change of samples that run from 0 at black to 1 at white.
struct Correction {
    using RowChange = std::function<float(float value, int x, int plane)>;

    /// It takes one row and one column of `area` in so many.
    Rect area;
    Size pitch{1, 1};
    int firstPlane = 0;
    int planeCount = 3;
    /// Whether a mosaic's planes are its colours. Otherwise it has just one.
    bool isAfterDemosaic = false;
    /// Whether it multiplies by place, and so moves where the sensor clipped.
    bool isShading = true;
    std::function<RowChange(int y)> changeOfRow;
};

/// What the numbers stand for. Places count from the corner of `area`.
struct SensorLevels {
    /// The samples that saw light.
    Rect area;
    ColourFilters filters;
    /// What each number is replaced by first, or empty.
    std::vector<float> linearisation;
    /// Black repeats in a pattern with a level for each channel, to which each column and row may add.
    Size blackPeriod{1, 1};
    std::vector<float> blacks;
    std::vector<float> columnBlacks;
    std::vector<float> rowBlacks;
    Colour whites{};
    /// The share of the range at which the sensor in fact clipped.
    double saturation = 1;
    std::vector<Correction> corrections;

    /// Sites of a Bayer mosaic that do not work, among all the samples, and the number that marks more of
    /// them.
    std::vector<Rect> badSites;
    std::optional<int> badValue;
};

/// `samples` are 16-bit integers or floats, in one channel or three. Throws a File error if white is not
/// above black.
SensorLight lightOf(Samples samples, const SensorLevels& levels, Camera camera);

} // namespace satin
