#include "files/writing.h"

#include "base/text.h"
#include "codecs/codec.h"
#include "colour/colour_profile.h"
#include "files/format_fit.h"
#include "metadata/metadata.h"
#include "picture/pixel_conversion.h"

#include <algorithm>
#include <utility>

namespace satin {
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

} // namespace

PictureWriter::PictureWriter(OutputFile& file, const WriteOptions& options, int pageCount)
    : m_file(file), m_options(options), m_format(formatFor(file.path(), options)), m_pageCount(pageCount),
      m_pages(m_format == FileFormat::Tiff   ? makeTiffEncoder()
              : m_format == FileFormat::Fits ? makeFitsEncoder()
                                             : nullptr)
{
    options.validate();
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

} // namespace satin
