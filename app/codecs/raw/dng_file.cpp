#include "codecs/raw/dng_file.h"

#include "codecs/raw/libraw_file.h"
#include "containers/jpeg_segments.h"
#include "sensor/opcodes.h"

#include <tiffio.h>

namespace satin {
namespace {

bool belongsBesidePixels(int tag)
{
    return tag == dng::UserCrop || tag == dng::GainTableMap;
}

/// The runs of tags that stay true of the denoised light: the camera's name, its colours and profiles, the
/// lens, and the user's crop. Those of the noise do not.
bool staysTrueOfLight(int tag)
{
    constexpr std::array<std::pair<int, int>, 13> runs{{{50708, 50709},
                                                        {50721, 50729},
                                                        {50732, 50732},
                                                        {50734, 50734},
                                                        {50736, 50736},
                                                        {50739, 50739},
                                                        {50778, 50779},
                                                        {50931, 50932},
                                                        {50934, 50942},
                                                        {50964, 50965},
                                                        {50981, 50982},
                                                        {51107, 51110},
                                                        {52529, 52544}}};
    return belongsBesidePixels(tag) ||
           std::ranges::any_of(runs, [tag](auto run) { return tag >= run.first && tag <= run.second; });
}

std::vector<TiffTag> lastingTagsOf(const TiffDirectory& directory, std::endian order, bool isOfPixels)
{
    std::vector<TiffTag> kept;
    for (const int number : directory.tags()) {
        const bool isWanted = staysTrueOfLight(number) && belongsBesidePixels(number) == isOfPixels;
        if (const std::optional<TiffTag> tag = isWanted ? directory.tag(number) : std::nullopt)
            kept.push_back(inOrder(*tag, order, std::endian::little));
    }
    return kept;
}

/// Gives `otherwise` unless there are so many.
template <std::size_t Count>
std::array<double, Count> valuesOr(const TiffDirectory& directory, int tag,
                                   std::array<double, Count> otherwise)
{
    if (const std::vector<double> values = directory.values(tag); values.size() == Count)
        std::ranges::copy(values, otherwise.begin());
    return otherwise;
}

ColourMatrix matrixAt(const TiffDirectory& directory, int tag)
{
    return std::bit_cast<ColourMatrix>(valuesOr<9>(directory, tag, {1, 0, 0, 0, 1, 0, 0, 0, 1}));
}

/// Of EXIF's codes for light, the lower the nearer to D65.
int remotenessOf(std::uint64_t illuminant)
{
    constexpr std::array daylights{21, 20, 22, 1, 9, 4, 10, 23, 11};
    return static_cast<int>(std::ranges::find(daylights, illuminant) - daylights.begin());
}

int pixelsOf(double value)
{
    return static_cast<int>(std::lround(std::clamp(value, 0.0, 2.0 * maximumSide)));
}

std::vector<float> floatsAt(const TiffDirectory& directory, int tag)
{
    const std::vector<double> values = directory.values(tag);
    std::vector<float> floats(values.size());
    std::ranges::transform(values, floats.begin(),
                           [](double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); });
    return floats;
}

} // namespace

std::optional<DngFile> DngFile::in(std::string_view bytes)
{
    using namespace std::string_view_literals;
    const std::array starts{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};
    if (std::ranges::count(starts, bytes.substr(0, 4)) == 0 || !TiffDirectory::in(bytes).has(dng::Version))
        return std::nullopt;
    const std::vector<TiffDirectory> all = TiffDirectory::allIn(bytes);
    const auto raw = std::ranges::find_if(all, [](const TiffDirectory& one) {
        const std::uint64_t kind = one.number(TIFFTAG_PHOTOMETRIC);
        return one.number(TIFFTAG_SUBFILETYPE) == 0 && (kind == dng::Mosaic || kind == dng::Linear);
    });
    if (raw == all.end())
        return std::nullopt;
    checkDngIsWhole(bytes, *raw);
    return DngFile(bytes, all.front(), *raw);
}

Size DngFile::storedSize() const
{
    const auto sideAt = [this](int tag) {
        return static_cast<std::int64_t>(std::min<std::uint64_t>(m_raw.number(tag), UINT32_MAX));
    };
    checkImageSize(sideAt(TIFFTAG_IMAGEWIDTH), sideAt(TIFFTAG_IMAGELENGTH));
    return {static_cast<int>(sideAt(TIFFTAG_IMAGEWIDTH)), static_cast<int>(sideAt(TIFFTAG_IMAGELENGTH))};
}

Rect DngFile::activeArea() const
{
    const auto [top, left, bottom, right] = valuesOr<4>(m_raw, dng::ActiveArea, {});
    const Rect area =
        Rect{pixelsOf(left), pixelsOf(top), pixelsOf(right - left), pixelsOf(bottom - top)}.intersected(
            Rect::of(storedSize()));
    return area.empty() ? Rect::of(storedSize()) : area;
}

ColourFilters DngFile::filters() const
{
    const auto [rows, columns] = valuesOr<2>(m_raw, dng::CfaPatternSize, {});
    const std::vector<double> pattern = m_raw.values(dng::CfaPattern);
    const Colour colours = valuesOr<3>(m_raw, dng::CfaColours, {0, 1, 2});
    if (m_raw.number(TIFFTAG_PHOTOMETRIC) != dng::Mosaic || rows != columns || (rows != 2 && rows != 6) ||
        static_cast<double>(pattern.size()) != rows * columns || colours != Colour{0, 1, 2} ||
        m_raw.number(dng::CfaLayout) > 1)
        return {};
    const int side = pixelsOf(rows);
    return ColourFilters::of(
        [&](Point site) { return std::min(pixelsOf(pattern[site.y % side * side + site.x % side]), 3); });
}

bool DngFile::isPlain() const
{
    const std::uint64_t channels = std::max<std::uint64_t>(m_raw.number(TIFFTAG_SAMPLESPERPIXEL), 1);
    const auto [across, down] = valuesOr<2>(m_raw, dng::DefaultScale, {1, 1});
    return std::abs(across - down) <= 0.005 * across &&
           m_raw.number(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_SEPARATE &&
           (m_raw.number(TIFFTAG_PHOTOMETRIC) == dng::Linear ? channels == 1 || channels == 3
                                                             : channels == 1 && isKnownMosaic(filters()));
}

int DngFile::colourCount() const
{
    return filters().isMosaic() || m_raw.number(TIFFTAG_SAMPLESPERPIXEL) > 1 ? 3 : 1;
}

SensorLevels DngFile::levels() const
{
    const auto [rows, columns] = valuesOr<2>(m_raw, dng::BlackPeriod, {1, 1});
    constexpr int longestPeriod = 64;
    SensorLevels levels{.area = activeArea(),
                        .filters = filters(),
                        .linearisation = floatsAt(m_raw, dng::Linearisation),
                        .blackPeriod = {std::clamp(pixelsOf(columns), 1, longestPeriod),
                                        std::clamp(pixelsOf(rows), 1, longestPeriod)},
                        .blacks = floatsAt(m_raw, dng::BlackLevel),
                        .columnBlacks = floatsAt(m_raw, dng::ColumnBlacks),
                        .rowBlacks = floatsAt(m_raw, dng::RowBlacks)};
    // LibRaw applies the table as it decodes.
    if (m_raw.number(TIFFTAG_COMPRESSION) == dng::LosslessJpeg)
        levels.linearisation.clear();
    // Some writers give one level for all.
    if (levels.blacks.size() == 1)
        levels.blacks.assign(3 * levels.blackPeriod.area(), float{levels.blacks.front()});
    const bool isFloating = m_raw.number(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP;
    const double full =
        isFloating ? 1 : std::exp2(static_cast<double>(m_raw.number(TIFFTAG_BITSPERSAMPLE))) - 1;
    const double white = valuesOr<1>(m_raw, dng::WhiteLevel, {full})[0];
    levels.whites = valuesOr<3>(m_raw, dng::WhiteLevel, {white, white, white});
    return levels;
}

void DngFile::readColours(Camera& camera) const
{
    const bool takesSecond =
        m_first.has(dng::SecondMatrix) && remotenessOf(m_first.number(dng::SecondIlluminant)) <=
                                              remotenessOf(m_first.number(dng::FirstIlluminant));
    if (const int which = takesSecond ? 1 : 0; m_first.has(dng::FirstMatrix + which))
        camera.takeMatrix(product(diagonal(valuesOr<3>(m_first, dng::AnalogBalance, {1, 1, 1})),
                                  product(matrixAt(m_first, dng::FirstCalibration + which),
                                          matrixAt(m_first, dng::FirstMatrix + which))));
    camera.takeNeutral(camera.daylight());
    const auto [x, y] = valuesOr<2>(m_first, dng::ShotWhite, {});
    if (y > 0)
        camera.takeNeutral(mapped(camera.fromXyz, {x / y, 1, (1 - x - y) / y}));
    camera.takeNeutral(valuesOr<3>(m_first, dng::ShotNeutral, {}));
}

void DngFile::readCorrections(Camera& camera, SensorLevels* levels) const
{
    for (int number = 0; const int tag : {dng::FirstOpcodes, dng::SecondOpcodes, dng::ThirdOpcodes}) {
        ++number;
        const std::optional<TiffTag> list = m_raw.tag(tag);
        if (!list)
            continue;
        const UnappliedOpcodes left = takeOpcodes(list->bytes, number, levels);
        if (!left.list.empty() && tag == dng::ThirdOpcodes)
            camera.correctionTags.push_back({tag, TIFF_UNDEFINED, left.list});
        camera.warp = left.warp;
        if (left.mandatory.empty())
            continue;
        // The first two lists are about the mosaic, so nobody could apply them to a result.
        if (tag != dng::ThirdOpcodes)
            throw Error(Error::Kind::File,
                        Message("dng-opcode-unknown", "it demands the opcode %1, which Satin cannot apply",
                                left.mandatory));
        camera.refusal = Message("dng-opcode-left",
                                 "it demands the opcode %1, which Satin cannot apply; denoise it to a DNG, "
                                 "and your raw developer will",
                                 left.mandatory);
    }
}

Camera DngFile::camera(SensorLevels* levels, Camera known) const
{
    Camera camera = std::move(known);
    if (levels != nullptr) {
        const auto [left, top] = valuesOr<2>(m_raw, dng::CropOrigin, {});
        const auto [width, height] = valuesOr<2>(m_raw, dng::CropSize, {});
        const Rect crop = Rect{pixelsOf(left), pixelsOf(top), pixelsOf(width), pixelsOf(height)}.intersected(
            Rect::of(size()));
        camera.crop = crop.empty() ? Rect::of(size()) : crop;
        readColours(camera);
        camera.tags = lastingTagsOf(m_first, tiffOrder(m_bytes), false);
        camera.correctionTags = lastingTagsOf(m_raw, tiffOrder(m_bytes), true);
    }
    const std::uint64_t orientation = m_first.number(TIFFTAG_ORIENTATION);
    camera.orientation = orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1;
    constexpr double mostStops = 16;
    camera.baselineExposure =
        std::clamp(valuesOr<1>(m_first, dng::BaselineExposure, {})[0], -mostStops, mostStops);
    readCorrections(camera, levels);
    return camera;
}

std::string DngFile::privateData() const
{
    return jpeg::withoutPictures(m_first.tag(dng::PrivateData).value_or(TiffTag()).bytes);
}

std::optional<Samples> DngFile::samples(const Control& control) const
{
    return decodeDngSamples(m_bytes, m_raw, storedSize(), control);
}

} // namespace satin
