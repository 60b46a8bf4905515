#include "sensor/opcodes.h"

#include "base/rounding.h"
#include "storage/bytes.h"

namespace satin {
namespace {

enum Opcode : std::uint32_t {
    WarpRectilinear = 1,
    FixVignetteRadial = 3,
    FixBadPixelsConstant,
    FixBadPixelsList,
    MapTable = 7,
    MapPolynomial,
    GainMap,
    DeltaPerRow,
    DeltaPerColumn,
    ScalePerRow,
    ScalePerColumn
};

std::string nameOfOpcode(std::uint32_t opcode)
{
    constexpr std::array names{
        "WarpRectilinear",  "WarpFisheye",     "FixVignetteRadial", "FixBadPixelsConstant",
        "FixBadPixelsList", "TrimBounds",      "MapTable",          "MapPolynomial",
        "GainMap",          "DeltaPerRow",     "DeltaPerColumn",    "ScalePerRow",
        "ScalePerColumn",   "WarpRectilinear2"};
    return opcode - 1 < names.size() ? names.at(opcode - 1) : std::to_string(opcode);
}

[[noreturn]] void refuseOpcodes()
{
    refuseDamaged(Message("damage-opcodes", "its list of corrections makes no sense"));
}

/// Takes one number after another. They are big-endian, whatever the file is.
class OpcodeReader {
public:
    explicit OpcodeReader(std::string_view bytes) : m_bytes(bytes, std::endian::big) {}

    std::uint32_t word() { return static_cast<std::uint32_t>(next(4)); }
    /// Bounded, so that sums of places do not overflow.
    int place() { return static_cast<int>(std::min<std::uint32_t>(word(), 2 * maximumSide)); }

    /// An opcode's area. An empty one stands for the whole picture.
    Rect rect()
    {
        const std::array sides{place(), place(), place(), place()};
        return {sides[1], sides[0], sides[3] - sides[1], sides[2] - sides[0]};
    }

    /// At least one, each of 2 bytes for a share of 65,535, of 4 for a float, or of 8 for a double.
    std::vector<double> numbers(std::uint64_t count, int width)
    {
        if (count == 0 || count > m_bytes.size())
            refuseOpcodes();
        std::vector<double> values(count);
        for (double& value : values) {
            const std::uint64_t bits = next(width);
            value = width == 2   ? static_cast<double>(bits) / 65'535
                    : width == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                 : std::bit_cast<double>(bits);
            if (!std::isfinite(value) || std::abs(value) > 1e9)
                refuseOpcodes();
        }
        return values;
    }

private:
    std::uint64_t next(int width)
    {
        return m_bytes.wideNumber(std::exchange(m_place, m_place + width), width);
    }

    Bytes m_bytes;
    std::uint64_t m_place = 0;
};

using ChangeOfRow = decltype(Correction::changeOfRow);

double polynomialAt(std::span<const double> coefficients, double value)
{
    double sum = 0;
    for (std::size_t power = coefficients.size(); power-- > 0;)
        sum = sum * value + coefficients[power];
    return sum;
}

/// Where a pixel lies among the points along one side of a gain map.
struct MapAxis {
    int points;
    double spacing;
    double origin;
    int pixels;

    /// The two around it, and the second's share.
    std::tuple<std::size_t, std::size_t, double> around(int pixel) const
    {
        const double place =
            spacing > 0 ? std::clamp(((pixel + 0.5) / pixels - origin) / spacing, 0.0, points - 1.0) : 0;
        const auto first = static_cast<std::size_t>(place);
        return {first, std::min<std::size_t>(first + 1, points - 1), place - static_cast<double>(first)};
    }
};

ChangeOfRow gainMapOf(OpcodeReader& reader, Size size)
{
    const std::array points{reader.place(), reader.place()};
    const std::vector<double> layout = reader.numbers(4, 8);
    const MapAxis down{points[0], layout[0], layout[2], size.height};
    const MapAxis across{points[1], layout[1], layout[3], size.width};
    const int planes = reader.place();
    const std::size_t pitch = static_cast<std::size_t>(across.points) * planes;
    return [=, gains = reader.numbers(pitch * down.points, 4)](int y) {
        const auto [above, below, share] = down.around(y);
        std::vector<double> line(pitch);
        for (std::size_t index = 0; index < pitch; ++index)
            line[index] = gains[above * pitch + index] * (1 - share) + gains[below * pitch + index] * share;
        return [across, planes, line = std::move(line)](float value, int x, int plane) {
            const auto [left, right, part] = across.around(x);
            const int own = std::min(plane, planes - 1);
            return static_cast<float>(
                value * (line[left * planes + own] * (1 - part) + line[right * planes + own] * part));
        };
    };
}

ChangeOfRow vignetteOf(OpcodeReader& reader, Size size)
{
    std::vector<double> terms = reader.numbers(5, 8);
    terms.insert(terms.begin(), 1);
    const std::vector<double> shares = reader.numbers(2, 8);
    const std::array centre{shares[0] * size.width, shares[1] * size.height};
    const auto squaredLength = [](double x, double y) { return x * x + y * y; };
    const double furthest = squaredLength(std::max(centre[0], size.width - centre[0]),
                                          std::max(centre[1], size.height - centre[1]));
    return [=](int y) {
        return [=](float value, int x, int) {
            return static_cast<float>(
                value *
                polynomialAt(terms, squaredLength(x + 0.5 - centre[0], y + 0.5 - centre[1]) / furthest));
        };
    };
}

/// The changes refer to the table in the function that made them.
ChangeOfRow mappingOf(OpcodeReader& reader, bool isTable)
{
    const std::uint64_t count = std::uint64_t{reader.word()} + (isTable ? 0 : 1);
    if (constexpr std::uint64_t mostTerms = 9; !isTable && count > mostTerms)
        refuseOpcodes();
    return [isTable, numbers = reader.numbers(count, isTable ? 2 : 8)](int) {
        return [isTable, &numbers](float value, int, int) {
            const auto index = static_cast<std::size_t>(nearestUpTo(65'535, value * 65'535));
            return static_cast<float>(isTable ? numbers[std::min(index, numbers.size() - 1)]
                                              : polynomialAt(numbers, value));
        };
    };
}

ChangeOfRow lineChangesOf(OpcodeReader& reader, std::uint32_t opcode, const Correction& correction)
{
    const bool isByRow = opcode == DeltaPerRow || opcode == ScalePerRow;
    return [=, area = correction.area, pitch = correction.pitch,
            numbers = reader.numbers(reader.word(), 4)](int y) {
        return [=, &numbers](float value, int x, int) {
            const std::size_t line = isByRow ? (y - area.y) / pitch.height : (x - area.x) / pitch.width;
            const double number = numbers[std::min(line, numbers.size() - 1)];
            return static_cast<float>(opcode >= ScalePerRow ? value * number : value + number);
        };
    };
}

Correction correctionOf(OpcodeReader& reader, std::uint32_t opcode, Size size)
{
    Correction correction{Rect::of(size)};
    if (opcode == FixVignetteRadial) {
        correction.changeOfRow = vignetteOf(reader, size);
        return correction;
    }
    if (const Rect area = reader.rect(); !area.empty())
        correction.area = area;
    correction.firstPlane = reader.place();
    correction.planeCount = reader.place();
    correction.pitch.height = std::max(reader.place(), 1);
    correction.pitch.width = std::max(reader.place(), 1);
    correction.isShading = opcode == GainMap || opcode >= ScalePerRow;
    correction.changeOfRow = opcode == GainMap  ? gainMapOf(reader, size)
                             : opcode < GainMap ? mappingOf(reader, opcode == MapTable)
                                                : lineChangesOf(reader, opcode, correction);
    return correction;
}

void takeBadSites(OpcodeReader& reader, SensorLevels& levels)
{
    reader.word();
    const std::array counts{reader.word(), reader.word()};
    for (std::uint32_t index = 0; index < counts[0]; ++index) {
        const int row = reader.place();
        levels.badSites.push_back({reader.place(), row, 1, 1});
    }
    for (std::uint32_t index = 0; index < counts[1]; ++index)
        levels.badSites.push_back(reader.rect());
}

Warp warpOf(OpcodeReader reader, Size size)
{
    const std::uint32_t planes = reader.word();
    if (planes != 1 && planes != 3)
        refuseOpcodes();
    std::array<Warp::Terms, 3> terms{};
    for (std::uint32_t plane = 0; plane < 3; ++plane) {
        if (plane < planes)
            std::ranges::copy(reader.numbers(terms[plane].size(), 8), terms[plane].begin());
        else
            terms[plane] = terms[0];
    }
    const std::vector<double> centre = reader.numbers(2, 8);
    return {terms, {centre[0], centre[1]}, size};
}

bool takeOpcode(std::uint32_t opcode, OpcodeReader reader, int list, SensorLevels& levels)
{
    if (list == 1 && opcode == FixBadPixelsConstant) {
        levels.badValue = reader.place();
    } else if (list == 1 && opcode == FixBadPixelsList) {
        takeBadSites(reader, levels);
    } else if (list > 1 &&
               (opcode == FixVignetteRadial || (opcode >= MapTable && opcode <= ScalePerColumn))) {
        levels.corrections.push_back(correctionOf(reader, opcode, levels.area.size()));
        levels.corrections.back().isAfterDemosaic = list == 3;
    } else {
        return false;
    }
    return true;
}

} // namespace

UnappliedOpcodes takeOpcodes(std::string_view list, int number, SensorLevels* levels)
{
    constexpr std::uint32_t mostOpcodes = 256;
    constexpr int headerSize = 16;
    const Bytes bytes(list, std::endian::big);
    if (bytes.u32(0) > mostOpcodes)
        refuseOpcodes();
    UnappliedOpcodes left;
    int leftCount = 0;
    std::uint64_t place = 4;
    for (std::uint32_t index = 0; index < bytes.u32(0); ++index) {
        const std::uint32_t opcode = bytes.u32(place);
        const std::string_view whole = bytes.slice(place, std::uint64_t{headerSize} + bytes.u32(place + 12));
        if (levels == nullptr ||
            !takeOpcode(opcode, OpcodeReader(whole.substr(headerSize)), number, *levels)) {
            left.list += whole;
            ++leftCount;
            const bool isOptional = (bytes.u32(place + 8) & 1) != 0;
            if (opcode == WarpRectilinear && number == 3 && levels != nullptr && !left.warp)
                left.warp = warpOf(OpcodeReader(whole.substr(headerSize)), levels->area.size());
            else if (!isOptional && left.mandatory.empty())
                left.mandatory = nameOfOpcode(opcode);
        }
        place += whole.size();
    }
    if (leftCount > 0)
        left.list.insert(0, bigEndian(leftCount, 4));
    return left;
}

} // namespace satin
