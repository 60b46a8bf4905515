// HEIC and AVIF, straight through libheif: libvips 8.14 ignores colours given as codes and associated alpha,
// and leaves 10-bit white short of white.

#include "base/parallel.h"
#include "base/rounding.h"
#include "base/text.h"
#include "codecs/codec.h"
#include "codecs/heif_companions.h"
#include "colour/colour_profile.h"
#include "picture/pixel_conversion.h"
#include "storage/file_bytes.h"
#include "storage/unicode.h"

#include <libheif/heif.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <map>

namespace satin {
namespace {

struct Release {
    void operator()(heif_context* context) const { heif_context_free(context); }
    void operator()(heif_image_handle* handle) const { heif_image_handle_release(handle); }
    void operator()(heif_image* image) const { heif_image_release(image); }
    void operator()(heif_encoder* encoder) const { heif_encoder_release(encoder); }
    void operator()(heif_encoding_options* options) const { heif_encoding_options_free(options); }
    void operator()(heif_color_profile_nclx* codes) const { heif_nclx_color_profile_free(codes); }
};

template <typename Object>
using Owned = std::unique_ptr<Object, Release>;

void startLibheif()
{
    [[maybe_unused]] static const heif_error once = heif_init(nullptr);
}

void check(const heif_error& error)
{
    if (error.code == heif_error_Unsupported_feature || error.code == heif_error_Unsupported_filetype)
        throw Error(
            Error::Kind::File,
            Message("heif-unsupported", "it uses something that libheif cannot decode (%1)", error.message));
    if (error.code != heif_error_Ok)
        refuseDamaged(Message::verbatim(error.message));
}

heif_chroma chromaOf(PixelFormat format)
{
    if (format.depth == Depth::Eight)
        return format.hasAlpha() ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
    return format.hasAlpha() ? heif_chroma_interleaved_RRGGBBAA_BE : heif_chroma_interleaved_RRGGBB_BE;
}

class HeifDecoder final : public Decoder {
public:
    /// For the file's own picture.
    explicit HeifDecoder(const std::shared_ptr<const FileBytes>& bytes)
        : HeifDecoder(bytes->view(), std::nullopt)
    {
        const std::string_view file = bytes->view();
        header.noteCount(imageCount(), Parts::Images);
        if (file.substr(8).starts_with("avis") || file.substr(8).starts_with("msf1"))
            header.lose(Loss::Kind::Content, Message("first-frame-only", "only the first frame was read"));
        readColours();
        readTags();
        const auto decodeItem = [bytes](std::uint32_t id, int orientation) {
            HeifDecoder decoder(bytes->view(), id);
            Image image = decodeWhole(decoder, orientation);
            bytes->checkUnchanged();
            return image;
        };
        readCompanions(file, m_items, decodeItem, header);
    }

    /// For just the pixels of that, or of another item.
    HeifDecoder(std::string_view file, std::optional<std::uint32_t> item) : m_items(file)
    {
        const std::uint32_t id = item.value_or(m_items.primary());
        if (item || std::ranges::any_of(m_items.all(), [](const auto& entry) {
                return entry.second.type == "tmap" || entry.second.owners.size() > 1;
            }))
            file = m_copy = m_items.withPrimary(id);
        startLibheif();
        m_context.reset(heif_context_alloc());
        // Lifted while the header is read, so that the refusal of a huge image is the usual one.
        heif_context_set_maximum_image_size_limit(m_context.get(), INT_MAX);
        check(heif_context_read_from_memory_without_copy(m_context.get(), file.data(), file.size(), nullptr));
        heif_context_set_maximum_image_size_limit(m_context.get(), maximumSide);
        heif_image_handle* handle = nullptr;
        check(heif_context_get_primary_image_handle(m_context.get(), &handle));
        m_handle.reset(handle);

        header.setSize(heif_image_handle_get_width(handle), heif_image_handle_get_height(handle));
        const int bits = heif_image_handle_get_luma_bits_per_pixel(handle);
        header.metadata.coding.bits = bits > 8 && bits < 16 ? bits : 0;
        header.metadata.profile = ownProfile();
        m_isGrey = m_items.isGrey(id);
        const int colours = m_isGrey && spaceOf(header.metadata.profile) != ProfileSpace::Rgb ? 1 : 3;
        header.format = {
            static_cast<Channels>(colours + (heif_image_handle_has_alpha_channel(handle) != 0 ? 1 : 0)),
            bits > 8 ? Depth::Sixteen : Depth::Eight};
        header.decoderBytes = 2 * header.pixelBytes();
        // libheif turns the picture as the container says, which overrides EXIF.
        header.doubtsExifOrientation = !m_items[id].property("irot") && !m_items[id].property("imir");
        if (!header.doubtsExifOrientation)
            header.orientation = 1;
    }

    bool decode(RowSink& sink) override
    {
        heif_image* decoded = nullptr;
        // Asked for RGB, libheif would leave grey of the limited range as it is.
        check(heif_decode_image(m_handle.get(), &decoded,
                                m_isGrey ? heif_colorspace_undefined : heif_colorspace_RGB,
                                m_isGrey ? heif_chroma_undefined : chromaOf(header.format), nullptr));
        const Owned<heif_image> owner(decoded);
        if (!(m_isGrey ? putGrey(decoded, sink) : putColours(decoded, sink)))
            return false;
        if (heif_image_handle_is_premultiplied_alpha(m_handle.get()) != 0)
            unpremultiply(sink.upright());
        return true;
    }

private:
    struct Plane {
        const std::uint8_t* start;
        std::size_t stride;
        std::uint32_t maximum;

        std::uint32_t at(int x, int y) const
        {
            const std::uint8_t* row = start + y * stride;
            return maximum > 255 ? reinterpret_cast<const std::uint16_t*>(row)[x] : row[x];
        }
    };

    Plane planeOf(const heif_image* image, heif_channel channel) const
    {
        int stride = 0;
        const std::uint8_t* start = heif_image_get_plane_readonly(image, channel, &stride);
        if (start == nullptr ||
            Size{heif_image_get_width(image, channel), heif_image_get_height(image, channel)} != header.size)
            refuseDamaged(Message("damage-wrong-size", "its pixels are not of the stated size"));
        return {start, static_cast<std::size_t>(stride),
                (1U << heif_image_get_bits_per_pixel_range(image, channel)) - 1};
    }

    bool putColours(const heif_image* image, RowSink& sink) const
    {
        const auto [start, stride, maximum] = planeOf(image, heif_channel_interleaved);
        const View whole{reinterpret_cast<const std::byte*>(start), header.size, header.format, stride};
        const bool isDeep = header.format.depth == Depth::Sixteen;
        RowBuffer row(header);
        for (int y = 0; y < header.size.height; ++y) {
            const auto* stored = whole.row<std::uint8_t>(y);
            for (std::size_t at = 0; isDeep && at < whole.rowBytes(); at += 2)
                row.set(at / 2, rescaled(std::min<std::uint32_t>(stored[at] << 8 | stored[at + 1], maximum),
                                         maximum, 65'535));
            if (!sink.put(y, isDeep ? row.view() : whole.cropped({0, y, header.size.width, 1})))
                return false;
        }
        return true;
    }

    bool putGrey(const heif_image* image, RowSink& sink) const
    {
        // The tiles of a grid come as RGB.
        const Plane grey = planeOf(
            image, heif_image_has_channel(image, heif_channel_Y) != 0 ? heif_channel_Y : heif_channel_R);
        const Plane alpha = header.format.hasAlpha() ? planeOf(image, heif_channel_Alpha) : grey;
        heif_color_profile_nclx* codes = nullptr;
        if (heif_image_handle_get_nclx_color_profile(m_handle.get(), &codes).code != heif_error_Ok)
            heif_image_get_nclx_color_profile(image, &codes);
        const Owned<heif_color_profile_nclx> owner(codes);
        const bool isLimited = codes != nullptr && codes->full_range_flag == 0;
        const std::uint32_t step = (grey.maximum + 1) / 256;
        const std::uint32_t black = isLimited ? 16 * step : 0;
        const std::uint32_t white = isLimited ? 235 * step : grey.maximum;
        if (step == 0)
            refuseDamaged({});

        RowBuffer row(header);
        const int channels = header.format.channelCount();
        for (int y = 0; y < header.size.height; ++y) {
            for (int x = 0; x < header.size.width; ++x) {
                const std::uint32_t level = rescaled(std::clamp(grey.at(x, y), black, white) - black,
                                                     white - black, header.format.maximum());
                for (int channel = 0; channel < channels; ++channel)
                    row.set(x * channels + channel,
                            channel < header.format.colourCount()
                                ? level
                                : rescaled(alpha.at(x, y), alpha.maximum, header.format.maximum()));
            }
            if (!sink.put(y, row.view()))
                return false;
        }
        return true;
    }

    /// Where a file does not hide the tiles that its picture is made of, libheif lists them as images.
    std::size_t imageCount() const
    {
        std::vector<heif_item_id> items(heif_context_get_number_of_top_level_images(m_context.get()));
        heif_context_get_list_of_top_level_image_IDs(m_context.get(), items.data(),
                                                     static_cast<int>(items.size()));
        std::map<std::pair<int, int>, int> countBySize;
        for (const heif_item_id item : items) {
            heif_image_handle* handle = nullptr;
            if (heif_context_get_image_handle(m_context.get(), item, &handle).code == heif_error_Ok)
                ++countBySize[{heif_image_handle_get_width(handle), heif_image_handle_get_height(handle)}];
            const Owned<heif_image_handle> owner(handle);
        }
        const auto tilesNeeded = [this](int width, int height) {
            return std::int64_t{piecesOf(header.size.width, std::max(width, 1))} *
                   piecesOf(header.size.height, std::max(height, 1));
        };
        for (const auto& [size, count] : countBySize) {
            if (count > 1 && (count == tilesNeeded(size.first, size.second) ||
                              count == tilesNeeded(size.second, size.first)))
                return items.size() - count;
        }
        return items.size();
    }

    std::string ownProfile() const
    {
        std::string profile(heif_image_handle_get_raw_color_profile_size(m_handle.get()), '\0');
        if (!profile.empty())
            check(heif_image_handle_get_raw_color_profile(m_handle.get(), profile.data()));
        return profile;
    }

    void readColours()
    {
        std::string& profile = header.metadata.profile;
        heif_color_profile_nclx* stored = nullptr;
        if (heif_image_handle_get_nclx_color_profile(m_handle.get(), &stored).code != heif_error_Ok)
            return;
        const Owned<heif_color_profile_nclx> owner(stored);
        // libheif gives RGB of the full range.
        const ColourCodes codes{stored->color_primaries, stored->transfer_characteristics};
        if (profile.empty() || codes.isHdr())
            profile = profileOfCodes(profileSpaceFor(header.format), codes, profile);
        header.statesColours = stored->color_primaries != heif_color_primaries_unspecified;
        // Only a lossless file has a reason to keep its colours as RGB.
        header.metadata.coding.isLossless = stored->matrix_coefficients == heif_matrix_coefficients_RGB_GBR;
    }

    void readTags()
    {
        const heif_image_handle* handle = m_handle.get();
        std::vector<heif_item_id> items(heif_image_handle_get_number_of_metadata_blocks(handle, nullptr));
        heif_image_handle_get_list_of_metadata_block_IDs(handle, nullptr, items.data(),
                                                         static_cast<int>(items.size()));
        for (const heif_item_id item : items) {
            std::string block(heif_image_handle_get_metadata_size(handle, item), '\0');
            check(heif_image_handle_get_metadata(handle, item, block.data()));
            if (std::strcmp(heif_image_handle_get_metadata_type(handle, item), "Exif") == 0)
                header.metadata.exif = exifOfBox(block);
            else if (std::strcmp(heif_image_handle_get_metadata_content_type(handle, item),
                                 "application/rdf+xml") == 0)
                (header.metadata.xmp.empty() ? header.metadata.xmp : header.moreXmp.emplace_back()) = block;
            else
                header.leaveOut(validUtf8(trimmed(heif_image_handle_get_metadata_type(handle, item))));
        }
    }

    HeifItems m_items;
    /// What libheif reads, unless that is the file itself.
    std::string m_copy;
    bool m_isGrey = false;
    Owned<heif_context> m_context;
    Owned<heif_image_handle> m_handle;
};

constexpr int deepBits = 12;

void fillPlane(const View& pixels, std::uint8_t* plane, std::size_t stride)
{
    for (int y = 0; y < pixels.size.height; ++y) {
        std::uint8_t* row = plane + y * stride;
        std::memcpy(row, pixels.row(y), pixels.rowBytes());
        for (std::size_t at = 0; pixels.format.depth == Depth::Sixteen && at < pixels.rowBytes(); at += 2) {
            const std::uint32_t sample =
                rescaled(pixels.row<std::uint16_t>(y)[at / 2], 65'535, (1 << deepBits) - 1);
            row[at] = static_cast<std::uint8_t>(sample >> 8);
            row[at + 1] = static_cast<std::uint8_t>(sample);
        }
    }
}

/// Null where libheif's own choice will do.
Owned<heif_color_profile_nclx> codesFor(const Encoding& encoding)
{
    const std::optional<ColourCodes> hdr = hdrCodesOf(encoding.metadata.profile);
    if (!hdr && !encoding.coding.isLossless)
        return nullptr;
    Owned<heif_color_profile_nclx> stored(heif_nclx_color_profile_alloc());
    const ColourCodes codes = hdr.value_or(ColourCodes());
    heif_nclx_color_profile_set_color_primaries(stored.get(), codes.primaries);
    heif_nclx_color_profile_set_transfer_characteristics(stored.get(), codes.transfer);
    stored->matrix_coefficients = encoding.coding.isLossless
                                      ? heif_matrix_coefficients_RGB_GBR
                                      : heif_matrix_coefficients_ITU_R_BT_2020_2_non_constant_luminance;
    stored->full_range_flag = 1;
    return stored;
}

} // namespace

std::unique_ptr<Decoder> openHeif(const std::shared_ptr<const FileBytes>& file)
{
    return std::make_unique<HeifDecoder>(file);
}

bool hasAvifEncoder()
{
    startLibheif();
    return heif_have_encoder_for_format(heif_compression_AV1) != 0;
}

void encodeAvif(const Encoding& encoding)
{
    const auto must = [&](const heif_error& error) {
        if (error.code != heif_error_Ok)
            encoding.fail(Message::verbatim(error.message));
    };
    const auto [width, height] = encoding.pixels.size;
    const Metadata& metadata = encoding.metadata;
    startLibheif();
    const Owned<heif_context> context(heif_context_alloc());
    heif_encoder* encoder = nullptr;
    must(heif_context_get_encoder_for_format(context.get(), heif_compression_AV1, &encoder));
    const Owned<heif_encoder> encoderOwner(encoder);
    must(heif_encoder_set_lossy_quality(encoder, encoding.quality));
    if (encoding.coding.isLossless)
        must(heif_encoder_set_lossless(encoder, 1));
    // Wishes, which not every encoder knows.
    heif_encoder_set_parameter_integer(encoder, "speed", 8);
    heif_encoder_set_parameter_boolean(encoder, "lossless-alpha", 1);
    heif_encoder_set_parameter_integer(encoder, "threads", std::min(coreCount(), 16));
    heif_encoder_set_parameter_string(encoder, "chroma", encoding.quality >= 90 ? "444" : "420");

    heif_image* image = nullptr;
    must(heif_image_create(width, height, heif_colorspace_RGB, chromaOf(encoding.pixels.format), &image));
    const Owned<heif_image> imageOwner(image);
    must(heif_image_add_plane(image, heif_channel_interleaved, width, height,
                              std::min(encoding.pixels.format.bits(), deepBits)));
    int stride = 0;
    std::uint8_t* plane = heif_image_get_plane(image, heif_channel_interleaved, &stride);
    fillPlane(encoding.pixels, plane, stride);
    // Beside a profile, most programs would ignore the codes of HDR.
    if (!metadata.profile.empty() && !hdrCodesOf(metadata.profile))
        must(heif_image_set_raw_color_profile(image, "prof", metadata.profile.data(),
                                              metadata.profile.size()));

    const Owned<heif_color_profile_nclx> codes = codesFor(encoding);
    const Owned<heif_encoding_options> options(heif_encoding_options_alloc());
    if (codes) {
        must(heif_image_set_nclx_color_profile(image, codes.get()));
        options->output_nclx_profile = codes.get();
        options->macOS_compatibility_workaround_no_nclx_profile = 0;
        options->save_two_colr_boxes_when_ICC_and_nclx_available = 1;
    }
    heif_image_handle* handle = nullptr;
    must(heif_context_encode_image(context.get(), image, encoder, options.get(), &handle));
    const Owned<heif_image_handle> handleOwner(handle);
    if (!metadata.exif.empty())
        must(heif_context_add_exif_metadata(context.get(), handle, metadata.exif.data(),
                                            static_cast<int>(metadata.exif.size())));
    if (!metadata.xmp.empty())
        must(heif_context_add_XMP_metadata(context.get(), handle, metadata.xmp.data(),
                                           static_cast<int>(metadata.xmp.size())));

    std::string output;
    heif_writer writer{1, [](heif_context*, const void* data, std::size_t size, void* target) {
                           static_cast<std::string*>(target)->append(asChars(data, size));
                           return heif_error{heif_error_Ok, heif_suberror_Unspecified, ""};
                       }};
    must(heif_context_write(context.get(), &writer, &output));
    encoding.file.append(output);
}

} // namespace satin
