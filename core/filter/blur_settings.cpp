#include "filter/blur_settings.h"

#include "base/error.h"
#include "base/text.h"

#include <cmath>

namespace satin {
namespace {

[[noreturn]] void refuseRadius(std::string_view text)
{
    throw Error(Error::Kind::Usage,
                "the radius must be a whole number from 1 to 100, not \"" + std::string(text) + "\"");
}

[[noreturn]] void refuseThreshold(std::string_view text)
{
    throw Error(Error::Kind::Usage, "the threshold must be a number from 0.1 to 255 in steps of 0.1, not \"" +
                                        std::string(text) + "\"");
}

} // namespace

void BlurSettings::validate() const
{
    if (radius < 1 || radius > maximumRadius)
        refuseRadius(std::to_string(radius));
    if (thresholdTenths < 1 || thresholdTenths > maximumThresholdTenths)
        refuseThreshold(formatThreshold(thresholdTenths));
}

int parseRadius(std::string_view text)
{
    const int radius = parseInteger(text).value_or(0);
    if (radius < 1 || radius > BlurSettings::maximumRadius)
        refuseRadius(text);
    return radius;
}

int parseThreshold(std::string_view text)
{
    const double tenths = parseDecimal(text).value_or(0) * 10;
    const double whole = std::round(tenths);
    if (whole < 1 || whole > BlurSettings::maximumThresholdTenths || std::abs(tenths - whole) > 1e-6)
        refuseThreshold(text);
    return static_cast<int>(whole);
}

std::string formatThreshold(int tenths)
{
    const long long size = std::llabs(tenths);
    std::string text = (tenths < 0 ? "-" : "") + std::to_string(size / 10);
    if (size % 10 != 0)
        text += "." + std::to_string(size % 10);
    return text;
}

} // namespace satin
