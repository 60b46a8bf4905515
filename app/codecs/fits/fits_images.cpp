#include "codecs/fits/fits_images.h"

#include "base/text.h"
#include "picture/sample_moves.h"
#include "storage/bytes.h"

#include <array>
#include <cstring>
#include <limits>
#include <numeric>

namespace satin {

namespace {

using fits::Cards;

bool isImageUnit(const Cards& cards, std::size_t unit)
{
    const std::vector<std::int64_t> axes = cards.axes();
    return (unit == 0 || cards.text("XTENSION") == "IMAGE") && axes.size() >= 2 && std::ranges::min(axes) > 0;
}

/// Its numbers are flags or labels, whose mean would be nonsense.
bool isMaskUnit(const Cards& cards)
{
    const std::string name = lowered(cards.text("EXTNAME"));
    return containsAny(name, "mask msk bpm flag qual seg") || name.ends_with("dq") || name == "ctx" ||
           name == "con";
}

SampleFormat formatIn(const Cards& cards)
{
    using enum SampleType;
    const double bitpix = cards.number("BITPIX").value_or(0);
    const double zero = cards.number("BZERO").value_or(0);
    const double scale = cards.number("BSCALE").value_or(1);
    // Of each width, the type that FITS lacks comes first. It counts only with its own offset.
    for (const SampleType type : {Int8, UInt16, UInt32, UInt64, UInt8, Int16, Int32, Int64, Float, Double}) {
        const double offset = fits::offsetFor(type);
        if (bitpix != (isFloat(type) ? -bitsOf(type) : bitsOf(type)) || scale == 0 ||
            (offset != 0 && (zero != offset || scale != 1)))
            continue;
        const std::optional<double> blank = isFloat(type) ? std::nullopt : cards.number("BLANK");
        return {.type = type,
                .zero = zero - offset,
                .scale = scale,
                .blank = blank ? std::optional(*blank + offset) : std::nullopt};
    }
    refuseDamaged({});
}

/// The means of a grid of cells, from a few rows of each. With a `period` of 2, a cell takes only one site of
/// a mosaic.
std::vector<double> cellMeans(const FitsImage& image, int page, int cellsASide, int period = 1,
                              Point site = {})
{
    constexpr int rowsACell = 8;
    const auto [width, height] = image.size;
    const int rows = height / period;
    std::vector<double> sums(static_cast<std::size_t>(cellsASide) * cellsASide);
    std::vector<int> counts(sums.size());
    Samples row({width, 1}, image.format);
    std::vector<double> values(width);
    for (int y = 0; y < rows; y += std::max(1, rows / (rowsACell * cellsASide))) {
        image.readRow(page, y * period + site.y, row.row(0));
        row.readValues(0, values);
        for (int x = site.x; x < width; x += period) {
            if (const std::size_t cell = y * cellsASide / rows * cellsASide + x * cellsASide / width;
                std::isfinite(values[x])) {
                sums[cell] += values[x];
                ++counts[cell];
            }
        }
    }
    std::ranges::transform(sums, counts, sums.begin(),
                           [](double sum, int count) { return sum / std::max(count, 1); });
    return sums;
}

/// Whether the steps from each cell to its neighbours go together in all three planes.
bool showOnePicture(const FitsImage& image)
{
    const int side = std::clamp(std::min(image.size.width, image.size.height) / 4, 1, 32);
    std::array<std::vector<double>, 3> steps;
    for (int plane = 0; plane < 3; ++plane) {
        const std::vector<double> means = cellMeans(image, plane, side);
        for (int cell = 0; cell < side * (side - 1); ++cell) {
            steps.at(plane).push_back(means[cell + side] - means[cell]);
            steps.at(plane).push_back((cell + 1) % side == 0 ? 0 : means[cell + 1] - means[cell]);
        }
    }
    const auto product = [&steps](int first, int second) {
        return std::inner_product(steps.at(first).begin(), steps.at(first).end(), steps.at(second).begin(),
                                  0.0);
    };
    const auto agreesWithGreen = [&](int plane) {
        return product(plane, 1) >= 0.5 * std::sqrt(product(plane, plane)) * std::sqrt(product(1, 1));
    };
    return agreesWithGreen(0) && agreesWithGreen(2);
}

bool hasColourPlanes(FitsImage& image, const Cards& cards, std::optional<Planes> planes)
{
    const std::vector<std::int64_t> axes = cards.axes();
    if (axes.size() < 3 || axes[2] != 3)
        return false;
    if (planes)
        return planes == Planes::Colours;
    const std::string axis = cards.text("CTYPE3");
    if (contains(axis + cards.text("COLORTYP") + cards.text("COLORSPC"), "RGB"))
        return true;
    if (!axis.empty() || axes.size() > 3 || cards.has("BAYERPAT"))
        return false;
    const bool areColours = showOnePicture(image);
    image.notes.push_back(
        areColours
            ? Message("planes-taken-for-colours", "its three planes show one picture, so they were taken for "
                                                  "red, green and blue; you can choose pages")
            : Message("planes-taken-for-pages",
                      "its three planes differ, so they were taken for pages; you can choose colours"));
    return areColours;
}

/// Programs disagree on whether a pattern starts at the first row or at the top. The two greens, which are
/// alike, tell.
bool hasGreensElsewhere(const FitsImage& image, std::string_view mosaic)
{
    const auto meanAt = [&image](int x, int y) { return cellMeans(image, 0, 1, 2, {x, y}).front(); };
    const double alongFalling = std::abs(meanAt(0, 0) - meanAt(1, 1));
    const double alongRising = std::abs(meanAt(1, 0) - meanAt(0, 1));
    return mosaic.front() == 'G' ? 4 * alongRising < alongFalling : 4 * alongFalling < alongRising;
}

/// Empty unless the header names a Bayer or an X-Trans pattern.
std::string mosaicOf(const FitsImage& image, const Cards& cards)
{
    const std::string pattern = cards.text("BAYERPAT");
    const int side = pattern.size() == 4 ? 2 : 6;
    if (std::ssize(pattern) != std::ptrdiff_t{side} * side ||
        pattern.find_first_not_of("RGB") != std::string::npos)
        return {};
    const auto offset = [&](const char* key) {
        return side + static_cast<int>(std::fmod(cards.number(key).value_or(0), side));
    };
    std::string mosaic;
    for (int y = 0; y < side; ++y) {
        const int row = offset("YBAYROFF") + (image.isTopDown ? y : image.size.height - 1 - y + side);
        for (int x = 0; x < side; ++x)
            mosaic += pattern[row % side * side + (x + offset("XBAYROFF")) % side];
    }
    return side == 2 && hasGreensElsewhere(image, mosaic) ? mosaic.substr(2) + mosaic.substr(0, 2) : mosaic;
}

FitsImage imageOf(const Cards& cards, std::size_t unit, std::string_view data, std::optional<Planes> planes)
{
    const std::vector<std::int64_t> axes = cards.axes();
    checkImageSize(axes[0], axes[1]);
    FitsImage image{unit, data, {static_cast<int>(axes[0]), static_cast<int>(axes[1])}, formatIn(cards)};
    image.isTopDown = cards.text("ROWORDER") == "TOP-DOWN";
    for (const std::int64_t length : std::span(axes).subspan(2)) {
        if (length > std::numeric_limits<int>::max() / image.pageCount)
            refuseCutShort();
        image.pageCount *= static_cast<int>(length);
    }
    if (std::cmp_less(data.size() / image.format.pixelBytes() / image.size.area(), image.pageCount))
        refuseCutShort();

    if (hasColourPlanes(image, cards, planes)) {
        image.format.colours = image.format.channels = 3;
        image.pageCount /= 3;
    } else {
        image.format.mosaic = mosaicOf(image, cards);
    }
    return image;
}

} // namespace

void FitsImage::readRow(int page, int y, std::byte* target) const
{
    const std::size_t rowBytes = static_cast<std::size_t>(size.width) * bitsOf(format.type) / 8;
    const auto stored = [&](int channel) {
        const std::size_t plane = static_cast<std::size_t>(page) * format.channels + channel;
        return &data[(plane * size.height + (isTopDown ? y : size.height - 1 - y)) * rowBytes];
    };
    if (format.channels == 1)
        std::memcpy(target, stored(0), rowBytes);
    else
        interleaveColours(format.type, size.width, {stored(0), stored(1), stored(2)}, target);
    fits::decodeSamples({target, rowBytes * format.channels}, format.type);
}

std::vector<FitsImage> imagesOf(std::string_view file, const std::vector<FitsUnit>& units,
                                std::optional<Planes> planes)
{
    std::vector<FitsImage> images;
    // A file of nothing but masks was opened for those.
    for (const bool takesMasks : {false, true}) {
        for (std::size_t index = 0; index < units.size(); ++index) {
            const FitsUnit& unit = units[index];
            if (const Cards cards(file, unit); isImageUnit(cards, index) && isMaskUnit(cards) == takesMasks)
                images.push_back(
                    imageOf(cards, index, file.substr(unit.dataStart, unit.end - unit.dataStart), planes));
        }
        if (!images.empty())
            return images;
    }
    throw Error(Error::Kind::File,
                Message("fits-no-image", "it is a FITS file with no image, only tables or a spectrum"));
}

} // namespace satin
