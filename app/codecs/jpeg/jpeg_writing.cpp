// The segments around a JPEG's pixels, and the gain map after them.

#include "codecs/jpeg/jpeg_trailer.h"
#include "codecs/jpeg/libjpeg.h"
#include "containers/jpeg_segments.h"
#include "metadata/metadata.h"
#include "metadata/photoshop_resources.h"
#include "metadata/xmp.h"
#include "picture/pixel_conversion.h"
#include "picture/resize.h"
#include "storage/file_bytes.h"

#include <glib.h>

#include <cmath>
#include <map>
#include <set>

namespace satin {

namespace {

std::string jfifSegment(const Metadata& metadata)
{
    const auto density = [](double value) { return bigEndian(std::min(std::lround(value), 65'535L), 2); };
    const Resolution shown = metadata.resolution.value_or(Resolution{1, 1});
    // Apple's programs mark a file of several pictures so.
    const bool isApples = metadata.gainMap && !metadata.gainMap->isUltraHdr;
    return jpeg::segment(jpeg::App0, jpeg::name::jfif,
                         "\1\1" + bigEndian(metadata.resolution ? 1 : 0, 1) + density(shown.x) +
                             density(shown.y) + bigEndian(0, 2) + (isApples ? "AMPF" : ""));
}

std::string exifSegment(const Encoding& encoding)
{
    constexpr std::size_t room = jpeg::largestPayload - jpeg::name::exif.size();
    const std::string& exif = encoding.metadata.exif;
    if (exif.size() > room)
        encoding.lose(Loss::Kind::Tags,
                      Message("jpeg-exif-shortened",
                              "JPEG holds 64 KB of EXIF data, so its largest entries were left out"));
    return exif.empty() ? ""
                        : jpeg::segment(jpeg::App1, jpeg::name::exif,
                                        exif.size() > room ? exifWithin(exif, room) : exif);
}

/// The identities of the smallest properties, as far as they fit.
std::set<std::string> propertiesWithin(const Xmp& xmp, std::size_t room)
{
    std::multimap<std::size_t, std::string> bySize;
    for (const Xmp::Field& field : xmp.fields()) {
        if (field.isProperty)
            bySize.emplace(sizeOf(field), field.identity);
    }
    std::set<std::string> kept;
    for (std::size_t total = 0; const auto& [size, identity] : bySize) {
        total += size;
        if (total <= room)
            kept.insert(identity);
    }
    return kept;
}

/// What does not fit in one segment goes into a second packet, which the first names by its digest.
std::string xmpSegments(const std::string& packet)
{
    constexpr std::size_t room = jpeg::largestPayload - jpeg::name::xmp.size();
    const auto firstSegment = [](const std::string& text) {
        return text.empty() ? "" : jpeg::segment(jpeg::App1, jpeg::name::xmp, text);
    };
    if (packet.size() <= room)
        return firstSegment(packet);
    Xmp rest(packet);
    if (const std::string unpadded = rest.text(); unpadded.size() <= room)
        return firstSegment(unpadded);

    Xmp first;
    const std::set<std::string> small = propertiesWithin(rest, room / 2);
    const auto isSmall = [&small](const Xmp::Field& field) {
        return field.isProperty && small.contains(field.identity);
    };
    first.take(rest, isSmall);
    // Their namespaces take room too.
    constexpr std::size_t roomForDigest = 512;
    if (first.text().size() + roomForDigest > room)
        first = Xmp();
    else
        rest.eraseIf(isSmall);

    const std::string extension = rest.text();
    const std::unique_ptr<char, decltype(&g_free)> hex(
        g_compute_checksum_for_data(G_CHECKSUM_MD5, asBytes(extension), extension.size()), g_free);
    std::string digest = hex.get();
    std::ranges::transform(digest, digest.begin(), g_ascii_toupper);
    first.add("xmpNote:HasExtendedXMP", {digest});

    std::string segments = firstSegment(first.text());
    const std::string start = std::string(jpeg::name::extendedXmp) + digest + bigEndian(extension.size(), 4);
    const std::size_t pieceBytes = jpeg::largestPayload - start.size() - 4;
    for (std::size_t at = 0; at < extension.size(); at += pieceBytes)
        segments += jpeg::segment(jpeg::App1, start + bigEndian(at, 4), extension.substr(at, pieceBytes));
    return segments;
}

/// As many as the data needs.
std::string segmentsOf(std::uint32_t marker, std::string_view name, std::string_view data)
{
    const std::size_t room = jpeg::largestPayload - name.size();
    std::string segments;
    for (std::size_t at = 0; at < data.size(); at += room)
        segments += jpeg::segment(marker, name, data.substr(at, room));
    return segments;
}

/// A JPEG of its own, turned and scaled as the picture was. Empty if there is none.
std::string gainMapOf(const Encoding& encoding)
try {
    const GainMap* map = encoding.metadata.gainMap.get();
    if (map == nullptr)
        return {};
    const std::string start = std::string(jpeg::startOfPicture) + map->segments;
    const StoredPicture& stored = encoding.metadata.stored;
    const int orientation = encoding.copiesScans ? 1 : stored.orientation;
    const Size size = encoding.pixels.size;
    if (!map->coded.empty() && orientation == 1 && size == stored.size)
        return start + map->coded;

    Image gains = map->decode(orientation);
    const auto scaled = [](int length, int from, int to) {
        return std::max(1, static_cast<int>(rescaled(length, from, to)));
    };
    if (size != stored.size)
        gains = resized(gains.view(), {scaled(gains.width(), stored.size.width, size.width),
                                       scaled(gains.height(), stored.size.height, size.height)});
    gains = converted(gains.view(), {static_cast<Channels>(gains.format().colourCount()), Depth::Eight});
    return start + codedByLibjpeg({gains.view(), encoding.metadata, traitsOf(FileFormat::Jpeg).defaultQuality,
                                   encoding.file, encoding.control, encoding.losses});
} catch (const Error& error) {
    if (error.kind() != Error::Kind::File)
        throw;
    encoding.losses.push_back(lossOf(Companion::GainMap));
    return {};
}

/// By which an Ultra HDR picture announces its gain map.
Xmp directoryFor(std::size_t gainMapBytes)
{
    const auto item = [](const std::string& attributes) {
        return "<rdf:li rdf:parseType='Resource'><Container:Item Item:Mime='image/jpeg' " + attributes +
               "/></rdf:li>";
    };
    return Xmp("<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'><rdf:Description "
               "xmlns:Container='http://ns.google.com/photos/1.0/container/' "
               "xmlns:Item='http://ns.google.com/photos/1.0/container/item/' "
               "xmlns:hdrgm='http://ns.adobe.com/hdr-gain-map/1.0/' "
               "hdrgm:Version='1.0'><Container:Directory><rdf:Seq>" +
               item("Item:Semantic='Primary'") +
               item("Item:Semantic='GainMap' Item:Length='" + std::to_string(gainMapBytes) + "'") +
               "</rdf:Seq></Container:Directory></rdf:Description></rdf:RDF>");
}

std::string segmentsFor(const Encoding& encoding, std::size_t gainMapBytes)
{
    const Metadata& metadata = encoding.metadata;
    std::string xmp = metadata.xmp;
    if (gainMapBytes > 0 && metadata.gainMap->isUltraHdr)
        changeXmp(xmp, [&](Xmp& own) { own.take(directoryFor(gainMapBytes)); });

    std::string segments =
        jfifSegment(metadata) + exifSegment(encoding) + xmpSegments(xmp) +
        jpeg::profileSegments(metadata.profile) +
        segmentsOf(jpeg::App13, jpeg::name::photoshop, iptcResource(metadata.iptc) + metadata.photoshop);
    for (const Text& text : metadata.texts)
        segments += segmentsOf(jpeg::Comment, "", text.text);
    for (const UnknownPiece& piece : metadata.pieces)
        segments += piece.name == UnknownPiece::trailer ? "" : piece.bytes;
    // The picture's own segment holds only two version numbers.
    if (gainMapBytes > 0 && metadata.gainMap->isIso)
        segments += jpeg::segment(jpeg::App2, jpeg::name::isoGainMap, bigEndian(0, 4));
    return segments;
}

} // namespace

void encodeJpeg(const Encoding& encoding)
{
    OutputFile& file = encoding.file;
    const std::string gainMap = gainMapOf(encoding);
    std::string segments = segmentsFor(encoding, gainMap.size());
    const std::size_t indexPlace = jpeg::startOfPicture.size() + segments.size();
    if (!gainMap.empty())
        segments += indexSegment(0, 0, 0);

    if (encoding.copiesScans)
        file.append(std::string(jpeg::startOfPicture) + segments +
                    jpeg::codedPartOf(encoding.metadata.stored.file->view()));
    else
        encodeWithLibjpeg(encoding, segments);

    if (!gainMap.empty()) {
        file.writeAt(indexPlace, indexSegment(indexPlace, file.size(), gainMap.size()));
        file.append(gainMap);
    }
    for (const UnknownPiece& piece : encoding.metadata.pieces)
        file.append(piece.name == UnknownPiece::trailer ? piece.bytes : "");
}

} // namespace satin
