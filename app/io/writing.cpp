#include "io/writing.h"

#include "base/text.h"
#include "io/codecs/codec.h"
#include "io/colour_profile.h"
#include "io/metadata.h"
#include "io/pixel_conversion.h"

namespace satin::io {
namespace {

/// How a picture has to change to fit a format.
struct Fit {
    PixelFormat pixels;
    Metadata metadata;
    bool convertsToSrgb = false;
    Notes notes;
};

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
    std::vector<Message> dropped;
    const auto keepIf = [&](bool held, std::string& block, const char* name) {
        if (!held && !std::exchange(block, {}).empty())
            dropped.push_back(Message::verbatim(name));
    };
    keepIf(traits.holdsExifAndXmp, metadata.exif, "EXIF");
    keepIf(traits.holdsExifAndXmp, metadata.xmp, "XMP");
    keepIf(traits.holdsIptc, metadata.iptc, "IPTC");
    if (metadata.resolution && traits.format == FileFormat::Pnm)
        dropped.push_back(Message("metadata-resolution", "resolution"));
    if (!dropped.empty())
        fit.notes.push_back(Message("metadata-dropped", "%1 cannot hold this metadata, so it was dropped: %2",
                                    traits.name, commaList(dropped)));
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
    if (profile.empty() || (traits.holdsProfile && fit.pixels.colourCount() == source.colourCount()))
        return;
    fit.convertsToSrgb = !isLikeSrgb(profile);
    fit.notes.push_back(profileLoss(traits, fit.convertsToSrgb));
    profile.clear();
}

/// `isTransparent` is asked only where the answer matters, as it may look at every pixel.
Fit fitTo(FileFormat format, const std::string& extension, PixelFormat source, const Metadata& metadata,
          const WriteOptions& options, const std::function<bool()>& isTransparent)
{
    const FormatTraits& traits = traitsOf(format);
    const std::string name(traits.name);
    Fit fit{.metadata = options.strip ? Metadata{.profile = metadata.profile} : metadata};

    const Depth wanted = options.depth.value_or(source.depth);
    if (wanted == Depth::Sixteen && !traits.holdsSixteenBits)
        fit.notes.push_back(
            Message("depth-reduced-to-8", "%1 holds 8 bits a sample, so 16 were reduced to 8", name));
    else if (wanted == Depth::Sixteen && format == FileFormat::Avif)
        fit.notes.push_back(
            Message("depth-reduced-to-12", "%1 holds 12 bits a sample, so 16 were reduced to 12", name));
    const bool alpha = source.hasAlpha() && traits.holdsAlpha;
    if (source.hasAlpha() && !alpha && isTransparent())
        fit.notes.push_back(Message(
            "alpha-flattened", "%1 holds no transparency, so the picture was flattened onto white", name));
    const int colours = coloursFor(format, extension, source, alpha);
    if (colours < source.colourCount())
        fit.notes.push_back(
            Message("pgm-converted-to-grey", "PGM holds no colour, so the picture was converted to grey"));
    fit.pixels = {static_cast<Channels>(colours + (alpha ? 1 : 0)),
                  traits.holdsSixteenBits ? wanted : Depth::Eight};

    fitProfile(fit, traits, source);
    fitTags(fit, traits);
    return fit;
}

void encode(FileFormat format, const Encoding& job)
{
    switch (format) {
    case FileFormat::Png:
        return encodePng(job);
    case FileFormat::Jpeg:
        return encodeJpeg(job);
    case FileFormat::Tiff:
        return encodeTiff(job);
    case FileFormat::Webp:
        return encodeWebp(job);
    case FileFormat::Avif:
        return encodeAvif(job);
    case FileFormat::Jxl:
        return encodeJxl(job);
    case FileFormat::Bmp:
        return encodeBmp(job);
    case FileFormat::Pnm:
        return encodePnm(job);
    case FileFormat::Gif:
    case FileFormat::Heic:
        break;
    }
    job.fail(Message("format-read-only", "Satin only reads %1", traitsOf(format).name));
}

std::optional<Notes> writeFitted(OutputFile& file, FileFormat format, View pixels, Fit fit,
                                 const Metadata& original, int quality, const Control& control)
{
    std::optional<Image> copy;
    if (fit.convertsToSrgb) {
        copy = Image::copyOf(pixels);
        if (!convertToSrgb(copy->edit(), original.profile))
            fit.notes.push_back(
                Message("profile-not-applied",
                        "the colour profile could not be applied, so the colours were left as stored"));
        pixels = copy->view();
    }
    if (fit.pixels != pixels.format) {
        copy = converted(pixels, fit.pixels);
        pixels = copy->view();
    }
    Metadata& metadata = fit.metadata;
    if (metadata.resolution &&
        (format == FileFormat::Webp || format == FileFormat::Avif || format == FileFormat::Jxl))
        metadata.exif = exifWithResolution(metadata.exif, *metadata.resolution);

    control.report(0);
    if (!control.cancelled())
        encode(format, {pixels, metadata, quality, file, control, fit.notes});
    if (control.cancelled())
        return std::nullopt;
    file.commit();
    control.report(1);
    return fit.notes;
}

int checkedQuality(int quality, std::string_view text)
{
    if (quality < 1 || quality > 100)
        throw Error(Error::Kind::Usage,
                    "the quality must be a whole number from 1 to 100, not \"" + std::string(text) + "\"");
    return quality;
}

} // namespace

std::optional<Notes> writePicture(const std::filesystem::path& path, const View& pixels,
                                  const Metadata& metadata, const WriteOptions& options,
                                  const Control& control)
{
    const std::string extension = lowered(path.extension().string());
    const FileFormat format = options.format ? *options.format : parseOutputFormat(extension);
    if (!canWrite(format))
        parseOutputFormat(traitsOf(format).extensions.front());
    checkFormatHolds(path, format, pixels.size);
    const int quality = options.quality ? checkedQuality(*options.quality, std::to_string(*options.quality))
                                        : traitsOf(format).defaultQuality;

    OutputFile file(path, options.overwrite);
    try {
        Fit fit =
            fitTo(format, extension, pixels.format, metadata, options, [&] { return !isOpaque(pixels); });
        return writeFitted(file, format, pixels, std::move(fit), metadata, quality, control);
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::Memory)
            throw;
    } catch (const std::bad_alloc&) {
        // Reported below, with the file's name.
    } catch (const std::exception& error) {
        throw Error(Error::Kind::File, file.name() + ": cannot be written: " + error.what());
    }
    throw Error(Error::Kind::Memory, file.name() + ": there is not enough memory to write it");
}

void checkFormatHolds(const std::filesystem::path& path, FileFormat format, Size size)
{
    const FormatTraits& traits = traitsOf(format);
    if (std::max(size.width, size.height) > traits.largestSide) {
        throw Error(Error::Kind::File, path.string() + ": " + std::string(traits.name) + " holds at most " +
                                           std::to_string(traits.largestSide) +
                                           " pixels a side, and the picture is " +
                                           std::to_string(size.width) + " x " + std::to_string(size.height) +
                                           "; use PNG or TIFF");
    }
}

Notes foreseeLosses(PixelFormat pixels, const Metadata& metadata, FileFormat format,
                    const WriteOptions& options)
{
    return fitTo(format, "", pixels, metadata, options, [] { return true; }).notes;
}

bool isLossy(FileFormat format, const WriteOptions& options)
{
    const bool hasLosslessMode = format == FileFormat::Webp || format == FileFormat::Jxl;
    return traitsOf(format).lossy() && !(hasLosslessMode && options.quality == 100);
}

std::uint64_t encoderMemory(FileFormat format, Size size, const WriteOptions& options)
{
    // From `bench-files PHOTO codecs`.
    const bool losslessWebp = format == FileFormat::Webp && !isLossy(format, options);
    const int bytesAPixel = format == FileFormat::Jxl                    ? 40
                            : format == FileFormat::Avif || losslessWebp ? 25
                                                                         : 0;
    return static_cast<std::uint64_t>(size.area()) * bytesAPixel;
}

int parseQuality(std::string_view text)
{
    return checkedQuality(parseInteger(text).value_or(0), text);
}

Depth parseDepth(std::string_view text)
{
    const int bits = parseInteger(text).value_or(0);
    if (bits != 8 && bits != 16)
        throw Error(Error::Kind::Usage, "the depth must be 8 or 16, not \"" + std::string(text) + "\"");
    return static_cast<Depth>(bits);
}

} // namespace satin::io
