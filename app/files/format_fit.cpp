#include "files/format_fit.h"

#include "colour/colour_profile.h"
#include "metadata/descriptions.h"
#include "metadata/metadata.h"
#include "metadata/photoshop_resources.h"
#include "metadata/privacy.h"
#include "metadata/tiff_description.h"

#include <set>
#include <utility>

namespace satin {
namespace {

/// The number of colours that the file must have. `extension` tells the kinds of PNM apart.
int coloursFor(FileFormat format, const std::string& extension, PixelFormat pixels, bool alpha)
{
    if (format == FileFormat::Webp || format == FileFormat::Avif || (format == FileFormat::Bmp && alpha))
        return 3;
    if (format == FileFormat::Pnm && (extension == ".ppm" || extension == ".pgm"))
        return extension == ".ppm" ? 3 : 1;
    return pixels.colourCount();
}

void fitTags(Fit& fit, const FormatTraits& traits)
{
    Metadata& metadata = fit.metadata;
    const FileFormat format = traits.format;
    std::vector<Message> dropped;
    if (traits.holdsExifAndXmp && format != FileFormat::Png)
        moveTextsIntoTags(metadata, format == FileFormat::Jpeg);
    // Many simple readers of PNM fail on a comment, so only those that they have met already are written.
    const bool holdsTexts =
        traits.holdsExifAndXmp || (format == FileFormat::Pnm && metadata.coding.format == format);
    if (!holdsTexts && !std::exchange(metadata.texts, {}).empty())
        dropped.push_back(Message("metadata-texts", "text"));
    if (format != FileFormat::Tiff)
        metadata.photoshop = withoutChannelNames(metadata.photoshop);
    if (!traits.holdsIptc && !metadata.photoshop.empty())
        dropped.push_back(hasPaths(std::exchange(metadata.photoshop, {}))
                              ? Message("metadata-paths", "Photoshop's paths")
                              : Message("metadata-photoshop", "Photoshop's settings"));
    if (traits.holdsExifAndXmp && !traits.holdsIptc)
        moveIptcIntoXmp(metadata);
    if (format != metadata.coding.format) {
        std::set<std::string> names;
        for (const UnknownPiece& piece : std::exchange(metadata.pieces, {}))
            names.insert(piece.name);
        std::ranges::transform(names, std::back_inserter(dropped), Message::verbatim);
    }
    if (format != FileFormat::Tiff && describesMeasurements(metadata.tiff))
        dropped.push_back(
            Message("metadata-tiff", "the tags that only TIFF has, such as those of a map or a microscope"));
    if (format != FileFormat::Fits && metadata.fits &&
        (!metadata.fits->isStripped || metadata.fits->units->size() != 1))
        dropped.push_back(Message("metadata-fits", "the FITS header and any other units"));
    const auto keepIf = [&](bool held, std::string& block, const char* name) {
        if (!held && !std::exchange(block, {}).empty())
            dropped.push_back(Message::verbatim(name));
    };
    keepIf(traits.holdsExifAndXmp, metadata.exif, "EXIF");
    keepIf(traits.holdsExifAndXmp, metadata.xmp, "XMP");
    keepIf(traits.holdsIptc, metadata.iptc, "IPTC");
    if (metadata.resolution && (format == FileFormat::Pnm || format == FileFormat::Fits))
        dropped.push_back(Message("metadata-resolution", "resolution"));
    if (!dropped.empty())
        fit.losses.push_back({Loss::Kind::Tags, Message("metadata-dropped",
                                                        "%1 cannot hold this metadata, so it was dropped: %2",
                                                        traits.name, commaList(dropped))});
}

Message profileLoss(const FormatTraits& traits, bool converted)
{
    if (traits.holdsProfile && converted)
        return Message("grey-profile-converted",
                       "%1 holds no grey profile, so the picture was converted to sRGB", traits.name);
    if (traits.holdsProfile)
        return Message("grey-profile-dropped", "%1 holds no grey profile, so the sRGB one was dropped",
                       traits.name);
    if (converted)
        return Message("profile-converted",
                       "%1 holds no colour profile, so the picture was converted to sRGB", traits.name);
    return Message("profile-dropped", "%1 holds no colour profile, so the sRGB one was dropped", traits.name);
}

void fitProfile(Fit& fit, const FormatTraits& traits, PixelFormat source)
{
    std::string& profile = fit.metadata.profile;
    const bool marksHdr = traits.format == FileFormat::Png || traits.format == FileFormat::Avif ||
                          traits.format == FileFormat::Jxl;
    if (!marksHdr && hdrCodesOf(profile))
        fit.losses.push_back(
            {Loss::Kind::Content,
             Message("hdr-not-held",
                     "%1 is not made for HDR, so the picture will look tone-mapped; use PNG, "
                     "AVIF or JPEG XL",
                     traits.name)});
    // Its numbers are measurements, which must not be converted.
    if (traits.format == FileFormat::Fits && !std::exchange(profile, {}).empty())
        fit.losses.push_back(
            {Loss::Kind::Content,
             Message("fits-profile-dropped", "FITS holds no colour profile, so it was dropped")});
    if (profile.empty() || (traits.holdsProfile && fit.pixels.colourCount() == source.colourCount()))
        return;
    fit.convertsToSrgb = !isLikeSrgb(profile);
    fit.losses.push_back({fit.convertsToSrgb ? Loss::Kind::Colours : Loss::Kind::Asked,
                          profileLoss(traits, fit.convertsToSrgb)});
    profile.clear();
}

void fitCoding(Fit& fit, const FormatTraits& traits, const Coding& original, const WriteOptions& options)
{
    const bool isSameFormat = original.format == traits.format;
    if (isSameFormat && options.codesAsOriginal)
        fit.coding = original;
    fit.coding.isBilevel = fit.coding.isBilevel && fit.pixels == PixelFormat{Channels::Grey, Depth::Eight};
    fit.quality = options.quality.value_or(traits.defaultQuality);

    if (isSameFormat && original.isLossless && !fit.coding.isLossless && isLossy(traits.format, options))
        fit.losses.push_back(
            {Loss::Kind::Asked,
             Message("lossless-made-lossy", "the original is lossless, but at quality %1 the result is not",
                     fit.quality)});
    if (options.codesAsOriginal && traits.lossy() && !canCodeAsOriginal(original, traits.format))
        fit.losses.push_back(
            {Loss::Kind::Asked,
             Message("quality-unknown", "the original has no quality that %1 could take over, so it got %2",
                     traits.name, fit.quality)});
}

} // namespace

Fit fitTo(FileFormat format, const std::string& extension, PixelFormat source, const Metadata& metadata,
          const WriteOptions& options, const std::function<bool()>& isTransparent)
{
    const FormatTraits& traits = traitsOf(format);
    const std::string name(traits.name);
    Fit fit{.metadata = options.strip ? stripped(metadata) : metadata};
    if (metadata.coding.format == FileFormat::Raw && format != FileFormat::Dng)
        describeDeveloped(fit.metadata);
    if (format != FileFormat::Jpeg && std::exchange(fit.metadata.gainMap, nullptr)) {
        fit.losses.push_back({Loss::Kind::Content,
                              Message("gain-map-not-held",
                                      "its HDR gain map was left out of the %1 file; JPEG keeps it", name)});
        // What a stripped file keeps for the map's sake.
        if (options.strip)
            fit.metadata.exif.clear();
    }

    const Depth wanted = options.depth.value_or(source.depth);
    if (wanted == Depth::Sixteen && !traits.holdsSixteenBits)
        fit.losses.push_back(
            {Loss::Kind::Content,
             Message("depth-reduced-to-8", "%1 holds 8 bits a sample, so 16 were reduced to 8", name)});
    else if (wanted == Depth::Sixteen && format == FileFormat::Avif &&
             (metadata.coding.bits == 0 || metadata.coding.bits > 12))
        fit.losses.push_back(
            {Loss::Kind::Content,
             Message("depth-reduced-to-12", "%1 holds 12 bits a sample, so 16 were reduced to 12", name)});
    const bool alpha = source.hasAlpha() && traits.holdsAlpha;
    if (source.hasAlpha() && !alpha && isTransparent())
        fit.losses.push_back(
            {Loss::Kind::Content,
             Message("alpha-flattened", "%1 holds no transparency, so the picture was flattened onto white",
                     name)});
    const int colours = coloursFor(format, extension, source, alpha);
    if (colours < source.colourCount())
        fit.losses.push_back(
            {Loss::Kind::Content,
             Message("pgm-converted-to-grey", "PGM holds no colour, so the picture was converted to grey")});
    fit.pixels = {static_cast<Channels>(colours + (alpha ? 1 : 0)),
                  traits.holdsSixteenBits ? wanted : Depth::Eight};

    fitProfile(fit, traits, source);
    fitTags(fit, traits);
    fitCoding(fit, traits, metadata.coding, settledFor(metadata.coding, format, options));
    return fit;
}

} // namespace satin
