#include "metadata/exiv2_tags.h"

#include "base/text.h"
#include "storage/bytes.h"

#include <exiv2/bmffimage.hpp>
#include <exiv2/error.hpp>
#include <exiv2/tiffimage.hpp>
#include <exiv2/version.hpp>

#include <algorithm>
#include <exiv2/xmp_exiv2.hpp>
#include <utility>

namespace satin::exiv {

using namespace std::string_view_literals;

namespace {

/// Under the turn.
bool& skippedTags()
{
    static bool isAny = false;
    return isAny;
}

} // namespace

std::unique_lock<std::mutex> takeTurn()
{
    static std::mutex mutex;
    std::unique_lock lock(mutex);
    // It tells of what it cannot read in no other way.
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::error);
    Exiv2::LogMsg::setHandler([](int, const char* text) {
        for (const char* directory :
             {"irectory Image,", "irectory Image:", "irectory Image ", "irectory Photo", "irectory GPSInfo"})
            skippedTags() = skippedTags() || contains(text, directory);
    });
#if !EXIV2_TEST_VERSION(0, 28, 0)
    Exiv2::enableBMFF(); // Canon's CR3 files are of that kind.
#endif
    return lock;
}

bool hasSkippedTags()
{
    return std::exchange(skippedTags(), false);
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

void changeExif(Metadata& metadata, const std::function<bool(Exiv2::ExifData&)>& change)
{
    const auto turn = takeTurn();
    if (Exiv2::ExifData tags = decodedExif(metadata.exif); change(tags))
        metadata.exif =
            encodedExif(tags, metadata.tiff.isBigEndian ? Exiv2::bigEndian : orderOf(metadata.exif));
}

bool dropMakerNote(Exiv2::ExifData& tags)
{
    return eraseIf(tags, [](const Exiv2::Exifdatum& tag) {
        return !startsWithAny(tag.groupName(), "Image Photo GPSInfo Iop") || tag.tagName() == "MakerNote";
    });
}

Exiv2::IptcData decodedIptc(std::string_view records)
{
    Exiv2::IptcData tags;
    if (!records.empty() &&
        Exiv2::IptcParser::decode(tags, asBytes(records), static_cast<std::uint32_t>(records.size())) != 0)
        refuseDamaged({});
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
