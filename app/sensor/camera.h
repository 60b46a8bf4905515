#pragma once

#include "base/message.h"
#include "colour/colour_matrix.h"
#include "picture/picture_metadata.h"
#include "sensor/warp.h"

namespace satin {

/// What a raw file says of how to make a picture of its light.
struct Camera {
    /// What the sensor sees of a colour in daylight.
    ColourMatrix fromXyz = inverted(xyzFromSrgb);
    /// What it saw of white, as shot.
    Colour neutral{1, 1, 1};
    /// In stops.
    double baselineExposure = 0;
    /// The part of the light that is the picture.
    Rect crop;
    /// It applies before the crop, and only to a developed picture.
    std::optional<Warp> warp;
    /// EXIF's code.
    int orientation = 1;
    /// Its make and model.
    std::string name;

    /// What a DNG result takes over from a DNG, in little-endian order: the colours and the lens, and the
    /// corrections that were not applied.
    std::vector<TiffTag> tags;
    std::vector<TiffTag> correctionTags;
    /// Why only a DNG can be made of it. Usually empty.
    Message refusal;

    /// These two leave the values as they are unless the new ones make sense.
    void takeMatrix(const ColourMatrix& stated);
    void takeNeutral(Colour stated);
    /// Of the daylight that its matrix is for.
    Colour daylight() const { return mapped(fromXyz, mapped(xyzFromSrgb, {1, 1, 1})); }
};

} // namespace satin
