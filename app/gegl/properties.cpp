#include "gegl/properties.h"

#include <gegl-plugin.h>

#include <cmath>

namespace satin::gegl {
namespace {

// GEGL's own flag lies outside GLib's enumeration.
// NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
const auto flags = static_cast<GParamFlags>(G_PARAM_READWRITE | G_PARAM_CONSTRUCT | GEGL_PARAM_PAD_INPUT);

/// GLib keeps the pointers that it is given.
const char* lasting(std::string_view text)
{
    return g_intern_string(std::string(text).c_str());
}

GType enumerationOf(const Parameter& parameter, const std::string& owner)
{
    const char* name = lasting(owner + "-" + std::string(parameter.key));
    if (const GType known = g_type_from_name(name); known != 0)
        return known;
    // With a row of zeros at the end.
    auto* values = g_new0(GEnumValue, parameter.choices.size() + 1);
    for (int index = 0; const Parameter::Choice& choice : parameter.choices) {
        values[index] = {index, lasting(choice.label.text()), lasting(choice.name)};
        ++index;
    }
    return g_enum_register_static(name, values);
}

} // namespace

GParamSpec* specOf(const Parameter& parameter, const std::string& owner)
{
    const char* name = lasting(parameter.key);
    const char* label = lasting(parameter.label.text());
    const char* explanation = lasting(parameter.explanation.text());
    const int standard = parameter.standard.value();
    if (!parameter.choices.empty())
        return gegl_param_spec_enum(name, label, explanation, enumerationOf(parameter, owner), standard,
                                    flags);
    if (parameter.stepsPerUnit == 1) {
        return gegl_param_spec_int(name, label, explanation, parameter.minimum, parameter.maximum, standard,
                                   parameter.minimum, parameter.maximum, parameter.sliderCurve, flags);
    }
    const auto units = [&parameter](int steps) { return 1.0 * steps / parameter.stepsPerUnit; };
    GParamSpec* spec = gegl_param_spec_double(
        name, label, explanation, units(parameter.minimum), units(parameter.maximum), units(standard),
        units(parameter.minimum), units(parameter.maximum), parameter.sliderCurve, flags);
    gegl_param_spec_double_set_steps(GEGL_PARAM_SPEC_DOUBLE(spec), units(1), 1);
    gegl_param_spec_double_set_digits(GEGL_PARAM_SPEC_DOUBLE(spec), 1);
    return spec;
}

GParamSpec* deviceSpec()
{
    GParamSpec* spec = g_param_spec_string(
        "device", "Device",
        "auto, gpu, cpu, builtin, or part of a device's name. Each gives the same pixels.", "auto", flags);
    // It is for scripts. GIMP would start a driver for each letter that is typed.
    gegl_param_spec_set_property_key(spec, "visible", "0");
    return spec;
}

int stepsIn(const GValue& value, const Parameter& parameter)
{
    if (!parameter.choices.empty())
        return g_value_get_enum(&value);
    return parameter.stepsPerUnit == 1
               ? g_value_get_int(&value)
               : static_cast<int>(std::lround(g_value_get_double(&value) * parameter.stepsPerUnit));
}

void putSteps(GValue& value, const Parameter& parameter, int steps)
{
    if (!parameter.choices.empty())
        g_value_set_enum(&value, steps);
    else if (parameter.stepsPerUnit == 1)
        g_value_set_int(&value, steps);
    else
        g_value_set_double(&value, 1.0 * steps / parameter.stepsPerUnit);
}

} // namespace satin::gegl
