#include "picture/data_notes.h"

#include "picture/mapped_samples.h"

#include <bit>

namespace satin {
namespace {

/// The levels that the picture would fill if it were dark data: from zero, or else from its lowest, to just
/// under a power of two above that.
std::optional<ValueRange> darkLevelsOf(const Picture& picture)
{
    if (picture.image.format().depth != Depth::Sixteen || !picture.metadata.profile.empty())
        return std::nullopt;
    const ValueRange used = usedLevels(picture.image.view());
    const bool isShifted = picture.samples && picture.samples->range() == ValueRange{-32'768, 32'767};
    const double start = isShifted ? std::min(used.low, 32'768.0) : 0;
    const unsigned count = std::bit_ceil(static_cast<unsigned>(used.high - start) + 1);
    constexpr unsigned quarter = 1 << 14;
    if (used.high == used.low || count > quarter)
        return std::nullopt;
    return ValueRange{start, start + count - 1};
}

} // namespace

bool isMeasuredData(const Picture& picture)
{
    const Metadata& metadata = picture.metadata;
    const PixelFormat format = picture.image.format();
    // tifffile describes the shape of whatever it writes, in braces.
    const TiffDetails& tiff = metadata.tiff;
    const bool isStack = tiff.bandCount > 0 || (tiff.shape.pageCount > 1 && format.colourCount() == 1) ||
                         (!tiff.description.empty() && !tiff.description.starts_with('{'));
    return metadata.profile.empty() &&
           (metadata.fits || isStack || (picture.samples && picture.samples->hasOwnUnits()) ||
            (format.depth == Depth::Sixteen && format.colourCount() == 1) || isDarkData(picture));
}

bool isDarkData(const Picture& picture)
{
    return darkLevelsOf(picture).has_value();
}

void settleRange(Picture& picture)
{
    const bool isRangeStated = picture.interpretation.range.has_value();
    if (isRangeStated && !picture.samples) {
        picture.samples = std::make_shared<const MappedSamples>(Samples(picture.image.view()),
                                                                *picture.interpretation.range);
        picture.image = picture.samples->pixels();
    }

    Notes& notes = picture.notes;
    const MappedSamples* mapped = picture.samples.get();
    const bool isRangeMeasured =
        mapped != nullptr && !isRangeStated && mapped->range() != fullRangeOf(mapped->samples().format());
    if (const auto levels = isRangeStated || isRangeMeasured ? std::nullopt : darkLevelsOf(picture)) {
        const auto valueOf = [&](double level) {
            return formatValue(mapped ? mapped->valueOf(level) : level);
        };
        notes.push_back(Message("data-dark",
                                "its values fill little of their range, so a threshold smooths far more than "
                                "usual; lower it, or set the range to %1,%2",
                                valueOf(levels->low), valueOf(levels->high)));
    }
    if (mapped == nullptr)
        return;

    const std::string low = formatValue(mapped->range().low);
    const std::string high = formatValue(mapped->range().high);
    if (isRangeMeasured)
        notes.push_back(Message(
            "range-measured",
            "going by its values, %1 counts as black and %2 as white; you can set another range", low, high));
    if (const auto percent = static_cast<int>(100 * mapped->shareOutside()); mapped->shareOutside() > 0)
        notes.push_back(Message(
            "samples-outside", "%1% of the samples lie outside %2 to %3, and are not filtered",
            percent > 0 ? Message::verbatim(std::to_string(percent)) : Message("under-one", "under 1"), low,
            high));
    if (mapped->samples().format().extraChannels() > picture.metadata.tiff.laterBands)
        notes.push_back(
            Message("extra-channels-unfiltered",
                    "channels beyond colour and alpha, such as a saved selection, are not filtered"));
}

} // namespace satin
