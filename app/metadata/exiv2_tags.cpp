#include "metadata/exiv2_tags.h"

#include "base/text.h"
#include "storage/bytes.h"

#include <exiv2/bmffimage.hpp>
#include <exiv2/error.hpp>
#include <exiv2/tiffimage.hpp>
#include <exiv2/version.hpp>

#include <algorithm>

namespace satin::exiv {

using namespace std::string_view_literals;

std::unique_lock<std::mutex> takeTurn()
{
    static std::mutex mutex;
    std::unique_lock lock(mutex);
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
#if !EXIV2_TEST_VERSION(0, 28, 0)
    Exiv2::enableBMFF(); // Canon's CR3 files are of that kind.
#endif
    return lock;
}

bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

bool startsWithAny(std::string_view text, std::string_view prefixes)
{
    return std::ranges::any_of(split(prefixes, ' '),
                               [&](std::string_view prefix) { return text.starts_with(prefix); });
}

Exiv2::ExifData decodedExif(std::string_view block)
{
    if (block.starts_with("Exif\0\0"sv))
        block.remove_prefix(6);
    Exiv2::ExifData tags;
    if (!block.empty())
        Exiv2::ExifParser::decode(tags, asBytes(block), static_cast<std::uint32_t>(block.size()));
    return tags;
}

/// Not through `ExifParser`, which silently drops tags to fit the block into a JPEG.
// NOLINTNEXTLINE(performance-unnecessary-value-param): from 0.28 on, Exiv2 changes the tags that it encodes.
std::string encodedExif(Exiv2::ExifData tags, Exiv2::ByteOrder order)
{
    if (tags.empty())
        return {};
    Exiv2::MemIo block;
    Exiv2::IptcData noIptc;
    Exiv2::XmpData noXmp;
    Exiv2::TiffParser::encode(block, nullptr, 0, order, tags, noIptc, noXmp);
    return std::string(asChars(block.mmap(), block.size()));
}

Exiv2::ByteOrder orderOf(std::string_view exif)
{
    return contains(exif.substr(0, 8), "MM") ? Exiv2::bigEndian : Exiv2::littleEndian;
}

std::string encodedXmp(const Exiv2::XmpData& tags)
{
    std::string packet;
    Exiv2::XmpParser::encode(packet, tags,
                             Exiv2::XmpParser::useCompactFormat | Exiv2::XmpParser::omitAllFormatting);
    return packet;
}

void dropMakerNote(Exiv2::ExifData& tags)
{
    eraseIf(tags, [](const Exiv2::Exifdatum& tag) {
        return !startsWithAny(tag.groupName(), "Image Photo GPSInfo Iop") || tag.tagName() == "MakerNote";
    });
}

Exiv2::IptcData decodedIptc(std::string_view records)
{
    Exiv2::IptcData tags;
    if (records.starts_with('\x1c'))
        Exiv2::IptcParser::decode(tags, asBytes(records), static_cast<std::uint32_t>(records.size()));
    return tags;
}

std::string encodedIptc(const Exiv2::IptcData& tags)
{
    const Exiv2::DataBuf records = Exiv2::IptcParser::encode(tags);
#if EXIV2_TEST_VERSION(0, 28, 0)
    return {records.cbegin(), records.cend()};
#else
    return std::string(asChars(records.pData_, static_cast<std::size_t>(records.size_)));
#endif
}

} // namespace satin::exiv
