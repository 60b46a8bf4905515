#include "files/open_file.h"

#include "base/rounding.h"
#include "base/text.h"
#include "codecs/codec.h"
#include "colour/colour_profile.h"
#include "files/content_hash.h"
#include "image/memory_check.h"
#include "metadata/metadata.h"
#include "picture/data_notes.h"
#include "picture/mapped_samples.h"

namespace satin {
namespace {

namespace fs = std::filesystem;

/// What a file is, if it is one that people take for an image. Otherwise empty.
Message foreignKindOf(std::string_view start)
{
    if (start.starts_with("%PDF"))
        return Message("kind-pdf", "a PDF document");
    if (start.starts_with("8BPS"))
        return Message("kind-photoshop", "a Photoshop document");
    if (start.starts_with("gimp xcf"))
        return Message("kind-gimp", "a GIMP document");
    if (start.starts_with("v/1\1"))
        return Message("kind-openexr", "an OpenEXR picture");
    if (start.find("<svg") != std::string_view::npos)
        return Message("kind-svg", "an SVG drawing");
    return {};
}

[[noreturn]] void refuseUnknown(std::string_view bytes)
{
    if (bytes.empty())
        throw Error(Error::Kind::File, Message("file-empty", "the file is empty"));
    if (bytes.starts_with("\x1f\x8b"))
        throw Error(Error::Kind::File, Message("file-gzip", "it is compressed with gzip; unpack it first"));
    if (const Message kind = foreignKindOf(bytes.substr(0, 512)); !kind.empty())
        throw Error(Error::Kind::File,
                    Message("file-foreign",
                            "it is %1, which Satin does not read; export it as PNG or TIFF first", kind));
    throw Error(Error::Kind::File,
                Message("file-not-image",
                        "it is not a picture that Satin reads (PNG, JPEG, TIFF, WebP, AVIF, "
                        "HEIC, JPEG XL, BMP, GIF, PNM, FITS or camera raw)"));
}

std::unique_ptr<Decoder> openDecoder(const std::shared_ptr<const FileBytes>& file, const std::string& name,
                                     FileFormat format, std::optional<int> smallestSide)
{
    const std::string_view bytes = file->view();
    switch (format) {
    case FileFormat::Png:
        return openPng(bytes);
    case FileFormat::Jpeg:
        return openJpeg(bytes, smallestSide);
    case FileFormat::Tiff:
        return openTiff(bytes);
    case FileFormat::Webp:
        return openWebp(bytes);
    case FileFormat::Jxl:
        return openJxl(bytes);
    case FileFormat::Bmp:
        return openBmp(bytes);
    case FileFormat::Pnm:
        return openPnm(bytes);
    case FileFormat::Gif:
        return openGif(bytes);
    case FileFormat::Fits:
        return openFits(file);
    case FileFormat::Raw:
        return openRaw(file, name, smallestSide);
    case FileFormat::Avif:
    case FileFormat::Heic:
        break;
    }
    return openHeif(bytes);
}

/// On the wrong kind of pixels, a profile makes some programs refuse the file and others misread it.
void dropUnfitProfile(Header& header)
{
    std::string& profile = header.metadata.profile;
    if (profile.empty() || spaceOf(profile) == profileSpaceFor(header.format))
        return;
    if (!isLikeSrgb(profile))
        header.note(Message("profile-left-out",
                            "the colour profile is damaged or does not fit the pixels, and was left out"));
    profile.clear();
}

/// Photo managers name it `photo.jpg.xmp`, or `photo.xmp`. Empty if there is none.
std::string xmpSidecarOf(const fs::path& picture)
{
    for (const fs::path& stem : {picture, fs::path(picture).replace_extension()}) {
        for (const char* extension : {".xmp", ".XMP"}) {
            const fs::path sidecar = fs::path(stem).concat(extension);
            if (std::error_code ignored; picture != "-" && fs::is_regular_file(sidecar, ignored))
                return fileText(sidecar);
        }
    }
    return {};
}

/// These may be stacks, which must not be copied into memory whole.
bool mayHavePages(const fs::path& path)
{
    const std::optional<FileFormat> format = formatOfFile(path);
    return format && traitsOf(*format).holdsMeasuredData;
}

} // namespace

/// Runs `work` on the bytes. If the file changed meanwhile, that is the error, whatever `work` made of it.
template <typename Work>
void OpenFile::reading(const Work& work) const
{
    naming(m_name, [&] {
        try {
            work();
        } catch (const std::exception&) {
            m_bytes->checkUnchanged();
            throw;
        }
        m_bytes->checkUnchanged();
        m_bytes->releasePages();
    });
}

OpenFile::OpenFile(const fs::path& path, Purpose purpose, int side)
    : m_name(inputName(path)), m_purpose(purpose)
{
    // Mapped, only the parts that are read are fetched.
    const bool isMapped = purpose == Purpose::Probe || mayHavePages(path);
    m_bytes = naming(m_name, [&] {
        return std::make_shared<const FileBytes>(path, isMapped ? 0 : FileBytes::usualCopyLimit);
    });
    reading([&] {
        open(isCameraRawName(path), purpose == Purpose::Thumbnail ? std::optional(side) : std::nullopt,
             purpose == Purpose::Picture ? xmpSidecarOf(path) : "");
    });
}

OpenFile::OpenFile(std::string_view bytes, std::string name)
    : m_name(std::move(name)), m_bytes(std::make_shared<const FileBytes>(std::in_place, bytes))
{
    reading([&] { open(false, {}, {}); });
}

void OpenFile::open(bool hasRawName, std::optional<int> smallestSide, std::string_view sidecar)
{
    const std::string_view bytes = m_bytes->view();
    std::optional<FileFormat> format = formatOfContent(bytes);
    if (format ? format == FileFormat::Tiff && (hasRawName || isRawInsideTiff(bytes))
               : hasRawName && !bytes.empty())
        format = FileFormat::Raw;
    if (!format)
        refuseUnknown(bytes);
    m_format = *format;
    m_decoder = openDecoder(m_bytes, m_name, m_format, smallestSide);
    Header& header = m_decoder->header;
    header.metadata.coding.format = m_format;
    dropUnfitProfile(header);
    tidyMetadata(header, bytes, m_format, sidecar);
    if (m_format == FileFormat::Raw)
        describeSrgb(header.metadata);
}

PictureInfo OpenFile::info() const
{
    const Header& header = m_decoder->header;
    const std::optional<SampleFormat> samples =
        m_statedRange ? header.samples.value_or(sampleFormatOf(header.format)) : header.samples;
    return {m_format,
            header.uprightSize(),
            header.format,
            header.decoderBytes,
            !header.metadata.exif.empty(),
            header.pageCount,
            samples ? header.size.area() * samples->pixelBytes() : 0,
            header.metadata.coding};
}

PictureIdentity OpenFile::identity() const
{
    const Header& header = m_decoder->header;
    PictureIdentity identity{header.uprightSize(),
                             header.decoderOrientation.value_or(header.orientation.value_or(1))};
    reading([&] { identity.content = contentHash(m_bytes->view(), m_format); });
    return identity;
}

std::vector<Size> OpenFile::pageSizes() const
{
    std::vector<Size> sizes{m_decoder->header.uprightSize()};
    reading([&] {
        for (int page = 1; page < m_decoder->header.pageCount; ++page)
            sizes.push_back(openPage(page)->header.uprightSize());
    });
    return sizes;
}

/// What the file says of itself holds for each page.
std::unique_ptr<Decoder> OpenFile::openPage(int page) const
{
    std::unique_ptr<Decoder> decoder = m_decoder->openPage(page);
    const Header& first = m_decoder->header;
    Header& header = decoder->header;
    if (page == 0) {
        header = first;
        return decoder;
    }
    dropUnfitProfile(header);
    Metadata own = std::exchange(header.metadata, first.metadata);
    header.metadata.tiff = std::move(own.tiff);
    header.metadata.coding.isBilevel = own.coding.isBilevel;
    if (own.resolution)
        header.metadata.resolution =
            header.isSideways() ? Resolution{own.resolution->y, own.resolution->x} : own.resolution;
    if (!own.profile.empty() || header.format.colourCount() != first.format.colourCount())
        header.metadata.profile = std::move(own.profile);
    return decoder;
}

std::optional<Picture> OpenFile::decode(const Control& control, int page, int step)
{
    std::optional<Picture> picture;
    reading([&] {
        const std::unique_ptr<Decoder> ofPage = m_decoder->header.pageCount > 1 ? openPage(page) : nullptr;
        Decoder& decoder = ofPage ? *ofPage : *m_decoder;
        const Header& header = decoder.header;
        const int thinning = header.holdsSensorLight ? 1 : step * step;
        checkMemory(header.uprightSize(), header.pixelBytes() / thinning + header.decoderBytes);
        if (control.cancelled())
            return;
        picture = header.holdsSensorLight ? readMosaic(decoder, control)
                  : header.samples        ? readSamples(decoder, control)
                                          : readPixels(decoder, control, step);
        if (!picture)
            return;

        picture->metadata = header.metadata;
        picture->format = m_format;
        picture->notes = header.notes;
        picture->statedRange = m_statedRange;
        if (!picture->mosaic)
            settleRange(*picture);
        control.report(1);
    });
    return picture;
}

std::optional<Picture> OpenFile::readPixels(Decoder& decoder, const Control& control, int step) const
{
    const Header& header = decoder.header;
    const Size size = header.uprightSize();
    Image image({piecesOf(size.width, step), piecesOf(size.height, step)}, header.format);
    // A header may promise far more pixels than its file has, so their memory waits until some have come.
    const Control watched{control.stop, [&](double share) {
                              if (share >= 0.05)
                                  image.expectWriting(image.bounds());
                              control.report(share);
                          }};
    RowSink sink(image.edit(), header.orientation.value_or(1), watched, step);
    if (!decoder.decode(sink))
        return std::nullopt;
    return Picture{std::move(image)};
}

std::optional<Picture> OpenFile::readMosaic(Decoder& decoder, const Control& control)
{
    std::unique_ptr<Mosaic> mosaic = decoder.decodeMosaic(control);
    if (!mosaic)
        return std::nullopt;
    return Picture{.image = Image(decoder.header.size, decoder.header.format), .mosaic = std::move(mosaic)};
}

std::optional<Picture> OpenFile::readSamples(Decoder& decoder, const Control& control)
{
    std::optional<Samples> samples = decoder.decodeSamples(control.part(0, 0.5));
    control.report(0.5);
    if (!samples || control.cancelled())
        return std::nullopt;
    std::optional<ValueRange> range = m_statedRange.value_or(fullRangeOf(samples->format()));
    if (!m_statedRange && needsMeasuredRange(samples->format()))
        range = measuredRange(*samples, control.part(0.5, 1));
    if (!range)
        return std::nullopt;
    const auto mapped = std::make_shared<const MappedSamples>(
        std::move(*samples).turned(decoder.header.orientation.value_or(1)), *range);
    return Picture{.image = mapped->pixels(), .samples = mapped};
}

/// A threshold must mean the same on every page, so they are all read for this, once. Gives nothing when
/// cancelled.
std::optional<ValueRange> OpenFile::measuredRange(const Samples& page, const Control& control)
{
    if (!m_survey) {
        RangeSurvey survey;
        survey.add(page);
        const int count = m_purpose == Purpose::Picture ? m_decoder->header.pageCount : 1;
        for (int other = 0; count > 1 && other < count; ++other) {
            const std::unique_ptr<Decoder> decoder = m_decoder->openPage(other);
            if (!decoder->header.samples || !needsMeasuredRange(*decoder->header.samples))
                continue;
            checkMemory(decoder->header.size, decoder->header.decoderBytes);
            const std::optional<Samples> samples = decoder->decodeSamples({control.stop});
            if (!samples)
                return std::nullopt;
            survey.add(*samples);
            m_bytes->releasePages();
            control.report(static_cast<double>(other) / count);
        }
        m_survey = survey;
    }
    return m_survey->rangeFor(page.format());
}

} // namespace satin
