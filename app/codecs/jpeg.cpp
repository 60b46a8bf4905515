// The segments around a JPEG's pixels: its size, resolution, frames and tags.

#include "base/rounding.h"
#include "codecs/libjpeg.h"
#include "codecs/vips.h"
#include "metadata/metadata.h"
#include "metadata/photoshop_resources.h"
#include "storage/unicode.h"

#include <cmath>

namespace satin {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view exifName = "Exif\0\0"sv;
constexpr std::string_view xmpName = "http://ns.adobe.com/xap/1.0/\0"sv;
constexpr std::string_view photoshopName = "Photoshop 3.0\0"sv;
constexpr std::size_t largestPayload = 65'533;
constexpr std::uint32_t app0 = 0xe0;
constexpr std::uint32_t app1 = 0xe1;
constexpr std::uint32_t app2 = 0xe2;
constexpr std::uint32_t app13 = 0xed;
constexpr std::uint32_t commentMarker = 0xfe;
constexpr std::uint32_t startOfScan = 0xda;

struct Survey {
    Size size;
    std::uint32_t channels = 0;
    Metadata metadata;
    std::uint32_t frames = 1;
    bool hasCompanions = false;
    bool isProgressive = false;
};

/// Reads the index of a file with several pictures. Those that are neither previews nor frames of a stereo
/// pair or a panorama are gain maps, depth maps and the like.
void readIndex(std::string_view index, Survey& found)
try {
    constexpr std::uint32_t listTag = 0xb002;
    constexpr std::uint32_t previewClass = 1;
    constexpr std::uint32_t multiFrameClass = 2;
    const Bytes bytes(index, tiffOrder(index));
    const std::uint64_t directory = bytes.u32(4);
    for (std::uint64_t entry = directory + 2, left = bytes.u16(directory); left > 0; entry += 12, --left) {
        for (std::uint64_t at = 16; bytes.u16(entry) == listTag && at < bytes.u32(entry + 4); at += 16) {
            const std::uint32_t kind = (bytes.u32(bytes.u32(entry + 8) + at) >> 16) & 0xff;
            if (kind == multiFrameClass)
                ++found.frames;
            else if (kind != previewClass)
                found.hasCompanions = true;
        }
    }
} catch (const Error&) {
    // A damaged index does not harm the first picture.
}

/// The segments in which FLIR's and InfiRay's cameras keep temperatures, and that of ISO's gain maps.
bool startsCompanion(std::string_view payload)
{
    return payload.starts_with("FLIR\0"sv) ||
           payload.substr(0, 12).find("IJPEG\0"sv) != std::string_view::npos ||
           payload.starts_with("urn:iso:std:iso:ts:21496");
}

/// Stops at the first oddity, and leaves it to libjpeg to judge.
Survey survey(std::string_view file)
{
    const Bytes bytes(file, std::endian::big);
    Survey found;
    for (std::size_t at = 2; bytes.holds(at, 4) && bytes.u8(at) == 0xff; at += 2 + bytes.u16(at + 2)) {
        // Any number of 0xff may pad the space before a marker.
        while (bytes.holds(at, 5) && bytes.u8(at + 1) == 0xff)
            ++at;
        const std::uint32_t marker = bytes.u8(at + 1);
        const std::string_view payload = file.substr(at + 4, bytes.u16(at + 2) - 2);
        const Bytes fields(payload, std::endian::big);
        const bool startsFrame =
            (marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
        if (marker == startOfScan)
            break;
        if (startsFrame) {
            checkImageSize(fields.u16(3), fields.u16(1));
            found.size = {static_cast<int>(fields.u16(3)), static_cast<int>(fields.u16(1))};
            found.channels = fields.u8(5);
            found.isProgressive = (marker & 3) == 2;
            if (fields.u8(0) != 8 || (marker & 3) == 3)
                throw Error(Error::Kind::File,
                            Message("jpeg-unsupported",
                                    "it is a lossless or 12-bit JPEG, which Satin does not read"));
        } else if (marker == app0 && payload.starts_with("JFIF\0"sv) && payload.size() >= 12) {
            found.metadata.resolution =
                tiffResolution(fields.u16(8), fields.u16(10), static_cast<int>(fields.u8(7)) + 1);
        } else if (marker == app1 && payload.starts_with(exifName) && found.metadata.exif.empty()) {
            found.metadata.exif = payload.substr(exifName.size());
        } else if (marker == app1 && payload.starts_with(xmpName)) {
            found.metadata.xmp = payload.substr(xmpName.size());
        } else if (marker == app2 && payload.starts_with("MPF\0"sv)) {
            readIndex(payload.substr(4), found);
        } else if (marker == app13 && payload.starts_with(photoshopName)) {
            found.metadata.photoshop += payload.substr(photoshopName.size());
        } else if (marker == commentMarker) {
            found.metadata.texts.push_back(
                {Text::comment, utf8OrLatin1(payload.substr(0, payload.find('\0')))});
        } else if (startsCompanion(payload)) {
            found.hasCompanions = true;
        }
    }
    // Samsung's phones append these parts, and list them at the file's end.
    for (const std::string_view part : {"MotionPhoto_Data"sv, "DualShot_DepthMap"sv})
        found.hasCompanions |= file.ends_with("SEFT") && file.find(part) != std::string_view::npos;
    return found;
}

std::string segment(std::uint32_t marker, std::string_view name, std::string_view data)
{
    return bigEndian(0xff00 | marker, 2) +
           bigEndian(2 + name.size() + data.size(), 2).append(name).append(data);
}

std::string jfifSegment(const std::optional<Resolution>& resolution)
{
    const auto density = [](double value) { return bigEndian(std::min(std::lround(value), 65'535L), 2); };
    const Resolution shown = resolution.value_or(Resolution{1, 1});
    return segment(app0, "JFIF\0\1\1"sv,
                   bigEndian(resolution ? 1 : 0, 1) + density(shown.x) + density(shown.y) + bigEndian(0, 2));
}

/// EXIF and XMP get one segment each.
std::string tagSegment(const Encoding& encoding, const std::string& kind, std::string_view name,
                       const std::string& block, decltype(&exifWithin) shrink)
{
    const std::size_t room = largestPayload - name.size();
    if (block.size() <= room)
        return block.empty() ? "" : segment(app1, name, block);
    encoding.notes.push_back(Message("jpeg-metadata-shortened",
                                     "JPEG holds 64 KB of %1 data, so its largest entries were left out",
                                     kind));
    return segment(app1, name, shrink(block, room));
}

std::string profileSegments(const Encoding& encoding)
{
    constexpr std::string_view name = "ICC_PROFILE\0"sv;
    constexpr std::size_t room = largestPayload - name.size() - 2;
    const std::string& profile = encoding.metadata.profile;
    const std::size_t count = piecesOf(profile.size(), room);
    if (count > 255)
        encoding.fail(
            Message("jpeg-profile-too-large", "the colour profile is larger than the 16 MB that JPEG holds"));
    std::string segments;
    for (std::size_t index = 0; index < count; ++index)
        segments += segment(
            app2, name, bigEndian(index + 1, 1) + bigEndian(count, 1) + profile.substr(index * room, room));
    return segments;
}

/// As many as the data needs.
std::string segmentsOf(std::uint32_t marker, std::string_view name, std::string_view data)
{
    const std::size_t room = largestPayload - name.size();
    std::string segments;
    for (std::size_t at = 0; at < data.size(); at += room)
        segments += segment(marker, name, data.substr(at, room));
    return segments;
}

} // namespace

std::unique_ptr<Decoder> openJpeg(std::string_view file, std::optional<int> smallestSide)
{
    Survey found = survey(file);
    int shrink = 1;
    while (smallestSide && shrink < 8 &&
           std::max(found.size.width, found.size.height) >= 2 * shrink * *smallestSide &&
           std::min(found.size.width, found.size.height) >= 2 * shrink)
        shrink *= 2;
    // libvips brings what CMYK needs, a generic profile included.
    auto decoder = found.channels == 4 ? openWithVips(file, FileFormat::Jpeg) : openWithLibjpeg(file, shrink);
    Metadata& metadata = decoder->header.metadata;
    found.metadata.profile = std::move(metadata.profile);
    found.metadata.coding = std::move(metadata.coding);
    metadata = std::move(found.metadata);
    if (found.hasCompanions)
        decoder->header.noteCompanions();
    // Every coefficient is kept until the last scan, however small the result.
    if (found.isProgressive)
        decoder->header.decoderBytes = found.size.area() * found.channels * sizeof(std::int16_t);
    decoder->header.noteCount(found.frames, Parts::Frames);
    return decoder;
}

void encodeJpeg(const Encoding& encoding)
{
    std::string segments = jfifSegment(encoding.metadata.resolution);
    segments += tagSegment(encoding, "EXIF", exifName, encoding.metadata.exif, exifWithin);
    segments += tagSegment(encoding, "XMP", xmpName, encoding.metadata.xmp, xmpWithin);
    segments += profileSegments(encoding);
    segments +=
        segmentsOf(app13, photoshopName, iptcResource(encoding.metadata.iptc) + encoding.metadata.photoshop);
    for (const Text& text : encoding.metadata.texts)
        segments += segmentsOf(commentMarker, "", text.text);
    encodeWithLibjpeg(encoding, segments);
}

} // namespace satin
