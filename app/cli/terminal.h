#pragma once

// Results go to standard output, and everything else to standard error. Any thread may call.

#include "base/error.h"

#include <string_view>

namespace satin::cli {

/// Writes and flushes a result. Throws a File error if standard output does not take it.
void print(std::string_view text);

/// A message after the program's name, and any evidence below it.
void say(std::string_view message, std::string_view details = {});
void complain(const Error& error);

/// Whether a person is watching standard error.
bool isWatched();

/// Replaces the last line on a terminal, and does nothing elsewhere. An empty text clears it.
void showProgress(std::string_view text);

} // namespace satin::cli
