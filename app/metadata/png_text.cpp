#include "metadata/png_text.h"

#include "storage/unicode.h"

#include "base/text.h"
#include <glib.h>
#include <zlib.h>

namespace satin {
namespace {

constexpr std::string_view xmpKeyword = "XML:com.adobe.xmp";
constexpr std::string_view rawProfilePrefix = "Raw profile type ";
/// For all of a file's texts together, which deflate could otherwise make a thousand times the file's size.
constexpr std::size_t mostTextBytes = 16 << 20;

std::string inflated(std::string_view stream, std::size_t limit)
{
    for (std::size_t room = 4096 + 8 * stream.size();; room *= 4) {
        std::string text(std::min(room, limit), '\0');
        uLongf size = text.size();
        const int status =
            uncompress(reinterpret_cast<Bytef*>(text.data()), &size, asBytes(stream), stream.size());
        if (status == Z_OK)
            return text.substr(0, size);
        if (status != Z_BUF_ERROR || room >= limit)
            refuseDamaged({});
    }
}

/// Takes the text before the next `separator` off `rest`, and the separator too.
std::string_view takeField(std::string_view& rest, char separator = '\0')
{
    const std::string_view field = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    return field;
}

// PNG has no chunk for IPTC or for Photoshop's resources. ImageMagick's hexadecimal text is what ExifTool,
// Exiv2 and GIMP read: an empty line, the name, the length, and then the digits.

TextChunk rawProfile(const std::string& name, const std::string& bytes)
{
    constexpr std::string_view digits = "0123456789abcdef";
    const std::string count = std::to_string(bytes.size());
    std::string text =
        "\n" + name + "\n" + std::string(8 - std::min<std::size_t>(count.size(), 8), ' ') + count;
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        const auto byte = static_cast<std::uint8_t>(bytes[index]);
        text.append(index % 36 == 0 ? "\n" : "").append({digits[byte >> 4], digits[byte & 15]});
    }
    return {"zTXt", std::string(rawProfilePrefix).append(name).append(2, '\0') + compressed(text + "\n")};
}

std::string bytesOfRawProfile(std::string_view text)
{
    for (int line = 0; line < 3; ++line)
        takeField(text, '\n');
    std::string digits(text);
    std::erase(digits, '\n');
    std::string bytes;
    for (std::size_t at = 0; at + 1 < digits.size(); at += 2)
        bytes +=
            static_cast<char>(16 * g_ascii_xdigit_value(digits[at]) + g_ascii_xdigit_value(digits[at + 1]));
    return bytes;
}

void takeRawProfile(const std::string& name, const std::string& bytes, Header& header)
{
    Metadata& metadata = header.metadata;
    if (name == "xmp" || (name == "app1" && bytes.starts_with("http")))
        metadata.xmp = bytes.substr(std::min(bytes.find('<'), bytes.size()));
    else if (name == "exif" || name == "app1")
        metadata.exif = metadata.exif.empty() ? bytes : metadata.exif;
    else if (name == "iptc" && bytes.starts_with('\x1c'))
        metadata.iptc = bytes;
    else if (name == "iptc" || name == "8bim")
        metadata.photoshop += bytes.substr(std::min(bytes.find("8BIM"), bytes.size()));
    else if (name != "icc" && name != "icm")
        header.leaveOut(validUtf8(name));
}

/// What is about the old file and its thumbnail.
bool isLeftOut(std::string_view keyword)
{
    return keyword.starts_with("date:") || keyword.starts_with("Thumb::") ||
           keyword.starts_with("exif:thumbnail:") || keyword == "exif:Orientation";
}

} // namespace

void readTextChunk(std::string_view type, std::string_view data, Header& header)
try {
    const std::string_view keyword = takeField(data);
    if (isLeftOut(keyword))
        return;
    const bool isCompressed = type == "zTXt" || (type == "iTXt" && data.starts_with('\1'));
    data.remove_prefix(std::min<std::size_t>(type == "iTXt" ? 2 : type == "zTXt" ? 1 : 0, data.size()));
    // The language, and the keyword in that language.
    for (int field = 0; type == "iTXt" && field < 2; ++field)
        takeField(data);

    std::vector<Text>& texts = header.metadata.texts;
    std::size_t room = mostTextBytes - std::min(mostTextBytes, header.metadata.photoshop.size());
    for (const Text& earlier : texts)
        room -= std::min(room, earlier.text.size() + 4096);
    if (room == 0)
        refuseDamaged({});
    const std::string text = isCompressed ? inflated(data, room) : std::string(data);
    if (keyword == xmpKeyword)
        header.metadata.xmp = text;
    else if (keyword.starts_with(rawProfilePrefix))
        takeRawProfile(lowered(keyword.substr(rawProfilePrefix.size())), bytesOfRawProfile(text), header);
    else if (!keyword.empty())
        texts.push_back({utf8OrLatin1(keyword), utf8OrLatin1(text.substr(0, text.find('\0')))});
} catch (const Error&) {
    header.lose(Loss::Kind::Tags,
                Message("text-left-out", "a text chunk is damaged or too large, and was left out"));
}

std::vector<TextChunk> textChunksOf(const Metadata& metadata)
{
    const auto international = [](std::string_view keyword, const std::string& text) {
        return TextChunk{"iTXt", std::string(keyword).append(5, '\0') + text};
    };
    std::vector<TextChunk> chunks;
    if (!metadata.xmp.empty())
        chunks.push_back(international(xmpKeyword, metadata.xmp));
    if (!metadata.iptc.empty())
        chunks.push_back(rawProfile("iptc", metadata.iptc));
    if (!metadata.photoshop.empty())
        chunks.push_back(rawProfile("8bim", metadata.photoshop));
    for (const auto& [keyword, text] : metadata.texts) {
        const std::string stored = latin1(keyword);
        chunks.push_back(isAscii(text) ? TextChunk{"tEXt", std::string(stored).append(1, '\0').append(text)}
                                       : international(stored, text));
    }
    return chunks;
}

std::string compressed(std::string_view data)
{
    uLongf size = compressBound(data.size());
    std::string result(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(result.data()), &size, asBytes(data), data.size()) != Z_OK)
        throw std::bad_alloc();
    return result.substr(0, size);
}

} // namespace satin
