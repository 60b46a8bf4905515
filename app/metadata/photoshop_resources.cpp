#include "metadata/photoshop_resources.h"

#include "base/rounding.h"
#include "storage/bytes.h"

#include "containers/jpeg_segments.h"
#include <algorithm>
#include <array>
#include <vector>

namespace satin {
namespace {

struct Resource {
    std::uint32_t number;
    /// With its length in front, and padded.
    std::string_view name;
    std::string data;

    bool isPath() const { return number == 1025 || (number >= 2000 && number <= 2997); }
    bool isIptc() const { return number == 1028; }
    /// Thumbnails; the resolution, guides and slices; the state of the layers and of the old file; and
    /// copies of the other blocks, with IPTC's checksum.
    bool isStale() const
    {
        constexpr std::array stale{1033, 1036, 1005, 1032, 1050, 1024, 1026, 1065, 1069,
                                   1072, 1030, 1057, 1028, 1039, 1058, 1059, 1060, 1061};
        return std::ranges::count(stale, static_cast<int>(number)) > 0;
    }
    bool isAboutChannels() const
    {
        return number == 1006 || number == 1007 || number == 1045 || number == 1053 || number == 1077;
    }

    std::string bytes() const
    {
        return "8BIM" + bigEndian(number, 2).append(name) + bigEndian(data.size(), 4) + data +
               std::string(data.size() % 2, '\0');
    }
};

/// Up to the first that is damaged.
std::vector<Resource> resourcesIn(std::string_view block)
{
    const Bytes bytes(block, std::endian::big);
    std::vector<Resource> resources;
    for (std::uint64_t at = 0; bytes.holds(at, 12) && bytes.slice(at, 4) == "8BIM";) {
        const auto nameBytes = roundedUp<std::uint64_t>(bytes.u8(at + 6) + 1, 2);
        const std::uint64_t start = at + 6 + nameBytes + 4;
        if (!bytes.holds(start, 0) || !bytes.holds(start, bytes.u32(start - 4)))
            break;
        const std::string_view data = bytes.slice(start, bytes.u32(start - 4));
        resources.push_back({bytes.u16(at + 4), bytes.slice(at + 6, nameBytes), std::string(data)});
        at = start + roundedUp<std::uint64_t>(data.size(), 2);
    }
    return resources;
}

/// A path is records of 26 bytes. A knot's has three points, each y and then x as shares of the picture.
void turnPath(std::string& path, Turn turn)
{
    constexpr std::size_t recordBytes = 26;
    constexpr std::uint32_t whole = 1 << 24;
    for (std::size_t record = 0; record + recordBytes <= path.size(); record += recordBytes) {
        const Bytes bytes(path, std::endian::big);
        const std::uint32_t kind = bytes.u16(record);
        const bool isKnot = kind == 1 || kind == 2 || kind == 4 || kind == 5;
        for (std::size_t at = record + 2; isKnot && at < record + recordBytes; at += 8) {
            const auto [x, y] = turn.applied(bytes.u32(at + 4), bytes.u32(at), whole, whole);
            (bigEndian(y, 4) + bigEndian(x, 4)).copy(&path[at], 8);
        }
    }
}

} // namespace

std::string lastingResources(std::string_view block, Turn turn)
{
    std::string kept;
    for (Resource& resource : resourcesIn(block)) {
        if (resource.isPath())
            turnPath(resource.data, turn);
        if (!resource.isStale() && jpeg::withoutPictures(resource.data) == resource.data)
            kept += resource.bytes();
    }
    return kept;
}

std::string withoutChannelNames(std::string_view block)
{
    std::string kept;
    for (const Resource& resource : resourcesIn(block)) {
        if (!resource.isAboutChannels())
            kept += resource.bytes();
    }
    return kept;
}

bool hasPaths(std::string_view block)
{
    return std::ranges::any_of(resourcesIn(block), &Resource::isPath);
}

bool namesChannels(std::string_view block)
{
    return std::ranges::any_of(resourcesIn(block), &Resource::isAboutChannels);
}

std::string iptcIn(std::string_view block)
{
    std::string records;
    for (const Resource& resource : resourcesIn(block))
        records += resource.isIptc() ? resource.data : "";
    return records;
}

std::string iptcResource(const std::string& records)
{
    return records.empty() ? "" : Resource{1028, {"\0\0", 2}, records}.bytes();
}

} // namespace satin
