// A linear DNG: the preview in its first directory, and the light in tiles below that. An EXIF block goes
// first in the file, as in tiff_writing.cpp.

#include "base/parallel.h"
#include "base/rounding.h"
#include "base/vectorised.h"
#include "codecs/codec.h"
#include "codecs/raw/dng_file.h"
#include "codecs/raw/lossless_jpeg.h"
#include "develop/developer.h"
#include "image/tile_grid.h"
#include "picture/pixel_conversion.h"

#include <tiffio.h>

namespace satin {
namespace {

/// Without chroma subsampling.
constexpr int previewQuality = 90;
constexpr int longestPreviewSide = 1600;

/// Makes a directory's entries.
class DirectoryBuilder {
public:
    DirectoryBuilder(const TiffAppender& appender, std::endian order) : m_appender(appender), m_order(order)
    {
    }

    void set(const TiffTag& littleEndian)
    {
        entries[littleEndian.number] = m_appender.entry(inOrder(littleEndian, std::endian::little, m_order));
    }

    void setBytes(int tag, int type, const std::string& bytes)
    {
        if (!bytes.empty())
            entries[tag] = m_appender.entry({tag, type, bytes});
    }

    void setWhole(int tag, TIFFDataType type, const std::vector<std::int64_t>& numbers)
    {
        std::string bytes;
        for (const std::int64_t number : numbers)
            bytes += littleEndian(number, std::min(TIFFDataWidth(type), 4));
        set({tag, type, bytes});
    }

    void setFractions(int tag, TIFFDataType type, std::span<const double> numbers)
    {
        constexpr int denominator = 1'000'000;
        std::vector<std::int64_t> parts;
        for (const double number : numbers)
            parts.insert(parts.end(),
                         {std::llround(std::clamp(number, -2000.0, 2000.0) * denominator), denominator});
        setWhole(tag, type, parts);
    }

    void describePixels(Size size, int channels, int bits, int photometric)
    {
        setWhole(TIFFTAG_SUBFILETYPE, TIFF_LONG, {photometric == dng::Linear ? 0 : FILETYPE_REDUCEDIMAGE});
        setWhole(TIFFTAG_IMAGEWIDTH, TIFF_LONG, {size.width});
        setWhole(TIFFTAG_IMAGELENGTH, TIFF_LONG, {size.height});
        setWhole(TIFFTAG_BITSPERSAMPLE, TIFF_SHORT, std::vector<std::int64_t>(channels, bits));
        setWhole(TIFFTAG_COMPRESSION, TIFF_SHORT, {COMPRESSION_JPEG});
        setWhole(TIFFTAG_PHOTOMETRIC, TIFF_SHORT, {photometric});
        setWhole(TIFFTAG_SAMPLESPERPIXEL, TIFF_SHORT, {channels});
        setWhole(TIFFTAG_PLANARCONFIG, TIFF_SHORT, {PLANARCONFIG_CONTIG});
    }

    TiffAppender::Entries entries;

private:
    const TiffAppender& m_appender;
    std::endian m_order;
};

/// What the correction of shading has lifted above white is kept above the white level.
int whiteLevelOf(const SensorLight& light)
{
    return static_cast<int>(65'535 / light.shading.extremes().second);
}

/// Gives the highest.
template <int Channels>
int toLinear(const std::uint16_t* samples, int count, std::array<float, 3> scales, std::uint16_t* target)
{
    int highest = 0;
    for (int x = 0; x < count; ++x) {
        for (int channel = 0; channel < Channels; ++channel) {
            const float value = lightOfSample(samples[x * Channels + channel]) * scales[channel];
            const int level = nearestUpTo(65'535, value);
            target[x * Channels + channel] = static_cast<std::uint16_t>(level);
            highest = std::max(highest, level);
        }
    }
    return highest;
}

/// Noise below black cannot be stored, since darktable ignores a linear file's black level. Cutting it off
/// would lift and tint the shadows wherever some is left. So what is cut off is taken from the next pixels.
void carryWhatIsBelowBlack(std::span<const std::uint16_t> samples, int channels, std::array<float, 3> scales,
                           std::uint16_t* levels)
{
    if (lightOfSample(std::ranges::min(samples)) >= 0)
        return;
    // What stays below black is forgotten, or it would darken the next bright thing.
    constexpr float lasting = 0.97F;
    for (int channel = 0; channel < channels; ++channel) {
        float debt = 0;
        for (std::size_t index = channel; index < samples.size(); index += channels) {
            const float value = lightOfSample(samples[index]) * scales[channel] + debt;
            levels[index] = static_cast<std::uint16_t>(nearestUpTo(65'535, value));
            debt = lasting * std::min(value, 0.0F);
        }
    }
}

/// Denoising leaves what was clipped a little under white, where a developer would give it a colour.
void restoreClipping(const SensorLight& light, Point first, int count, std::uint16_t* levels)
{
    const int channels = light.pixels.format().channelCount();
    const int white = whiteLevelOf(light);
    for (int x = 0; x < count; ++x) {
        const Colour shading = light.shading.at({first.x + x, first.y}, light.pixels.size());
        for (int channel = 0; channel < channels; ++channel) {
            const double own = white * shading[channel];
            if (std::uint16_t& level = levels[x * channels + channel]; level >= surelyClipped * own)
                level = static_cast<std::uint16_t>(std::clamp<double>(own, white, 65'535));
        }
    }
}

/// LibRaw misreads a tile that is wider than the picture.
int tileSideFor(const SensorLight& light)
{
    constexpr int step = 16;
    return std::clamp(light.pixels.width() / step * step, step, 256);
}

/// Beyond the light's edges, it repeats those.
std::string tileOf(const SensorLight& light, Point corner)
{
    const int tileSide = tileSideFor(light);
    const View pixels = light.pixels.view();
    const int channels = pixels.format.channelCount();
    const int white = whiteLevelOf(light);
    const double mayBeClipped = surelyClipped * white * light.shading.extremes().first;
    std::array<float, 3> scales{};
    std::ranges::transform(light.whites, scales.begin(),
                           [white](double own) { return static_cast<float>(white / own); });
    std::vector<std::uint16_t> tile(std::size_t{1} * tileSide * tileSide * channels);
    const int count = std::min(tileSide, pixels.size.width - corner.x);
    for (int row = 0; row < tileSide; ++row) {
        const int y = std::min(corner.y + row, pixels.size.height - 1);
        std::uint16_t* levels = &tile[static_cast<std::size_t>(row) * tileSide * channels];
        const std::span samples(pixels.row<std::uint16_t>(y) + corner.x * channels,
                                static_cast<std::size_t>(count) * channels);
        const int highest = (channels == 1 ? vectorised<toLinear<1>>
                                           : vectorised<toLinear<3>>)(samples.data(), count, scales, levels);
        carryWhatIsBelowBlack(samples, channels, scales, levels);
        if (highest >= mayBeClipped)
            restoreClipping(light, {corner.x, y}, count, levels);
        for (int index = count * channels; index < tileSide * channels; ++index)
            levels[index] = levels[index - channels];
    }
    return losslessJpegOf({reinterpret_cast<const std::byte*>(tile.data()),
                           {tileSide, tileSide},
                           pixels.format,
                           std::size_t{2} * tileSide * channels});
}

class DngWriter {
public:
    explicit DngWriter(const Encoding& encoding)
        : m_encoding(encoding), m_light(*encoding.light), m_camera(m_light.camera),
          m_channels(m_light.pixels.format().channelCount()), m_form{tiffOrder(encoding.metadata.exif)},
          m_appender(m_form, [this](std::string_view bytes) { return append(bytes); })
    {
    }

    void write()
    {
        const std::string& exif = m_encoding.metadata.exif;
        append(exif.empty() ? "II" + littleEndian(TIFF_VERSION_CLASSIC, 6) : exif);
        DirectoryBuilder first(m_appender, m_form.order);
        if (!exif.empty())
            first.entries = m_appender.copy(TiffDirectory::in(exif), TiffAppender::Values::InPlace,
                                            [](int) { return true; });
        writePreview(first);
        describeFile(first);
        describeColours(first);
        DirectoryBuilder raw(m_appender, m_form.order);
        if (!writeLight(raw))
            return;
        first.setWhole(TIFFTAG_SUBIFD, TIFF_LONG,
                       {static_cast<std::int64_t>(m_appender.directory(raw.entries))});
        m_encoding.file.writeAt(4, encoded(m_appender.directory(first.entries), 4, m_form.order));
    }

private:
    std::int64_t append(std::string_view bytes) const
    {
        const auto offset = roundedUp<std::uint64_t>(m_encoding.file.size(), 2);
        if (offset + bytes.size() > UINT32_MAX)
            m_encoding.fail(Message("dng-too-large", "a DNG holds 4 GB at most"));
        m_encoding.file.writeAt(offset, bytes);
        return static_cast<std::int64_t>(offset);
    }

    /// As the light lies, since readers turn both alike.
    void writePreview(DirectoryBuilder& first) const
    {
        SensorLight small = m_light.binned(
            std::max(m_light.leastSide(),
                     piecesOf(std::max(m_camera.crop.width, m_camera.crop.height), longestPreviewSide)));
        small.camera.orientation = 1;
        Image picture = Developer(small, Development()).developed(small.pixels.view());
        if (m_channels == 3)
            narrowToSrgb(picture.edit());
        picture = converted(picture.view(), {Channels::Rgb, Depth::Eight});
        m_encoding.file.append(std::string(m_encoding.file.size() % 2, '\0'));
        const auto place = static_cast<std::int64_t>(m_encoding.file.size());
        encodeJpeg({picture.view(),
                    {},
                    previewQuality,
                    m_encoding.file,
                    {m_encoding.control.stop},
                    m_encoding.losses,
                    {}});
        const std::int64_t size = static_cast<std::int64_t>(m_encoding.file.size()) - place;

        first.describePixels(picture.size(), 3, 8, PHOTOMETRIC_YCBCR);
        first.setWhole(TIFFTAG_STRIPOFFSETS, TIFF_LONG, {place});
        first.setWhole(TIFFTAG_STRIPBYTECOUNTS, TIFF_LONG, {size});
        first.setWhole(TIFFTAG_ROWSPERSTRIP, TIFF_LONG, {picture.height()});
        first.setWhole(TIFFTAG_YCBCRSUBSAMPLING, TIFF_SHORT, {1, 1});
        first.setWhole(TIFFTAG_YCBCRPOSITIONING, TIFF_SHORT, {YCBCRPOSITION_CENTERED});
        first.setFractions(TIFFTAG_YCBCRCOEFFICIENTS, TIFF_RATIONAL, std::array{0.299, 0.587, 0.114});
        first.setFractions(TIFFTAG_REFERENCEBLACKWHITE, TIFF_RATIONAL,
                           std::array{0.0, 255.0, 128.0, 255.0, 128.0, 255.0});
        constexpr int srgb = 2;
        first.setWhole(dng::PreviewColourSpace, TIFF_LONG, {srgb});
    }

    void describeFile(DirectoryBuilder& first) const
    {
        const Metadata& metadata = m_encoding.metadata;
        const auto isFrom = [](int number) {
            return [number](const TiffTag& tag) { return tag.number >= number; };
        };
        const bool isRecent = std::ranges::any_of(m_camera.tags, isFrom(dng::GainTableMap)) ||
                              std::ranges::any_of(m_camera.correctionTags, isFrom(dng::GainTableMap));
        first.setWhole(dng::Version, TIFF_BYTE, {1, isRecent ? 7 : 4, 0, 0});
        first.setWhole(dng::BackwardVersion, TIFF_BYTE, {1, m_camera.correctionTags.empty() ? 1 : 3, 0, 0});
        first.setWhole(TIFFTAG_ORIENTATION, TIFF_SHORT, {m_camera.orientation});
        first.setBytes(TIFFTAG_XMLPACKET, TIFF_BYTE, metadata.xmp);
        first.setBytes(TIFFTAG_RICHTIFFIPTC, TIFF_LONG,
                       metadata.iptc + std::string(-metadata.iptc.size() % 4, '\0'));
        first.setBytes(dng::PrivateData, TIFF_BYTE, metadata.privateData);
    }

    void describeColours(DirectoryBuilder& first) const
    {
        for (const TiffTag& tag : m_camera.tags)
            first.set(tag);
        const auto lacks = [&first](int tag) { return !first.entries.contains(tag); };
        if (lacks(dng::CameraModel))
            first.setBytes(dng::CameraModel, TIFF_ASCII,
                           (m_camera.name.empty() ? "Unknown" : m_camera.name) + '\0');
        // The white level is where the sensor clipped, which may be short of its range.
        const double saturation = std::ranges::min(m_light.whites) / m_light.unit;
        first.setFractions(dng::BaselineExposure, TIFF_SRATIONAL,
                           std::array{m_camera.baselineExposure + std::log2(saturation)});
        if (m_channels == 3 && lacks(dng::FirstMatrix)) {
            constexpr int d65 = 21;
            first.setFractions(dng::FirstMatrix, TIFF_SRATIONAL,
                               std::bit_cast<std::array<double, 9>>(m_camera.fromXyz));
            first.setWhole(dng::FirstIlluminant, TIFF_SHORT, {d65});
        }
        if (m_channels == 3 && lacks(dng::ShotNeutral) && lacks(dng::ShotWhite)) {
            const Colour& neutral = m_camera.neutral;
            first.setFractions(dng::ShotNeutral, TIFF_RATIONAL,
                               std::array{neutral[0] / neutral[1], 1.0, neutral[2] / neutral[1]});
        }
    }

    /// Gives false when cancelled.
    bool writeLight(DirectoryBuilder& raw) const
    {
        const Size size = m_light.pixels.size();
        const int tileSide = tileSideFor(m_light);
        std::vector<std::int64_t> offsets;
        std::vector<std::int64_t> sizes;
        const TileGrid grid({0, 0, roundedUp(size.width, tileSide), roundedUp(size.height, tileSide)},
                            {tileSide, tileSide});
        for (int done = 0; done < grid.count(); done = static_cast<int>(offsets.size())) {
            std::vector<std::string> tiles(std::min(16 * coreCount(), grid.count() - done));
            parallelFor(static_cast<int>(tiles.size()), [&](int index, int) {
                tiles[index] = tileOf(m_light, grid.tile(done + index).origin());
            });
            for (const std::string& tile : tiles) {
                offsets.push_back(append(tile));
                sizes.push_back(std::ssize(tile));
            }
            m_encoding.control.report(static_cast<double>(offsets.size()) / grid.count());
            if (m_encoding.control.cancelled())
                return false;
        }
        raw.describePixels(size, m_channels, 16, dng::Linear);
        raw.setWhole(TIFFTAG_TILEWIDTH, TIFF_LONG, {tileSide});
        raw.setWhole(TIFFTAG_TILELENGTH, TIFF_LONG, {tileSide});
        raw.setWhole(TIFFTAG_TILEOFFSETS, TIFF_LONG, offsets);
        raw.setWhole(TIFFTAG_TILEBYTECOUNTS, TIFF_LONG, sizes);
        raw.setWhole(dng::WhiteLevel, TIFF_LONG,
                     std::vector<std::int64_t>(m_channels, whiteLevelOf(m_light)));
        raw.setWhole(dng::CropOrigin, TIFF_LONG, {m_camera.crop.x, m_camera.crop.y});
        raw.setWhole(dng::CropSize, TIFF_LONG, {m_camera.crop.width, m_camera.crop.height});
        for (const TiffTag& tag : m_camera.correctionTags)
            raw.set(tag);
        return true;
    }

    const Encoding& m_encoding;
    const SensorLight& m_light;
    const Camera& m_camera;
    int m_channels;
    TiffForm m_form;
    TiffAppender m_appender;
};

} // namespace

void encodeDng(const Encoding& encoding)
{
    if (encoding.light == nullptr)
        encoding.fail(Message("dng-not-raw", "only a camera's raw file can become a DNG"));
    // Only a merged picture is pushed so far.
    if (constexpr double mostStops = 4; encoding.light->camera.baselineExposure > mostStops)
        encoding.losses.push_back(
            {Loss::Kind::Content, Message("dng-shadows-coarser",
                                          "16 bits hold the deepest shadows of this HDR file less finely")});
    DngWriter(encoding).write();
}

} // namespace satin
