#pragma once

// A layer's settings as people type them, in flags and in recipes. All of it follows the operations' tables.
// Any thread may call.

#include "edit/edit.h"

#include <span>

namespace satin {

/// The settings of the layer's operation, and its amount. The main ones come first.
std::vector<Setting> settingsOf(const Layer& layer);

/// Sets one of those from what a person typed. Throws a Usage error that says what is allowed.
void setFromText(Layer& layer, const Parameter& parameter, std::string_view text);

/// The parameter's long flag, such as `--radius`.
std::string flagOf(const Parameter& parameter);

/// The flags for what is no parameter: a layer's tonal range, mask, selection and flat area, and the edit's
/// precision.
inline constexpr const char* tonesFlag = "--tones";
inline constexpr const char* maskFlag = "--mask";
inline constexpr const char* selectFlag = "--select";
inline constexpr const char* flatAreaFlag = "--flat-area";
inline constexpr const char* precisionFlag = "--precision";

/// As `X,Y,W,H`, which `parseRegion` reads.
std::string formatRegion(Rect region);
/// Reads 16, or `file` for the picture's own depth. Throws a Usage error for anything else.
Precision parsePrecision(std::string_view text);
/// These read `wrap` and `-0.5`, and throw a Usage error that says what is allowed.
Border parseBorder(std::string_view text);
int parseExposure(std::string_view text);

/// What `--select` and a recipe's `select` take for an automatic mask.
const char* nameOf(AutoMask selection);
/// Reads those names. Throws a Usage error for anything else.
AutoMask parseSelection(std::string_view text);

enum class FlagStyle { Long, Short };

/// The flags and values that give this layer, with the file of its mask. Standard settings are left out, but
/// for the operation's main ones that are not zero.
std::vector<std::string> flagsOf(const Layer& layer, FlagStyle style = FlagStyle::Long);

/// The same for what an edit has beside its layers.
std::vector<std::string> flagsOf(const Edit& edit);

/// The path as an argument that cannot be taken for a flag.
std::string argumentOf(const std::filesystem::path& path);

/// The places of the layers whose operation is of this kind, whatever its settings.
std::vector<std::size_t> layersWith(const Operation& kind, const Edit& edit);

/// A subcommand of satin-cli that runs one operation, with a flag for each of its parameters.
struct OperationCommand {
    std::string_view name;
    Operation operation;
    /// For `--help`, in English.
    std::string_view summary;
};

std::span<const OperationCommand> operationCommands();

/// The subcommand whose flags can give the whole edit. Null if the edit needs a recipe.
const OperationCommand* commandFor(const Edit& edit);

} // namespace satin
