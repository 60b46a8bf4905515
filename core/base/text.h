#pragma once

// Reading text: what people type, the environment and small files. Nothing here depends on the locale.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace satin {

std::string_view trimmed(std::string_view text);

/// Lowers the ASCII letters and leaves every other byte alone.
std::string lowered(std::string_view text);

bool contains(std::string_view text, std::string_view part);
/// `prefixes` and `parts` are separated by spaces.
bool startsWithAny(std::string_view text, std::string_view prefixes);
bool containsAny(std::string_view text, std::string_view parts);

/// The trimmed pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string joined(const std::vector<std::string>& pieces, std::string_view separator);

/// A whole number that fills the text, or nothing.
std::optional<int> parseInteger(std::string_view text);

/// A finite number that fills the text, with a decimal point or a decimal comma, or nothing.
std::optional<double> parseDecimal(std::string_view text);

/// A number as a whole count of steps, or nothing if it lies between two. So `7`, `7.0` and `7,0` are all 7
/// steps of one, and `7.5` is 75 steps of a tenth.
std::optional<int> parseSteps(std::string_view text, int stepsPerUnit = 1);

/// An environment variable's value; empty if it is not set.
std::string environmentText(const char* name);

/// A file's contents; empty if it cannot be read.
std::string fileText(const std::filesystem::path& path);

} // namespace satin
