#include "statistics/tally.h"

#include <algorithm>
#include <functional>

namespace satin {
namespace {

template <typename Counts>
void add(Counts& sum, const Counts& more)
{
    std::transform(sum.begin(), sum.end(), more.begin(), sum.begin(), std::plus<>());
}

} // namespace

Tally Tally::empty(PixelFormat format, const TallySettings& settings)
{
    Tally tally;
    tally.luminance.resize(format.maximum() + 1);
    if (settings.channelHistograms && format.colourCount() == 3)
        tally.channels.assign(3, tally.luminance);
    return tally;
}

bool Tally::hasShapeOf(const Tally& other) const
{
    const auto fits = [&](const Histogram& histogram) { return histogram.size() == other.luminance.size(); };
    return fits(luminance) && channels.size() == other.channels.size() &&
           std::all_of(channels.begin(), channels.end(), fits);
}

Tally& Tally::operator+=(const Tally& other)
{
    add(luminance, other.luminance);
    for (std::size_t channel = 0; channel < channels.size(); ++channel)
        add(channels[channel], other.channels[channel]);
    add(sums, other.sums);
    return *this;
}

} // namespace satin
