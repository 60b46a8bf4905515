#pragma once

#include "base/message.h"

#include <optional>

namespace satin {

/// One row of an operation's table. Recipes, flags, help, JSON and the window's controls are all made from
/// these rows, so none of them lists parameters itself.
struct Parameter {
    /// A number of steps, or the index of a choice. Absent for `auto`: to be measured on each picture.
    using Value = std::optional<int>;

    enum class Unit { None, Pixels, Levels, Percent };

    struct Choice {
        /// What people type and recipes hold.
        std::string_view name;
        Message label;
    };

    /// The key in recipes and JSON. The flag is the same, with hyphens for underscores.
    std::string_view key;
    /// The short flag, or zero.
    char letter = 0;
    /// A control's title, such as "Radius".
    Message label;
    /// The subject of a sentence, such as "the radius".
    Message noun;
    /// Whole sentences, for a tool tip.
    Message explanation;
    /// One English clause for `--help`, which adds the range and the default.
    std::string_view summary;

    Unit unit = Unit::None;
    /// In steps. Unused where there are choices.
    int minimum = 0;
    int maximum = 0;
    /// 1, or 10 for a value that counts tenths.
    int stepsPerUnit = 1;
    std::vector<Choice> choices;
    bool allowsAuto = false;
    /// What a missing key or flag means.
    Value standard;

    /// Whether the window shows it without a click.
    bool isMain = false;
    /// Above 1, the low values get more of a slider's travel.
    double sliderCurve = 1;

    /// Reads what a person typed: `7`, `7.0`, `7,5`, `60%`, `Luma` or `auto`. Throws a Usage error that says
    /// what is allowed.
    Value parse(std::string_view text) const;
    /// What `parse` reads back, in any locale.
    std::string format(Value value) const;
    bool allows(Value value) const;
    /// Throws the error that `parse` would for this value.
    void check(Value value) const;
};

} // namespace satin
