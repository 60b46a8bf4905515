#include "io/reading.h"

#include "base/rounding.h"
#include "io/codecs/metadata.h"
#include "io/codecs/vips.h"
#include "io/common/colour_profile.h"
#include "io/common/memory_check.h"
#include "io/common/pixel_conversion.h"
#include "io/file_bytes.h"

namespace satin::io {
namespace {

/// Runs `work`, and puts the file's name in front of what it throws.
template <typename Work>
auto naming(const std::string& name, const Work& work)
{
    try {
        return work();
    } catch (const Error& error) {
        throw Error(error.kind(), about(name, error.message()), error.details());
    } catch (const std::bad_alloc&) {
        throw Error(Error::Kind::Memory,
                    about(name, Message("read-no-memory", "there is not enough memory to read it")));
    } catch (const std::exception& error) {
        throw Error(Error::Kind::File,
                    about(name, Message("file-unreadable", "cannot be read: %1", error.what())));
    }
}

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
        return Message("kind-openexr", "an OpenEXR image");
    if (start.starts_with("SIMPLE  ="))
        return Message("kind-fits", "a FITS image");
    if (start.find("<svg") != std::string_view::npos)
        return Message("kind-svg", "an SVG drawing");
    return {};
}

[[noreturn]] void refuseUnknown(std::string_view bytes)
{
    if (bytes.empty())
        throw Error(Error::Kind::File, Message("file-empty", "the file is empty"));
    if (const Message kind = foreignKindOf(bytes.substr(0, 512)); !kind.empty())
        throw Error(Error::Kind::File,
                    Message("file-foreign",
                            "it is %1, which Satin does not read; export it as PNG or TIFF first", kind));
    throw Error(Error::Kind::File,
                Message("file-not-image", "it is not an image that Satin reads (PNG, JPEG, TIFF, WebP, AVIF, "
                                          "HEIC, JPEG XL, BMP, GIF or PNM)"));
}

std::unique_ptr<Decoder> openDecoder(std::string_view bytes, FileFormat format,
                                     std::optional<int> smallestSide)
{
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
    if (profile.empty() ||
        spaceOf(profile) == (header.format.colourCount() == 1 ? ProfileSpace::Grey : ProfileSpace::Rgb))
        return;
    if (!isLikeSrgb(profile))
        header.note(Message("profile-left-out",
                            "the colour profile is damaged or does not fit the pixels, and was left out"));
    profile.clear();
}

} // namespace

/// A file whose header has been read.
class OpenFile {
public:
    OpenFile(const std::filesystem::path& path, std::size_t copyLimit, std::optional<int> smallestSide = {})
        : m_name(inputName(path))
    {
        m_bytes = naming(m_name, [&] { return m_storage.emplace(path, copyLimit).view(); });
        reading([&] {
            if (isCameraRawName(path) &&
                formatOfContent(m_bytes).value_or(FileFormat::Tiff) == FileFormat::Tiff)
                refuseCameraRaw();
            open(smallestSide);
        });
    }

    OpenFile(std::string_view bytes, std::string name) : m_name(std::move(name)), m_bytes(bytes)
    {
        naming(m_name, [&] { open({}); });
    }

    PictureInfo info() const
    {
        const Header& header = m_decoder->header;
        return {m_format, header.uprightSize(), header.format, header.decoderBytes,
                !header.metadata.exif.empty()};
    }

    /// With a `step` above 1, it keeps only one row and one column in so many.
    std::optional<Picture> read(const Control& control, int step = 1)
    {
        std::optional<Picture> picture;
        reading([&] {
            Header& header = m_decoder->header;
            const Size size = info().size;
            checkMemory(size, header.pixelBytes() / step / step + header.decoderBytes);
            Image image({piecesOf(size.width, step), piecesOf(size.height, step)}, header.format);
            RowSink sink(image.edit(), header.orientation.value_or(1), control, step);
            if (control.cancelled() || !m_decoder->decode(sink))
                return;
            control.report(1);
            picture = Picture{std::move(image), std::move(header.metadata), m_format, std::move(header.notes),
                              header.isSideways() ? transposed(header.quantisation) : header.quantisation};
        });
        return picture;
    }

private:
    /// Runs `work` on the bytes. If the file changed meanwhile, that is the error, whatever `work` made of
    /// it.
    template <typename Work>
    void reading(const Work& work) const
    {
        const auto checkUnchanged = [this] {
            if (m_storage)
                m_storage->checkUnchanged();
        };
        naming(m_name, [&] {
            try {
                work();
            } catch (const std::exception&) {
                checkUnchanged();
                throw;
            }
            checkUnchanged();
        });
    }

    void open(std::optional<int> smallestSide)
    {
        const auto format = formatOfContent(m_bytes);
        if (!format)
            refuseUnknown(m_bytes);
        m_format = *format;
        m_decoder = openDecoder(m_bytes, m_format, smallestSide);
        dropUnfitProfile(m_decoder->header);
        tidyMetadata(m_decoder->header, m_bytes, m_format);
    }

    std::string m_name;
    std::optional<FileBytes> m_storage;
    std::string_view m_bytes;
    FileFormat m_format = FileFormat::Png;
    std::unique_ptr<Decoder> m_decoder;
};

PictureReader::PictureReader(const std::filesystem::path& path)
    : m_file(std::make_unique<OpenFile>(path, FileBytes::usualCopyLimit))
{
}

PictureReader::~PictureReader() = default;

PictureInfo PictureReader::info() const
{
    return m_file->info();
}

std::optional<Picture> PictureReader::read(const Control& control)
{
    return m_file->read(control);
}

std::optional<Picture> readPicture(const std::filesystem::path& path, const Control& control)
{
    return PictureReader(path).read(control);
}

std::optional<Picture> decodePicture(std::string_view bytes, const std::string& name, const Control& control)
{
    return OpenFile(bytes, name).read(control);
}

PictureInfo probePicture(const std::filesystem::path& path)
{
    // Mapped, so that only the pages of the header are fetched.
    return OpenFile(path, 0).info();
}

std::optional<Image> readThumbnail(const std::filesystem::path& path, int side, const Control& control)
{
    // Sampling down to this many pixels a side leaves the filter plenty to average, at a bounded cost.
    constexpr int longestSampledSide = 2048;
    constexpr std::uint64_t mostDecoderBytes = 512'000'000;
    OpenFile file(path, FileBytes::usualCopyLimit, side);
    const PictureInfo info = file.info();
    if (info.decoderBytes > mostDecoderBytes)
        throw Error(
            Error::Kind::Memory,
            about(inputName(path), Message("thumbnail-too-costly",
                                           "this kind of file is too large to decode for a thumbnail")));
    auto picture = file.read(control, piecesOf(std::max(info.size.width, info.size.height),
                                               std::max(longestSampledSide, 2 * side)));
    if (!picture)
        return std::nullopt;
    return naming(inputName(path), [&] {
        const Image& image = picture->image;
        Image small = resized(image.view(), fittedSize(image.size(), side));
        convertToSrgb(small.edit(), picture->metadata.profile);
        return converted(small.view(), {small.format().channels, Depth::Eight});
    });
}

std::string inputName(const std::filesystem::path& path)
{
    return path == "-" ? "standard input" : path.string();
}

} // namespace satin::io
