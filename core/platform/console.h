#pragma once

// The standard streams of a command-line program. Any thread may call.

#include <optional>

namespace satin::platform {

enum class Stream { Output, Errors };

bool isTerminal(Stream stream);

/// The width of the stream's terminal in characters, or nothing if it is unknown.
std::optional<int> terminalColumns(Stream stream);

/// Call it first in `main`. A closed standard stream gets a stand-in, or the next file opened would take its
/// place and receive the messages. And a write past the limit on file sizes fails, like one to a full disk,
/// instead of ending the program. On Windows the streams pass bytes unchanged, the console reads them as
/// UTF-8, and paths may be long.
void prepareProgram();

} // namespace satin::platform
