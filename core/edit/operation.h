#pragma once

// What a layer does to its input. Operations are values, and any thread may call these functions.

#include "denoise/denoise.h"
#include "heal/heal.h"
#include "operation/list_parameter.h"
#include "surface_blur/surface_blur.h"

#include <variant>

namespace satin {

/// The list of operations. Each alternative has the members that the functions below are named after;
/// "Adding an operation" in docs/architecture.md goes through them.
using Operation = std::variant<SurfaceBlur, Denoise, Heal>;

/// Every operation, with its standard settings.
const std::vector<Operation>& allOperations();
/// With its standard settings. Throws a Usage error that names the unknown operation and the known ones.
Operation operationNamed(std::string_view name);

/// What a recipe calls it, such as `surface-blur`.
std::string_view nameOf(const Operation& operation);
/// What the window calls it.
Message titleOf(const Operation& operation);

/// A parameter, and its value in one operation.
struct Setting {
    const Parameter& parameter;
    Parameter::Value value;
};

/// Every parameter of the operation, in the order of its table.
std::vector<Setting> settingsOf(const Operation& operation);
/// Null if the operation has no such key.
const Parameter* findParameter(const Operation& operation, std::string_view key);
/// These throw a Usage error for a key that the operation lacks, or a value that is not allowed.
Parameter::Value valueOf(const Operation& operation, std::string_view key);
void setValue(Operation& operation, std::string_view key, Parameter::Value value);
void validate(const Operation& operation);
/// `listsIn` and `setListIn`, for any operation.
std::vector<List> listsOf(const Operation& operation);
void setList(Operation& operation, const List& list);

/// Whether it is ready to run: no setting is still `auto`, and it has any measurement that it needs.
bool isMeasured(const Operation& operation);
/// Throws a Usage error unless the operation is valid and measured.
void checkReady(const Operation& operation);
/// The operation with each `auto` replaced by what suits the picture, and with its measurement. It takes some
/// tens of milliseconds, unless the operation is measured already.
Operation measuredOn(const Operation& operation, const Original& original);

Footprint footprintOf(const Operation& operation);
/// Those of a list of layers or effects.
template <typename Holders>
std::vector<Footprint> footprintsOf(const Holders& holders)
{
    std::vector<Footprint> footprints;
    footprints.reserve(holders.size());
    for (const auto& holder : holders)
        footprints.push_back(footprintOf(holder.operation));
    return footprints;
}
Cost costOf(const Operation& operation, PixelFormat format);
/// An operation that looks much the same on a copy of the picture whose sides were halved so many times.
Operation draftOf(const Operation& operation, int halvings);
/// Operations that cannot be divided further. Run one after another, and followed by any texture, they give
/// the same result.
std::vector<Operation> stepsOf(const Operation& operation);
std::optional<Texture> textureOf(const Operation& operation);
/// The footprints of the steps, and then that of any texture.
std::vector<Footprint> stepFootprintsOf(const Operation& operation);

} // namespace satin
