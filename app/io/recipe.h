#pragma once

// Settings as a small JSON file, described in docs/command-line.md. Any thread may call.

#include "filter/settings.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace satin::io {

struct Recipe {
    Settings settings;
    /// Whether each image gets the threshold that `suggestThreshold` gives it, in place of the one in
    /// `settings`.
    bool autoThreshold = false;
    /// The mask's file, or empty.
    std::filesystem::path mask;

    bool operator==(const Recipe&) const = default;
};

/// Takes a number or `auto`, as a person typed it. Throws a Usage error for anything else.
void setThreshold(Recipe& recipe, std::string_view text);

/// Throws a Usage error that names the unknown key, the bad value or the newer version.
Recipe parseRecipe(std::string_view text);
std::string formatRecipe(const Recipe& recipe);

/// A file names its mask relative to itself, so that the two can move together. Here `Recipe::mask` is a
/// path that can be opened as it is. Errors name the file.
Recipe readRecipe(const std::filesystem::path& path);
/// Replaces any older file. The mask is only named: save it with `writeMask`.
void writeRecipe(const std::filesystem::path& path, const Recipe& recipe);

} // namespace satin::io
