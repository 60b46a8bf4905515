// The segments around a JPEG's pixels: its size, its resolution and its tags.

#include "base/text.h"
#include "codecs/jpeg/jpeg_trailer.h"
#include "codecs/jpeg/libjpeg.h"
#include "codecs/vips.h"
#include "containers/jpeg_segments.h"
#include "storage/unicode.h"

#include <glib.h>

#include <map>

namespace satin {

namespace {

using namespace std::string_view_literals;

struct FrameHeader {
    Size size;
    std::uint32_t channels = 0;
    bool isProgressive = false;
};

FrameHeader frameOf(std::string_view file)
{
    FrameHeader frame;
    jpeg::walk(file, jpeg::Until::FirstScan, [&frame](const jpeg::Segment& part) {
        if (!part.startsFrame())
            return;
        const Bytes fields(part.payload, std::endian::big);
        checkImageSize(fields.u16(3), fields.u16(1));
        frame = {{static_cast<int>(fields.u16(3)), static_cast<int>(fields.u16(1))},
                 fields.u8(5),
                 (part.marker & 3) == 2};
        if (fields.u8(0) != 8 || (part.marker & 3) == 3)
            throw Error(
                Error::Kind::File,
                Message("jpeg-unsupported", "it is a lossless or 12-bit JPEG, which Satin does not read"));
    });
    return frame;
}

/// Such as `APP5 RMETA`.
std::string nameOfSegment(const jpeg::Segment& part)
{
    const std::string_view start = part.payload.substr(0, 16);
    const std::string word(
        start.begin(), std::ranges::find_if_not(start, [](char letter) { return g_ascii_isalpha(letter); }));
    return "APP" + std::to_string(part.marker - jpeg::App0) + (word.size() > 2 ? ' ' + word : "");
}

class SegmentReader {
public:
    SegmentReader(std::string_view file, Header& header) : m_header(header), m_metadata(header.metadata)
    {
        const std::string_view trailer =
            jpeg::walk(file, jpeg::Until::End, [this](const jpeg::Segment& part) {
                if (part.isMetadata() && !takeTags(part) && !takeCompanion(part) && !isAboutOldFile(part))
                    m_unknown.push_back({nameOfSegment(part), std::string(part.whole)});
            });
        joinExtendedXmp();
        header.carry(m_unknown);
        readTrailer(trailer, m_index, header);
        if (m_announcesGainMap && !m_metadata.gainMap)
            header.lose(Companion::GainMap);
    }

private:
    bool takeTags(const jpeg::Segment& part)
    {
        std::string_view data = part.payload;
        const auto isNamed = [&data](std::string_view name) {
            const bool matches = data.starts_with(name);
            data.remove_prefix(matches ? name.size() : 0);
            return matches;
        };
        if (part.marker == jpeg::Comment)
            m_metadata.texts.push_back({Text::comment, utf8OrLatin1(data.substr(0, data.find('\0')))});
        else if (isNamed(jpeg::name::jfif))
            takeResolution({data, std::endian::big});
        else if (isNamed(jpeg::name::exif))
            takeExif(data);
        else if (isNamed(jpeg::name::xmp))
            (m_metadata.xmp.empty() ? m_metadata.xmp : m_header.moreXmp.emplace_back()) = data;
        else if (isNamed(jpeg::name::extendedXmp))
            takeExtendedXmp({data, std::endian::big});
        else if (isNamed(jpeg::name::photoshop))
            m_metadata.photoshop += data;
        else if (isNamed(jpeg::name::index))
            m_index = data;
        else
            return false;
        return true;
    }

    void takeResolution(const Bytes& fields)
    {
        if (fields.holds(0, 7))
            m_metadata.resolution =
                tiffResolution(fields.u16(3), fields.u16(5), static_cast<int>(fields.u8(2)) + 1);
    }

    /// A large block may go on in further segments.
    void takeExif(std::string_view data)
    {
        if (m_metadata.exif.empty() || !(data.starts_with("II*\0"sv) || data.starts_with("MM\0*"sv)))
            m_metadata.exif += data;
        else if (data != m_metadata.exif)
            m_header.leaveOut("APP1 Exif");
    }

    /// The packet's digest, its length and the piece's offset come first.
    void takeExtendedXmp(const Bytes& fields)
    {
        if (fields.holds(0, 40))
            m_extensions[fields.slice(0, 32)][fields.u32(36)] = fields.slice(40, fields.size() - 40);
    }

    /// Only the packet that the first one names counts. An editor may have left another behind.
    void joinExtendedXmp()
    {
        for (const auto& [digest, pieces] : m_extensions) {
            std::string packet;
            for (const auto& [offset, piece] : pieces)
                packet += offset == packet.size() ? piece : "";
            if (contains(m_metadata.xmp, digest))
                m_header.moreXmp.push_back(std::move(packet));
        }
    }

    bool takeCompanion(const jpeg::Segment& part)
    {
        const std::string_view start = part.payload.substr(0, 24);
        // FLIR's and InfiRay's.
        if (start.starts_with("FLIR\0"sv) || contains(start, "IJPEG\0"sv))
            m_header.lose(Companion::ThermalData);
        else if (part.marker == jpeg::App11 && contains(start, "jumb"))
            m_header.lose(Companion::Credentials);
        else if (part.payload.starts_with(jpeg::name::isoGainMap))
            m_announcesGainMap = true;
        else
            return false;
        return true;
    }

    /// Two kinds of preview, how the channels were coded, and the profile, which the decoder reads.
    static bool isAboutOldFile(const jpeg::Segment& part)
    {
        return startsWithAny(part.payload, "JFXX FPXR ICC_PROFILE") ||
               (part.marker == jpeg::App14 && part.payload.starts_with("Adobe"));
    }

    Header& m_header;
    Metadata& m_metadata;
    std::string_view m_index;
    /// By each packet's digest, its pieces by their offsets.
    std::map<std::string_view, std::map<std::uint32_t, std::string_view>> m_extensions;
    std::vector<UnknownPiece> m_unknown;
    bool m_announcesGainMap = false;
};

} // namespace

std::unique_ptr<Decoder> openJpeg(std::string_view file, std::optional<int> smallestSide)
{
    const auto [size, channels, isProgressive] = frameOf(file);
    int shrink = 1;
    while (smallestSide && shrink < 8 && std::max(size.width, size.height) >= 2 * shrink * *smallestSide &&
           std::min(size.width, size.height) >= 2 * shrink)
        shrink *= 2;

    // libvips brings what CMYK needs, a generic profile included.
    auto decoder = channels == 4 ? openWithVips(file, FileFormat::Jpeg) : openWithLibjpeg(file, shrink);
    Header& header = decoder->header;
    header.metadata = {.profile = header.metadata.profile, .coding = header.metadata.coding};
    const SegmentReader segments(file, header);
    // Every coefficient is kept until the last scan, however small the result.
    if (isProgressive)
        header.decoderBytes = size.area() * channels * sizeof(std::int16_t);
    return decoder;
}

} // namespace satin
