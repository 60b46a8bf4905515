#include "containers/jpeg_segments.h"

#include "base/rounding.h"
#include "storage/bytes.h"

#include <algorithm>

namespace satin::jpeg {
namespace {

/// The place of the next marker. Restart markers, stuffed zeros and padding are none.
std::size_t nextMarker(std::string_view file, std::size_t at)
{
    for (; (at = file.find('\xff', at)) < file.size() - 1; ++at) {
        if (const auto code = static_cast<std::uint8_t>(file[at + 1]);
            code >= 0xc0 && code != 0xff && (code & 0xf8) != 0xd0)
            return at;
    }
    return file.size();
}

} // namespace

std::string_view walk(std::string_view file, Until end, const std::function<void(const Segment&)>& visit)
{
    const Bytes bytes(file, std::endian::big);
    for (std::size_t at = nextMarker(file, startOfPicture.size()); bytes.holds(at, 2);) {
        if (file.substr(at, 2) == endOfPicture)
            return file.substr(at + 2);
        if (!bytes.holds(at, 4))
            break;
        const std::uint32_t marker = bytes.u8(at + 1);
        const std::size_t length = 2 + std::max(bytes.u16(at + 2), 2U);
        const bool isLast = marker == Scan && end == Until::FirstScan;
        const std::size_t next = isLast ? at : nextMarker(file, at + length);
        visit({marker, file.substr(at + 4, length - 4),
               file.substr(at, marker == Scan && !isLast ? next - at : length)});
        if (isLast)
            return file.substr(at);
        at = next;
    }
    return {};
}

std::string codedPartOf(std::string_view file)
{
    std::string coded;
    walk(file, Until::End, [&coded](const Segment& part) { coded += part.isMetadata() ? "" : part.whole; });
    return coded.append(endOfPicture);
}

std::string segment(std::uint32_t marker, std::string_view name, std::string_view data)
{
    return bigEndian(0xff00 | marker, 2) +
           bigEndian(2 + name.size() + data.size(), 2).append(name).append(data);
}

std::string profileSegments(std::string_view profile)
{
    constexpr std::size_t room = largestPayload - name::profile.size() - 2;
    const std::size_t count = piecesOf(profile.size(), room);
    if (count > 255)
        throw Error(
            Error::Kind::File,
            Message("jpeg-profile-too-large", "the colour profile is larger than the 16 MB that JPEG holds"));
    std::string segments;
    for (std::size_t index = 0; index < count; ++index)
        segments +=
            segment(App2, name::profile,
                    bigEndian(index + 1, 1) + bigEndian(count, 1).append(profile.substr(index * room, room)));
    return segments;
}

std::string withoutPictures(std::string bytes)
{
    // Some makers spoil the first byte.
    for (std::size_t at = 1; (at = bytes.find("\xd8\xff", at)) != std::string::npos; ++at) {
        // Chance gives those two bytes often enough, but not segments that lead one to the next up to a scan.
        const Bytes picture(std::string_view(bytes).substr(at - 1), std::endian::big);
        constexpr int mostSegments = 100;
        std::size_t scan = 2;
        for (int count = 0; count < mostSegments && picture.holds(scan, 4) && picture.u16(scan) >= 0xffc0 &&
                            picture.u8(scan + 1) != Scan;
             ++count)
            scan += 2 + picture.u16(scan + 2);
        if (scan == 2 || !picture.holds(scan, 2) || picture.u16(scan) != (0xff00 | Scan))
            continue;
        const std::size_t end = std::min(bytes.find(endOfPicture, at - 1 + scan), bytes.size() - 2) + 2;
        std::fill(&bytes[at - 1], bytes.data() + end, '\0');
    }
    return bytes;
}

} // namespace satin::jpeg
