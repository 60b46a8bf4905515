#include "files/write_options.h"

#include "base/error.h"
#include "base/spelling.h"
#include "base/text.h"

#include <algorithm>

namespace satin {
namespace {

int checkedQuality(int quality, std::string_view text)
{
    if (quality < 1 || quality > 100)
        throw Error(
            Error::Kind::Usage,
            Message("quality-value", "the quality must be a whole number from 1 to 100, not \"%1\"", text));
    return quality;
}

/// The whole number before any of these units, or 0.
int numberBefore(std::string_view text, std::initializer_list<std::string_view> units)
{
    const std::size_t end = std::min(text.find_first_not_of(" +0123456789.,"), text.size());
    const auto isUnit = [&](std::string_view unit) { return isSameName(text.substr(end), unit); };
    return trimmed(text.substr(end)).empty() || std::ranges::any_of(units, isUnit)
               ? parseSteps(text.substr(0, end)).value_or(0)
               : 0;
}

} // namespace

void WriteOptions::validate() const
{
    if (quality)
        checkedQuality(*quality, std::to_string(*quality));
}

WriteOptions settledFor(const Coding& original, FileFormat format, WriteOptions options)
{
    if (original.format == format && original.isLossless && (options.codesAsOriginal || !options.quality)) {
        options.quality = 100;
        options.codesAsOriginal = true;
    }
    return options;
}

bool canCodeAsOriginal(const Coding& original, FileFormat format)
{
    return original.format == format &&
           (original.isLossless || original.isBilevel || !original.jpeg.components.empty());
}

bool isLossy(FileFormat format, const WriteOptions& options)
{
    const bool hasLosslessMode = format == FileFormat::Webp || format == FileFormat::Jxl;
    return traitsOf(format).lossy() && !(hasLosslessMode && options.quality == 100);
}

int parseQuality(std::string_view text)
{
    return checkedQuality(numberBefore(text, {"%"}), text);
}

Depth parseDepth(std::string_view text)
{
    const int bits = numberBefore(text, {"bit", "bits"});
    if (bits != 8 && bits != 16)
        throw Error(Error::Kind::Usage,
                    Message("depth-value", "the depth must be 8 or 16, not \"%1\"", text));
    return static_cast<Depth>(bits);
}

int parseLongerSide(std::string_view text)
{
    const int pixels = numberBefore(text, {"px", "pixels"});
    if (pixels < 1)
        throw Error(Error::Kind::Usage,
                    Message("longer-side-value",
                            "the longer side must be a whole number of pixels, such as 2048, not \"%1\"",
                            text));
    return pixels;
}

} // namespace satin
