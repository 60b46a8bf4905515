#include "figures/picture_comparison.h"

#include "base/error.h"
#include "colour/colour_profile.h"
#include "picture/mapped_samples.h"

#include <cmath>

namespace satin {
namespace {

bool hasOwnUnits(const Picture& picture)
{
    return picture.samples && picture.samples->hasOwnUnits();
}

ValueRange rangeOf(const Picture& picture)
{
    return picture.samples ? picture.samples->range() : fullRangeOf(sampleFormatOf(picture.image.format()));
}

/// From a picture's numbers to those that are compared.
struct Map {
    double zero = 0;
    double factor = 1;
};

bool isInverted(const Picture& picture)
{
    return picture.samples && picture.samples->samples().format().isInverted;
}

/// Each pixel's colours from a row of `step` numbers a pixel, or NaN where it is transparent.
template <typename Number>
void spreadRow(const Number* numbers, int step, Map map, const View& pixels, int y, std::span<double> values)
{
    const int ownColours = pixels.format.colourCount();
    const int colours = static_cast<int>(values.size()) / pixels.size.width;
    double* next = values.data();
    for (int x = 0; x < pixels.size.width; ++x, numbers += step) {
        const bool isHidden = pixels.format.hasAlpha() && pixels.sample({x, y}, ownColours) == 0;
        for (int channel = 0; channel < colours; ++channel) {
            *next++ = isHidden ? NAN : map.zero + map.factor * numbers[ownColours == 1 ? 0 : channel];
        }
    }
}

/// From the file's own numbers where it has any, since levels are coarser and end at the range.
RowReader readerOf(const Picture& picture, Map map)
{
    return [&picture, map](int y, std::span<double> values) {
        const View pixels = picture.image.view();
        if (picture.samples) {
            const Samples& samples = picture.samples->samples();
            std::vector<double> numbers(samples.rowSamples());
            samples.readValues(y, numbers);
            return spreadRow(numbers.data(), samples.format().channels, map, pixels, y, values);
        }
        withSampleType(pixels.format.depth, [&]<typename Sample>(Sample) {
            spreadRow(pixels.row<Sample>(y), pixels.format.channelCount(), map, pixels, y, values);
        });
    };
}

bool haveSameAlpha(const View& first, const View& second)
{
    if (!first.format.hasAlpha() || !second.format.hasAlpha())
        return isOpaque(first) && isOpaque(second);
    // At 8 bits, so that a copy at another depth counts as the same.
    const auto alphaOf = [](const View& pixels, Point point) {
        const int step = pixels.format.unitsPerLevel();
        return (pixels.sample(point, pixels.format.colourCount()) + step / 2) / step;
    };
    for (int y = 0; y < first.size.height; ++y) {
        for (int x = 0; x < first.size.width; ++x) {
            if (alphaOf(first, {x, y}) != alphaOf(second, {x, y}))
                return false;
        }
    }
    return true;
}

Notes notesOn(const Picture& first, const Picture& second, bool hasSameAlpha)
{
    Notes notes;
    if (!hasSameAlpha)
        notes.emplace_back(
            Message("compare-alpha", "their transparency differs, and only their colours are compared"));
    const std::string& profile = first.metadata.profile;
    if (profile != second.metadata.profile && !(isLikeSrgb(profile) && isLikeSrgb(second.metadata.profile)))
        notes.emplace_back(Message("compare-profiles",
                                   "their colour profiles differ, and the numbers are compared as stored"));
    return notes;
}

} // namespace

PictureComparison comparePictures(const Picture& first, const Picture& second)
{
    const Size size = first.image.size();
    if (second.image.size() != size)
        throw Error(Error::Kind::File,
                    Message("compare-sizes",
                            "pictures of different sizes cannot be compared: the first is %1 x %2, and the "
                            "second %3 x %4",
                            size.width, size.height, second.image.width(), second.image.height()));

    const bool areLevels = !hasOwnUnits(first) && !hasOwnUnits(second);
    const double white = std::max(first.image.format().maximum(), second.image.format().maximum());
    const ValueRange range = areLevels ? ValueRange{0, white} : rangeOf(hasOwnUnits(first) ? first : second);
    const auto readerFor = [&](const Picture& picture) {
        const ValueRange own = rangeOf(picture);
        const double factor = areLevels ? white / own.high : 1;
        // Where only one picture has its lowest value for white, that one is turned round.
        const bool isTurned = isInverted(picture) && isInverted(first) != isInverted(second);
        return readerOf(picture, isTurned ? Map{factor * (own.low + own.high), -factor} : Map{0, factor});
    };
    const int colours = std::max(first.image.format().colourCount(), second.image.format().colourCount());
    const Similarity similarity =
        similarityOf(size, colours, range.high - range.low, readerFor(first), readerFor(second));
    if (similarity.samples == 0)
        throw Error(
            Error::Kind::File,
            Message("compare-nothing",
                    "there is nothing to compare: every pixel is transparent in one picture or the other"));
    const bool hasSameAlpha = haveSameAlpha(first.image.view(), second.image.view());
    return {similarity, hasSameAlpha && similarity.largestDifference == 0, range,
            notesOn(first, second, hasSameAlpha)};
}

} // namespace satin
