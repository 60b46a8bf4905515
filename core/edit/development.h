#pragma once

#include "operation/parameter.h"

namespace satin {

/// The light that is to look white.
struct WhiteBalance {
    enum class Kind { Camera, Auto, Stated };

    Kind kind = Kind::Camera;
    /// These two count only where it is stated. A higher tint stands for greener light, and so makes the
    /// picture more magenta.
    int kelvin = 5500;
    int tint = 0;

    static const Parameter& kelvinParameter();
    static const Parameter& tintParameter();

    bool operator==(const WhiteBalance&) const = default;
};

/// Reads `camera`, `auto`, `KELVIN` or `KELVIN,TINT`. Throws a Usage error that says what is allowed.
WhiteBalance parseWhiteBalance(std::string_view text);
/// What `parseWhiteBalance` reads back.
std::string formatWhiteBalance(const WhiteBalance& balance);

/// How a raw file's light becomes a picture: an edit's part for the develop stage.
struct Development {
    /// In tenths of a stop.
    int exposure = 0;
    WhiteBalance whiteBalance{};
    /// The exposure of a version 2 sidecar counts from a brightness that follows the picture's highlights.
    bool followsHighlights = false;

    bool operator==(const Development&) const = default;
};

} // namespace satin
