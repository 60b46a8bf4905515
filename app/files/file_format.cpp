#include "files/file_format.h"

#include "base/error.h"
#include "base/text.h"
#include "codecs/codec.h"
#include "containers/packed_fits.h"
#include "platform/input_file.h"

#include <algorithm>
#include <array>

namespace satin {
namespace {

using namespace std::string_view_literals;

std::string bare(std::string_view extension)
{
    return lowered(extension.substr(extension.starts_with('.') ? 1 : 0));
}

/// HEIC and AVIF share a container, which opens with a list of four-letter brands.
std::optional<FileFormat> formatOfBrands(std::string_view start)
{
    const std::string_view box = start.substr(0, Bytes(start, std::endian::big).u32(0));
    std::optional<FileFormat> format;
    for (std::size_t at = 8; at + 4 <= box.size(); at += 4) {
        const std::string_view brand = box.substr(at, 4);
        if (brand == "crx ")
            return FileFormat::Raw;
        if (brand == "avif" || brand == "avis")
            return FileFormat::Avif;
        if (brand == "heic" || brand == "heix" || brand == "hevc" || brand == "mif1" || brand == "msf1")
            format = FileFormat::Heic;
    }
    return format;
}

/// Two letters alone would take too many texts for pictures, so the header's size must be plausible too.
bool startsBmp(std::string_view start)
{
    return start.starts_with("BM") && start.size() >= 18 && start.substr(15, 3) == "\0\0\0"sv;
}

bool startsPnm(std::string_view start)
{
    return start.size() >= 3 && start[0] == 'P' && "1234567fF"sv.find(start[1]) != std::string_view::npos &&
           " \t\r\n#"sv.find(start[2]) != std::string_view::npos;
}

} // namespace

bool canWrite(FileFormat format)
{
    return traitsOf(format).largestSide > 0 && (format != FileFormat::Avif || hasAvifEncoder());
}

std::vector<FileFormat> writableFormats()
{
    std::vector<FileFormat> formats;
    for (const FormatTraits& traits : allFileFormats()) {
        if (canWrite(traits.format))
            formats.push_back(traits.format);
    }
    return formats;
}

FileFormat nearestWritable(FileFormat format, PixelFormat pixels, bool hasGainMap)
{
    if (canWrite(format) || format == FileFormat::Raw)
        return format == FileFormat::Raw ? FileFormat::Tiff : format;
    const bool needsMore = pixels.hasAlpha() || (pixels.depth == Depth::Sixteen && !hasGainMap);
    return format == FileFormat::Gif || needsMore ? FileFormat::Png : FileFormat::Jpeg;
}

std::optional<FileFormat> formatOfExtension(std::string_view extension)
{
    const std::string wanted = bare(extension);
    for (const FormatTraits& traits : allFileFormats()) {
        if (std::ranges::count(traits.extensions, wanted) > 0)
            return traits.format;
    }
    return std::nullopt;
}

std::optional<FileFormat> writtenFormatOf(std::string_view extension)
{
    return bare(extension) == "dng" ? FileFormat::Dng : formatOfExtension(extension);
}

bool isWrittenExtension(std::string_view extension)
{
    // These promise something that a result is not: several frames, one bit, a PAM header, floats, or tiles.
    constexpr std::array onlyRead{"apng"sv, "mpo"sv, "pbm"sv, "pam"sv, "pfm"sv, "fz"sv};
    const auto format = writtenFormatOf(extension);
    return format && canWrite(*format) && std::ranges::count(onlyRead, bare(extension)) == 0;
}

FileFormat parseOutputFormat(std::string_view extension)
{
    if (isWrittenExtension(extension))
        return writtenFormatOf(extension).value();
    std::vector<Message> choices;
    for (const FileFormat format : writableFormats())
        choices.push_back(Message::verbatim(std::string(traitsOf(format).extensions.front())));
    if (extension.empty()) {
        throw Error(Error::Kind::Usage,
                    Message("extension-missing",
                            "the output needs an extension to pick its format; use one of %1",
                            commaList(choices)));
    }
    throw Error(Error::Kind::Usage,
                Message("extension-not-written", "\"%1\" is not a format that Satin writes; use one of %2",
                        bare(extension), commaList(choices)));
}

std::optional<FileFormat> formatOfContent(std::string_view start)
{
    constexpr std::array<std::pair<std::string_view, FileFormat>, 18> signatures{{
        {"\x89PNG\r\n\x1a\n"sv, FileFormat::Png},
        {"\xff\xd8\xff"sv, FileFormat::Jpeg},
        {"II*\0"sv, FileFormat::Tiff},
        {"MM\0*"sv, FileFormat::Tiff},
        {"II+\0"sv, FileFormat::Tiff},
        {"MM\0+"sv, FileFormat::Tiff},
        {"GIF87a"sv, FileFormat::Gif},
        {"GIF89a"sv, FileFormat::Gif},
        {"\xff\x0a"sv, FileFormat::Jxl},
        {"\0\0\0\x0cJXL \r\n\x87\n"sv, FileFormat::Jxl},
        {"SIMPLE  ="sv, FileFormat::Fits},
        // The raw files that do not start as a TIFF does.
        {"FUJIFILMCCD-RAW"sv, FileFormat::Raw},
        {"II\x1a\0\0\0HEAPCCDR"sv, FileFormat::Raw},
        {"IIRO"sv, FileFormat::Raw},
        {"IIRS"sv, FileFormat::Raw},
        {"MMOR"sv, FileFormat::Raw},
        {"IIU\0"sv, FileFormat::Raw},
        {"\0MRM"sv, FileFormat::Raw},
    }};
    for (const auto& [signature, format] : signatures) {
        if (start.starts_with(signature))
            return format;
    }
    if (start.size() >= 12 && start.starts_with("RIFF") && start.substr(8, 4) == "WEBP")
        return FileFormat::Webp;
    if (start.size() >= 12 && start.substr(4, 4) == "ftyp")
        return formatOfBrands(start);
    if (isGzippedFits(start))
        return FileFormat::Fits;
    if (startsBmp(start))
        return FileFormat::Bmp;
    if (startsPnm(start))
        return FileFormat::Pnm;
    return std::nullopt;
}

std::optional<FileFormat> formatOfFile(const std::filesystem::path& path)
{
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        return std::nullopt;
    try {
        std::array<char, 2048> start{};
        return formatOfContent({start.data(), platform::InputFile(path).readSome(start)});
    } catch (const std::system_error&) {
        return std::nullopt;
    }
}

std::string bareNameOf(const std::filesystem::path& file)
{
    const std::optional<FileFormat> format = formatOfExtension(file.extension().string());
    if (!format)
        return file.filename().string();
    const std::filesystem::path stem = file.stem();
    const bool isOme = format == FileFormat::Tiff && lowered(stem.extension().string()) == ".ome";
    return (isOme ? stem.stem() : stem).string();
}

bool isCameraRawName(const std::filesystem::path& path)
{
    return formatOfExtension(path.extension().string()) == FileFormat::Raw;
}

} // namespace satin
