#pragma once

// Blocks of metadata as Exiv2's lists of tags, for the files behind metadata.h.

#include <exiv2/exif.hpp>
#include <exiv2/iptc.hpp>
#include <exiv2/xmp_exiv2.hpp>

#include <mutex>
#include <string_view>

namespace satin::exiv {

/// Hold this during any use of Exiv2.
std::unique_lock<std::mutex> takeTurn();

bool contains(std::string_view text, std::string_view part);
/// `prefixes` are separated by spaces.
bool startsWithAny(std::string_view text, std::string_view prefixes);

/// Gives whether anything was erased.
template <typename Tags, typename Predicate>
bool eraseIf(Tags& tags, const Predicate& unwanted)
{
    const auto before = tags.count();
    for (auto tag = tags.begin(); tag != tags.end();)
        tag = unwanted(*tag) ? tags.erase(tag) : std::next(tag);
    return tags.count() != before;
}

Exiv2::ExifData decodedExif(std::string_view block);
Exiv2::ByteOrder orderOf(std::string_view exif);
std::string encodedExif(Exiv2::ExifData tags, Exiv2::ByteOrder order);
void dropMakerNote(Exiv2::ExifData& tags);

std::string encodedXmp(const Exiv2::XmpData& tags);

Exiv2::IptcData decodedIptc(std::string_view records);
std::string encodedIptc(const Exiv2::IptcData& tags);

} // namespace satin::exiv
