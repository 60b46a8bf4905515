#include "statistics/waveform.h"

#include "base/error.h"
#include "base/rounding.h"
#include "image/image.h"

#include <algorithm>
#include <functional>

namespace satin {

void WaveformSettings::validate() const
{
    weights.validate();
    if (columnWidth < 1 || columnWidth > maximumSide)
        throw Error(Error::Kind::Usage,
                    Message("waveform-column-width", "a waveform's columns must be 1 to %1 pixels wide",
                            maximumSide));
}

int columnWidthToShow(int width, bool parade)
{
    return piecesOf(width, parade ? 128 : 256);
}

int Waveform::planesFor(PixelFormat format, const WaveformSettings& settings)
{
    return settings.parade ? format.colourCount() : 1;
}

Waveform Waveform::empty(PixelFormat format, int width, const WaveformSettings& settings)
{
    Waveform waveform{planesFor(format, settings)};
    waveform.counts.resize(waveform.indexOf(piecesOf(width, settings.columnWidth), 0, 0));
    return waveform;
}

void Waveform::add(const Waveform& part, int column)
{
    std::uint32_t* sums = &counts[indexOf(column, 0, 0)];
    std::transform(part.counts.begin(), part.counts.end(), sums, sums, std::plus<>());
}

} // namespace satin
