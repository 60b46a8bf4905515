#pragma once

// What differs between the systems by no more than a name.

namespace satin::platform {

#ifdef _WIN32
inline constexpr bool isWindows = true;
#else
inline constexpr bool isWindows = false;
#endif

/// Ends the name of a program's file.
inline constexpr const char* programSuffix = isWindows ? ".exe" : "";
/// The library that leads to the OpenCL drivers.
inline constexpr const char* openClLoader = isWindows ? "OpenCL.dll" : "libOpenCL.so.1";

} // namespace satin::platform
