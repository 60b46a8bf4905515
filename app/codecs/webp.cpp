// libvips decodes. Encoding goes straight to libwebp: libvips ignores `strip` for this format, and changes
// the colour of transparent pixels.

#include "base/text.h"
#include "codecs/vips.h"
#include "storage/unicode.h"

#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

namespace satin {
namespace {

template <typename Resource>
using Owner = std::unique_ptr<Resource, void (*)(Resource*)>;

void readUnknownChunks(const Bytes& file, Header& header)
{
    std::vector<UnknownPiece> unknown;
    for (std::uint64_t at = 12; at < file.u32(4) && file.holds(at, 8) && file.holds(at + 8, file.u32(at + 4));
         at += 8 + (std::uint64_t{file.u32(at + 4)} + 1) / 2 * 2) {
        if (const std::string_view type = file.slice(at, 4); type == "C2PA")
            header.lose(Companion::Credentials);
        else if (!startsWithAny(type, "VP8 ALPH ANIM ANMF ICCP EXIF XMP") && isAscii(type))
            unknown.push_back({std::string(type), std::string(file.slice(at + 8, file.u32(at + 4)))});
    }
    header.carry(unknown);
}

void appendWithMetadata(const Encoding& encoding, const WebPData& bare)
{
    const Owner<WebPMux> mux(WebPMuxCreate(&bare, 0), WebPMuxDelete);
    const auto attach = [&](const char* name, const std::string& block) {
        const WebPData data{asBytes(block), block.size()};
        return block.empty() || WebPMuxSetChunk(mux.get(), name, &data, 0) == WEBP_MUX_OK;
    };
    WebPData whole{};
    const Owner<WebPData> wholeOwner(&whole, WebPDataClear);
    const auto attachPiece = [&](const UnknownPiece& piece) {
        return attach(piece.name.c_str(), piece.bytes);
    };
    if (!mux || !attach("ICCP", encoding.metadata.profile) || !attach("EXIF", encoding.metadata.exif) ||
        !attach("XMP ", encoding.metadata.xmp) ||
        !std::ranges::all_of(encoding.metadata.pieces, attachPiece) ||
        WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK)
        encoding.fail(Message("webp-metadata-failed", "libwebp could not add the metadata"));
    encoding.file.append(asChars(whole.bytes, whole.size));
}

} // namespace

std::unique_ptr<Decoder> openWebp(std::string_view file)
{
    const Bytes bytes(file, std::endian::little);
    if (bytes.slice(12, 4) == "VP8X")
        checkImageSize(bytes.number(24, 3) + 1, bytes.number(27, 3) + 1);
    if (!bytes.holds(8, bytes.u32(4)))
        refuseCutShort();
    auto decoder = openWithVips(file, FileFormat::Webp);
    readUnknownChunks(bytes, decoder->header);
    constexpr int losslessFormat = 2;
    WebPBitstreamFeatures features{};
    WebPGetFeatures(asBytes(file), file.size(), &features);
    decoder->header.metadata.coding.isLossless = features.format == losslessFormat;
    return decoder;
}

void encodeWebp(const Encoding& encoding)
{
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0)
        encoding.fail(Message("webp-wrong-version", "libwebp is not the version that Satin was built for"));
    const Owner<WebPPicture> pictureOwner(&picture, WebPPictureFree);
    config.lossless = config.exact = picture.use_argb = encoding.quality == 100 ? 1 : 0;
    config.quality =
        config.lossless != 0 ? 30 : static_cast<float>(encoding.quality); // When lossless, it is the effort.
    config.thread_level = 1;
    // Otherwise the header of a very large picture can outgrow its 512 KB.
    config.partition_limit = encoding.pixels.size.area() > 50'000'000 ? 100 : 0;

    WebPMemoryWriter output;
    WebPMemoryWriterInit(&output);
    const Owner<WebPMemoryWriter> outputOwner(&output, WebPMemoryWriterClear);
    picture.width = encoding.pixels.size.width;
    picture.height = encoding.pixels.size.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &output;
    picture.user_data = const_cast<Encoding*>(&encoding);
    picture.progress_hook = [](int percent, const WebPPicture* state) {
        return static_cast<const Encoding*>(state->user_data)->reached(state->height * percent / 100) ? 1 : 0;
    };
    const auto import = encoding.pixels.format.hasAlpha() ? WebPPictureImportRGBA : WebPPictureImportRGB;
    if (import(&picture, encoding.pixels.row<std::uint8_t>(0), static_cast<int>(encoding.pixels.stride)) !=
            0 &&
        WebPEncode(&config, &picture) != 0)
        appendWithMetadata(encoding, {output.mem, output.size});
    else if (!encoding.control.cancelled())
        encoding.fail(Message("webp-failed",
                              "it is too large for WebP, or memory ran out (libwebp's error %1)",
                              static_cast<int>(picture.error_code)));
}

} // namespace satin
