#include "statistics/weights.h"

#include "base/error.h"
#include "base/spelling.h"
#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace satin {
namespace {

/// Rounds ties to even. Decimal fractions are inexact in binary, so what is within 1e-9 of a tie is one.
int roundedShare(double share)
{
    const double tie = std::floor(share) + 0.5;
    return static_cast<int>(std::nearbyint(std::abs(share - tie) < 1e-9 ? tie : share));
}

} // namespace

Weights Weights::fromRatios(double red, double green, double blue)
{
    if (!std::isfinite(red) || !std::isfinite(green) || !std::isfinite(blue))
        throw Error(Error::Kind::Usage, Message("weights-not-finite", "the weights must be finite numbers"));
    if (std::min({red, green, blue}) < 0)
        throw Error(Error::Kind::Usage, Message("weights-negative", "the weights must not be negative"));
    const double largest = std::max({red, green, blue});
    if (largest == 0)
        throw Error(Error::Kind::Usage, Message("weights-zero", "the weights must not all be zero"));

    const double sum = red / largest + green / largest + blue / largest;
    const int x = roundedShare(red / largest * total / sum);
    const int z = std::min(total - x, roundedShare(blue / largest * total / sum));
    return {x, total - x - z, z};
}

Weights Weights::parse(std::string_view text)
{
    const std::string name = lowered(trimmed(text));
    if (isSameName(name, "rec709") || isSameName(name, "bt709"))
        return rec709();
    if (isSameName(name, "rec601") || isSameName(name, "bt601"))
        return rec601();
    if (const auto pieces = split(name, ','); pieces.size() == 3) {
        const auto x = parseDecimal(pieces[0]);
        const auto y = parseDecimal(pieces[1]);
        const auto z = parseDecimal(pieces[2]);
        if (x && y && z)
            return fromRatios(*x, *y, *z);
    }
    throw Error(Error::Kind::Usage,
                Message("weights-value",
                        "the weights must be rec709, rec601 or three numbers X,Y,Z, not \"%1\"", text));
}

std::string Weights::name() const
{
    if (*this == rec709())
        return "rec709";
    if (*this == rec601())
        return "rec601";
    return joined({std::to_string(red), std::to_string(green), std::to_string(blue)}, ",");
}

void Weights::validate() const
{
    if (std::min({red, green, blue}) < 0 || std::int64_t{red} + green + blue != total)
        throw Error(Error::Kind::Usage,
                    Message("weights-sum", "the weights must not be negative, and must sum to 10000"));
}

} // namespace satin
