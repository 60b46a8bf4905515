#include "platform/child_process.h"

#include "platform/windows/handles.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <sstream>

namespace satin::platform {
namespace {

/// The status that `killChild` gives a child. No crash has it.
constexpr DWORD killedStatus = STATUS_CONTROL_C_EXIT;

/// `NAME=value` for each variable, with a null after each.
std::wstring environmentBlockWith(const std::map<std::string, std::string>& changes)
{
    std::wstring block;
    for (const auto& [name, value] : changes)
        block += std::filesystem::path((name + '=').append(value)).native() + L'\0';
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                           FreeEnvironmentStringsW);
    for (const wchar_t* next = own.get(); next != nullptr && *next != 0;) {
        const std::wstring_view entry(next, std::wcslen(next) + 1);
        const auto isChanged = [&](const auto& change) {
            return entry.starts_with(std::filesystem::path(change.first + '=').native());
        };
        if (std::ranges::none_of(changes, isChanged))
            block += entry;
        next += entry.size();
    }
    return block;
}

/// Its processes end when its last handle is closed, as happens when this process ends.
FileDescriptor createJob()
{
    FileDescriptor job = owned(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    throwUnless(job && SetInformationJobObject(handleOf(job), JobObjectExtendedLimitInformation, &limits,
                                               sizeof limits) != 0);
    return job;
}

/// Says that a child inherits these handles and no others. They must outlive this.
class InheritedHandles {
public:
    explicit InheritedHandles(std::span<HANDLE> handles)
    {
        SIZE_T size = 0;
        InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
        m_bytes.resize(size);
        throwUnless(InitializeProcThreadAttributeList(list(), 1, 0, &size) != 0 &&
                    UpdateProcThreadAttribute(list(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.data(),
                                              handles.size_bytes(), nullptr, nullptr) != 0);
    }
    ~InheritedHandles() { DeleteProcThreadAttributeList(list()); }

    InheritedHandles(const InheritedHandles&) = delete;
    InheritedHandles& operator=(const InheritedHandles&) = delete;

    LPPROC_THREAD_ATTRIBUTE_LIST list()
    {
        return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(m_bytes.data());
    }

private:
    std::vector<std::byte> m_bytes;
};

Ending endingOf(DWORD status)
{
    using enum Ending::Cause;
    constexpr DWORD statusOfAbort = 3;
    constexpr DWORD firstFault = 0x80000000;
    switch (status) {
    case killedStatus:
        return {Kill};
    case statusOfAbort:
    case STATUS_STACK_BUFFER_OVERRUN: // Which is what the C library's `abort` raises.
        return {Abort};
    case STATUS_ACCESS_VIOLATION:
        return {SegmentationFault};
    case STATUS_IN_PAGE_ERROR:
        return {BusError};
    case STATUS_ILLEGAL_INSTRUCTION:
        return {IllegalInstruction};
    default:
        if (status < firstFault)
            return {Exit, static_cast<int>(status)};
        return {.cause = OtherFault, .faultName = (std::ostringstream() << "0x" << std::hex << status).str()};
    }
}

} // namespace

// The socket is the child's standard input.
Child startChild(const std::filesystem::path& program, const std::map<std::string, std::string>& environment,
                 const FileDescriptor& socket)
{
    // The child inherits this. Otherwise a library that it lacks would put up a dialog.
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);

    Child child{.output = createTemporaryFile(), .job = createJob()};
    throwUnless(static_cast<bool>(child.output));
    const FileDescriptor input = duplicated(handleOf(socket), /*isInheritable=*/true);
    const FileDescriptor output = duplicated(handleOf(child.output), /*isInheritable=*/true);
    throwUnless(input && output);
    std::array handles{handleOf(input), handleOf(output)};
    InheritedHandles inherited(handles);

    STARTUPINFOEXW startup{{.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                            .hStdInput = handleOf(input),
                            .hStdOutput = handleOf(output),
                            .hStdError = handleOf(output)},
                           inherited.list()};
    constexpr DWORD flags =
        CREATE_SUSPENDED | DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
    PROCESS_INFORMATION started{};
    throwUnless(CreateProcessW(program.c_str(), nullptr, nullptr, nullptr, TRUE, flags,
                               environmentBlockWith(environment).data(), nullptr, &startup.StartupInfo,
                               &started) != 0);
    child.id = static_cast<ProcessId>(started.dwProcessId);
    child.process = owned(started.hProcess);
    const FileDescriptor thread = owned(started.hThread);
    if (const std::error_code error =
            errorUnless(AssignProcessToJobObject(handleOf(child.job), started.hProcess) != 0)) {
        TerminateProcess(started.hProcess, killedStatus);
        throw std::system_error(error);
    }
    ResumeThread(started.hThread);
    return child;
}

FileDescriptor joinParent()
{
    const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    if (GetFileType(input) != FILE_TYPE_PIPE)
        return {};
    FileDescriptor socket = duplicated(input);
    std::freopen("NUL", "r", stdin);
    _set_abort_behavior(0, _WRITE_ABORT_MSG | _CALL_REPORTFAULT);
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* fault) -> LONG {
        return TerminateProcess(GetCurrentProcess(), fault->ExceptionRecord->ExceptionCode);
    });
    return socket;
}

std::optional<Ending> killChild(const Child& child, std::chrono::milliseconds patience)
{
    TerminateJobObject(handleOf(child.job), killedStatus);
    DWORD status = 0;
    if (WaitForSingleObject(handleOf(child.process), static_cast<DWORD>(patience.count())) != WAIT_OBJECT_0 ||
        GetExitCodeProcess(handleOf(child.process), &status) == 0)
        return std::nullopt;
    return endingOf(status);
}

std::chrono::nanoseconds cpuTimeOf(const Child& child)
{
    FILETIME ignored{};
    FILETIME inKernel{};
    FILETIME inUser{};
    GetProcessTimes(handleOf(child.process), &ignored, &ignored, &inKernel, &inUser);
    return std::chrono::nanoseconds(100) *
           (std::bit_cast<std::int64_t>(inKernel) + std::bit_cast<std::int64_t>(inUser));
}

std::string lastOutput(const Child& child, std::size_t count)
{
    const DWORD size = GetFileSize(handleOf(child.output), nullptr);
    std::string text(std::min<std::size_t>(count, size), '\0');
    OVERLAPPED place{};
    place.Offset = size - static_cast<DWORD>(text.size());
    DWORD read = 0;
    ReadFile(handleOf(child.output), text.data(), static_cast<DWORD>(text.size()), &read, &place);
    text.resize(read);
    return text;
}

} // namespace satin::platform
