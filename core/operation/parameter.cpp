#include "operation/parameter.h"

#include "base/error.h"
#include "base/spelling.h"
#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace satin {
namespace {

constexpr std::string_view autoName = "auto";

bool isChoice(const Parameter& parameter, int value)
{
    return value >= 0 && value < std::ssize(parameter.choices);
}

Message allowedValues(const Parameter& parameter)
{
    if (!parameter.choices.empty()) {
        std::vector<Message> names;
        names.reserve(parameter.choices.size());
        for (const Parameter::Choice& choice : parameter.choices)
            names.push_back(Message::verbatim(std::string(choice.name)));
        return oneOf(names);
    }
    const std::string least = parameter.format(parameter.minimum);
    const std::string most = parameter.format(parameter.maximum);
    if (parameter.stepsPerUnit > 1)
        return Message("range-decimal", "a number from %1 to %2 in steps of %3", least, most,
                       parameter.format(1));
    if (parameter.unit == Parameter::Unit::Percent)
        return Message("range-percent", "a whole percentage from %1 to %2", least, most);
    return Message("range-whole", "a whole number from %1 to %2", least, most);
}

[[noreturn]] void refuse(const Parameter& parameter, std::string_view text)
{
    throw Error(Error::Kind::Usage, Message("parameter-value", "%1 must be %2, not \"%3\"", parameter.noun,
                                            allowedValues(parameter), text));
}

} // namespace

Parameter::Value Parameter::parse(std::string_view text) const
{
    std::string typed = lowered(trimmed(text));
    if (allowsAuto && typed == autoName)
        return std::nullopt;

    if (!choices.empty()) {
        const auto choice =
            std::ranges::find_if(choices, [&](const Choice& one) { return isSameName(one.name, typed); });
        if (choice == choices.end())
            refuse(*this, text);
        return static_cast<int>(choice - choices.begin());
    }

    if (unit == Unit::Percent && typed.ends_with('%'))
        typed.pop_back();
    if (unit == Unit::Pixels && typed.ends_with("px"))
        typed.resize(typed.size() - 2);
    const auto steps = parseSteps(typed, stepsPerUnit);
    if (!steps || *steps < minimum || *steps > maximum)
        refuse(*this, text);
    return steps;
}

std::string Parameter::format(Value value) const
{
    if (!value)
        return std::string(autoName);
    if (isChoice(*this, *value))
        return std::string(choices[*value].name);

    const long long size = std::llabs(*value);
    const std::string whole = (*value < 0 ? "-" : "") + std::to_string(size / stepsPerUnit);
    return size % stepsPerUnit == 0 ? whole : whole + "." + std::to_string(size % stepsPerUnit);
}

bool Parameter::allows(Value value) const
{
    if (!value)
        return allowsAuto;
    return choices.empty() ? *value >= minimum && *value <= maximum : isChoice(*this, *value);
}

void Parameter::check(Value value) const
{
    if (!allows(value))
        refuse(*this, format(value));
}

} // namespace satin
