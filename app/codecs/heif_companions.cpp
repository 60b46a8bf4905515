#include "codecs/heif_companions.h"

#include "base/text.h"
#include "colour/colour_profile.h"
#include "containers/jpeg_segments.h"
#include "image/image.h"
#include "metadata/xmp.h"
#include "storage/bytes.h"

namespace satin {

namespace {

constexpr std::string_view applesGainMap = "urn:com:apple:photo:2020:aux:hdrgainmap";

/// Only as much as a JPEG's segment has room for beside its name.
std::string smallDataOf(const HeifItems::Item& item)
{
    constexpr std::size_t mostBytes = 60'000;
    std::string data;
    for (const std::string_view extent : item.extents)
        data += extent.substr(0, mostBytes - data.size());
    return data;
}

/// A JPEG says in the map's XMP what a HEIC says in a property.
std::string appleSegment(const HeifItems& items, std::uint32_t map)
{
    std::string packet;
    for (const auto& [id, item] : items.all()) {
        if (item.type == "mime" && std::ranges::count(item.owners, map) > 0)
            packet = smallDataOf(item);
    }
    Xmp xmp(packet);
    xmp.erase("apdi:AuxiliaryImageType");
    xmp.add("apdi:AuxiliaryImageType", {std::string(applesGainMap)});
    if (xmp.valuesOf("HDRGainMap:HDRGainMapVersion").empty())
        xmp.add("HDRGainMap:HDRGainMapVersion", {"65536"});
    return jpeg::segment(jpeg::App1, jpeg::name::xmp,
                         xmp.text().substr(0, jpeg::largestPayload - jpeg::name::xmp.size()));
}

/// ISO 21496-1's numbers follow a version. The item's colours are those of the HDR picture, in which the
/// gains may be meant.
std::string isoSegments(const HeifItems::Item& toneMap)
{
    const std::string data = smallDataOf(toneMap);
    const Bytes numbers(data, std::endian::big);
    constexpr std::uint32_t usesBaseColours = 0x40;
    if (numbers.u8(0) != 0)
        refuseDamaged({});
    const std::string_view colours =
        (numbers.u8(5) & usesBaseColours) != 0 ? "" : toneMap.property("colr").value_or("");
    const Bytes codes(colours, std::endian::big);
    const std::string profile = colours.starts_with("nclx")
                                    ? profileOfCodes(ProfileSpace::Rgb, {static_cast<int>(codes.u16(4)),
                                                                         static_cast<int>(codes.u16(6))})
                                    : std::string(colours.substr(std::min<std::size_t>(4, colours.size())));
    return jpeg::segment(jpeg::App2, jpeg::name::isoGainMap, data.substr(1)) + jpeg::profileSegments(profile);
}

std::string_view auxiliaryKindOf(const HeifItems::Item& item)
{
    return item.property("auxC").value_or("");
}

/// From iOS 18 on, one map is described in both ways.
void readGainMap(const HeifItems& items, const HeifItemDecoder& decode, Header& header)
try {
    GainMap map;
    std::optional<std::uint32_t> gains;
    for (const auto& [id, item] : items.all()) {
        if (!gains && item.type == "tmap" && item.sources.size() == 2 &&
            item.sources.front() == items.primary()) {
            gains = item.sources.back();
            map = {.segments = isoSegments(item), .isIso = true};
        }
    }
    for (const auto& [id, item] : items.all()) {
        if (gains.value_or(id) == id && contains(auxiliaryKindOf(item), applesGainMap) &&
            std::ranges::count(item.owners, items.primary()) > 0) {
            gains = id;
            map.segments.insert(0, appleSegment(items, id));
        }
    }
    if (!gains)
        return;
    // A JPEG gets such a picture tone-mapped, and the gains would no longer fit.
    if (hdrCodesOf(header.metadata.profile))
        return header.lose(Companion::GainMap);
    map.decode = std::bind_front(decode, *gains);
    header.metadata.gainMap = std::make_shared<const GainMap>(std::move(map));
} catch (const Error&) {
    header.lose(Companion::GainMap);
}

} // namespace

void readCompanions(std::string_view file, const HeifItems& items, const HeifItemDecoder& decode,
                    Header& header)
{
    readGainMap(items, decode, header);
    for (const auto& [id, item] : items.all()) {
        const std::string_view kind = auxiliaryKindOf(item);
        if (item.type == "tmap" || contains(kind, applesGainMap)) {
            if (!header.metadata.gainMap)
                header.lose(Companion::GainMap);
        } else if (containsAny(kind, "auxid:2 auxiliary:depth")) {
            header.lose(Companion::DepthMap);
        } else if (!kind.empty() && !containsAny(kind, "auxid:1 auxiliary:alpha")) {
            header.lose(Companion::Other);
        }
    }
    for (const auto& [type, contents] : boxesIn(file)) {
        if (type == "mpvd" || (type == "sefd" && contains(contents, "MotionPhoto_Data")))
            header.lose(Companion::Video);
        else if (type == "uuid" && contains(contents.substr(0, 256), "c2pa"))
            header.lose(Companion::Credentials);
        else if (type == "uuid" || type == "sefd")
            header.leaveOut(std::string(type));
    }
}

} // namespace satin
