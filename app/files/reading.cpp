#include "files/reading.h"

#include "base/rounding.h"
#include "colour/colour_profile.h"
#include "files/open_file.h"
#include "picture/data_notes.h"
#include "picture/mapped_samples.h"
#include "picture/pixel_conversion.h"
#include "picture/resize.h"
#include "platform/file_key.h"
#include "stages/stages.h"

namespace satin {
namespace {

/// Decodes a page, and runs the stages that make a picture of a raw file.
std::optional<Picture> readPage(OpenFile& file, const Control& control, const ReadRequest& request = {},
                                int step = 1)
{
    const double share = file.info().decodingShare();
    std::optional<Picture> decoded = file.decode(control.part(0, share), request.page, step);
    if (!decoded)
        return std::nullopt;
    Pipeline pipeline{std::move(*decoded), {.development = request.development}};
    if (!runStages(pipeline, Stage::Develop, control.part(share, 1)))
        return std::nullopt;
    if (!request.keepsLight)
        pipeline.picture.light.reset();
    return std::move(pipeline.picture);
}

std::optional<Picture> readFirstPage(OpenFile& file, const Control& control)
{
    std::optional<Picture> picture = readPage(file, control);
    if (const int count = file.info().pageCount; picture && count > 1)
        picture->notes.push_back(firstPageNote(count));
    return picture;
}

Image stretched(const View& pixels, ValueRange levels)
{
    return MappedSamples(Samples(pixels), {levels.low, std::max(levels.high, levels.low + 1)}).pixels();
}

} // namespace

PictureReader::PictureReader(const std::filesystem::path& path, const Interpretation& interpretation)
    : m_source{.path = path, .key = path == "-" ? "" : platform::fileKey(path)},
      m_file(std::make_unique<OpenFile>(path, OpenFile::Purpose::Picture, interpretation)),
      m_info(m_file->info())
{
}

PictureReader::~PictureReader() = default;

PictureFile PictureReader::file()
{
    const std::scoped_lock lock(m_mutex);
    if (m_source.identity.content.empty())
        m_source.identity = m_file->identity();
    return m_source;
}

std::vector<Size> PictureReader::pageSizes()
{
    const std::scoped_lock lock(m_mutex);
    return m_file->pageSizes();
}

std::optional<Picture> PictureReader::decode(const Control& control, int page)
{
    const std::scoped_lock lock(m_mutex);
    return m_file->decode(control, page);
}

std::optional<Picture> PictureReader::read(const Control& control, const ReadRequest& request)
{
    const std::scoped_lock lock(m_mutex);
    return readPage(*m_file, control, request);
}

Message firstPageNote(int pageCount)
{
    return Message("first-of-pages", "only the first of %1 pages was read", pageCount);
}

std::optional<Picture> readPicture(const std::filesystem::path& path, const Control& control)
{
    OpenFile file(path, OpenFile::Purpose::Picture);
    return readFirstPage(file, control);
}

std::optional<Picture> decodePicture(std::string_view bytes, const std::string& name, const Control& control)
{
    OpenFile file(bytes, name);
    return readFirstPage(file, control);
}

PictureInfo probePicture(const std::filesystem::path& path)
{
    return OpenFile(path, OpenFile::Purpose::Probe).info();
}

std::optional<Image> readThumbnail(const std::filesystem::path& path, int side, const Control& control)
{
    // Sampling down to this many pixels a side leaves the filter plenty to average, at a bounded cost.
    constexpr int longestSampledSide = 2048;
    constexpr std::uint64_t mostDecoderBytes = 512'000'000;
    OpenFile file(path, OpenFile::Purpose::Thumbnail, {}, side);
    const PictureInfo info = file.info();
    if (info.decoderBytes > mostDecoderBytes)
        throw Error(
            Error::Kind::Memory,
            about(inputName(path), Message("thumbnail-too-costly",
                                           "this kind of file is too large to decode for a thumbnail")));
    auto picture = readPage(
        file, control, {},
        piecesOf(std::max(info.size.width, info.size.height), std::max(longestSampledSide, 2 * side)));
    if (!picture)
        return std::nullopt;
    return naming(inputName(path), [&] {
        const Image& image = picture->image;
        Image small = resized(image.view(), fittedSize(image.size(), side));
        if (isDarkData(*picture))
            small = stretched(small.view(), usedLevels(small.view()));
        convertToSrgb(small.edit(), picture->metadata.profile);
        return converted(small.view(), {small.format().channels, Depth::Eight});
    });
}

} // namespace satin
