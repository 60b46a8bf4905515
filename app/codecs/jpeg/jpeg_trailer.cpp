#include "codecs/jpeg/jpeg_trailer.h"

#include "base/text.h"
#include "codecs/codec.h"
#include "containers/jpeg_segments.h"
#include "containers/tiff_structure.h"

#include <tiff.h>

namespace satin {

namespace {

using namespace std::string_view_literals;

enum IndexTag { IndexVersion = 0xb000, IndexCount, IndexEntries };
enum PictureClass : std::uint32_t { Undefined, Preview, Frame, Primary };
constexpr std::size_t indexEntryBytes = 16;

/// Of the pictures after the first. The index's offsets are ignored, since editors leave them stale.
std::vector<std::uint32_t> classesIn(std::string_view index)
try {
    const std::string entries = TiffDirectory::in(index).tag(IndexEntries).value_or(TiffTag()).bytes;
    std::vector<std::uint32_t> classes;
    for (std::size_t at = indexEntryBytes; at + indexEntryBytes <= entries.size(); at += indexEntryBytes)
        classes.push_back(Bytes(entries, tiffOrder(index)).u32(at) >> 16 & 0xff);
    return classes;
} catch (const Error&) {
    // A damaged index does not harm the first picture.
    return {};
}

std::string_view withoutPadding(std::string_view bytes)
{
    bytes.remove_prefix(std::min(bytes.find_first_not_of('\0'), bytes.size()));
    return bytes.find_first_not_of("\0\xff"sv) == std::string_view::npos ? "" : bytes;
}

/// Null if the picture is something else.
std::shared_ptr<const GainMap> gainMapIn(std::string_view picture)
{
    GainMap map;
    bool isApples = false;
    jpeg::walk(picture, jpeg::Until::FirstScan, [&](const jpeg::Segment& part) {
        const bool isXmp = part.payload.starts_with(jpeg::name::xmp);
        const bool isIso = part.payload.starts_with(jpeg::name::isoGainMap);
        map.isIso = map.isIso || isIso;
        map.isUltraHdr = map.isUltraHdr || (isXmp && contains(part.payload, "ns.adobe.com/hdr-gain-map/"));
        isApples =
            isApples || (isXmp && containsAny(part.payload, "aux:hdrgainmap ns.apple.com/HDRGainMap/"));
        if (isXmp || isIso || part.payload.starts_with(jpeg::name::profile))
            map.segments += part.whole;
        // It says how the channels are coded.
        else if (part.marker == jpeg::App14)
            map.coded += part.whole;
    });
    if (!map.isIso && !map.isUltraHdr && !isApples)
        return nullptr;
    map.coded += jpeg::codedPartOf(picture);
    map.decode = [bare = std::string(jpeg::startOfPicture) + map.coded](int orientation) {
        return decodeWhole(*openJpeg(bare, {}), orientation);
    };
    return std::make_shared<const GainMap>(std::move(map));
}

void readRest(std::string_view rest, Header& header)
{
    // Samsung's phones name their parts, and list them at the file's end.
    const bool hasDepthMap = rest.ends_with("SEFT") && contains(rest, "DepthMap");
    const bool hasVideo = contains(rest, "ftyp") && contains(rest, "moov");
    if (hasDepthMap)
        header.lose(Companion::DepthMap);
    if (hasVideo)
        header.lose(Companion::Video);
    if (!hasDepthMap && !hasVideo && !rest.empty())
        header.carry({{UnknownPiece::trailer, std::string(rest)}});
}

} // namespace

void readTrailer(std::string_view trailer, std::string_view index, Header& header)
{
    constexpr std::string_view start = "\xff\xd8\xff";
    const std::vector<std::uint32_t> classes = classesIn(index);
    std::uint64_t frames = 1;
    for (std::size_t number = 0;; ++number) {
        const bool isListed = number < classes.size();
        trailer = withoutPadding(trailer);
        if (!isListed && !trailer.starts_with(start))
            break;
        const std::string_view from = trailer.substr(std::min(trailer.find(start), trailer.size()));
        trailer = from.empty() ? from : jpeg::walk(from, jpeg::Until::End, [](const jpeg::Segment&) {});
        const std::string_view picture = from.substr(0, from.size() - trailer.size());
        const bool isWhole = picture.ends_with(jpeg::endOfPicture);
        const std::uint32_t kind = isListed ? classes[number] : Undefined;
        if (auto map = isWhole && !header.metadata.gainMap ? gainMapIn(picture) : nullptr)
            header.metadata.gainMap = std::move(map);
        else if (kind == Frame)
            ++frames;
        else if (kind != Preview)
            header.lose(isWhole || header.metadata.gainMap ? Companion::Other : Companion::GainMap);
    }
    header.noteCount(frames, Parts::Frames);
    readRest(trailer, header);
}

std::string indexSegment(std::uint64_t place, std::uint64_t pictureBytes, std::uint64_t gainMapBytes)
{
    const auto entry = [](PictureClass kind, std::uint64_t size, std::uint64_t offset) {
        return bigEndian(kind << 16, 4) + bigEndian(size, 4) + bigEndian(offset, 4) + bigEndian(0, 4);
    };
    // Offsets count from the TIFF structure, which follows the marker, the length and the name.
    const std::uint64_t origin = place + 4 + jpeg::name::index.size();
    const std::string entries =
        entry(Primary, pictureBytes, 0) + entry(Undefined, gainMapBytes, pictureBytes - origin);

    constexpr TiffForm form{std::endian::big};
    constexpr std::uint64_t afterDirectory = 8 + form.countSize() + 3 * form.entrySize() + form.offsetSize;
    std::string block("MM\0*\0\0\0\x08"sv);
    const TiffAppender appender(form, block);
    appender.directory(
        {{IndexVersion, appender.entry({IndexVersion, TIFF_UNDEFINED, "0100"})},
         {IndexCount, appender.entry({IndexCount, TIFF_LONG, bigEndian(2, 4)})},
         {IndexEntries, appender.entry({IndexEntries, TIFF_UNDEFINED, entries}, afterDirectory)}});
    return jpeg::segment(jpeg::App2, jpeg::name::index, block + entries);
}

} // namespace satin
