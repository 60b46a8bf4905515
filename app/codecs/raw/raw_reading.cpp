// Camera raw files. Decoding ends with their light, in which nothing is interpolated yet.

#include "codecs/codec.h"
#include "codecs/raw/dng_file.h"
#include "codecs/raw/libraw_file.h"
#include "colour/colour_profile.h"
#include "develop/wide_space.h"

namespace satin {
namespace {

class RawDecoder final : public Decoder {
public:
    RawDecoder(std::string_view bytes, std::string name, bool isReduced)
        : m_name(std::move(name)), m_dng(DngFile::in(bytes)), m_isReduced(isReduced)
    {
        if (m_dng && m_dng->isPlain()) {
            m_levels = m_dng->levels();
            describe(m_dng->camera(&m_levels), m_dng->size(), m_dng->colourCount());
        } else {
            const LibRawFile& file = m_file.emplace(bytes);
            describe(completed(file.camera()), file.size(), file.colourCount());
            header.metadata.exif = exifOf(file.shot());
            if (const Message unknown = file.unknownCamera(); !unknown.empty())
                header.note(Message("raw-colours-unknown",
                                    "%1, so the colours will be wrong; convert the file to DNG", unknown));
        }
        header.metadata.privateData = m_dng ? m_dng->privateData() : "";
    }

    std::unique_ptr<Mosaic> decodeMosaic(const Control& control) override
    {
        std::optional<SensorLight> light = decodeLight(control);
        if (!light)
            return nullptr;
        if (light->camera.crop != m_camera.crop || !light->pixels.bounds().contains(m_camera.crop) ||
            light->pixels.format() != header.format)
            refuseDamaged({});
        if (Message& refusal = light->camera.refusal; !refusal.empty())
            refusal = m_isReduced ? Message() : about(m_name, refusal);
        return std::make_unique<Mosaic>(
            Mosaic{m_isReduced ? light->binned(light->leastSide()) : std::move(*light), demosaicPlainly});
    }

private:
    Camera completed(Camera camera) const
    {
        return m_dng ? m_dng->camera(nullptr, std::move(camera)) : camera;
    }

    void describe(Camera camera, Size size, int colours)
    {
        m_camera = std::move(camera);
        checkImageSize(size.width, size.height);
        header.setSize(m_camera.crop.width, m_camera.crop.height);
        header.format = {colours == 1 ? Channels::Grey : Channels::Rgb, Depth::Sixteen};
        header.orientation = m_camera.orientation;
        header.sensor = {size, m_camera.crop.origin()};
        header.statesColours = true;
        header.metadata.profile = colours == 1 ? srgbProfileFor(ProfileSpace::Grey) : wideProfile();
        // The light, and four channels while it is interpolated.
        header.decoderBytes = size.area() * (header.format.bytesPerPixel() + 8);
    }

    std::optional<SensorLight> decodeLight(const Control& control)
    {
        if (m_file) {
            std::optional<SensorLight> light = m_file->light(control);
            if (light)
                light->camera = completed(std::move(light->camera));
            return light;
        }
        std::optional<Samples> samples = m_dng.value().samples(control);
        return samples ? std::optional(lightOf(std::move(*samples), m_levels, m_camera)) : std::nullopt;
    }

    std::string m_name;
    std::optional<DngFile> m_dng;
    /// For all but a plain DNG, which has the levels.
    std::optional<LibRawFile> m_file;
    SensorLevels m_levels;
    Camera m_camera;
    bool m_isReduced;
};

/// The JPEG that the camera made.
class PreviewDecoder final : public Decoder {
public:
    PreviewDecoder(std::string jpeg, int orientation, int smallestSide)
        : m_jpeg(std::move(jpeg)), m_pixels(openJpeg(m_jpeg, smallestSide))
    {
        header = m_pixels->header;
        header.orientation = orientation;
    }

    bool decode(RowSink& sink) override { return m_pixels->decode(sink); }

private:
    std::string m_jpeg;
    std::unique_ptr<Decoder> m_pixels;
};

/// Null if the file has none that can be read.
std::unique_ptr<Decoder> openPreview(std::string_view bytes, int smallestSide)
try {
    LibRawFile file(bytes);
    std::string jpeg = file.preview();
    return jpeg.empty()
               ? nullptr
               : std::make_unique<PreviewDecoder>(std::move(jpeg), file.camera().orientation, smallestSide);
} catch (const Error&) {
    return nullptr;
}

} // namespace

std::unique_ptr<Decoder> openRaw(std::string_view file, const std::string& name,
                                 std::optional<int> smallestSide)
{
    if (auto preview = smallestSide ? openPreview(file, *smallestSide) : nullptr)
        return preview;
    return std::make_unique<RawDecoder>(file, name, smallestSide.has_value());
}

} // namespace satin
