#include "containers/fits_units.h"

#include "base/rounding.h"
#include "base/text.h"
#include "image/image.h"
#include "picture/sample_moves.h"
#include "storage/bytes.h"

#include <fitsio.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace satin::fits {
namespace {

/// Far beyond any instrument's, and small enough to search card by card.
constexpr std::size_t mostCards = 100'000;
constexpr int mostAxes = 999;

/// Where the `END` card lies.
std::size_t endOfHeader(std::string_view file, std::size_t start)
{
    for (std::size_t at = start; at < start + mostCards * cardBytes; at += cardBytes) {
        if (Bytes(file, std::endian::big).slice(at, 8) == "END     ")
            return at;
    }
    refuseDamaged(Message("damage-fits-header", "a header has over %1 cards", mostCards));
}

/// A count that may be missing. Throws unless it is plausible.
std::int64_t countIn(const Cards& cards, const std::string& key, std::optional<double> otherwise = {})
{
    constexpr double largest = 1e15;
    const double count = cards.number(key).value_or(otherwise.value_or(-1));
    if (count < 0 || count > largest)
        refuseDamaged(Message("damage-fits-key", "%1 is missing or wrong", key));
    return static_cast<std::int64_t>(count);
}

double dataBytesOf(const Cards& cards)
{
    const std::vector<std::int64_t> axes = cards.axes();
    double samples = axes.empty() ? 0 : 1;
    // Random groups have a first axis of 0.
    for (std::size_t axis = cards.text("GROUPS") == "T" ? 1 : 0; axis < axes.size(); ++axis)
        samples *= static_cast<double>(axes[axis]);
    return std::abs(cards.number("BITPIX").value_or(0)) / 8 *
           static_cast<double>(countIn(cards, "GCOUNT", 1)) *
           (static_cast<double>(countIn(cards, "PCOUNT", 0)) + samples);
}

} // namespace

std::string_view keyOf(std::string_view card)
{
    constexpr std::string_view longKey = "HIERARCH ";
    return trimmed(card.starts_with(longKey) ? card.substr(0, card.find('=')).substr(longKey.size())
                                             : card.substr(0, 8));
}

Cards::Cards(std::string_view file, const FitsUnit& unit)
{
    for (std::size_t at = unit.start, end = endOfHeader(file, at); at < end; at += cardBytes)
        all.emplace_back(file.substr(at, cardBytes));
}

bool Cards::has(std::string_view key) const
{
    return std::ranges::find(all, key, keyOf) != all.end();
}

std::optional<double> Cards::number(std::string_view key) const
{
    std::string digits = text(key);
    std::ranges::replace(digits, 'D', 'E');
    return parseDecimal(std::string_view(digits).substr(digits.starts_with('+') ? 1 : 0));
}

std::string Cards::text(std::string_view key) const
{
    const auto card = std::ranges::find(all, key, keyOf);
    const std::size_t sign = card == all.end() ? std::string::npos : card->find('=');
    if (sign == std::string::npos)
        return {};
    const std::string_view value = trimmed(std::string_view(*card).substr(sign + 1));
    return std::string(value.starts_with('\'') ? split(value, '\'')[1] : split(value, '/').front());
}

std::vector<std::int64_t> Cards::axes(const std::string& prefix) const
{
    std::vector<std::int64_t> lengths(std::min<std::int64_t>(countIn(*this, prefix + "NAXIS"), mostAxes));
    for (std::size_t axis = 0; axis < lengths.size(); ++axis)
        lengths[axis] = countIn(*this, prefix + "NAXIS" + std::to_string(axis + 1));
    return lengths;
}

void Cards::set(const std::string& key, std::string value)
{
    std::array<char, FLEN_CARD> card{};
    int status = 0;
    fits_make_key(key.c_str(), value.data(), "", card.data(), &status);
    const auto old = std::ranges::find(all, key, keyOf);
    (old == all.end() ? all.emplace_back() : *old).assign(card.data()).resize(cardBytes, ' ');
}

void Cards::set(const std::string& key, double value)
{
    std::array<char, 64> digits{};
    const bool isWhole = value == std::trunc(value) && std::abs(value) < 1e20;
    std::string written(digits.data(),
                        std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                      isWhole ? std::chars_format::fixed : std::chars_format::general)
                            .ptr);
    std::ranges::replace(written, 'e', 'E');
    set(key, written);
}

std::string Cards::bytes() const
{
    std::string header = joined(all, "") + "END";
    header.resize(roundedUp(header.size(), blockBytes), ' ');
    return header;
}

void decodeSamples(std::span<std::byte> samples, SampleType type)
{
    // An offset of half the range flips the top bit.
    reverseBytes(type, samples, offsetFor(type) == 0 ? 0 : std::uint64_t{1} << (bitsOf(type) - 1));
}

void encodeSamples(std::span<std::byte> samples, SampleType type)
{
    reverseBytes(type, samples, offsetFor(type) == 0 ? 0 : 0x80);
}

std::vector<FitsUnit> unitsOf(std::string_view file)
{
    std::vector<FitsUnit> units;
    for (std::size_t at = 0; units.empty() || file.substr(at).starts_with("XTENSION=");
         at = units.back().end) {
        FitsUnit& unit = units.emplace_back(FitsUnit{at});
        unit.dataStart = std::min(roundedUp(endOfHeader(file, at) + cardBytes, blockBytes), file.size());
        const Cards cards(file, unit);
        if (const std::vector<std::int64_t> axes = cards.axes();
            units.size() == 1 && axes.size() >= 2 && std::ranges::min(axes) > 0)
            checkImageSize(axes[0], axes[1]);
        const double size = dataBytesOf(cards);
        if (!(size <= static_cast<double>(file.size() - unit.dataStart)))
            refuseCutShort();
        unit.end =
            std::min(unit.dataStart + roundedUp(static_cast<std::size_t>(size), blockBytes), file.size());
    }
    return units;
}

} // namespace satin::fits
