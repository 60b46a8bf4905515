#include "platform/paths.h"

#include "platform/windows/handles.h"

namespace satin::platform {
namespace {

namespace fs = std::filesystem;

/// Empty if there is no such file.
std::wstring finalPathOf(const fs::path& path)
{
    const FileDescriptor file = openExisting(path, 0);
    if (!file)
        return {};
    const std::wstring text = pathFrom(
        [&](wchar_t* out, DWORD room) { return GetFinalPathNameByHandleW(handleOf(file), out, room, 0); });
    constexpr std::wstring_view share = LR"(\\?\UNC\)";
    constexpr std::wstring_view drive = LR"(\\?\)";
    if (text.starts_with(share))
        return LR"(\\)" + text.substr(share.size());
    return text.starts_with(drive) ? text.substr(drive.size()) : text;
}

} // namespace

fs::path absolutePath(const fs::path& path)
{
    const std::wstring whole = pathFrom(
        [&](wchar_t* out, DWORD room) { return GetFullPathNameW(path.c_str(), room, out, nullptr); });
    return whole.empty() ? path : fs::path(whole);
}

fs::path normalPath(const fs::path& path)
{
    return path.has_root_directory() ? absolutePath(path) : path.lexically_normal();
}

fs::path resolvedPath(const fs::path& path)
{
    const fs::path whole = absolutePath(path);
    if (std::wstring existing = finalPathOf(whole); !existing.empty())
        return existing;
    // A share's server is no folder, and has nothing above it.
    const bool isTop = !whole.parent_path().has_relative_path() && !whole.has_root_name();
    return isTop || !whole.has_relative_path() ? whole : resolvedPath(whole.parent_path()) / whole.filename();
}

fs::path caseFolded(const fs::path& path)
{
    std::wstring text = path.native();
    CharLowerBuffW(text.data(), static_cast<DWORD>(text.size()));
    return text;
}

bool isDeviceName(const fs::path& name)
{
    return absolutePath(name).native().starts_with(LR"(\\.\)");
}

fs::path unrooted(const fs::path& absolute)
{
    return fs::path(absolute.has_root_name() ? absolute.native().substr(0, 1) : L"shares") /
           absolute.relative_path();
}

fs::path rooted(const fs::path& relative)
{
    const std::wstring& text = relative.native();
    const std::size_t end = std::min(text.find_first_of(LR"(\/)"), text.size());
    return (end == 1 ? text.substr(0, 1) + L':' : LR"(\)") + text.substr(end);
}

} // namespace satin::platform
