#include "files/open_file.h"

#include "base/rounding.h"
#include "base/text.h"
#include "codecs/codec.h"
#include "colour/colour_profile.h"
#include "containers/packed_fits.h"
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
                                     FileFormat format, std::optional<int> smallestSide,
                                     std::optional<Planes> planes)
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
        return openFits(file, planes);
    case FileFormat::Raw:
    case FileFormat::Dng:
        return openRaw(bytes, name, smallestSide);
    case FileFormat::Avif:
    case FileFormat::Heic:
        break;
    }
    return openHeif(file);
}

/// On the wrong kind of pixels, a profile makes some programs refuse the file and others misread it.
void dropUnfitProfile(Header& header)
{
    std::string& profile = header.metadata.profile;
    if (profile.empty() || spaceOf(profile) == profileSpaceFor(header.format))
        return;
    if (!isLikeSrgb(profile))
        header.lose(Loss::Kind::Colours,
                    Message("profile-left-out",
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

OpenFile::OpenFile(const fs::path& path, Purpose purpose, const Interpretation& interpretation, int side)
    : m_name(inputName(path)), m_purpose(purpose), m_interpretation(interpretation)
{
    // Mapped, only the parts that are read are fetched.
    const bool isMapped = purpose == Purpose::Probe || (mayHavePages(path) && FileBytes::canStayMapped);
    m_bytes = naming(m_name, [&] {
        return std::make_shared<const FileBytes>(path, isMapped ? 0 : FileBytes::usualCopyLimit);
    });
    reading([&] {
        open(isCameraRawName(path), purpose == Purpose::Thumbnail ? std::optional(side) : std::nullopt,
             purpose == Purpose::Picture ? xmpSidecarOf(path) : "");
    });
}

OpenFile::OpenFile(std::string_view bytes, std::string name)
    : m_name(std::move(name)), m_bytes(std::make_shared<const FileBytes>(std::in_place, std::string(bytes)))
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
    if (std::optional<std::string> plain =
            m_format == FileFormat::Fits ? unpackedFits(bytes) : std::nullopt) {
        m_bytes->checkUnchanged();
        m_bytes = std::make_shared<const FileBytes>(std::in_place, std::move(*plain));
    }
    m_decoder = openDecoder(m_bytes, m_name, m_format, smallestSide, m_interpretation.planes);
    Header& header = m_decoder->header;
    header.metadata.coding.format = m_format;
    dropUnfitProfile(header);
    tidyMetadata(header, m_bytes->view(), sidecar);

    const Coding& coding = header.metadata.coding;
    const bool isReusable =
        m_format == FileFormat::Jpeg ? !coding.jpeg.components.empty() : traitsOf(m_format).lossy();
    header.metadata.stored = {isReusable ? m_bytes : nullptr, header.uprightSize(),
                              header.orientation.value_or(1), sidecar.empty() && header.losses.empty()};
}

PictureInfo OpenFile::info() const
{
    const Header& header = m_decoder->header;
    const std::optional<SampleFormat> samples = m_interpretation.range || findsRange(header)
                                                    ? header.samples.value_or(sampleFormatOf(header.format))
                                                    : header.samples;
    return {m_format,
            header.uprightSize(),
            header.format,
            header.decoderBytes,
            !header.metadata.exif.empty(),
            header.pageCount,
            samples         ? header.size.area() * samples->pixelBytes()
            : header.sensor ? header.pixelBytes()
                            : 0,
            header.metadata.coding,
            header.metadata.gainMap != nullptr,
            header.sixteenBits != SixteenBits::Levels && header.format.depth == Depth::Sixteen &&
                !(header.samples && needsMeasuredRange(*header.samples)),
            header.sensor};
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
    header.metadata.fits = std::move(own.fits);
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
        const int thinning = header.sensor ? 1 : step * step;
        checkMemory(header.uprightSize(), header.pixelBytes() / thinning + header.decoderBytes);
        if (control.cancelled())
            return;
        picture = header.sensor ? readMosaic(decoder, control) : readValues(decoder, page, control, step);
        if (!picture)
            return;

        picture->metadata = header.metadata;
        picture->format = m_format;
        picture->notes = header.notes;
        picture->metadata.losses = header.losses;
        picture->interpretation = m_interpretation;
        if (!picture->mosaic)
            settleRange(*picture);
        control.report(1);
    });
    return picture;
}

std::optional<Picture> OpenFile::readPixels(Decoder& decoder, const Control& control, int step)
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
    return Picture{.image = Image(mosaic->light.pictureSize(), decoder.header.format),
                   .mosaic = std::move(mosaic)};
}

/// Upright, whether the decoder gives samples or pixels.
std::optional<Samples> OpenFile::readSamples(Decoder& decoder, const Control& control)
{
    if (!decoder.header.samples) {
        const std::optional<Picture> picture = readPixels(decoder, control);
        return picture ? std::optional(Samples(picture->image.view())) : std::nullopt;
    }
    std::optional<Samples> samples = decoder.decodeSamples(control);
    return samples ? std::optional(std::move(*samples).turned(decoder.header.orientation.value_or(1)))
                   : std::nullopt;
}

bool OpenFile::findsRange(const Header& header) const
{
    if (m_interpretation.range || (header.samples && needsMeasuredRange(*header.samples)))
        return !m_interpretation.range;
    return header.format.depth == Depth::Sixteen && header.sixteenBits != SixteenBits::Levels &&
           !m_interpretation.keepsTypeRange && m_purpose != Purpose::Thumbnail;
}

std::optional<Picture> OpenFile::readValues(Decoder& decoder, int page, const Control& control, int step)
{
    const Header& header = decoder.header;
    const bool isFound = findsRange(header);
    std::optional<Picture> plain;
    if (!header.samples) {
        plain = readPixels(decoder, control, step);
        if (!plain || !isFound ||
            (!m_surveys.contains(m_decoder->seriesOf(page)) &&
             fillTheirRange(plain->image.view(), header.sixteenBits)))
            return plain;
    }
    std::optional<Samples> samples =
        plain ? Samples(plain->image.view()) : readSamples(decoder, control.part(0, 0.5));
    if (!samples || control.cancelled())
        return std::nullopt;
    const ValueRange full = fullRangeOf(samples->format());
    const std::optional<ValueRange> range =
        isFound ? foundRange(*samples, page, header.sixteenBits, control.part(plain ? 1 : 0.5, 1))
                : m_interpretation.range.value_or(full);
    if (!range)
        return std::nullopt;
    if (plain && range == full)
        return plain;
    plain.reset();
    const auto mapped = std::make_shared<const MappedSamples>(std::move(*samples), *range);
    return Picture{.image = mapped->pixels(), .samples = mapped};
}

/// A threshold must mean the same on every page of a series, so they are all read for this, once. Gives
/// nothing when cancelled.
std::optional<ValueRange> OpenFile::foundRange(const Samples& samples, int page, SixteenBits kind,
                                               const Control& control)
{
    const int series = m_decoder->seriesOf(page);
    if (!m_surveys.contains(series)) {
        RangeSurvey survey;
        survey.add(samples);
        const int count = m_purpose == Purpose::Picture ? m_decoder->header.pageCount : 0;
        for (int other = 0; other < count; ++other) {
            const std::unique_ptr<Decoder> decoder =
                other != page && m_decoder->seriesOf(other) == series ? openPage(other) : nullptr;
            if (!decoder || !findsRange(decoder->header))
                continue;
            checkMemory(decoder->header.size,
                        decoder->header.decoderBytes + 2 * decoder->header.pixelBytes());
            const std::optional<Samples> more = readSamples(*decoder, {control.stop});
            if (!more)
                return std::nullopt;
            survey.add(*more);
            m_bytes->releasePages();
            control.report(static_cast<double>(other) / count);
        }
        m_surveys.emplace(series, survey);
    }
    return m_surveys.at(series).rangeFor(samples.format(), kind);
}

} // namespace satin
