#include "base/system_message.h"

#include "base/never_destroyed.h"
#include "base/text.h"
#include "platform/system_errors.h"

namespace satin {

Message systemMessage(std::error_code error)
{
    using enum std::errc;
    // In the words of the GNU C library, which are the ones that people search for.
    static const NeverDestroyed<std::vector<std::pair<std::error_condition, Message>>> common({
        {no_such_file_or_directory, Message("system-no-such-file", "no such file or directory")},
        {not_a_directory, Message("system-not-a-folder", "not a directory")},
        {is_a_directory, Message("system-is-a-folder", "is a directory")},
        {permission_denied, Message("system-permission-denied", "permission denied")},
        {operation_not_permitted, Message("system-not-permitted", "operation not permitted")},
        {read_only_file_system, Message("system-read-only", "read-only file system")},
        {no_space_on_device, Message("system-no-space", "no space left on device")},
        {file_too_large, Message("system-file-too-large", "file too large")},
        {filename_too_long, Message("system-name-too-long", "file name too long")},
        {file_exists, Message("system-file-exists", "file exists")},
        {directory_not_empty, Message("system-folder-not-empty", "directory not empty")},
        {too_many_symbolic_link_levels, Message("system-link-loop", "too many levels of symbolic links")},
        {too_many_files_open, Message("system-too-many-files", "too many open files")},
        {too_many_files_open_in_system,
         Message("system-too-many-files-in-system", "too many open files in system")},
        {io_error, Message("system-io-error", "input/output error")},
        {not_enough_memory, Message("system-no-memory", "cannot allocate memory")},
        {device_or_resource_busy, Message("system-busy", "device or resource busy")},
        {text_file_busy, Message("system-program-running", "text file busy")},
        {resource_unavailable_try_again, Message("system-try-again", "resource temporarily unavailable")},
        {no_such_device, Message("system-no-such-device", "no such device")},
        {no_such_device_or_address, Message("system-no-such-address", "no such device or address")},
        {broken_pipe, Message("system-broken-pipe", "broken pipe")},
        {invalid_argument, Message("system-invalid-argument", "invalid argument")},
        {operation_not_supported, Message("system-not-supported", "operation not supported")},
        {cross_device_link, Message("system-cross-device", "invalid cross-device link")},
        {executable_format_error, Message("system-not-a-program", "exec format error")},
        {not_connected, Message("system-not-connected", "transport endpoint is not connected")},
        {timed_out, Message("system-timed-out", "connection timed out")},
    });
    if (error && error == platform::quotaExceeded())
        return Message("system-quota", "disk quota exceeded");
    if (error && error == platform::staleFileHandle())
        return Message("system-stale-file", "stale file handle");
    if (error && error == platform::heldByAnotherProgram())
        return Message("system-file-in-use", "it is open in another program");
    for (const auto& [condition, message] : *common) {
        if (error == condition)
            return message;
    }
    const std::string words = error.message();
    return Message::verbatim(words.empty() ? words : lowered(words.substr(0, 1)) + words.substr(1));
}

} // namespace satin
