#pragma once

// The small pictures that the uses of the headers share, made with the released interface alone.

#include <base/error.h>
#include <base/hash.h>
#include <image/image.h>

#include <optional>

namespace released {

inline constexpr satin::PixelFormat grey8{satin::Channels::Grey, satin::Depth::Eight};
inline constexpr satin::PixelFormat grey16{satin::Channels::Grey, satin::Depth::Sixteen};
inline constexpr satin::PixelFormat rgb8{satin::Channels::Rgb, satin::Depth::Eight};

/// A slope, an edge and grain, on 24 x 16 pixels.
inline satin::Image card(satin::PixelFormat format = rgb8)
{
    satin::Image image({24, 16}, format);
    const satin::MutableView pixels = image.edit();
    satin::withSampleType(format.depth, [&]<typename Sample>(Sample) {
        for (int y = 0; y < image.height(); ++y) {
            for (int index = 0; index < image.width() * format.channelCount(); ++index) {
                const int level = (index < 13 * format.channelCount() ? 40 : 170) + 2 * y;
                const int grain = (index * index * 7 + y * 31 + index * y) % 23;
                pixels.row<Sample>(y)[index] = (level + grain) * format.unitsPerLevel();
            }
        }
    });
    return image;
}

inline std::string digestOf(const satin::Image& image)
{
    const satin::View view = image.view();
    std::string bytes;
    for (int y = 0; y < view.size.height; ++y)
        bytes.append(view.row<char>(y), view.rowBytes());
    return satin::hashOf(bytes);
}

/// What 22e371c makes of `card()` and of `card(grey8)` with these settings.
inline constexpr int cardRadius = 2;
inline constexpr int cardThreshold = 150;
inline constexpr std::string_view blurredCard = "7534e548454564e7";
inline constexpr std::string_view blurredGreyCard = "42346455903befee";

/// The kind of the error that `call` throws, if it throws one.
template <typename Call>
std::optional<satin::Error::Kind> failureOf(const Call& call)
{
    try {
        call();
    } catch (const satin::Error& error) {
        return error.kind();
    }
    return std::nullopt;
}

} // namespace released
