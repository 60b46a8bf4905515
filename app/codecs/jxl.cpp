// JPEG XL, straight through libjxl: libvips 8.14 ignores associated alpha, neither reads nor writes EXIF and
// XMP here, and loses the profile of a lossy file.

#include "base/parallel.h"
#include "base/text.h"
#include "codecs/codec.h"
#include "colour/colour_profile.h"
#include "storage/unicode.h"

#include <jxl/decode_cxx.h>
#include <jxl/encode_cxx.h>

#include <array>

namespace satin {
namespace {

JxlPixelFormat layoutOf(const View& pixels)
{
    // Rows are rounded up to a multiple of `align`, so the stride itself will do.
    return {static_cast<std::uint32_t>(pixels.format.channelCount()),
            pixels.format.depth == Depth::Eight ? JXL_TYPE_UINT8 : JXL_TYPE_UINT16, JXL_NATIVE_ENDIAN,
            pixels.stride};
}

/// Before version 0.9, the functions that give the colour space take an argument that they do not use.
template <typename Function, typename... Arguments>
bool askColours(Function function, const JxlDecoder* decoder, JxlColorProfileTarget target,
                Arguments... arguments)
{
    if constexpr (std::is_invocable_v<Function, const JxlDecoder*, JxlColorProfileTarget, Arguments...>)
        return function(decoder, target, arguments...) == JXL_DEC_SUCCESS;
    else
        return function(decoder, nullptr, target, arguments...) == JXL_DEC_SUCCESS;
}

/// Empty where the file just says "sRGB".
std::string profileOf(const JxlDecoder* decoder, JxlColorProfileTarget target)
{
    if (JxlColorEncoding stored{}; askColours(JxlDecoderGetColorAsEncodedProfile, decoder, target, &stored)) {
        const bool isGrey = stored.color_space == JXL_COLOR_SPACE_GRAY;
        // libjxl's numbers are the code points, but for P3, which it tells apart by the white point.
        ColourCodes codes{isGrey ? ColourCodes::Rec709 : static_cast<int>(stored.primaries),
                          stored.transfer_function};
        if (codes.primaries == ColourCodes::DciP3 && stored.white_point == JXL_WHITE_POINT_D65)
            codes.primaries = ColourCodes::DisplayP3;
        if (codes == ColourCodes() && (isGrey || stored.white_point == JXL_WHITE_POINT_D65))
            return {};
        if (codes.isHdr() && (isGrey || stored.primaries != JXL_PRIMARIES_CUSTOM))
            return profileOfCodes(isGrey ? ProfileSpace::Grey : ProfileSpace::Rgb, codes);
    }
    std::size_t size = 0;
    askColours(JxlDecoderGetICCProfileSize, decoder, target, &size);
    std::string profile(size, '\0');
    return askColours(JxlDecoderGetColorAsICCProfile, decoder, target,
                      reinterpret_cast<std::uint8_t*>(profile.data()), size)
               ? profile
               : "";
}

/// A lossy file is stored in the format's own colour space. Where it names its colours by an ICC profile,
/// libjxl would give linear light, in which 8 bits cannot hold the shadows.
void askForSrgbUnlessNamedByCodes(JxlDecoder* decoder)
{
    JxlBasicInfo info;
    JxlDecoderGetBasicInfo(decoder, &info);
    JxlColorEncoding codes{};
    if (info.uses_original_profile != 0 ||
        askColours(JxlDecoderGetColorAsEncodedProfile, decoder, JXL_COLOR_PROFILE_TARGET_ORIGINAL, &codes))
        return;
    JxlColorEncodingSetToSRGB(&codes, info.num_color_channels == 1 ? JXL_TRUE : JXL_FALSE);
    JxlDecoderSetPreferredColorProfile(decoder, &codes);
}

/// Runs libjxl's tasks on Satin's threads. It never reports a cancel, as libjxl may abort when a stage fails.
JxlParallelRetCode runTasks(void* /*context*/, void* state, JxlParallelRunInit begin,
                            JxlParallelRunFunction task, std::uint32_t first, std::uint32_t end)
{
    const int threads = coreCount();
    const JxlParallelRetCode status = begin(state, threads);
    if (status == 0)
        parallelFor(
            static_cast<int>(end - first), [&](int index, int slot) { task(state, first + index, slot); },
            threads);
    return status;
}

class JxlFileDecoder final : public Decoder {
public:
    explicit JxlFileDecoder(std::string_view file) : m_file(file)
    {
        const JxlDecoderPtr decoder = started(JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING, file.size());
        JxlBasicInfo info;
        check(JxlDecoderProcessInput(decoder.get()), JXL_DEC_BASIC_INFO);
        JxlDecoderGetBasicInfo(decoder.get(), &info);
        header.setSize(info.xsize, info.ysize);
        header.format = {static_cast<Channels>(info.num_color_channels + (info.alpha_bits > 0 ? 1 : 0)),
                         info.bits_per_sample > 8 ? Depth::Sixteen : Depth::Eight};
        header.decoderBytes = 2 * header.pixelBytes();
        header.orientation = 1; // libjxl turns the picture, and its own orientation overrides EXIF.
        header.statesColours = true;
        // Only a lossy file is stored in the format's own colour space. `readBoxes` finds repacked JPEGs.
        header.metadata.coding.isLossless = info.uses_original_profile != 0;
        header.metadata.coding.bits =
            info.bits_per_sample % 8 != 0 ? static_cast<int>(info.bits_per_sample) : 0;
        if (info.exponent_bits_per_sample > 0) {
            SampleFormat floats = sampleFormatOf(header.format);
            floats.type = SampleType::Float;
            header.setSamples(floats);
            header.decoderBytes *= 2;
        } else if (info.bits_per_sample > 16) {
            header.lose(
                Loss::Kind::Content,
                Message("samples-reduced", "%1-bit samples were reduced to 16 bits", info.bits_per_sample));
        }
        if (info.have_animation != 0)
            header.lose(Loss::Kind::Content, Message("first-frame-only", "only the first frame was read"));
        for (std::uint32_t index = 0; index < info.num_extra_channels; ++index) {
            JxlExtraChannelInfo channel;
            JxlDecoderGetExtraChannelInfo(decoder.get(), index, &channel);
            if (channel.type == JXL_CHANNEL_BLACK)
                throw Error(Error::Kind::File,
                            Message("jxl-cmyk", "it is a CMYK JPEG XL, which Satin does not read"));
            if (channel.type != JXL_CHANNEL_ALPHA)
                header.lose(channel.type == JXL_CHANNEL_DEPTH ? Companion::DepthMap : Companion::Other);
        }
        check(JxlDecoderProcessInput(decoder.get()), JXL_DEC_COLOR_ENCODING);
        askForSrgbUnlessNamedByCodes(decoder.get());
        readColours(decoder.get());
        readBoxes();
    }

    bool decode(RowSink& sink) override
    {
        std::optional<Image> whole;
        const MutableView target =
            sink.keepsEveryPixel() ? sink.upright() : whole.emplace(header.size, header.format).edit();
        return decodeInto({target.data, target.spanBytes()}, layoutOf(target.readOnly()), sink.control()) &&
               (!whole || sink.put(0, whole->view()));
    }

    std::optional<Samples> decodeSamples(const Control& control) override
    {
        Samples samples(header.size, header.samples.value());
        const JxlPixelFormat layout{static_cast<std::uint32_t>(samples.format().channels), JXL_TYPE_FLOAT,
                                    JXL_NATIVE_ENDIAN, 0};
        if (!decodeInto({samples.row(0), samples.rowBytes() * header.size.height}, layout, control))
            return std::nullopt;
        return samples;
    }

private:
    /// Few and large, because libjxl shares only one piece's work among the threads.
    static constexpr std::size_t mostPieces = 8;
    static constexpr std::size_t smallestPiece = 1 << 18;

    bool decodeInto(std::span<std::byte> target, const JxlPixelFormat& layout, const Control& control) const
    {
        // libjxl cannot be interrupted, but it returns whenever it has used up its input.
        const std::size_t piece = std::max(m_file.size() / mostPieces + 1, smallestPiece);
        std::size_t given = std::min(piece, m_file.size());
        const JxlDecoderPtr decoder = started(JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE, given);
        JxlDecoderSetParallelRunner(decoder.get(), runTasks, nullptr);
        JxlDecoderSetUnpremultiplyAlpha(decoder.get(), JXL_TRUE);
        while (!control.cancelled()) {
            const JxlDecoderStatus status = JxlDecoderProcessInput(decoder.get());
            if (status == JXL_DEC_COLOR_ENCODING) {
                askForSrgbUnlessNamedByCodes(decoder.get());
            } else if (status == JXL_DEC_NEED_IMAGE_OUT_BUFFER) {
                check(JxlDecoderSetImageOutBuffer(decoder.get(), &layout, target.data(), target.size()),
                      JXL_DEC_SUCCESS);
            } else if (status == JXL_DEC_NEED_MORE_INPUT && given < m_file.size()) {
                control.report(static_cast<double>(given) / static_cast<double>(m_file.size()));
                const std::size_t used = given - JxlDecoderReleaseInput(decoder.get());
                given = std::min(given + piece, m_file.size());
                JxlDecoderSetInput(decoder.get(), asBytes(m_file) + used, given - used);
            } else {
                check(status, JXL_DEC_FULL_IMAGE);
                break;
            }
        }
        return !control.cancelled();
    }

    /// A decoder that has been given the file's first `length` bytes.
    JxlDecoderPtr started(int events, std::size_t length) const
    {
        JxlDecoderPtr decoder = JxlDecoderMake(nullptr);
        JxlDecoderSubscribeEvents(decoder.get(), events);
        JxlDecoderSetInput(decoder.get(), asBytes(m_file), length);
        return decoder;
    }

    static void check(JxlDecoderStatus status, JxlDecoderStatus wanted)
    {
        if (status == JXL_DEC_NEED_MORE_INPUT)
            refuseCutShort();
        if (status != wanted)
            refuseDamaged({});
    }

    /// A lossy file may come out in sRGB, whatever its own profile.
    void readColours(const JxlDecoder* decoder)
    {
        std::string& profile = header.metadata.profile;
        profile = profileOf(decoder, JXL_COLOR_PROFILE_TARGET_DATA);
        const std::string original = profileOf(decoder, JXL_COLOR_PROFILE_TARGET_ORIGINAL);
        if (profile.empty() && isLikeSrgb(original))
            profile = original;
        else if (profile != original)
            header.lose(Loss::Kind::Colours,
                        Message("jxl-decoded-to-srgb",
                                "libjxl decodes this file to sRGB, not to its own colour profile"));
    }

    void readBoxes()
    {
        if (m_file.starts_with("\xff\x0a"))
            return;
        constexpr std::size_t largestBox = 16 << 20;
        const JxlDecoderPtr decoder = started(JXL_DEC_BOX, m_file.size());
        JxlDecoderSetDecompressBoxes(decoder.get(), JXL_TRUE);
        JxlDecoderCloseInput(decoder.get());
        std::string exif;
        std::string* filling = nullptr;
        for (;;) {
            const JxlDecoderStatus status = JxlDecoderProcessInput(decoder.get());
            std::size_t used =
                filling != nullptr ? filling->size() - JxlDecoderReleaseBoxBuffer(decoder.get()) : 0;
            if (filling != nullptr)
                filling->resize(used);
            if (status == JXL_DEC_BOX) {
                std::array<char, 4> type{};
                JxlDecoderGetBoxType(decoder.get(), type.data(), JXL_TRUE);
                const std::string_view name(type.data(), type.size());
                filling = name == "Exif" ? &exif : name == "xml " ? &header.metadata.xmp : nullptr;
                used = 0;
                if (name == "jbrd")
                    header.metadata.coding.isLossless = false;
                else if (name == "jhgm" || name == "jumb")
                    header.lose(name == "jhgm" ? Companion::GainMap : Companion::Credentials);
                else if (filling == nullptr && !startsWithAny(name, "JXL ftyp jxl free"))
                    header.leaveOut(validUtf8(name));
            } else if (status != JXL_DEC_BOX_NEED_MORE_OUTPUT || used > largestBox) {
                break;
            }
            if (filling != nullptr) {
                filling->resize(2 * used + 65'536);
                JxlDecoderSetBoxBuffer(decoder.get(), reinterpret_cast<std::uint8_t*>(&(*filling)[used]),
                                       filling->size() - used);
            }
        }
        header.metadata.exif = exifOfBox(exif);
    }

    std::string_view m_file;
};

/// The curve by which libjxl's own tools match a JPEG quality.
float distanceOf(int quality)
{
    return static_cast<float>(quality >= 30 ? 0.1 + (100 - quality) * 0.09 : 6.4 + (30 - quality) * 0.28);
}

/// For sRGB and for HDR. Any other profile is kept byte for byte.
std::optional<JxlColorEncoding> codesFor(const std::string& profile, bool isGrey)
{
    JxlColorEncoding stored{};
    JxlColorEncodingSetToSRGB(&stored, isGrey ? JXL_TRUE : JXL_FALSE);
    const std::optional<ColourCodes> hdr = hdrCodesOf(profile);
    if (!hdr)
        return profile.empty() ? std::optional(stored) : std::nullopt;
    stored.transfer_function = static_cast<JxlTransferFunction>(hdr->transfer);
    if (hdr->primaries == ColourCodes::Rec2020)
        stored.primaries = JXL_PRIMARIES_2100;
    else if (hdr->primaries == ColourCodes::DisplayP3)
        stored.primaries = JXL_PRIMARIES_P3;
    else if (hdr->primaries != ColourCodes::Rec709)
        return std::nullopt;
    return stored;
}

JxlBasicInfo infoOf(const Encoding& encoding)
{
    const PixelFormat format = encoding.pixels.format;
    JxlBasicInfo info;
    JxlEncoderInitBasicInfo(&info);
    info.xsize = encoding.pixels.size.width;
    info.ysize = encoding.pixels.size.height;
    info.bits_per_sample = format.bits();
    info.num_color_channels = format.colourCount();
    info.num_extra_channels = format.hasAlpha() ? 1 : 0;
    info.alpha_bits = format.hasAlpha() ? format.bits() : 0;
    // In the format's own colour space a file is smaller, but decoders then give back sRGB, not the profile.
    const bool hasProfile = !codesFor(encoding.metadata.profile, format.colourCount() == 1);
    info.uses_original_profile = encoding.quality == 100 || hasProfile ? JXL_TRUE : JXL_FALSE;
    return info;
}

} // namespace

std::unique_ptr<Decoder> openJxl(std::string_view file)
{
    return std::make_unique<JxlFileDecoder>(file);
}

bool jxlEncodesInPieces()
{
    return JxlEncoderVersion() >= 10'000; // 0.10
}

void encodeJxl(const Encoding& encoding)
{
    const JxlEncoderPtr owner = JxlEncoderMake(nullptr);
    JxlEncoder* encoder = owner.get();
    const auto must = [&](JxlEncoderStatus status) {
        if (status == JXL_ENC_ERROR)
            encoding.fail(Message("jxl-refused", "libjxl refused it (error %1)",
                                  static_cast<int>(JxlEncoderGetError(encoder))));
    };
    must(JxlEncoderSetParallelRunner(encoder, runTasks, nullptr));
    const Metadata& metadata = encoding.metadata;
    if (!metadata.exif.empty() || !metadata.xmp.empty())
        must(JxlEncoderUseBoxes(encoder));
    const JxlBasicInfo info = infoOf(encoding);
    must(JxlEncoderSetBasicInfo(encoder, &info));
    const std::optional<JxlColorEncoding> codes = codesFor(metadata.profile, info.num_color_channels == 1);
    must(codes ? JxlEncoderSetColorEncoding(encoder, &*codes)
               : JxlEncoderSetICCProfile(encoder, asBytes(metadata.profile), metadata.profile.size()));
    if (const std::string box = bigEndian(0, 4) + metadata.exif; !metadata.exif.empty())
        must(JxlEncoderAddBox(encoder, "Exif", asBytes(box), box.size(), JXL_FALSE));
    if (!metadata.xmp.empty())
        must(JxlEncoderAddBox(encoder, "xml ", asBytes(metadata.xmp), metadata.xmp.size(), JXL_FALSE));

    JxlEncoderFrameSettings* settings = JxlEncoderFrameSettingsCreate(encoder, nullptr);
    must(JxlEncoderFrameSettingsSetOption(settings, JXL_ENC_FRAME_SETTING_EFFORT, 3));
    must(encoding.quality == 100 ? JxlEncoderSetFrameLossless(settings, JXL_TRUE)
                                 : JxlEncoderSetFrameDistance(settings, distanceOf(encoding.quality)));
    const JxlPixelFormat layout = layoutOf(encoding.pixels);
    must(JxlEncoderAddImageFrame(settings, &layout, encoding.pixels.data, encoding.pixels.spanBytes()));
    JxlEncoderCloseInput(encoder);

    std::vector<std::uint8_t> piece(1 << 20);
    for (JxlEncoderStatus status = JXL_ENC_NEED_MORE_OUTPUT; status == JXL_ENC_NEED_MORE_OUTPUT;) {
        std::uint8_t* next = piece.data();
        std::size_t room = piece.size();
        must(status = JxlEncoderProcessOutput(encoder, &next, &room));
        encoding.file.append(asChars(piece.data(), piece.size() - room));
    }
}

} // namespace satin
