#include "files/content_hash.h"

#include "base/hash.h"
#include "containers/tiff_structure.h"

#include <tiff.h>
#include <xxhash.h>

#include "containers/boxes.h"
#include "containers/jpeg_segments.h"
#include <algorithm>
#include <functional>
#include <memory>

namespace satin {
namespace {

using namespace std::string_view_literals;

/// Takes the next piece of the coded pixels.
using TakePiece = std::function<void(std::string_view)>;

/// From the first scan to the end of the first picture. Previews lie before, and gain maps and videos after.
void takeJpeg(std::string_view file, const TakePiece& take)
{
    const std::string_view scans = jpeg::walk(file, jpeg::Until::FirstScan, [](const jpeg::Segment&) {});
    take(scans.substr(0, scans.find(jpeg::endOfPicture)));
}

void takePng(std::string_view file, const TakePiece& take)
{
    const Bytes bytes(file, std::endian::big);
    for (std::uint64_t at = 8; bytes.holds(at, 8) && bytes.slice(at + 4, 4) != "IEND";
         at += std::uint64_t{12} + bytes.u32(at)) {
        if (const std::string_view type = bytes.slice(at + 4, 4); type == "PLTE" || type == "IDAT")
            take(bytes.slice(at + 8, bytes.u32(at)));
    }
}

void takeWebp(std::string_view file, const TakePiece& take)
{
    const Bytes bytes(file, std::endian::little);
    for (std::uint64_t at = 12; bytes.holds(at, 8);
         at += 8 + (std::uint64_t{bytes.u32(at + 4)} + 1) / 2 * 2) {
        if (const std::string_view type = bytes.slice(at, 4);
            type == "VP8 " || type == "VP8L" || type == "ALPH" || type == "ANMF")
            take(bytes.slice(at + 8, bytes.u32(at + 4)));
    }
}

/// All but the screen's descriptor and the extensions, which hold comments and XMP.
void takeGif(std::string_view file, const TakePiece& take)
{
    const Bytes bytes(file, std::endian::little);
    const auto paletteBytes = [](std::uint32_t flags) { return (flags & 0x80) != 0 ? 6U << (flags & 7) : 0; };
    std::uint64_t at = 13 + paletteBytes(bytes.u8(10));
    take(bytes.slice(13, at - 13));
    while (bytes.u8(at) == ',' || bytes.u8(at) == '!') {
        const std::uint64_t start = at;
        const bool isFrame = bytes.u8(at) == ',';
        for (at += isFrame ? 11 + paletteBytes(bytes.u8(at + 9)) : 2; bytes.u8(at) != 0;)
            at += 1 + bytes.u8(at);
        ++at;
        if (isFrame)
            take(bytes.slice(start, at - start));
    }
}

/// All but the comments, which start lines near the top.
void takePnm(std::string_view file, const TakePiece& take)
{
    constexpr int mostHeaderLines = 8;
    for (int lines = 0; lines < mostHeaderLines && !file.empty();) {
        const std::string_view line = file.substr(0, std::min(file.find('\n'), file.size() - 1) + 1);
        file.remove_prefix(line.size());
        if (!line.starts_with('#')) {
            take(line);
            ++lines;
        }
    }
    take(file);
}

void takeStrips(std::string_view file, const TiffDirectory& image, const TakePiece& take)
{
    const bool isTiled = image.number(TIFFTAG_TILEOFFSETS) != 0;
    const std::vector<std::uint64_t> starts =
        image.numbers(isTiled ? TIFFTAG_TILEOFFSETS : TIFFTAG_STRIPOFFSETS);
    const std::vector<std::uint64_t> sizes =
        image.numbers(isTiled ? TIFFTAG_TILEBYTECOUNTS : TIFFTAG_STRIPBYTECOUNTS);
    for (std::size_t index = 0; index < std::min(starts.size(), sizes.size()); ++index) {
        if (starts[index] < file.size())
            take(file.substr(starts[index], sizes[index]));
    }
}

/// Its decoder does the turning, so a turned one counts as another picture.
void takeHeif(std::string_view file, const TakePiece& take)
{
    const HeifItems items(file);
    for (const auto& entry : items.all()) {
        if (const HeifItems::Item& item = entry.second; item.type == "hvc1" || item.type == "av01")
            std::ranges::for_each(item.extents, take);
    }
    for (const Box& property : boxesIn(boxIn(boxIn(boxIn(file, "meta", 4), "iprp"), "ipco"))) {
        if (property.type == "irot" || property.type == "imir")
            take(property.contents);
    }
}

void takeJxl(std::string_view file, const TakePiece& take)
{
    if (file.starts_with("\xff\x0a"))
        return take(file);
    for (const auto& [type, contents] : boxesIn(file)) {
        if (type == "jxlc" || (type == "jxlp" && contents.size() > 4))
            take(contents.substr(type == "jxlp" ? 4 : 0));
    }
}

/// All blocks but those of the headers. `limit` spares the reading of the rest.
void takeFits(std::string_view file, std::size_t limit, const TakePiece& take)
{
    constexpr std::size_t blockSize = 2880;
    constexpr std::size_t cardSize = 80;
    bool isInHeader = false;
    for (std::size_t at = 0, taken = 0; at < file.size() && taken < limit; at += blockSize) {
        const std::string_view block = file.substr(at, blockSize);
        isInHeader = isInHeader || block.starts_with("SIMPLE  =") || block.starts_with("XTENSION=");
        if (!isInHeader) {
            take(block);
            taken += block.size();
        }
        for (std::size_t card = 0; isInHeader && card < block.size(); card += cardSize)
            isInHeader = block.substr(card, 8) != "END     ";
    }
}

/// The sensor's data, or in a CR3 the preview before it.
void takeRaw(std::string_view file, const TakePiece& take)
{
    constexpr int fujiSensorDataPlace = 100;
    constexpr int panasonicSensorDataTag = 0x118;
    const auto takeFrom = [&](std::uint64_t start) {
        take(file.substr(std::min<std::uint64_t>(start, file.size())));
    };
    if (file.starts_with("FUJIFILM"))
        return takeFrom(Bytes(file, std::endian::big).u32(fujiSensorDataPlace));
    if (!file.starts_with("II") && !file.starts_with("MM"))
        return take(boxIn(file, "mdat"));
    const std::vector<TiffDirectory> images = TiffDirectory::allIn(file);
    if (file.starts_with("IIU\0"sv) && !images.empty() && images.front().number(panasonicSensorDataTag) != 0)
        return takeFrom(images.front().number(panasonicSensorDataTag));
    // Developers rewrite the previews, which may be as large, but say what they are.
    const auto rank = [](const TiffDirectory& image) {
        std::uint64_t size = 0;
        for (const int tag : {TIFFTAG_STRIPBYTECOUNTS, TIFFTAG_TILEBYTECOUNTS}) {
            for (const std::uint64_t count : image.numbers(tag))
                size += count;
        }
        return std::pair(size > 0 && image.number(TIFFTAG_SUBFILETYPE) == 0, size);
    };
    if (const auto largest = std::ranges::max_element(images, {}, rank); largest != images.end())
        takeStrips(file, *largest, take);
}

void takeCodedPixels(std::string_view file, FileFormat format, std::size_t limit, const TakePiece& take)
{
    switch (format) {
    case FileFormat::Jpeg:
        return takeJpeg(file, take);
    case FileFormat::Png:
        return takePng(file, take);
    case FileFormat::Webp:
        return takeWebp(file, take);
    case FileFormat::Avif:
    case FileFormat::Heic:
        return takeHeif(file, take);
    case FileFormat::Jxl:
        return takeJxl(file, take);
    case FileFormat::Fits:
        return takeFits(file, limit, take);
    case FileFormat::Raw:
    case FileFormat::Dng:
        return takeRaw(file, take);
    case FileFormat::Tiff:
        for (const TiffDirectory& page : TiffDirectory::allIn(file))
            takeStrips(file, page, take);
        return;
    case FileFormat::Gif:
        return takeGif(file, take);
    case FileFormat::Pnm:
        return takePnm(file, take);
    case FileFormat::Bmp:
        return take(file);
    }
}

} // namespace

std::string contentHash(std::string_view file, FileFormat format)
{
    // A sensor's noise sets any two shots apart at once. Drawings and scans may start alike.
    const std::size_t limit = std::size_t{format == FileFormat::Raw ? 1U : 256U} << 20;
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state)
        throw std::bad_alloc();
    XXH3_128bits_reset(state.get());
    std::size_t taken = 0;
    const TakePiece take = [&](std::string_view piece) {
        piece = piece.substr(0, limit - taken);
        XXH3_128bits_update(state.get(), piece.data(), piece.size());
        taken += piece.size();
    };
    try {
        takeCodedPixels(file, format, limit, take);
    } catch (const Error&) {
        // A flaw that the decoder puts up with. The pieces before it will do.
    }
    if (taken == 0)
        take(file);

    const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
    return hexDigitsOf(hash.high64) + hexDigitsOf(hash.low64);
}

} // namespace satin
