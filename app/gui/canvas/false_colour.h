#pragma once

// The colours of the clipping overlay and of the exposure zones, which their legends share. Any thread.

#include <QRgb>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numbers>
#include <optional>

namespace satin::gui {

inline constexpr QRgb clippedWhite = 0xffff2d2d;
inline constexpr QRgb clippedBlack = 0xff2d6bff;

/// What shows a pixel's clipping at this place on the screen, if it has any. `high` and `low` are its
/// channels at the highest and the lowest level, as bits from red upwards. Where only some are clipped,
/// stripes in their colour alternate with white or with black, so that they show on any colour.
inline std::optional<QRgb> clippingColour(int high, int low, int x, int y)
{
    constexpr int all = 0b111;
    if (high == 0 && low == 0)
        return std::nullopt;
    if (high == all || low == all)
        return high == all ? clippedWhite : clippedBlack;
    constexpr int period = 8;
    if ((x + y) % period < 3)
        return high != 0 ? qRgb(255, 255, 255) : qRgb(0, 0, 0);
    const auto share = [high, low](int channel) {
        // Darker at zero, so that a speck of it is not taken for a highlight.
        const auto [channels, level] = high != 0 ? std::pair(high, 235) : std::pair(low, 150);
        return (channels & (1 << channel)) != 0 ? level : 20;
    };
    return qRgb(share(0), share(1), share(2));
}

/// Zones are a stop wide, and zone 0 has middle grey at its centre. The outermost take all that lies beyond.
inline constexpr int outermostZone = 6;

/// `overGrey` is a light as a multiple of middle grey's.
inline int zoneOf(float overGrey)
{
    // A float's exponent is its logarithm, rounded down. Half a stop more rounds that to nearest.
    constexpr int fractionBits = std::numeric_limits<float>::digits - 1;
    constexpr int exponentBias = std::numeric_limits<float>::max_exponent - 1;
    const int exponent =
        (std::bit_cast<int>(overGrey * std::numbers::sqrt2_v<float>) >> fractionBits) - exponentBias;
    return std::clamp(exponent, -outermostZone, outermostZone);
}

inline QRgb zoneColour(int zone)
{
    // Cool below middle grey and warm above it, and lighter all the way up to +2.
    static constexpr std::array<QRgb, (2 * outermostZone) + 1> colours{
        0xff100820, 0xff40126e, 0xff3333b0, 0xff1f6ad0, 0xff1495a8, 0xff3fa552, 0xff9c9c9c,
        0xfff0a0b4, 0xffffe14d, 0xffffa02e, 0xfff2601d, 0xffc8141e, 0xffffffff};
    return colours.at(zone + outermostZone);
}

} // namespace satin::gui
