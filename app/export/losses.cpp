#include "export/losses.h"

#include "base/text.h"
#include "colour/colour_profile.h"
#include "export/raw_results.h"
#include "files/format_fit.h"
#include "picture/mapped_samples.h"

namespace satin {

namespace {

/// Whether an option asks for an ordinary picture in place of the numbers.
bool asksForLevels(const SampleFormat& samples, const Metadata& metadata, const ExportFiles& files)
{
    const std::optional<Depth> depth = files.options.depth;
    const bool keepsType = !depth || (!isFloat(samples.type) && samples.levelCount == 0 &&
                                      static_cast<int>(*depth) == bitsOf(samples.type));
    return !keepsType || (files.web.convertsToSrgb && !isLikeSrgb(metadata.profile));
}

} // namespace

/// A detail layer belongs to one page.
bool holdsEveryPage(const SourceExtras& extras, const ExportFiles& files)
{
    return extras.stack && files.detail.empty() &&
           traitsOf(formatFor(files.result, files.options)).holdsMeasuredData;
}

Numbers numbersFor(const SourceExtras& extras, const Metadata& metadata, const ExportFiles& files)
{
    if (!extras.samples)
        return Numbers::Pixels;
    const SampleFormat& samples = extras.samples->samples().format();
    if (asksForLevels(samples, metadata, files))
        return Numbers::Pixels;
    if (canHold(files.result, files.options, samples))
        return Numbers::Samples;
    const bool fitsImage = samples.isPlain() && !samples.isPremultiplied &&
                           (samples.type == SampleType::UInt8 ||
                            traitsOf(formatFor(files.result, files.options)).holdsSixteenBits);
    return fitsImage && extras.samples->hasOwnUnits() ? Numbers::SamplesAsPixels : Numbers::Pixels;
}

Losses lossesBeforeWriting(const SourceExtras& extras, const Metadata& metadata, const ExportFiles& files)
{
    Losses losses = metadata.losses;
    if (extras.stack && !holdsEveryPage(extras, files))
        losses.push_back(
            {Loss::Kind::Content,
             Message("one-page-written",
                     "only page %1 of %2 was written; TIFF and FITS hold them all, without a detail layer",
                     extras.page + 1, extras.stack->info().pageCount)});
    if (!extras.samples)
        return losses;

    const MappedSamples& mapped = *extras.samples;
    const SampleFormat& samples = mapped.samples().format();
    const Numbers numbers = numbersFor(extras, metadata, files);
    if (numbers == Numbers::Pixels && (mapped.hasOwnUnits() || isFloat(samples.type)))
        losses.push_back({asksForLevels(samples, metadata, files) ? Loss::Kind::Asked : Loss::Kind::Content,
                          Message("values-became-levels",
                                  "the values %1 to %2 became black to white, and any beyond were clipped",
                                  formatValue(mapped.valueOf(0)),
                                  formatValue(mapped.valueOf(mapped.pixelFormat().maximum())))});
    // Bands are pages too.
    if (samples.extraChannels() > metadata.tiff.laterBands &&
        (numbers != Numbers::Samples || formatFor(files.result, files.options) != FileFormat::Tiff))
        losses.push_back({Loss::Kind::Content, Message("extra-channels-left-out",
                                                       "channels beyond colour and alpha were left out")});
    return losses;
}

Losses foreseeLosses(const View& source, const SourceExtras& extras, Metadata metadata,
                     const ExportFiles& files)
{
    describeForWeb(metadata, source.size, files.web);
    Losses losses = lossesBeforeWriting(extras, metadata, files);
    const bool writesPixels = numbersFor(extras, metadata, files) == Numbers::Pixels;
    if ((files.web.convertsToSrgb || narrowsColours(metadata, files)) && !isLikeSrgb(metadata.profile))
        metadata.profile = srgbProfileFor(spaceOf(metadata.profile));
    addNewKinds(losses, fitTo(formatFor(files.result, files.options),
                              lowered(files.result.extension().string()), source.format, metadata,
                              files.options, [&] { return writesPixels && !isOpaque(source); })
                            .losses);
    return losses;
}

Losses unaskedAmong(Losses losses, const ExportFiles& files)
{
    std::erase_if(losses, [&files](const Loss& loss) {
        return loss.kind == Loss::Kind::Asked || (loss.kind == Loss::Kind::Tags && files.options.strip) ||
               (loss.kind == Loss::Kind::Colours && files.web.convertsToSrgb);
    });
    return losses;
}

void checkNothingIsLost(const Losses& losses, const ExportFiles& files)
{
    if (const Losses unasked = unaskedAmong(losses, files); !files.sourceKey.empty() && !unasked.empty())
        throw Error(
            Error::Kind::File,
            Message("original-holds-more",
                    "%1 was not replaced, as its result would hold less (%2); give the result another name",
                    files.result, semicolonList(messagesOf(unasked))));
}

} // namespace satin
