#include "io/writing.h"

#include "base/spelling.h"
#include "base/text.h"
#include "io/codecs/codec.h"
#include "io/codecs/metadata.h"
#include "io/common/colour_profile.h"
#include "io/common/pixel_conversion.h"
#include "io/format_fit.h"

#include <algorithm>
#include <utility>

namespace satin::io {
namespace {

void encodeOnePage(FileFormat format, const Encoding& encoding)
{
    switch (format) {
    case FileFormat::Png:
        return encodePng(encoding);
    case FileFormat::Jpeg:
        return encodeJpeg(encoding);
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
    case FileFormat::Tiff:
    case FileFormat::Fits:
    case FileFormat::Gif:
    case FileFormat::Heic:
    case FileFormat::Raw:
        break;
    }
    encoding.fail(Message("format-read-only", "Satin only reads %1", traitsOf(format).name));
}

/// TIFF has no scale for its samples. FITS has no 16-bit floats, and marks a blank float by NaN.
bool needsFloats(FileFormat format, const SampleFormat& samples)
{
    if (format == FileFormat::Tiff)
        return samples.isScaled();
    return samples.type == SampleType::Half || (isFloat(samples.type) && samples.blank);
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

PictureWriter::PictureWriter(OutputFile& file, const WriteOptions& options, int pageCount)
    : m_file(file), m_options(options), m_format(formatFor(file.path(), options)), m_pageCount(pageCount),
      m_pages(m_format == FileFormat::Tiff   ? makeTiffEncoder()
              : m_format == FileFormat::Fits ? makeFitsEncoder()
                                             : nullptr)
{
    if (options.quality)
        checkedQuality(*options.quality, std::to_string(*options.quality));
}

PictureWriter::~PictureWriter() = default;

bool PictureWriter::add(const View& pixels, const Metadata& metadata, const Control& control,
                        const Samples* samples)
{
    checkFormatHolds(m_file.path(), m_format, pixels.size);
    try {
        encode(pixels, metadata, control, samples);
        return !control.cancelled();
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::Memory)
            throw;
    } catch (const std::bad_alloc&) {
        // Reported below, with the file's name.
    } catch (const std::exception& error) {
        refuseToWrite(m_file.path(), Message::verbatim(error.what()));
    }
    throw Error(Error::Kind::Memory, Message("write-memory", "%1: there is not enough memory to write it",
                                             outputName(m_file.path())));
}

void PictureWriter::encode(View pixels, const Metadata& original, const Control& control,
                           const Samples* samples)
{
    Fit fit = fitTo(m_format, lowered(m_file.path().extension().string()), pixels.format, original, m_options,
                    [&] { return samples == nullptr && !isOpaque(pixels); });
    std::optional<Image> copy;
    if (fit.convertsToSrgb) {
        copy = Image::copyOf(pixels);
        if (!convertToSrgb(copy->edit(), original.profile))
            fit.notes.push_back(
                Message("profile-not-applied",
                        "the colour profile could not be applied, so the colours were left as stored"));
        pixels = copy->view();
    }
    if (fit.pixels != pixels.format && samples == nullptr) {
        copy = converted(pixels, fit.pixels);
        pixels = copy->view();
    }
    std::optional<Samples> floats;
    if (samples != nullptr && needsFloats(m_format, samples->format()))
        samples = &floats.emplace(samples->asFloats());
    Metadata& metadata = fit.metadata;
    if (metadata.resolution &&
        (m_format == FileFormat::Webp || m_format == FileFormat::Avif || m_format == FileFormat::Jxl))
        metadata.exif = exifWithResolution(metadata.exif, *metadata.resolution);

    control.report(0);
    const Encoding encoding{pixels,    metadata,   fit.quality, m_file,     control,
                            fit.notes, fit.coding, samples,     m_pageCount};
    if (!control.cancelled())
        m_pages ? m_pages->add(encoding) : encodeOnePage(m_format, encoding);
    addNewKinds(m_notes, fit.notes);
}

bool canHold(FileFormat format, const SampleFormat& samples)
{
    return format == FileFormat::Tiff ||
           (format == FileFormat::Fits && !samples.alpha && !samples.isInverted);
}

WriteOptions settledFor(const Coding& original, FileFormat format, WriteOptions options)
{
    if (original.format == format && original.isLossless && (options.codesAsOriginal || !options.quality)) {
        options.quality = 100;
        options.codesAsOriginal = true;
    }
    return options;
}

bool canCodeAsOriginal(const Coding& original, FileFormat format)
{
    return original.format == format &&
           (original.isLossless || original.isBilevel || !original.jpeg.components.empty());
}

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
    PictureWriter writer(file, options);
    return writer.add(pixels, metadata, control) ? std::optional(writer.notes()) : std::nullopt;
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
