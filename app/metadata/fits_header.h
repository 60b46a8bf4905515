#pragma once

// A FITS header, made true of a result. Any thread may call.

#include "containers/fits_units.h"
#include "picture/samples.h"

namespace satin {

/// The cards of any unit that the result keeps.
fits::Cards keptCards(const FitsDetails& details, std::size_t unit);

/// The header of the unit that holds a page. `details` are empty for a page from another format.
fits::Cards headerFor(const FitsDetails& details, const DataShape& written, const SampleFormat& format);

} // namespace satin
