#include "platform/socket.h"

#include "platform/staged_file.h"
#include "platform/windows/handles.h"

#include <algorithm>
#include <array>

namespace satin::platform {
namespace {

/// Comes before each message. The receiver copies the handles out of the sender's process.
struct Preamble {
    std::uint32_t length = 0;
    DWORD sender = 0;
    std::uint32_t handleCount = 0;
    std::array<int, mostDescriptorsSent> handles{};
};

struct Transfer {
    enum class Outcome { Done, TimedOut, Failed };

    Outcome outcome = Outcome::Failed;
    DWORD count = 0;
};

/// `start` begins a read or a write. The pipes are overlapped because only then can a wait end.
template <typename Start>
Transfer transfer(const FileDescriptor& pipe, DWORD milliseconds, const Start& start)
{
    const FileDescriptor finished = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
    OVERLAPPED request{.hEvent = handleOf(finished)};
    if (!finished || (start(handleOf(pipe), &request) == 0 && GetLastError() != ERROR_IO_PENDING))
        return {};
    if (WaitForSingleObject(request.hEvent, milliseconds) != WAIT_OBJECT_0)
        CancelIoEx(handleOf(pipe), &request);
    if (DWORD count = 0; GetOverlappedResult(handleOf(pipe), &request, &count, TRUE) != 0)
        return {Transfer::Outcome::Done, count};
    return {GetLastError() == ERROR_OPERATION_ABORTED ? Transfer::Outcome::TimedOut
                                                      : Transfer::Outcome::Failed};
}

Transfer readPipe(const FileDescriptor& pipe, void* bytes, std::size_t size, DWORD milliseconds = INFINITE)
{
    return transfer(pipe, milliseconds, [&](HANDLE handle, OVERLAPPED* request) {
        return ReadFile(handle, bytes, static_cast<DWORD>(size), nullptr, request);
    });
}

} // namespace

std::pair<FileDescriptor, FileDescriptor> createSocketPair()
{
    constexpr DWORD bufferBytes = 256 << 10;
    const std::wstring name = LR"(\\.\pipe\)" + hiddenNameIn({}).stem().native();
    // It has one instance, so once the other end is open, nobody else can connect.
    FileDescriptor first = owned(CreateNamedPipeW(
        name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, bufferBytes, bufferBytes, 0, nullptr));
    throwUnless(static_cast<bool>(first));
    FileDescriptor second = owned(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                                              OPEN_EXISTING, FILE_FLAG_OVERLAPPED, nullptr));
    throwUnless(static_cast<bool>(second));
    return {std::move(first), std::move(second)};
}

bool sendMessage(const FileDescriptor& socket, std::string_view bytes, std::span<const int> descriptors)
{
    if (descriptors.size() > mostDescriptorsSent)
        return false;
    Preamble preamble{static_cast<std::uint32_t>(bytes.size()), GetCurrentProcessId(),
                      static_cast<std::uint32_t>(descriptors.size())};
    std::ranges::copy(descriptors, preamble.handles.begin());
    const std::string frame =
        std::string(reinterpret_cast<const char*>(&preamble), sizeof preamble).append(bytes);
    const auto write = [&](HANDLE pipe, OVERLAPPED* request) {
        return WriteFile(pipe, frame.data(), static_cast<DWORD>(frame.size()), nullptr, request);
    };
    return transfer(socket, INFINITE, write).count == frame.size();
}

bool waitUntilReadable(const FileDescriptor& socket, std::optional<std::chrono::milliseconds> timeout)
{
    // A read of no bytes ends when there is something to read.
    char none = 0;
    return readPipe(socket, &none, 0, timeout ? static_cast<DWORD>(timeout->count()) : INFINITE).outcome !=
           Transfer::Outcome::TimedOut;
}

std::optional<MessageHeader> receiveHeader(const FileDescriptor& socket)
{
    Preamble preamble;
    if (readPipe(socket, &preamble, sizeof preamble).count != sizeof preamble ||
        preamble.handleCount > mostDescriptorsSent)
        return std::nullopt;
    MessageHeader header{preamble.length};
    if (preamble.handleCount == 0)
        return header;
    const FileDescriptor sender = owned(OpenProcess(PROCESS_DUP_HANDLE, FALSE, preamble.sender));
    if (!sender)
        return std::nullopt;
    for (const int handle : std::span(preamble.handles).first(preamble.handleCount))
        header.descriptors.push_back(duplicated(LongToHandle(handle), false, handleOf(sender)));
    return header;
}

std::size_t receiveSome(const FileDescriptor& socket, std::span<char> bytes)
{
    return readPipe(socket, bytes.data(), bytes.size()).count;
}

} // namespace satin::platform
