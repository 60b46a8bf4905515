#include "figures/histogram_bins.h"

#include <algorithm>

namespace satin {

std::vector<double> binsToDraw(const Histogram& histogram)
{
    std::vector<double> bins(drawnBins);
    for (std::size_t level = 0; level < histogram.size(); ++level)
        bins[level * drawnBins / histogram.size()] += static_cast<double>(histogram[level]);
    return bins;
}

double heightWithoutSpikes(std::vector<double> bins)
{
    constexpr int rank = 7;
    constexpr double towering = 2.5;
    std::ranges::sort(bins, std::greater());
    return bins[rank] == 0 ? bins[0] : *std::ranges::lower_bound(bins, towering * bins[rank], std::greater());
}

} // namespace satin
