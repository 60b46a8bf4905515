#include "filter/settings.h"

#include "edit/operation.h"

namespace satin {

void Settings::validate() const
{
    satin::validate(operation());
    blend().validate();
}

Mode parseMode(std::string_view text)
{
    return static_cast<Mode>(findParameter(SurfaceBlur{}, "mode")->parse(text).value());
}

int parsePasses(std::string_view text)
{
    return findParameter(SurfaceBlur{}, "passes")->parse(text).value();
}

int parseAmount(std::string_view text)
{
    return Blend::amountParameter().parse(text).value();
}

std::string_view nameOf(Mode mode)
{
    return findParameter(SurfaceBlur{}, "mode")->choices.at(static_cast<std::size_t>(mode)).name;
}

} // namespace satin
