#include "platform/mapped_file.h"

#include "platform/windows/handles.h"

namespace satin::platform {
namespace {

/// Reading a page of a share or a card that has gone would end the program, so those are not mapped.
FileDescriptor sectionOf(const InputFile& file)
{
    const HANDLE handle = handleOf(file.descriptor());
    const std::wstring path =
        pathFrom([&](wchar_t* out, DWORD room) { return GetFinalPathNameByHandleW(handle, out, room, 0); });
    constexpr std::size_t rootLength = std::wstring_view(LR"(\\?\C:\)").size();
    if (GetDriveTypeW(path.substr(0, rootLength).c_str()) != DRIVE_FIXED)
        throw std::system_error(std::make_error_code(std::errc::not_supported));
    return owned(CreateFileMappingW(handle, nullptr, PAGE_READONLY, 0, 0, nullptr));
}

std::int64_t modificationTimeOf(const InputFile& file)
{
    FILE_BASIC_INFO dates{};
    GetFileInformationByHandleEx(handleOf(file.descriptor()), FileBasicInfo, &dates, sizeof dates);
    return dates.LastWriteTime.QuadPart;
}

} // namespace

MappedFile::MappedFile(const InputFile& file)
    : m_file(file), m_modified(modificationTimeOf(file)),
      m_mapping(sectionOf(file), file.size(), MemoryMapping::Access::Read)
{
}

MappedFile::~MappedFile() = default;

void MappedFile::releasePages() const
{
    // Unlocking pages that are not locked takes them out of the working set.
    VirtualUnlock(m_mapping.bytes().data(), m_mapping.bytes().size());
}

bool MappedFile::hasChanged() const
{
    return modificationTimeOf(m_file) != m_modified;
}

} // namespace satin::platform
