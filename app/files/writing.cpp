#include "files/writing.h"

#include "base/text.h"
#include "codecs/codec.h"
#include "colour/colour_profile.h"
#include "files/format_fit.h"
#include "metadata/metadata.h"
#include "picture/pixel_conversion.h"
#include "storage/file_bytes.h"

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
    case FileFormat::Dng:
        return encodeDng(encoding);
    case FileFormat::Tiff:
    case FileFormat::Fits:
    case FileFormat::Gif:
    case FileFormat::Heic:
    case FileFormat::Raw:
        break;
    }
    encoding.fail(Message("format-read-only", "Satin only reads %1", traitsOf(format).name));
}

/// Whether the result is to be the source's picture, coded as that is.
bool reusesSource(const WrittenPage& page, FileFormat format, const WriteOptions& options)
{
    const Metadata& metadata = page.metadata;
    const bool isAllowed = page.reuse == Reuse::EvenIfTurned ||
                           (page.reuse == Reuse::IfUpright && metadata.stored.orientation == 1);
    return isAllowed && format == metadata.coding.format && (!options.quality || options.codesAsOriginal) &&
           !options.depth;
}

/// TIFF has no scale for its samples. FITS has no 16-bit floats, and marks a blank float by NaN.
bool needsFloats(FileFormat format, const SampleFormat& samples)
{
    if (format != FileFormat::Fits)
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

bool PictureWriter::add(const WrittenPage& page, const Control& control)
{
    checkFormatHolds(m_file.path(), m_format, page.pixels.size);
    try {
        encode(page, control);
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

void PictureWriter::encode(const WrittenPage& page, const Control& control)
{
    View pixels = page.pixels;
    const Metadata& original = page.metadata;
    const Samples* samples = page.samples;
    const StoredPicture& stored = original.stored;
    const bool reuses = reusesSource(page, m_format, m_options);
    if (reuses && stored.file && m_format != FileFormat::Jpeg && stored.saysTheSame && !m_options.strip) {
        m_file.append(std::string(stored.file->view()));
        return stored.file->checkUnchanged();
    }

    Fit fit = fitTo(m_format, lowered(m_file.path().extension().string()), pixels.format, original, m_options,
                    [&] { return samples == nullptr && !isOpaque(pixels); });
    const bool copiesScans = reuses && stored.file && m_format == FileFormat::Jpeg;
    if (copiesScans || m_format == FileFormat::Dng) {
        describeAsStored(fit.metadata);
    } else if (reuses && (original.coding.isBilevel || (stored.file && page.reuse == Reuse::EvenIfTurned))) {
        fit.coding = {.isLossless = true, .isBilevel = original.coding.isBilevel};
        fit.quality = 100;
    }

    std::optional<Image> copy;
    if (fit.convertsToSrgb) {
        copy = Image::copyOf(pixels);
        if (!convertToSrgb(copy->edit(), original.profile))
            fit.losses.push_back(
                {Loss::Kind::Content,
                 Message("profile-not-applied",
                         "the colour profile could not be applied, so the colours were left as stored")});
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
    const Encoding encoding{pixels,     metadata, fit.quality, m_file,      control,   fit.losses,
                            fit.coding, samples,  m_pageCount, copiesScans, page.light};
    if (!control.cancelled())
        m_pages ? m_pages->add(encoding) : encodeOnePage(m_format, encoding);
    if (copiesScans)
        stored.file->checkUnchanged();
    addNewKinds(m_losses, fit.losses);
}

bool canHold(const std::filesystem::path& path, const WriteOptions& options, const SampleFormat& samples)
{
    const FileFormat format = formatFor(path, options);
    if (format == FileFormat::Tiff)
        return samples.levelCount == 0 || std::has_single_bit(samples.levelCount);
    if (samples.alpha || samples.isInverted)
        return false;
    // PNM can state any maximum. `.pgm` and `.ppm` fix the number of colours.
    const bool suitsPnm = samples.levelCount != 0 && samples.extraChannels() == 0 &&
                          !isSignedInteger(samples.type) && bitsOf(samples.type) <= 16 &&
                          lowered(path.extension().string()) != (samples.colours == 1 ? ".ppm" : ".pgm");
    return format == FileFormat::Fits || (format == FileFormat::Pnm && suitsPnm);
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
    return writer.add({pixels, metadata}, control) ? std::optional(messagesOf(writer.losses()))
                                                   : std::nullopt;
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
    return traits.holdsSixteenBits && !traits.lossy() && traits.format != FileFormat::Dng;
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

std::uint64_t encoderMemory(FileFormat format, Size size, const WriteOptions& options)
{
    // From `bench-files PHOTO codecs`.
    const bool lossless = !isLossy(format, options);
    int bytesAPixel = 0;
    if (format == FileFormat::Jxl)
        bytesAPixel = jxlEncodesInPieces() ? 12 : lossless ? 68 : 44;
    else if (format == FileFormat::Avif || (format == FileFormat::Webp && lossless))
        bytesAPixel = 25;
    return static_cast<std::uint64_t>(size.area()) * bytesAPixel;
}

} // namespace satin
