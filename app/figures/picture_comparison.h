#pragma once

#include "picture/picture.h"
#include "picture/value_range.h"
#include "statistics/similarity.h"

namespace satin {

struct PictureComparison : Similarity {
    /// In colour and in transparency.
    bool isIdentical = false;
    /// Black and white, in the units of the difference.
    ValueRange range;
    /// What the figures do not show, such as a difference of colour profiles.
    Notes notes;
};

/// Compares the colours as they are stored, wherever neither picture is fully transparent. A grey picture
/// counts as three equal channels beside one in colour. Levels of different depths are compared at the
/// greater, and numbers in a file's own units as they are. It blocks, and any thread may call.
///
/// Throws a File error if the sizes differ, or if no pixel can be compared.
PictureComparison comparePictures(const Picture& first, const Picture& second);

} // namespace satin
