#include "platform/folders.h"

#include "platform/staged_file.h"
#include "platform/windows/handles.h"

#include <cstdlib>

namespace satin::platform {
namespace {

namespace fs = std::filesystem;

FolderEntry entryOf(const fs::path& folder, const WIN32_FIND_DATAW& found)
{
    const auto has = [&](DWORD attribute) { return (found.dwFileAttributes & attribute) != 0; };
    return {folder / found.cFileName,
            has(FILE_ATTRIBUTE_DIRECTORY) ? fs::file_type::directory : fs::file_type::regular,
            // Symbolic links and junctions are surrogates. The placeholders of cloud storage are not.
            has(FILE_ATTRIBUTE_REPARSE_POINT) && IsReparseTagNameSurrogate(found.dwReserved0) != 0,
            has(FILE_ATTRIBUTE_HIDDEN) || found.cFileName[0] == L'.'};
}

} // namespace

// MinGW's `directory_iterator` fails in a folder whose path has over 260 characters.
std::vector<FolderEntry> listFolder(const fs::path& folder, std::error_code& error)
{
    std::vector<FolderEntry> entries;
    if (folder.empty()) {
        error = std::make_error_code(std::errc::no_such_file_or_directory);
        return entries;
    }
    WIN32_FIND_DATAW found{};
    const HANDLE search = FindFirstFileExW((folder / "*").c_str(), FindExInfoBasic, &found,
                                           FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
    if (search == INVALID_HANDLE_VALUE) {
        // An empty drive has not even the entry for itself.
        error = errorUnless(GetLastError() == ERROR_FILE_NOT_FOUND);
        return entries;
    }
    do {
        if (const std::wstring_view name = found.cFileName; name != L"." && name != L"..")
            entries.push_back(entryOf(folder, found));
    } while (FindNextFileW(search, &found) != 0);
    error = errorUnless(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return entries;
}

fs::path usualUserFolder(UserFolder kind)
{
    // Settings roam with the user. Edits and caches belong to this machine's files and drivers.
    const wchar_t* base = _wgetenv(kind == UserFolder::Config ? L"APPDATA" : L"LOCALAPPDATA");
    const fs::path folder = fs::path(base != nullptr ? base : L"\\") / "Satin";
    return kind == UserFolder::Cache ? folder / "cache" : folder;
}

fs::path makeTemporaryFolder(const std::string& prefix)
{
    // The temporary folder is already this user's alone.
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error) / prefix += hiddenNameIn({}).stem();
    return !error && fs::create_directory(folder, error) ? folder : fs::path();
}

} // namespace satin::platform
