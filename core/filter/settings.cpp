#include "filter/settings.h"

#include "base/error.h"
#include "base/text.h"

namespace satin {
namespace {

[[noreturn]] void refuse(const std::string& rule, std::string_view text)
{
    throw Error(Error::Kind::Usage, rule + ", not \"" + std::string(text) + "\"");
}

int checkedPasses(int passes, std::string_view text)
{
    if (passes < 1 || passes > Settings::maximumPasses)
        refuse("the number of passes must be a whole number from 1 to 5", text);
    return passes;
}

int checkedAmount(int amount, std::string_view text)
{
    if (amount < 0 || amount > 100)
        refuse("the amount must be a whole percentage from 0 to 100", text);
    return amount;
}

TonalRange checkedTones(TonalRange tones, std::string_view text)
{
    if (tones.low < 0 || tones.low > tones.high || tones.high > 255 || tones.softness < 0 ||
        tones.softness > 255)
        refuse("the tonal range must be LOW,HIGH or LOW,HIGH,SOFTNESS from 0 to 255, low first", text);
    return tones;
}

} // namespace

void Settings::validate() const
{
    blur.validate();
    checkedPasses(passes, std::to_string(passes));
    checkedAmount(amount, std::to_string(amount));
    checkedTones(
        tones,
        joined({std::to_string(tones.low), std::to_string(tones.high), std::to_string(tones.softness)}, ","));
}

Mode parseMode(std::string_view text)
{
    for (const Mode mode : {Mode::Rgb, Mode::Luma, Mode::Chroma}) {
        if (lowered(trimmed(text)) == nameOf(mode))
            return mode;
    }
    refuse("the mode must be rgb, luma or chroma", text);
}

int parsePasses(std::string_view text)
{
    return checkedPasses(parseInteger(text).value_or(-1), text);
}

int parseAmount(std::string_view text)
{
    std::string_view number = trimmed(text);
    if (number.ends_with('%'))
        number.remove_suffix(1);
    return checkedAmount(parseInteger(number).value_or(-1), text);
}

TonalRange parseTonalRange(std::string_view text)
{
    const auto pieces = split(text, ',');
    const auto piece = [&](std::size_t index) { return parseInteger(pieces[index]).value_or(-1); };
    TonalRange tones{.low = -1};
    if (pieces.size() == 2)
        tones = {.low = piece(0), .high = piece(1)};
    else if (pieces.size() == 3)
        tones = {piece(0), piece(1), piece(2)};
    return checkedTones(tones, text);
}

std::string_view nameOf(Mode mode)
{
    return mode == Mode::Luma ? "luma" : mode == Mode::Chroma ? "chroma" : "rgb";
}

} // namespace satin
