#include "codecs/raw/libraw_file.h"

#include "base/parallel.h"
#include "base/rounding.h"

#include <libraw/libraw.h>

#include <ctime>
#include <numeric>

namespace satin {
namespace {

std::string libRawVersion()
{
    const std::string text = LibRaw::version();
    return text.substr(0, text.find('-'));
}

/// Where the maker's own pictures lie among the sites that saw light. Empty if it does not say.
Rect makersCropOf(const libraw_data_t& data)
{
    const libraw_image_sizes_t& sizes = data.sizes;
#if LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21)
    const libraw_raw_inset_crop_t& inset = sizes.raw_inset_crops[0];
#else
    const libraw_raw_inset_crop_t& inset = sizes.raw_inset_crop;
#endif
    // From 0.21 on, LibRaw trims the crop's top and left to where the filters' pattern starts. A picture must
    // have the same size with every LibRaw, or its masks would not fit. So the sides are made whole again:
    // the makers' are even, and with X-Trans multiples of eight.
    const int unit = data.idata.filters == LIBRAW_XTRANS ? 8 : 2;
    const Size size{roundedUp<int>(inset.cwidth, unit), roundedUp<int>(inset.cheight, unit)};
    const Rect crop{inset.cleft + inset.cwidth - size.width - sizes.left_margin,
                    inset.ctop + inset.cheight - size.height - sizes.top_margin, size.width, size.height};
    return Rect{0, 0, sizes.width, sizes.height}.contains(crop) ? crop : Rect{};
}

/// Of the samples from `least` up, to the next of their colour.
double meanStepFrom(double least, const Samples& samples, Rect area)
{
    const int channels = samples.format().channels;
    const int period = ColourFilters::side * channels;
    double sum = 0;
    int count = 0;
    for (int y = area.y; y < area.bottom(); y += 5) {
        const auto* row = reinterpret_cast<const std::uint16_t*>(samples.row(y)) + area.x * channels;
        for (int index = period; index < area.width * channels; ++index) {
            if (std::min(row[index], row[index - period]) >= least) {
                sum += std::abs(row[index] - row[index - period]);
                ++count;
            }
        }
    }
    return sum / std::max(count, 1);
}

/// LibRaw's white is too high for many cameras, whose blown highlights would then be pink. So where many
/// samples crowd at the top of the file's, and lack the shot noise that an evenly lit wall would have, that
/// is where the sensor clipped. It changes no brightness.
double saturationOf(const Samples& samples, const SensorLevels& levels)
{
    std::vector<int> counts(1 << 16);
    const int channels = samples.format().channels;
    // An odd step meets every colour.
    for (int y = levels.area.y; y < levels.area.bottom(); y += 5) {
        const auto* row = reinterpret_cast<const std::uint16_t*>(samples.row(y)) + levels.area.x * channels;
        for (int index = 0; index < levels.area.width * channels; ++index)
            ++counts[row[index]];
    }
    const double black = std::ranges::max(levels.blacks);
    const double range = levels.whites[0] - black;
    const auto countIn = [&](double from, double to) {
        const auto place = [&](double share) {
            return counts.begin() + static_cast<int>(std::clamp(black + share * range, 0.0, 65'536.0));
        };
        return std::accumulate(place(from), place(to), 0);
    };
    constexpr int fewest = 20;
    for (int hundredths = 100; hundredths > 70 && range > 0; --hundredths) {
        const double share = hundredths / 100.0;
        if (countIn(share - 0.01, 2) < fewest)
            continue;
        // Even a well of 100,000 electrons gives steps of 0.3%.
        const bool isCrowded = countIn(share - 0.02, 2) > 4 * countIn(share - 0.04, share - 0.02);
        return isCrowded && meanStepFrom(black + (share - 0.02) * range, samples, levels.area) < 0.002 * range
                   ? share - 0.01
                   : 1;
    }
    return 1;
}

bool isNearlyEqual(const ColourMatrix& first, const ColourMatrix& second)
{
    const auto isNear = [](double one, double other) { return std::abs(one - other) < 1e-3; };
    return std::ranges::equal(first, second, [&](const auto& row, const auto& other) {
        return std::ranges::equal(row, other, isNear);
    });
}

/// The stops by which the camera exposed less on purpose, to spare the highlights.
double sparedStopsOf(const libraw_makernotes_t& notes)
{
    const auto isUsed = [&](int range) {
        return notes.fuji.DevelopmentDynamicRange == range || notes.fuji.AutoDynamicRange == range;
    };
    const int priority = notes.canon.HighlightTonePriority;
    return isUsed(400) ? 2 : isUsed(200) || priority == 1 || priority == 2 ? 1 : 0;
}

} // namespace

bool isKnownMosaic(const ColourFilters& filters)
{
    constexpr std::string_view xTrans = "110112112110201021112110110112021201";
    const std::array known{ColourFilters::of([](Point site) { return site.x % 2 + site.y % 2; }),
                           ColourFilters::of([&](Point site) { return xTrans[site.y * 6 + site.x] - '0'; })};
    for (int shift = 0; shift < ColourFilters::side * ColourFilters::side; ++shift) {
        if (std::ranges::count(known,
                               filters.from({shift % ColourFilters::side, shift / ColourFilters::side})) > 0)
            return true;
    }
    return false;
}

LibRawFile::LibRawFile(std::string_view bytes) : m_bytes(bytes), m_raw(std::make_unique<LibRaw>())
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
                            libRawVersion()));
    check(status);
}

LibRawFile::~LibRawFile() = default;

ColourFilters LibRawFile::filters() const
{
    if (m_raw->imgdata.idata.filters == 0)
        return {};
    // The second green counts as a fourth colour.
    return ColourFilters::of([this](Point site) {
        const int colour = m_raw->COLOR(site.y, site.x);
        return colour == 3 ? 1 : colour;
    });
}

bool LibRawFile::isPlain() const
{
    const libraw_data_t& data = m_raw->imgdata;
    // Phase One's files hold corrections, which LibRaw applies only as it makes pixels.
    if (m_raw->is_fuji_rotated() != 0 || data.sizes.pixel_aspect != 1 ||
        data.color.phase_one_data.format != 0 || data.idata.is_foveon != 0 || data.idata.filters == 1)
        return false;
    return data.idata.filters == 0 ? data.idata.colors == 1
                                   : data.idata.colors == 3 && isKnownMosaic(filters());
}

Size LibRawFile::size() const
{
    if (isPlain())
        return {m_raw->imgdata.sizes.width, m_raw->imgdata.sizes.height};
    // LibRaw works out the finished size only in a state from which it cannot go on.
    const LibRawFile trial(m_bytes);
    trial.m_raw->imgdata.params.user_flip = 0;
    trial.check(trial.m_raw->adjust_sizes_info_only());
    return {trial.m_raw->imgdata.sizes.iwidth, trial.m_raw->imgdata.sizes.iheight};
}

int LibRawFile::colourCount() const
{
    return m_raw->imgdata.idata.colors == 1 ? 1 : 3;
}

Camera LibRawFile::camera() const
{
    const libraw_data_t& data = m_raw->imgdata;
    constexpr std::array orientationOfFlip{1, 2, 4, 3, 5, 8, 6, 7};
    const Rect crop = isPlain() ? makersCropOf(data) : Rect{};
    Camera camera{.baselineExposure = sparedStopsOf(data.makernotes),
                  .crop = crop.empty() ? Rect::of(size()) : crop,
                  .orientation = orientationOfFlip.at(data.sizes.flip & 7),
                  .name = std::string(data.idata.normalized_make) + ' ' + data.idata.model};
    // Four colours become those of sRGB.
    if (data.idata.colors != 3)
        return camera;
    ColourMatrix toSrgb{};
    ColourMatrix stated{};
    for (int index = 0; index < 9; ++index) {
        toSrgb[index / 3][index % 3] = data.color.rgb_cam[index / 3][index % 3];
        stated[index / 3][index % 3] = std::round(data.color.cam_xyz[index / 3][index % 3] * 1e4) / 1e4;
    }
    const auto inverseOf = [](const float* gains) {
        return Colour{1 / double{gains[0]}, 1 / double{gains[1]}, 1 / double{gains[2]}};
    };
    // The matrix that LibRaw would use is mostly the one in its table, which has four decimals. Then that one
    // is taken, since the last bits of what LibRaw works out from it differ between its versions.
    const ColourMatrix used =
        product(diagonal(inverseOf(data.color.pre_mul)), inverted(product(xyzFromSrgb, toSrgb)));
    camera.takeMatrix(stated);
    if (!isNearlyEqual(used, stated))
        camera.takeMatrix(used);
    camera.takeNeutral(camera.daylight());
    camera.takeNeutral(inverseOf(data.color.cam_mul));
    return camera;
}

ShootingData LibRawFile::shot() const
{
    const libraw_data_t& data = m_raw->imgdata;
    // LibRaw takes the camera's clock for local time.
    std::tm clock{};
    std::array<char, 32> time{};
    if (data.other.timestamp > 0 && localtime_r(&data.other.timestamp, &clock) != nullptr)
        std::strftime(time.data(), time.size(), "%Y:%m:%d %H:%M:%S", &clock);
    return {data.idata.make,      data.idata.model,   data.lens.Lens,      time.data(),
            data.other.iso_speed, data.other.shutter, data.other.aperture, data.other.focal_len};
}

Message LibRawFile::unknownCamera() const
{
    const libraw_data_t& data = m_raw->imgdata;
    if (data.idata.colors != 3 || data.idata.dng_version != 0 || data.color.rgb_cam[0][1] != 0 ||
        data.color.rgb_cam[1][0] != 0)
        return {};
    return Message("raw-camera-unknown", "LibRaw %1 does not know the %2 %3", libRawVersion(),
                   std::string(data.idata.make), std::string(data.idata.model));
}

std::string LibRawFile::preview()
{
    const libraw_thumbnail_t& preview = m_raw->imgdata.thumbnail;
    if (m_raw->unpack_thumb() != LIBRAW_SUCCESS || preview.tformat != LIBRAW_THUMBNAIL_JPEG)
        return {};
    return {preview.thumb, preview.tlength};
}

std::optional<Samples> LibRawFile::unpacked(const Control& control)
{
    if (!run(&LibRaw::unpack, control))
        return std::nullopt;
    const libraw_rawdata_t& raw = m_raw->imgdata.rawdata;
    const auto& [stored, step] = raw.raw_image != nullptr ? std::pair<const void*, int>(raw.raw_image, 1)
                                 : raw.color3_image != nullptr
                                     ? std::pair<const void*, int>(raw.color3_image, 3)
                                     : std::pair<const void*, int>(raw.color4_image, 4);
    if (stored == nullptr)
        check(LIBRAW_FILE_UNSUPPORTED);
    const int channels = step == 1 ? 1 : colourCount();
    Samples samples({raw.sizes.raw_width, raw.sizes.raw_height}, {SampleType::UInt16, channels, channels});
    parallelFor(raw.sizes.raw_height, [&, stored = stored, step = step](int y, int) {
        const auto* from =
            static_cast<const std::uint16_t*>(stored) + std::size_t{raw.sizes.raw_pitch} / 2 * y;
        auto* to = reinterpret_cast<std::uint16_t*>(samples.row(y));
        if (step == channels)
            std::copy_n(from, samples.rowSamples(), to);
        for (int x = 0; step != channels && x < raw.sizes.raw_width; ++x)
            std::copy_n(from + x * step, channels, to + x * channels);
    });
    return samples;
}

SensorLevels LibRawFile::levelsOf(const Samples& samples) const
{
    const libraw_data_t& data = m_raw->imgdata;
    const unsigned* blacks = data.color.cblack;
    const double white = data.color.maximum;
    // After the four colours' come the size of a pattern, and its levels.
    const Size pattern{static_cast<int>(blacks[5]), static_cast<int>(blacks[4])};
    const bool hasPattern = pattern.area() > 0 && pattern.area() <= LIBRAW_CBLACK_SIZE - 6;
    SensorLevels levels{
        .area = {data.sizes.left_margin, data.sizes.top_margin, data.sizes.width, data.sizes.height},
        .filters = filters(),
        .blackPeriod = {std::lcm(6, hasPattern ? pattern.width : 1),
                        std::lcm(6, hasPattern ? pattern.height : 1)},
        .whites = {white, white, white}};
    if (!Rect::of(samples.size()).contains(levels.area) || samples.format().channels != 1)
        check(LIBRAW_FILE_UNSUPPORTED);
    for (int y = 0; y < levels.blackPeriod.height; ++y) {
        for (int x = 0; x < levels.blackPeriod.width; ++x)
            levels.blacks.push_back(static_cast<float>(
                data.color.black + blacks[data.idata.filters == 0 ? 0 : m_raw->COLOR(y, x) & 3] +
                (hasPattern ? blacks[6 + y % pattern.height * pattern.width + x % pattern.width] : 0)));
    }
    levels.saturation = saturationOf(samples, levels);
    if (data.rawdata.ioparams.zero_is_bad != 0)
        levels.badValue = 0;
    return levels;
}

std::optional<SensorLight> LibRawFile::light(const Control& control)
{
    if (!isPlain())
        return interpolated(control);
    std::optional<Samples> samples = unpacked(control);
    if (!samples)
        return std::nullopt;
    const SensorLevels levels = levelsOf(*samples);
    Camera found = camera();
    m_raw->recycle();
    return lightOf(std::move(*samples), levels, std::move(found));
}

std::optional<SensorLight> LibRawFile::interpolated(const Control& control)
{
    if (!run(&LibRaw::unpack, control.part(0, 0.3)))
        return std::nullopt;
    const Camera found = camera();
    const bool hasFourColours = m_raw->imgdata.idata.colors == 4;
    libraw_output_params_t& wanted = m_raw->imgdata.params;
    wanted.use_camera_wb = wanted.output_color = hasFourColours ? 1 : 0;
    std::ranges::fill(wanted.user_mul, hasFourColours ? 0 : 1);
    wanted.user_flip = 0;
    wanted.adjust_maximum_thr = 0;
    wanted.output_bps = 16;
    wanted.no_auto_bright = 1;
    wanted.gamm[0] = wanted.gamm[1] = 1;
    if (!run(&LibRaw::dcraw_process, control.part(0.3, 1)))
        return std::nullopt;
    Size made;
    int colours = 0;
    int bits = 0;
    m_raw->get_mem_image_format(&made.width, &made.height, &colours, &bits);
    if (made != found.crop.size() || colours != colourCount())
        check(LIBRAW_FILE_UNSUPPORTED);
    Samples samples(made, {SampleType::UInt16, colours, colours});
    check(m_raw->copy_mem_image(samples.row(0), static_cast<int>(samples.rowBytes()), 0));
    m_raw->recycle();
    return lightOf(std::move(samples), {.area = Rect::of(made), .whites = {65'535, 65'535, 65'535}}, found);
}

void LibRawFile::check(int status) const
{
    if (status == LIBRAW_UNSUFFICIENT_MEMORY)
        throw std::bad_alloc();
    if (status == LIBRAW_TOO_BIG)
        throw Error(Error::Kind::File, Message("raw-too-large", "it is a raw file too large for LibRaw"));
    if (status == LIBRAW_SUCCESS && !m_isDamaged)
        return;
    const libraw_iparams_t& camera = m_raw->imgdata.idata;
    if (status == LIBRAW_FILE_UNSUPPORTED || (camera.model[0] != '\0' && !unknownCamera().empty()))
        throw Error(Error::Kind::File,
                    Message("raw-not-decoded",
                            "LibRaw %1 does not know the %2 %3, or cannot decode this kind of its files",
                            libRawVersion(), std::string(camera.make), std::string(camera.model)));
    if (status == LIBRAW_IO_ERROR) // The bytes are in memory, so this can only be their end.
        refuseCutShort();
    refuseDamaged(status == LIBRAW_SUCCESS ? Message() : Message::verbatim(libraw_strerror(status)));
}

/// One of LibRaw's long steps. Gives false when cancelled.
bool LibRawFile::run(int (LibRaw::*step)(), const Control& control) const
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

} // namespace satin
