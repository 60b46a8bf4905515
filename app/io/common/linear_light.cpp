#include "io/common/linear_light.h"

#include "base/parallel.h"
#include "io/common/colour_profile.h"
#include "io/common/lcms_handles.h"

#include <numeric>

namespace satin::io {
namespace {

using Colour = std::array<float, 3>;

/// CIE Y under the profile's own white, which has 1. Any thread may use it.
class Luminance {
public:
    Luminance(const lcms::Profile& profile, bool isGrey)
    {
        const lcms::Profile xyz(cmsCreateXYZProfile(), cmsCloseProfile);
        std::array profiles{profile.get(), xyz.get()};
        std::array<cmsBool, 2> compensations{};
        // Absolute, and for an eye that has not adapted: that undoes the profile's move to the white of D50.
        std::array<cmsUInt32Number, 2> intents{INTENT_ABSOLUTE_COLORIMETRIC, INTENT_ABSOLUTE_COLORIMETRIC};
        std::array<double, 2> adaptations{};
        const cmsUInt32Number layout = isGrey ? (TYPE_GRAY_FLT | EXTRA_SH(2)) : TYPE_RGB_FLT;
        m_transform.reset(cmsCreateExtendedTransform(nullptr, profiles.size(), profiles.data(),
                                                     compensations.data(), intents.data(), adaptations.data(),
                                                     nullptr, 0, layout, TYPE_XYZ_FLT, cmsFLAGS_NOCACHE));
        if (m_transform)
            m_white = sumOf({{1, 1, 1}});
    }

    bool isUsable() const { return m_transform && m_white > 0; }

    /// The samples are from 0 to 1.
    double sumOf(std::vector<Colour> colours) const
    {
        cmsDoTransform(m_transform.get(), colours.data(), colours.data(), colours.size());
        return std::accumulate(colours.begin(), colours.end(), 0.0,
                               [](double sum, const Colour& xyz) { return sum + xyz[1]; }) /
               m_white;
    }

private:
    lcms::Transform m_transform{nullptr, cmsDeleteTransform};
    double m_white = 1;
};

double countOf(const Histogram& histogram)
{
    return static_cast<double>(std::accumulate(histogram.begin(), histogram.end(), std::uint64_t{0}));
}

/// For a profile of tables, whose channels' lights do not add up.
double sumOverPixels(const View& pixels, const Luminance& luminance)
{
    const PixelFormat format = pixels.format;
    std::vector<double> sums(pixels.size.height);
    parallelRows(0, pixels.size.height, pixels.size.width, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            std::vector<Colour> colours;
            for (int x = 0; x < pixels.size.width; ++x) {
                const auto share = [&](int channel) {
                    return static_cast<float>(pixels.sample({x, y}, channel)) /
                           static_cast<float>(format.maximum());
                };
                if (!format.hasAlpha() || share(3) != 0)
                    colours.push_back({share(0), share(1), share(2)});
            }
            sums[y] = luminance.sumOf(std::move(colours));
        }
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

} // namespace

std::optional<double> linearMeanOf(const View& pixels, const Tally& tally, Weights weights,
                                   std::string_view profile)
{
    const bool isGrey = pixels.format.colourCount() == 1;
    const lcms::Profile opened = lcms::opened(profile);
    const Luminance luminance(opened, isGrey);
    if (!luminance.isUsable())
        return std::nullopt;
    const std::optional<ColourCodes> codes = codesOf(profile);
    const bool isHdr = codes && codes->isHdr();
    const bool followsPrimaries = weights == Weights::rec709();
    if (!isGrey && !isHdr && followsPrimaries && !lcms::isCurvesAndMatrix(opened))
        return sumOverPixels(pixels, luminance) / countOf(tally.luminance);

    const double black = luminance.sumOf({{0, 0, 0}});
    double sum = 0;
    double shares = 0;
    for (int channel = 0; channel < pixels.format.colourCount(); ++channel) {
        const auto lightOf = [&](double sample) {
            Colour colour{};
            colour.at(channel) = static_cast<float>(sample);
            return luminance.sumOf({colour}) - black;
        };
        const double full = lightOf(1);
        // The curves of an HDR profile are tone-mapped, and so are not the picture's own.
        const auto curve = [&](double sample) {
            return isHdr ? codes->lightOf(sample) : full > 0 ? lightOf(sample) / full : 0;
        };
        const double share = followsPrimaries || isGrey
                                 ? full
                                 : std::array{weights.red, weights.green, weights.blue}.at(channel);
        const Histogram& histogram = isGrey ? tally.luminance : tally.channels.at(channel);
        for (int level = 0; level < std::ssize(histogram); ++level) {
            if (histogram[level] != 0)
                sum += share * static_cast<double>(histogram[level]) *
                       curve(1.0 * level / pixels.format.maximum());
        }
        shares += share;
    }
    return sum / shares / countOf(tally.luminance);
}

} // namespace satin::io
