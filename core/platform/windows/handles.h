#pragma once

// Windows's header, and its handles as `FileDescriptor`s. Only this folder includes it.

#include "platform/file_descriptor.h"
#include "platform/system_errors.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>

namespace satin::platform {

inline constexpr DWORD shareEverything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

inline HANDLE handleOf(const FileDescriptor& descriptor)
{
    return LongToHandle(descriptor.get());
}

/// None for either of Windows's two ways to give no handle.
inline FileDescriptor owned(HANDLE handle)
{
    return handle == nullptr ? FileDescriptor() : FileDescriptor(HandleToLong(handle));
}

/// The last call's error, unless it succeeded.
inline std::error_code errorUnless(bool succeeded)
{
    return succeeded ? std::error_code() : lastError();
}

inline void throwUnless(bool succeeded)
{
    if (!succeeded)
        throw std::system_error(lastError());
}

/// A handle of this process's own to what `handle` means in `process`.
FileDescriptor duplicated(HANDLE handle, bool isInheritable = false, HANDLE process = GetCurrentProcess());

/// Opens a file or a folder that exists, and leaves other programs free to change, rename or delete it.
FileDescriptor openExisting(const std::filesystem::path& path, DWORD access);

/// An empty file that goes with its last handle. Windows keeps it in memory as long as there is room.
FileDescriptor createTemporaryFile();

/// Calls a function that fills a buffer with a path and gives its length, or the length that it needs.
template <typename Fill>
std::wstring pathFrom(const Fill& fill)
{
    constexpr DWORD longestPath = 32767;
    std::wstring text(MAX_PATH, L'\0');
    DWORD length = fill(text.data(), MAX_PATH);
    if (length >= MAX_PATH) {
        text.resize(longestPath);
        length = fill(text.data(), longestPath);
    }
    text.resize(length < longestPath ? length : 0);
    return text;
}

} // namespace satin::platform
