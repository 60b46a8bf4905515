#pragma once

// The units that a FITS file is made of: each a header of cards, and data. CFITSIO can only stand on one unit
// at a time, and must not even be moved to a compressed one. Any thread may call.

#include "picture/picture_metadata.h"
#include <cmath>
#include <span>

namespace satin::fits {

inline constexpr std::size_t cardBytes = 80;
inline constexpr std::size_t blockBytes = 2880;

/// Without `HIERARCH`.
std::string_view keyOf(std::string_view card);

struct Cards {
    Cards() = default;
    Cards(std::string_view file, const FitsUnit& unit);

    bool has(std::string_view key) const;
    std::optional<double> number(std::string_view key) const;
    /// Without its quotes. Empty if there is none.
    std::string text(std::string_view key) const;
    /// From `NAXIS1` on, or with another `prefix` such as `Z`. Throws a File error if one is missing.
    std::vector<std::int64_t> axes(const std::string& prefix = {}) const;
    bool isCompressedImage() const { return text("ZIMAGE") == "T"; }

    /// These replace the key's card, or else add one at the end. `value` is as FITS writes it.
    void set(const std::string& key, std::string value);
    void set(const std::string& key, double value);
    /// With `END`, in whole blocks.
    std::string bytes() const;

    /// All before `END`.
    std::vector<std::string> all;
};

/// FITS has unsigned bytes and signed wider integers. It holds the other kinds by this `BZERO`, which comes
/// to flipping the top bit. It is 0 for the types that FITS has.
inline double offsetFor(SampleType type)
{
    if (isFloat(type) || isSignedInteger(type) == (bitsOf(type) > 8))
        return 0;
    return type == SampleType::Int8 ? -128 : std::ldexp(1, bitsOf(type) - 1);
}

/// Between FITS's numbers and the machine's, for samples of this type.
void decodeSamples(std::span<std::byte> samples, SampleType type);
void encodeSamples(std::span<std::byte> samples, SampleType type);

/// Throws a File error unless the data of each is there. The last block's padding need not be.
std::vector<FitsUnit> unitsOf(std::string_view file);

} // namespace satin::fits
