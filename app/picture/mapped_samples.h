#pragma once

#include "picture/value_range.h"

namespace satin {

/// A page's own numbers, and the linear map between them and the pixels that are filtered. It never changes,
/// so any thread may read it.
class MappedSamples {
public:
    MappedSamples(Samples samples, ValueRange range);

    const Samples& samples() const { return m_samples; }
    ValueRange range() const { return m_range; }
    /// With alpha if the samples have any, or if some are blank.
    PixelFormat pixelFormat() const { return m_pixelFormat; }

    /// Whether a level is another number than the value that it stands for, and figures should give the
    /// value. Floats from 0 to 1 are given as levels.
    bool hasOwnUnits() const;
    double valueOf(double level) const;
    /// The share of the colour samples that lie outside the range, from 0 to 1.
    double shareOutside() const { return m_shareOutside; }

    /// Samples outside the range are black or white here, a blank pixel is transparent, and a mosaic has all
    /// three colours everywhere.
    Image pixels() const;
    /// The samples with what a filter has done to `pixels`. Those that it left alone keep their bits, as do
    /// blanks and those outside the range.
    Samples changedTo(const View& result) const { return changedTo(result, 0, result.size.height); }
    /// The same for the rows from `top` to just above `bottom`. The others are zero, and take no memory.
    Samples changedTo(const View& result, int top, int bottom) const;

private:
    double unitsALevel() const;

    Samples m_samples;
    ValueRange m_range;
    PixelFormat m_pixelFormat;
    double m_shareOutside = 0;
};

} // namespace satin
