#pragma once

// The segments that a JPEG is made of. Any thread may call.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace satin::jpeg {

inline constexpr std::string_view startOfPicture = "\xff\xd8";
inline constexpr std::string_view endOfPicture = "\xff\xd9";
inline constexpr std::size_t largestPayload = 65'533;

enum Marker : std::uint32_t {
    Scan = 0xda,
    App0 = 0xe0,
    App1,
    App2,
    App11 = 0xeb,
    App13 = 0xed,
    App14,
    App15,
    Comment = 0xfe
};

/// What the payloads of segments start with.
namespace name {
using namespace std::string_view_literals;
inline constexpr auto jfif = "JFIF\0"sv;
inline constexpr auto exif = "Exif\0\0"sv;
inline constexpr auto xmp = "http://ns.adobe.com/xap/1.0/\0"sv;
inline constexpr auto extendedXmp = "http://ns.adobe.com/xmp/extension/\0"sv;
inline constexpr auto profile = "ICC_PROFILE\0"sv;
inline constexpr auto photoshop = "Photoshop 3.0\0"sv;
inline constexpr auto index = "MPF\0"sv;
inline constexpr auto isoGainMap = "urn:iso:std:iso:ts:21496:-1\0"sv;
} // namespace name

struct Segment {
    std::uint32_t marker = 0;
    std::string_view payload;
    /// From the marker on. A scan's has its data too, unless the walk ends at the first.
    std::string_view whole;

    bool isMetadata() const { return (marker >= App0 && marker <= App15) || marker == Comment; }
    bool startsFrame() const
    {
        return (marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
    }
};

enum class Until { FirstScan, End };

/// Visits the segments of the picture at the start of `file`, and gives what follows. Like libjpeg, it passes
/// over stray bytes, and leaves it to that to judge.
std::string_view walk(std::string_view file, Until end, const std::function<void(const Segment&)>& visit);

/// The tables and the scans, with the end's marker.
std::string codedPartOf(std::string_view file);

std::string segment(std::uint32_t marker, std::string_view name, std::string_view data);
/// Throws a File error for a profile of over 16 MB.
std::string profileSegments(std::string_view profile);

/// With zeros in place of every JPEG that lies among the bytes, so that the offsets of all else still hold.
std::string withoutPictures(std::string bytes);

} // namespace satin::jpeg
