#include "platform/windows/handles.h"

#include "platform/staged_file.h"

namespace satin {

FileDescriptor::~FileDescriptor()
{
    if (*this)
        CloseHandle(platform::handleOf(*this));
}

namespace platform {

FileDescriptor duplicated(HANDLE handle, bool isInheritable, HANDLE process)
{
    HANDLE copy = nullptr;
    DuplicateHandle(process, handle, GetCurrentProcess(), &copy, 0, isInheritable, DUPLICATE_SAME_ACCESS);
    return owned(copy);
}

FileDescriptor openExisting(const std::filesystem::path& path, DWORD access)
{
    return owned(CreateFileW(path.c_str(), access, shareEverything, nullptr, OPEN_EXISTING,
                             FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

FileDescriptor createTemporaryFile()
{
    std::error_code ignored;
    return owned(CreateFileW(hiddenNameIn(std::filesystem::temp_directory_path(ignored)).c_str(),
                             GENERIC_READ | GENERIC_WRITE, shareEverything, nullptr, CREATE_NEW,
                             FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

} // namespace platform
} // namespace satin
