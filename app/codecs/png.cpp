// libvips decodes. Encoding is done here with zlib, because libpng compresses on one core and PNG is the
// format that people wait for: bands of rows are deflated side by side and joined into one stream.

#include "base/parallel.h"
#include "base/rounding.h"
#include "base/text.h"
#include "codecs/vips.h"
#include "colour/colour_profile.h"
#include "metadata/png_text.h"
#include "storage/unicode.h"

#define ZLIB_CONST
#include <zlib.h>

#include <cmath>

namespace satin {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n"sv;
/// Fixed, so that a file's bytes do not depend on the number of cores.
constexpr std::size_t bandBytes = 1 << 20;

/// The first chunk of a type before the pixels; empty if there is none.
Bytes findChunk(std::string_view file, std::string_view type)
{
    const Bytes bytes(file, std::endian::big);
    for (std::uint64_t at = signature.size(); bytes.slice(at + 4, 4) != "IDAT";
         at += std::uint64_t{12} + bytes.u32(at)) {
        if (bytes.slice(at + 4, 4) == type)
            return {bytes.slice(at + 8, bytes.u32(at)), std::endian::big};
    }
    return {{}, std::endian::big};
}

/// Gamma and chromaticity chunks become a profile. The samples stay as stored, and still look the same.
std::string profileFromNumbers(std::string_view file, ProfileSpace space)
{
    constexpr double scale = 100'000;
    const Bytes gammaChunk = findChunk(file, "gAMA");
    const Bytes pointsChunk = findChunk(file, "cHRM");
    const bool hasGamma = gammaChunk.size() == 4 && gammaChunk.u32(0) != 0;
    if (!hasGamma && pointsChunk.size() == 0)
        return {};
    Chromaticities points = srgbChromaticities;
    for (std::size_t index = 0; pointsChunk.size() == 4 * points.size() && index < points.size(); ++index)
        points.at(index) = pointsChunk.u32(4 * index) / scale;
    return describeColours(space, points, gammaUnlessUsual(hasGamma ? scale / gammaChunk.u32(0) : 0),
                           "PNG gamma and chromaticities");
}

/// In the order of rank that the specification gives the chunks.
void readColours(std::string_view file, Header& header)
{
    const ProfileSpace space = profileSpaceFor(header.format);
    std::string& profile = header.metadata.profile;
    const Bytes codes = findChunk(file, "cICP");
    header.statesColours = codes.size() == 4 || findChunk(file, "sRGB").size() != 0;
    if (codes.size() == 4)
        profile = profileOfCodes(
            space, {static_cast<int>(codes.u8(0)), static_cast<int>(codes.u8(1)), codes.u8(3) != 0}, profile);
    else if (profile.empty() && !header.statesColours)
        profile = profileFromNumbers(file, space);
}

/// Takes all but those of the pixels and the colours, wherever they lie.
void readOtherChunks(std::string_view file, Header& header)
{
    constexpr std::string_view readElsewhere = "IHDR PLTE IDAT tRNS gAMA cHRM sRGB iCCP cICP acTL fcTL fdAT";
    constexpr std::string_view aboutOldFile = "bKGD hIST sBIT sPLT tIME iDOT";
    const Bytes bytes(file, std::endian::big);
    std::vector<UnknownPiece> unknown;
    for (std::uint64_t at = signature.size();
         bytes.holds(at, 8) && bytes.holds(at + 8, bytes.u32(at)) && bytes.slice(at + 4, 4) != "IEND";
         at += std::uint64_t{12} + bytes.u32(at)) {
        const std::string_view type = bytes.slice(at + 4, 4);
        const std::string_view data = bytes.slice(at + 8, bytes.u32(at));
        // A chunk's last letter says whether it stays true when the pixels change. These do too.
        const bool isSafeToCopy = (type[3] & 0x20) != 0 || startsWithAny(type, "cLLI mDCV sCAL pCAL sTER");
        // Without a unit, it gives only the shape of a pixel.
        const bool isResolution = type == "pHYs" && (data.ends_with('\1') || data.size() != 9 ||
                                                     data.starts_with(data.substr(4, 4)));
        if (startsWithAny(type, readElsewhere) || startsWithAny(type, aboutOldFile) || isResolution)
            continue;
        if (type == "gmAP" || type == "gdAT")
            header.lose(Companion::GainMap);
        else if (type == "caBX")
            header.lose(Companion::Credentials);
        else if (type == "eXIf")
            header.metadata.exif = data;
        else if (type == "tEXt" || type == "zTXt" || type == "iTXt")
            readTextChunk(type, data, header);
        else if (isSafeToCopy && isAscii(type))
            unknown.push_back({std::string(type), std::string(data)});
        else
            header.leaveOut(validUtf8(type));
    }
    header.carry(unknown);
}

/// Adds the checksums of the chunks that make up the pixels, which libvips ignores.
class CheckedDecoder final : public Decoder {
public:
    explicit CheckedDecoder(std::string_view file)
        : m_bytes(file, std::endian::big), m_pixels(openWithVips(file, FileFormat::Png))
    {
        header = m_pixels->header;
    }

    bool decode(RowSink& sink) override
    {
        for (std::uint64_t at = signature.size(); m_bytes.holds(at, 8) && m_bytes.slice(at + 4, 4) != "IEND";
             at += std::uint64_t{12} + m_bytes.u32(at)) {
            const std::string_view body = m_bytes.slice(at + 4, std::uint64_t{4} + m_bytes.u32(at));
            const bool critical = (body[0] & 0x20) == 0;
            if (critical && crc32_z(0, asBytes(body), body.size()) != m_bytes.u32(at + 4 + body.size()))
                refuseDamaged(Message("damage-checksum", "a checksum is wrong"));
        }
        return m_pixels->decode(sink);
    }

private:
    Bytes m_bytes;
    std::unique_ptr<Decoder> m_pixels;
};

void appendChunk(OutputFile& file, std::string_view type, std::string_view data)
{
    const std::string body = std::string(type).append(data);
    file.append(bigEndian(data.size(), 4) + body + bigEndian(crc32_z(0, asBytes(body), body.size()), 4));
}

void appendMetadata(OutputFile& file, const Metadata& metadata)
{
    if (const std::optional<ColourCodes> codes = codesOf(metadata.profile))
        appendChunk(file, "cICP",
                    bigEndian(codes->primaries, 1) + bigEndian(codes->transfer, 1) +
                        bigEndian(codes->isFullRange ? 1 : 0, 2));
    if (!metadata.profile.empty())
        appendChunk(file, "iCCP", std::string("ICC profile\0\0"sv) + compressed(metadata.profile));
    if (const auto& resolution = metadata.resolution)
        appendChunk(file, "pHYs",
                    bigEndian(pixelsAMetre(resolution->x), 4) + bigEndian(pixelsAMetre(resolution->y), 4) +
                        "\1");
    if (!metadata.exif.empty())
        appendChunk(file, "eXIf", metadata.exif);
    for (const TextChunk& chunk : textChunksOf(metadata))
        appendChunk(file, chunk.type, chunk.data);
    for (const UnknownPiece& piece : metadata.pieces) {
        if (piece.name != "pHYs" || !metadata.resolution)
            appendChunk(file, piece.name, piece.bytes);
    }
}

/// The rows under Paeth's filter, each after the byte that names it.
std::string filteredRows(const View& pixels, int top, int bottom)
{
    constexpr char paeth = 4;
    const std::size_t length = pixels.rowBytes();
    const auto step = static_cast<std::size_t>(pixels.format.bytesPerPixel());
    // Each holds a pixel of zeros, then a row.
    std::vector<std::uint8_t> upper(step + length);
    std::vector<std::uint8_t> lower(step + length);
    if (top > 0)
        copyRowBigEndian(pixels, top - 1, &upper[step]);
    std::string rows((bottom - top) * (1 + length), paeth);
    for (int y = top; y < bottom; ++y, upper.swap(lower)) {
        copyRowBigEndian(pixels, y, &lower[step]);
        const std::uint8_t* above = upper.data();
        const std::uint8_t* here = lower.data();
        char* out = &rows[(y - top) * (1 + length) + 1];
        for (std::size_t index = 0; index < length; ++index) {
            const std::int16_t left = here[index];
            const std::int16_t up = above[index + step];
            const std::int16_t corner = above[index];
            const int toLeft = std::abs(up - corner);
            const int toUp = std::abs(left - corner);
            const int toCorner = std::abs(left + up - 2 * corner);
            const int other = toUp <= toCorner ? up : corner;
            out[index] =
                static_cast<char>(here[index + step] - (toLeft <= std::min(toUp, toCorner) ? left : other));
        }
    }
    return rows;
}

struct Band {
    std::string deflated;
    uLong checksum = 0;
    std::size_t rawSize = 0;
};

/// Deflate blocks that end on a byte, so that the next band's can follow. On filtered photographs, looking
/// only for runs is several times faster than a search for matches, and gives no larger a file.
Band deflateBand(const View& pixels, int top, int bottom)
{
    const std::string rows = filteredRows(pixels, top, bottom);
    z_stream stream{};
    if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);
    constexpr std::size_t flushBytes = 16;
    std::string deflated(deflateBound(&stream, rows.size()) + flushBytes, '\0');
    stream.next_in = asBytes(rows);
    stream.avail_in = static_cast<uInt>(rows.size());
    stream.next_out = reinterpret_cast<Bytef*>(deflated.data());
    stream.avail_out = static_cast<uInt>(deflated.size());
    deflate(&stream, bottom == pixels.size.height ? Z_FINISH : Z_SYNC_FLUSH);
    deflated.resize(stream.total_out);
    return {std::move(deflated), adler32_z(1, asBytes(rows), rows.size()), rows.size()};
}

void appendPixels(const Encoding& encoding, const View& pixels)
{
    const int height = pixels.size.height;
    const int bandRows = static_cast<int>(piecesOf(bandBytes, pixels.rowBytes()));
    const int roundRows = 4 * coreCount() * bandRows;
    std::string pending = "\x78\x01"; // zlib's header.
    uLong checksum = 1;
    for (int top = 0; top < height && encoding.reached(top); top += roundRows) {
        const int count = piecesOf(std::min(roundRows, height - top), bandRows);
        std::vector<Band> bands(count);
        parallelFor(count, [&](int index, int) {
            const int first = top + index * bandRows;
            bands[index] = deflateBand(pixels, first, std::min(first + bandRows, height));
        });
        for (const Band& band : bands) {
            checksum = adler32_combine(checksum, band.checksum, static_cast<z_off_t>(band.rawSize));
            const bool last = &band == &bands.back() && top + roundRows >= height;
            appendChunk(encoding.file, "IDAT",
                        std::exchange(pending, {}) + band.deflated + (last ? bigEndian(checksum, 4) : ""));
        }
    }
}

} // namespace

std::unique_ptr<Decoder> openPng(std::string_view file)
{
    const Bytes bytes(file, std::endian::big);
    if (bytes.slice(12, 4) == "IHDR")
        checkImageSize(bytes.u32(16), bytes.u32(20));
    const Bytes density = findChunk(file, "pHYs");
    auto decoder = std::make_unique<CheckedDecoder>(file);
    Header& header = decoder->header;
    if (const bool isInterlaced = bytes.u8(28) != 0; isInterlaced)
        header.decoderBytes = header.pixelBytes();
    if (density.size() == 9 && density.u8(8) == 1)
        header.metadata.resolution = metricResolution(density.u32(0), density.u32(4));
    if (const Bytes animation = findChunk(file, "acTL"); animation.size() == 8)
        header.noteCount(animation.u32(0), Parts::Frames);
    header.metadata.coding.isBilevel = bytes.u8(24) == 1 && header.format.channels == Channels::Grey;
    readColours(file, header);
    readOtherChunks(file, header);
    return decoder;
}

void encodePng(const Encoding& encoding)
{
    const PixelFormat format = encoding.pixels.format;
    const int colourType = (format.colourCount() == 3 ? 2 : 0) + (format.hasAlpha() ? 4 : 0);
    encoding.file.append(signature);
    appendChunk(encoding.file, "IHDR",
                bigEndian(encoding.pixels.size.width, 4) + bigEndian(encoding.pixels.size.height, 4) +
                    bigEndian(encoding.coding.isBilevel ? 1 : format.bits(), 1) + bigEndian(colourType, 1) +
                    bigEndian(0, 3));
    appendMetadata(encoding.file, encoding.metadata);
    appendPixels(encoding, encoding.coding.isBilevel ? packedBits(encoding).view() : encoding.pixels);
    appendChunk(encoding.file, "IEND", "");
}

} // namespace satin
