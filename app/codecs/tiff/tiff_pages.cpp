#include "codecs/tiff/tiff_pages.h"

#include "metadata/tiff_description.h"

namespace satin {
namespace {

/// Gives the bytes from the start of the directory's first strip or tile to the end of its last.
std::uint64_t checkStrips(const TiffHandle& tiff, const Bytes& file)
{
    const std::uint32_t count =
        TIFFIsTiled(tiff.get()) != 0 ? TIFFNumberOfTiles(tiff.get()) : TIFFNumberOfStrips(tiff.get());
    std::uint64_t end = 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::uint64_t start = TIFFGetStrileOffset(tiff.get(), index);
        end = std::max(end, start + file.slice(start, TIFFGetStrileByteCount(tiff.get(), index)).size());
    }
    return end - TIFFGetStrileOffset(tiff.get(), 0);
}

/// For an ImageJ stack with one directory, as it writes those of over 4 GB.
void addPagesWithoutDirectories(std::vector<TiffPage>& pages, int count, std::string_view file)
{
    const TiffHandle tiff(file);
    const Bytes bytes(file, std::endian::native);
    const std::uint64_t pageBytes = checkStrips(tiff, bytes);
    if (pageBytes == 0 || (file.size() - TIFFGetStrileOffset(tiff.get(), 0)) / pageBytes < 0U + count)
        refuseCutShort();
    for (int page = 1; page < count; ++page)
        pages.push_back({.shift = page * pageBytes});
}

} // namespace

std::vector<TiffPage> pagesOf(std::string_view file, Header& header)
{
    const TiffHandle tiff(file);
    const Bytes bytes(file, std::endian::native);
    const std::string description = tiff.text(TIFFTAG_IMAGEDESCRIPTION);
    const bool isUncompressed = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_NONE;
    const bool hasOneDirectory = TIFFLastDirectory(tiff.get()) != 0;

    std::vector<TiffPage> pages;
    for (int index = 0;; ++index) {
        const auto kind = tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE);
        if ((kind & FILETYPE_MASK) != 0) {
            header.lose(
                Loss::Kind::Content,
                Message("tiff-mask-left-out", "a transparency mask in a page of its own was left out"));
        } else if ((kind & FILETYPE_REDUCEDIMAGE) == 0) {
            checkImageSize(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                           tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
            // One page is found wanting as it is read, but a stack must not be filtered to its end first.
            if (!hasOneDirectory)
                checkStrips(tiff, bytes);
            pages.push_back({TIFFCurrentDirOffset(tiff.get()), index});
        }
        if (TIFFLastDirectory(tiff.get()) != 0)
            break;
        if (TIFFReadDirectory(tiff.get()) == 0)
            refuseDamaged(Message("damage-page-missing", "what follows page %1 is missing", pages.size()));
    }
    if (pages.empty())
        pages.emplace_back();

    const int promised = imageJPageCount(description);
    if (hasOneDirectory && isUncompressed && promised > 1)
        addPagesWithoutDirectories(pages, promised, file);
    else if (promised > std::ssize(pages))
        header.note(Message("pages-fewer", "its description promises %1 pages, but it holds %2", promised,
                            pages.size()));
    return pages;
}

} // namespace satin
