#include "codecs/vips.h"

#include "base/parallel.h"
#include "base/text.h"
#include "colour/colour_profile.h"
#include "picture/pixel_conversion.h"
#include "platform/this_process.h"
#include "storage/unicode.h"

#include <vips/vips.h>

#include <array>
#include <cstdlib>
#include <mutex>

namespace satin {
namespace {

// Pointed at no folder, libvips loads none of its plug-ins. Satin uses none, and they would bring ImageMagick
// and Poppler into the process and double its start-up time. This runs before main, while there is one
// thread.
[[maybe_unused]] const bool withoutPlugins = platform::setEnvironmentVariable("VIPSHOME", "/dev/null");

struct Unref {
    void operator()(void* object) const { g_object_unref(object); }
};
using OwnedImage = std::unique_ptr<VipsImage, Unref>;

void startVips()
{
    static std::once_flag once;
    std::call_once(once, [] {
        // Failures arrive as errors. The warnings would only clutter the terminal.
        g_log_set_handler(
            "VIPS", static_cast<GLogLevelFlags>(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_INFO),
            [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
        if (VIPS_INIT("satin") != 0)
            throw Error(Error::Kind::File, Message("vips-cannot-start", "libvips could not start"));
        vips_block_untrusted_set(TRUE);
        vips_cache_set_max(0);
        vips_concurrency_set(coreCount());
    });
}

/// libvips has one buffer of messages for all threads, so this is evidence and nothing is decided by it.
std::string takeMessage()
{
    const std::unique_ptr<char, decltype(&g_free)> buffer(vips_error_buffer_copy(), g_free);
    const std::string_view line = split(buffer.get(), '\n').front();
    const auto colon = line.find(": ");
    return std::string(colon == std::string_view::npos ? line : line.substr(colon + 2));
}

/// Runs an operation that makes an image.
template <typename Operation>
OwnedImage made(const Operation& operation)
{
    VipsImage* out = nullptr;
    if (operation(&out) != 0)
        refuseDamaged(Message::verbatim(takeMessage()));
    return OwnedImage(out);
}

std::string blobOf(VipsImage* image, const char* name)
{
    const void* data = nullptr;
    std::size_t size = 0;
    if (vips_image_get_typeof(image, name) == 0 || vips_image_get_blob(image, name, &data, &size) != 0)
        return {};
    return std::string(asChars(data, size));
}

/// A TIFF's Lab is under D50, and libvips has taken it for D65. The matrix undoes that, and adapts by
/// Bradford's method.
OwnedImage adaptedFromD50(VipsImage* xyz)
{
    constexpr std::array<std::array<double, 3>, 3> rows{
        {{0.969400, -0.023039, 0.047871}, {-0.028699, 1.009942, 0.015921}, {0.012476, -0.020483, 1.007921}}};
    const OwnedImage matrix(vips_image_new_matrix(xyz->Bands, xyz->Bands));
    for (int y = 0; y < xyz->Bands; ++y) {
        for (int x = 0; x < xyz->Bands; ++x)
            *VIPS_MATRIX(matrix.get(), x, y) = x < 3 && y < 3 ? rows.at(y).at(x) : x == y ? 1 : 0;
    }
    return made([&](VipsImage** out) { return vips_recomb(xyz, out, matrix.get(), nullptr); });
}

/// Pulls every row through the pipeline, from top to bottom.
bool pull(VipsImage* image, PixelFormat format, RowSink& sink)
{
    auto put = [&](VipsRegion* region, const VipsRect& area) {
        return sink.put(area.top, {reinterpret_cast<const std::byte*>(VIPS_REGION_ADDR(region, 0, area.top)),
                                   {area.width, area.height},
                                   format,
                                   VIPS_REGION_LSKIP(region)});
    };
    const auto callback = [](VipsRegion* region, VipsRect* area, void* context) {
        return (*static_cast<decltype(put)*>(context))(region, *area) ? 0 : ECANCELED;
    };
    return vips_sink_disc(image, callback, &put) == 0;
}

class VipsDecoder final : public Decoder {
public:
    VipsDecoder(
        std::string_view file, FileFormat format, int directory = 0, bool mayHaveAlpha = true,
        std::function<void()> check = [] {})
        : m_file(file), m_format(format), m_directory(directory), m_mayHaveAlpha(mayHaveAlpha),
          m_check(std::move(check))
    {
        startVips();
        const OwnedImage stored = loaded(VIPS_FAIL_ON_ERROR);
        header.setSize(stored->Xsize, stored->Ysize);
        if (format != FileFormat::Tiff)
            header.noteCount(vips_image_get_n_pages(stored.get()), Parts::Frames);
        if (const char* comment = nullptr; vips_image_get_typeof(stored.get(), "gif-comment") != 0 &&
                                           vips_image_get_string(stored.get(), "gif-comment", &comment) == 0)
            header.metadata.texts.push_back({Text::comment, utf8OrLatin1(comment)});
        if (const int orientation = vips_image_get_orientation(stored.get()); orientation != 1)
            header.orientation = orientation;
        header.metadata.profile = blobOf(stored.get(), VIPS_META_ICC_NAME);
        header.metadata.exif = blobOf(stored.get(), VIPS_META_EXIF_NAME);
        header.metadata.xmp = blobOf(stored.get(), VIPS_META_XMP_NAME);
        header.metadata.iptc = blobOf(stored.get(), VIPS_META_IPTC_NAME);
        const OwnedImage usable = greyOrRgb(stored.get());
        header.format = {static_cast<Channels>(usable->Bands),
                         usable->BandFmt == VIPS_FORMAT_UCHAR ? Depth::Eight : Depth::Sixteen};
        // Two whole frames of RGBA.
        if (format == FileFormat::Webp || format == FileFormat::Gif)
            header.decoderBytes = 8 * header.size.area();
    }

    bool decode(RowSink& sink) override
    {
        m_check();
        const auto attempt = [&](VipsFailOn strictness) {
            return pull(greyOrRgb(loaded(strictness).get()).get(), header.format, sink) ||
                   sink.control().cancelled();
        };
        // libjpeg only warns of damaged data, and fills in what it cannot decode.
        if (m_format == FileFormat::Jpeg) {
            std::string warning;
            try {
                if (attempt(VIPS_FAIL_ON_WARNING))
                    return !sink.control().cancelled();
                warning = takeMessage();
            } catch (const Error&) {
                // A warning about the header, which has been read once already.
            }
            header.noteFlaws(warning);
        }
        if (!attempt(VIPS_FAIL_ON_ERROR))
            refuseDamaged(Message::verbatim(takeMessage()));
        return !sink.control().cancelled();
    }

private:
    OwnedImage loaded(VipsFailOn strictness) const
    {
        return made([&](VipsImage** out) {
            const auto load = [&](auto loader, auto... options) {
                return loader(const_cast<char*>(m_file.data()), m_file.size(), out, "access",
                              VIPS_ACCESS_SEQUENTIAL, "fail_on", strictness, options..., nullptr);
            };
            if (m_format != FileFormat::Tiff)
                return load(m_format == FileFormat::Jpeg   ? vips_jpegload_buffer
                            : m_format == FileFormat::Png  ? vips_pngload_buffer
                            : m_format == FileFormat::Webp ? vips_webpload_buffer
                                                           : vips_gifload_buffer);
            // From 8.17, libvips refuses a large strip unless told not to. Satin has its own limits.
            if (std::pair(vips_version(0), vips_version(1)) >= std::pair(8, 17))
                return load(vips_tiffload_buffer, "page", m_directory, "unlimited", TRUE);
            return load(vips_tiffload_buffer, "page", m_directory);
        });
    }

    OwnedImage greyOrRgb(VipsImage* stored)
    {
        const VipsInterpretation type = stored->Type;
        const bool deep = stored->BandFmt != VIPS_FORMAT_UCHAR;
        const OwnedImage image = made([&](VipsImage** out) {
            if (type == VIPS_INTERPRETATION_CMYK) {
                const bool embedded = spaceOf(blobOf(stored, VIPS_META_ICC_NAME)) == ProfileSpace::Cmyk;
                header.lose(
                    Loss::Kind::Colours,
                    embedded
                        ? Message("cmyk-converted", "CMYK was converted to sRGB through the file's profile")
                        : Message(
                              "cmyk-converted-generic",
                              "CMYK was converted to sRGB through a generic profile, as the file has none"));
                header.metadata.profile.clear();
                header.statesColours = true;
                return vips_icc_transform(stored, out, "srgb", "embedded", embedded ? TRUE : FALSE,
                                          "input_profile", "cmyk", "intent", VIPS_INTENT_PERCEPTUAL, "depth",
                                          deep ? 16 : 8, nullptr);
            }
            if (type == VIPS_INTERPRETATION_LABQ || type == VIPS_INTERPRETATION_LABS ||
                type == VIPS_INTERPRETATION_LAB || type == VIPS_INTERPRETATION_XYZ) {
                header.lose(Loss::Kind::Colours,
                            Message("cie-converted", "CIE colour was converted to sRGB"));
                header.metadata.profile.clear();
                header.statesColours = true;
                const OwnedImage xyz = made([&](VipsImage** light) {
                    return vips_colourspace(stored, light, VIPS_INTERPRETATION_XYZ, nullptr);
                });
                return vips_colourspace(
                    type == VIPS_INTERPRETATION_XYZ ? xyz.get() : adaptedFromD50(xyz.get()).get(), out,
                    deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB, nullptr);
            }
            return vips_copy(stored, out, nullptr);
        });
        if (image->BandFmt != VIPS_FORMAT_UCHAR && image->BandFmt != VIPS_FORMAT_USHORT)
            throw Error(Error::Kind::File,
                        Message("samples-unsupported", "its samples are of a kind that Satin does not read"));
        const int bands = std::min(image->Bands, (image->Bands < 3 ? 1 : 3) + (m_mayHaveAlpha ? 1 : 0));
        if (image->Bands > bands)
            header.lose(Loss::Kind::Content,
                        Message("extra-channels-left-out", "channels beyond colour and alpha were left out"));
        return made(
            [&](VipsImage** out) { return vips_extract_band(image.get(), out, 0, "n", bands, nullptr); });
    }

    std::string_view m_file;
    FileFormat m_format;
    int m_directory;
    bool m_mayHaveAlpha;
    std::function<void()> m_check;
};

} // namespace

std::unique_ptr<Decoder> openWithVips(std::string_view file, FileFormat format)
{
    return std::make_unique<VipsDecoder>(file, format);
}

std::unique_ptr<Decoder> openTiffWithVips(std::string_view file, int directory, bool hasAlpha,
                                          std::function<void()> check)
{
    return std::make_unique<VipsDecoder>(file, FileFormat::Tiff, directory, hasAlpha, std::move(check));
}

} // namespace satin
