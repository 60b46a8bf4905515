#pragma once

// What `std::filesystem` gets wrong on Windows, where libstdc++ knows no network shares (`\\server\share`)
// and no links. Use these in place of its `absolute`, `canonical`, `weakly_canonical` and `lexically_normal`
// for any path that will be opened. A path's `string()` is UTF-8 there. Any thread may call.

#include <filesystem>

namespace satin::platform {

/// It follows no link.
std::filesystem::path absolutePath(const std::filesystem::path& path);

/// Without `.` and `..`. It follows no link.
std::filesystem::path normalPath(const std::filesystem::path& path);

/// Absolute, with no link, `.` or `..` in it. The file need not exist.
std::filesystem::path resolvedPath(const std::filesystem::path& path);

/// One spelling for all those that differ only in case, where the system takes them for the same.
std::filesystem::path caseFolded(const std::filesystem::path& path);

/// Whether a file of that name would be a device, as `con` and `aux.txt` are on Windows.
bool isDeviceName(const std::filesystem::path& name);

/// An absolute path as a relative one, to be kept below another folder: `/a` gives `a`, and `C:\a` gives
/// `C\a`.
std::filesystem::path unrooted(const std::filesystem::path& absolute);
/// The reverse.
std::filesystem::path rooted(const std::filesystem::path& relative);

} // namespace satin::platform
