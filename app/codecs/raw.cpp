// Camera raw files, through LibRaw. Decoding only unpacks the mosaic.

#include "codecs/codec.h"
#include "colour/colour_profile.h"
#include "metadata/metadata.h"
#include "storage/file_bytes.h"

#include <libraw/libraw.h>

#include <array>
#include <ctime>

namespace satin {
namespace {

/// EXIF's code for each of LibRaw's `flip`.
int orientationOf(int flip)
{
    constexpr std::array orientations{1, 2, 4, 3, 5, 8, 6, 7};
    return orientations.at(flip & 7);
}

/// A file that LibRaw has identified.
class RawFile {
public:
    explicit RawFile(std::string_view bytes)
    {
        // It would print these, and go on with whatever it could read.
        m_raw->set_dataerror_handler(
            [](void* isDamaged, const char*, auto) { *static_cast<bool*>(isDamaged) = true; }, &m_isDamaged);
        const int status = m_raw->open_buffer(const_cast<char*>(bytes.data()), bytes.size());
        if (status == LIBRAW_FILE_UNSUPPORTED)
            throw Error(Error::Kind::File,
                        Message("raw-unknown",
                                "it is a raw file from a camera that LibRaw %1 does not know, or it is cut "
                                "short; convert it to DNG, or update LibRaw",
                                version()));
        check(status);
    }

    RawFile(const RawFile&) = delete;
    RawFile& operator=(const RawFile&) = delete;
    ~RawFile() = default;

    LibRaw* operator->() const { return m_raw.get(); }

    /// It can often read the samples of a new model, but then has no colours for them.
    bool knowsCamera() const
    {
        const libraw_data_t& data = m_raw->imgdata;
        return data.idata.colors != 3 || data.idata.dng_version != 0 || data.color.rgb_cam[0][1] != 0 ||
               data.color.rgb_cam[1][0] != 0;
    }

    Message unknownCamera() const
    {
        return Message("raw-camera-unknown", "LibRaw %1 does not know the %2 %3", version(),
                       std::string(m_raw->imgdata.idata.make), std::string(m_raw->imgdata.idata.model));
    }

    void check(int status) const
    {
        if (status == LIBRAW_UNSUFFICIENT_MEMORY)
            throw std::bad_alloc();
        if (status == LIBRAW_TOO_BIG)
            throw Error(Error::Kind::File, Message("raw-too-large", "it is a raw file too large for LibRaw"));
        if (status == LIBRAW_SUCCESS && !m_isDamaged)
            return;
        if (status == LIBRAW_FILE_UNSUPPORTED || (m_raw->imgdata.idata.model[0] != '\0' && !knowsCamera()))
            throw Error(
                Error::Kind::File,
                Message("raw-not-decoded", "%1, or cannot decode this kind of its files", unknownCamera()));
        if (status == LIBRAW_IO_ERROR) // The bytes are in memory, so this can only be their end.
            refuseCutShort();
        refuseDamaged(status == LIBRAW_SUCCESS ? Message() : Message::verbatim(libraw_strerror(status)));
    }

    /// Runs one of LibRaw's long steps. Gives false when cancelled.
    bool run(int (LibRaw::*step)(), const Control& control) const
    {
        m_raw->set_progress_handler([](void* watched, LibRaw_progress, int,
                                       int) { return static_cast<Control*>(watched)->cancelled() ? 1 : 0; },
                                    const_cast<Control*>(&control));
        const int status = (*m_raw.*step)();
        m_raw->set_progress_handler(nullptr, nullptr);
        if (control.cancelled())
            return false;
        check(status);
        control.report(1);
        return true;
    }

private:
    static std::string version()
    {
        const std::string text = LibRaw::version();
        return text.substr(0, text.find('-'));
    }

    std::unique_ptr<LibRaw> m_raw = std::make_unique<LibRaw>();
    bool m_isDamaged = false;
};

ShootingData shotOf(const libraw_data_t& data)
{
    // LibRaw takes the camera's clock for local time.
    std::tm clock{};
    std::array<char, 32> time{};
    if (data.other.timestamp > 0 && localtime_r(&data.other.timestamp, &clock) != nullptr)
        std::strftime(time.data(), time.size(), "%Y:%m:%d %H:%M:%S", &clock);
    return {data.idata.make,      data.idata.model,   data.lens.Lens,      time.data(),
            data.other.iso_speed, data.other.shutter, data.other.aperture, data.other.focal_len};
}

/// LibRaw holds the samples, and demosaics them.
struct RawMosaic final : Mosaic {
    RawMosaic(std::shared_ptr<const FileBytes> contents, std::string fileName)
        : bytes(std::move(contents)), name(std::move(fileName)), file(bytes->view())
    {
    }

    std::optional<Image> demosaic(const Control& control) override
    {
        return naming(name, [&]() -> std::optional<Image> {
            if (!file.run(&LibRaw::dcraw_process, control))
                return std::nullopt;
            Size made;
            int colours = 0;
            int bits = 0;
            file->get_mem_image_format(&made.width, &made.height, &colours, &bits);
            if (made != size || colours != format.channelCount())
                file.check(LIBRAW_FILE_UNSUPPORTED);

            Image light(size, format);
            light.expectWriting(light.bounds());
            file.check(file->copy_mem_image(light.edit().data, static_cast<int>(light.view().stride), 0));
            return light;
        });
    }

    std::shared_ptr<const FileBytes> bytes;
    std::string name;
    RawFile file;
    /// Of the light, as the header promised.
    Size size;
    PixelFormat format;
};

class RawDecoder final : public Decoder {
public:
    RawDecoder(const std::shared_ptr<const FileBytes>& bytes, const std::string& name, bool isHalved)
        : m_mosaic(std::make_unique<RawMosaic>(bytes, name))
    {
        const RawFile& file = m_mosaic->file;
        constexpr int adaptiveHomogeneity = 3;
        constexpr int srgbPrimaries = 1;
        libraw_output_params_t& wanted = file->imgdata.params;
        wanted.use_camera_wb = 1;
        wanted.user_qual = adaptiveHomogeneity;
        wanted.half_size = isHalved ? 1 : 0;
        wanted.output_color = srgbPrimaries;
        wanted.output_bps = 16;
        wanted.no_auto_bright = 1;
        wanted.gamm[0] = wanted.gamm[1] = 1;
        readSize(bytes->view(), wanted);

        const libraw_data_t& data = file->imgdata;
        header.format = {data.idata.colors == 1 ? Channels::Grey : Channels::Rgb, Depth::Sixteen};
        header.orientation = 1; // LibRaw turns the picture.
        header.decoderOrientation = orientationOf(data.sizes.flip);
        header.holdsSensorLight = true;
        header.statesColours = true;
        header.metadata.profile = srgbProfileFor(profileSpaceFor(header.format));
        header.metadata.exif = exifOf(shotOf(data));
        // The mosaic, and four channels while it is interpolated.
        header.decoderBytes =
            2 * std::uint64_t{data.sizes.raw_width} * data.sizes.raw_height + 8 * header.size.area();
        if (!file.knowsCamera())
            header.note(Message("raw-colours-unknown",
                                "%1, so the colours will be wrong; convert the file to DNG",
                                file.unknownCamera()));
    }

    std::unique_ptr<Mosaic> decodeMosaic(const Control& control) override
    {
        m_mosaic->size = header.size;
        m_mosaic->format = header.format;
        return m_mosaic->file.run(&LibRaw::unpack, control) ? std::move(m_mosaic) : nullptr;
    }

private:
    /// LibRaw works out the finished size only in a state from which it cannot go on.
    void readSize(std::string_view file, const libraw_output_params_t& wanted)
    {
        const RawFile trial(file);
        trial->imgdata.params.half_size = wanted.half_size;
        trial.check(trial->adjust_sizes_info_only());
        header.setSize(trial->imgdata.sizes.iwidth, trial->imgdata.sizes.iheight);
    }

    std::unique_ptr<RawMosaic> m_mosaic;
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
    const RawFile file(bytes);
    const libraw_thumbnail_t& preview = file->imgdata.thumbnail;
    if (file->unpack_thumb() != LIBRAW_SUCCESS || preview.tformat != LIBRAW_THUMBNAIL_JPEG)
        return nullptr;
    return std::make_unique<PreviewDecoder>(std::string(preview.thumb, preview.tlength),
                                            orientationOf(file->imgdata.sizes.flip), smallestSide);
} catch (const Error&) {
    return nullptr;
}

} // namespace

std::unique_ptr<Decoder> openRaw(const std::shared_ptr<const FileBytes>& file, const std::string& name,
                                 std::optional<int> smallestSide)
{
    if (auto preview = smallestSide ? openPreview(file->view(), *smallestSide) : nullptr)
        return preview;
    return std::make_unique<RawDecoder>(file, name, smallestSide.has_value());
}

} // namespace satin
