#include "edit/development.h"

#include "base/error.h"
#include "base/never_destroyed.h"
#include "base/spelling.h"
#include "base/text.h"

namespace satin {

const Parameter& WhiteBalance::kelvinParameter()
{
    static const NeverDestroyed<Parameter> parameter({
        .key = "temperature",
        .label = Message("temperature-label", "Temperature"),
        .noun = Message("temperature-noun", "the temperature"),
        .explanation = Message("temperature-explanation",
                               "The colour of the light, in kelvin. Higher makes the picture warmer."),
        .minimum = 2000,
        .maximum = 15'000,
        .standard = WhiteBalance().kelvin,
    });
    return *parameter;
}

const Parameter& WhiteBalance::tintParameter()
{
    static const NeverDestroyed<Parameter> parameter({
        .key = "tint",
        .label = Message("tint-label", "Tint"),
        .noun = Message("tint-noun", "the tint"),
        .explanation =
            Message("tint-explanation", "Lower makes the picture greener, and higher more magenta."),
        .minimum = -150,
        .maximum = 150,
        .standard = 0,
    });
    return *parameter;
}

WhiteBalance parseWhiteBalance(std::string_view text)
{
    using enum WhiteBalance::Kind;
    if (isSameName(text, "camera") || isSameName(text, "auto"))
        return {isSameName(text, "auto") ? Auto : Camera};
    const std::vector<std::string_view> parts = split(text, ',');
    std::string kelvin = parts.empty() ? "" : lowered(trimmed(parts.front()));
    if (kelvin.ends_with('k'))
        kelvin.pop_back();
    if (parts.size() > 2 || !parseDecimal(kelvin))
        throw Error(
            Error::Kind::Usage,
            Message(
                "white-balance-value",
                "the white balance must be camera, auto, or kelvin and a tint such as 5200,10, not \"%1\"",
                text));
    return {Stated, WhiteBalance::kelvinParameter().parse(kelvin).value(),
            parts.size() == 2 ? WhiteBalance::tintParameter().parse(parts.back()).value() : 0};
}

std::string formatWhiteBalance(const WhiteBalance& balance)
{
    if (balance.kind != WhiteBalance::Kind::Stated)
        return balance.kind == WhiteBalance::Kind::Auto ? "auto" : "camera";
    return std::to_string(balance.kelvin) + ',' + std::to_string(balance.tint);
}

} // namespace satin
