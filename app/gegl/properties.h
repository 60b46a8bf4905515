#pragma once

// An operation's table of parameters, as GObject properties. GIMP makes its sliders from them.

#include "operation/parameter.h"

#include <glib-object.h>

namespace satin::gegl {

/// A new, floating description. `owner` tells the types of two operations' choices apart.
GParamSpec* specOf(const Parameter& parameter, const std::string& owner);
GParamSpec* deviceSpec();

/// Between a parameter's steps and a value of its property, which GObject has held within its range.
int stepsIn(const GValue& value, const Parameter& parameter);
void putSteps(GValue& value, const Parameter& parameter, int steps);

} // namespace satin::gegl
