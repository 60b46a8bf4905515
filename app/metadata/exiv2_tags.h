#pragma once

// Blocks of metadata as Exiv2's lists of tags, for the files behind metadata.h.

#include <exiv2/exif.hpp>
#include <exiv2/iptc.hpp>

#include "picture/picture_metadata.h"
#include <functional>
#include <mutex>
#include <string_view>

namespace satin::exiv {

/// Hold this during any use of Exiv2. `changeExif` takes it by itself.
std::unique_lock<std::mutex> takeTurn();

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
/// A block that `change` leaves alone stays as it is. It gives whether it changed anything.
void changeExif(Metadata& metadata, const std::function<bool(Exiv2::ExifData&)>& change);
bool dropMakerNote(Exiv2::ExifData& tags);
/// Whether Exiv2 has passed over any tag but a camera maker's, since this was last asked.
bool hasSkippedTags();

/// Throws if the records are damaged.
Exiv2::IptcData decodedIptc(std::string_view records);
std::string encodedIptc(const Exiv2::IptcData& tags);

} // namespace satin::exiv
