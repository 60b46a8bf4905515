#include "io/writing.h"

#include "base/spelling.h"
#include "base/text.h"
#include "io/codecs/codec.h"
#include "io/codecs/metadata.h"
#include "io/common/colour_profile.h"
#include "io/common/pixel_conversion.h"

#include <algorithm>
#include <utility>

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

void encode(FileFormat format, const Encoding& encoding)
{
    switch (format) {
    case FileFormat::Png:
        return encodePng(encoding);
    case FileFormat::Jpeg:
        return encodeJpeg(encoding);
    case FileFormat::Tiff:
        return encodeTiff(encoding);
    case FileFormat::Webp:
        return encodeWebp(encoding);
    case FileFormat::Avif:
        return encodeAvif(encoding);
    case FileFormat::Jxl:
        return encodeJxl(encoding);
    case FileFormat::Bmp:
        return encodeBmp(encoding);
    case FileFormat::Pnm:
        return encodePnm(encoding);
    case FileFormat::Gif:
    case FileFormat::Heic:
        break;
    }
    encoding.fail(Message("format-read-only", "Satin only reads %1", traitsOf(format).name));
}

std::optional<Notes> stageFitted(OutputFile& file, FileFormat format, View pixels, Fit fit,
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
    return fit.notes;
}

int checkedQuality(int quality, std::string_view text)
{
    if (quality < 1 || quality > 100)
        throw Error(
            Error::Kind::Usage,
            Message("quality-value", "the quality must be a whole number from 1 to 100, not \"%1\"", text));
    return quality;
}

/// The whole number before any of these units, or 0.
int numberBefore(std::string_view text, std::initializer_list<std::string_view> units)
{
    const std::size_t end = std::min(text.find_first_not_of(" +0123456789.,"), text.size());
    const auto isUnit = [&](std::string_view unit) { return isSameName(text.substr(end), unit); };
    return trimmed(text.substr(end)).empty() || std::ranges::any_of(units, isUnit)
               ? parseSteps(text.substr(0, end)).value_or(0)
               : 0;
}

} // namespace

std::optional<Notes> writePicture(const std::filesystem::path& path, const View& pixels,
                                  const Metadata& metadata, const WriteOptions& options,
                                  const Control& control)
{
    OutputSet outputs;
    std::optional<Notes> notes =
        stagePicture(outputs.add(path, {.overwrite = options.overwrite}), pixels, metadata, options, control);
    if (!notes || !outputs.commit(control.stop))
        return std::nullopt;
    control.report(1);
    return notes;
}

std::optional<Notes> stagePicture(OutputFile& file, const View& pixels, const Metadata& metadata,
                                  const WriteOptions& options, const Control& control)
{
    const FileFormat format = formatFor(file.path(), options);
    checkFormatHolds(file.path(), format, pixels.size);
    const int quality = options.quality ? checkedQuality(*options.quality, std::to_string(*options.quality))
                                        : traitsOf(format).defaultQuality;
    try {
        Fit fit = fitTo(format, lowered(file.path().extension().string()), pixels.format, metadata, options,
                        [&] { return !isOpaque(pixels); });
        return stageFitted(file, format, pixels, std::move(fit), metadata, quality, control);
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::Memory)
            throw;
    } catch (const std::bad_alloc&) {
        // Reported below, with the file's name.
    } catch (const std::exception& error) {
        refuseToWrite(file.path(), Message::verbatim(error.what()));
    }
    throw Error(Error::Kind::Memory, Message("write-memory", "%1: there is not enough memory to write it",
                                             outputName(file.path())));
}

FileFormat formatFor(const std::filesystem::path& path, const WriteOptions& options)
{
    if (options.format && canWrite(*options.format))
        return *options.format;
    return parseOutputFormat(options.format ? std::string(traitsOf(*options.format).extensions.front())
                                            : lowered(path.extension().string()));
}

bool holdsSixteenBitsExactly(const std::filesystem::path& path)
{
    if (!isWrittenExtension(path.extension().string()))
        return false;
    const FormatTraits& traits = traitsOf(formatFor(path, {}));
    return traits.holdsSixteenBits && !traits.lossy();
}

void checkFormatHolds(const std::filesystem::path& path, FileFormat format, Size size)
{
    const FormatTraits& traits = traitsOf(format);
    if (std::max(size.width, size.height) > traits.largestSide) {
        throw Error(
            Error::Kind::File,
            Message("write-too-large",
                    "%1: %2 holds at most %3 pixels a side, and the picture is %4 x %5; use PNG or TIFF",
                    outputName(path), traits.name, traits.largestSide, size.width, size.height));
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
    const bool lossless = !isLossy(format, options);
    int bytesAPixel = 0;
    if (format == FileFormat::Jxl)
        bytesAPixel = lossless ? 68 : 44;
    else if (format == FileFormat::Avif || (format == FileFormat::Webp && lossless))
        bytesAPixel = 25;
    return static_cast<std::uint64_t>(size.area()) * bytesAPixel;
}

int parseQuality(std::string_view text)
{
    return checkedQuality(numberBefore(text, {"%"}), text);
}

Depth parseDepth(std::string_view text)
{
    const int bits = numberBefore(text, {"bit", "bits"});
    if (bits != 8 && bits != 16)
        throw Error(Error::Kind::Usage,
                    Message("depth-value", "the depth must be 8 or 16, not \"%1\"", text));
    return static_cast<Depth>(bits);
}

int parseLongerSide(std::string_view text)
{
    const int pixels = numberBefore(text, {"px", "pixels"});
    if (pixels < 1)
        throw Error(Error::Kind::Usage,
                    Message("longer-side-value",
                            "the longer side must be a whole number of pixels, such as 2048, not \"%1\"",
                            text));
    return pixels;
}

} // namespace satin::io
