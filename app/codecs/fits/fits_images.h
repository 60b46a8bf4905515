#pragma once

// The units of a FITS file that hold pictures, and what their numbers are. Any thread may call.

#include "containers/fits_units.h"
#include "picture/picture.h"
#include "picture/samples.h"

namespace satin {

struct FitsImage {
    std::size_t unit = 0;
    /// It refers to the file's bytes.
    std::string_view data;
    Size size;
    SampleFormat format;
    /// A cube's planes are its pages, unless they are colours.
    int pageCount = 1;
    bool isTopDown = false;
    /// On what had to be guessed.
    Notes notes;

    /// `y` counts from the top.
    void readRow(int page, int y, std::byte* target) const;
};

/// All but masks, and at least one: otherwise it throws a File error.
std::vector<FitsImage> imagesOf(std::string_view file, const std::vector<FitsUnit>& units,
                                std::optional<Planes> planes);

} // namespace satin
