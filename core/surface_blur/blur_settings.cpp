#include "surface_blur/blur_settings.h"

#include "surface_blur/surface_blur.h"

#include <algorithm>

namespace satin {
namespace {

/// The operation's parameter, but for a plain number alone.
Parameter numberFor(std::string_view key)
{
    const auto keyOf = [](const Field<SurfaceBlur>& field) { return field.parameter.key; };
    Parameter number = std::ranges::find(SurfaceBlur::fields(), key, keyOf)->parameter;
    number.allowsAuto = false;
    return number;
}

} // namespace

void BlurSettings::validate() const
{
    for (const Field<SurfaceBlur>& field : SurfaceBlur::fields())
        field.parameter.check(field.get(SurfaceBlur::of(*this)));
}

int parseRadius(std::string_view text)
{
    return numberFor("radius").parse(text).value();
}

int parseThreshold(std::string_view text)
{
    return numberFor("threshold").parse(text).value();
}

std::string formatThreshold(int tenths)
{
    return numberFor("threshold").format(tenths);
}

} // namespace satin
