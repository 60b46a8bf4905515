#include "platform/staged_file.h"

#include "platform/system_errors.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>

namespace satin::platform {
namespace {

namespace fs = std::filesystem;

/// The last system call's error, unless it succeeded.
std::error_code errorUnless(bool succeeded)
{
    return succeeded ? std::error_code() : lastError();
}

/// The only path that leads to a file without a name.
std::string procName(const FileDescriptor& file)
{
    return "/proc/self/fd/" + std::to_string(file.get());
}

/// `writeSome` is given the bytes that are left, and answers as `write` does.
template <typename WriteSome>
std::error_code writeAll(std::string_view bytes, const WriteSome& writeSome)
{
    while (!bytes.empty()) {
        const ssize_t count = writeSome(bytes);
        if (count >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(count));
        else if (errno != EINTR)
            return lastError();
    }
    return {};
}

std::error_code renameUnlessTaken(const fs::path& from, const fs::path& to)
{
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0)
        return {};
    // NFS cannot rename in this way but has hard links; a few file systems have neither.
    if (errno == EEXIST || (link(from.c_str(), to.c_str()) != 0 && errno == EEXIST))
        return std::make_error_code(std::errc::file_exists);
    if (const auto error = errorUnless(rename(from.c_str(), to.c_str()) == 0))
        return error;
    unlink(from.c_str()); // Renaming onto its own hard link leaves both names.
    return {};
}

} // namespace

StagedFile::~StagedFile()
{
    if (!m_hiddenName.empty())
        unlink(m_hiddenName.c_str());
}

std::error_code StagedFile::createIn(const fs::path& folder)
{
    m_file = FileDescriptor(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
    if (m_file && access(procName(m_file).c_str(), F_OK) == 0)
        return {};

    const fs::path name = hiddenNameIn(folder);
    const int descriptor = open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    if (const auto error = errorUnless(descriptor >= 0))
        return error;
    m_file = FileDescriptor(descriptor);
    m_hiddenName = name;
    return {};
}

std::error_code StagedFile::createInMemory()
{
    m_file = FileDescriptor(memfd_create("satin-output", MFD_CLOEXEC));
    return errorUnless(static_cast<bool>(m_file));
}

std::error_code StagedFile::writeAt(std::uint64_t offset, std::string_view bytes)
{
    const std::uint64_t end = offset + bytes.size();
    return writeAll(bytes, [&](std::string_view rest) {
        return pwrite(m_file.get(), rest.data(), rest.size(), static_cast<off_t>(end - rest.size()));
    });
}

std::error_code StagedFile::readAt(std::uint64_t offset, std::string& bytes) const
{
    const ssize_t count = pread(m_file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count >= 0)
        bytes.resize(static_cast<std::size_t>(count));
    return errorUnless(count >= 0);
}

std::error_code StagedFile::sendTo(const fs::path& stream) const
{
    const FileDescriptor target(stream == "-" ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                              : open(stream.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
    std::error_code error = errorUnless(static_cast<bool>(target));
    const auto writeSome = [&](std::string_view rest) {
        return write(target.get(), rest.data(), rest.size());
    };
    std::string piece(1 << 20, '\0');
    for (std::uint64_t sent = 0; !error && !piece.empty(); sent += piece.size()) {
        error = readAt(sent, piece);
        if (!error)
            error = writeAll(piece, writeSome);
    }
    return error;
}

std::error_code StagedFile::copyDatesOf(const fs::path& other)
{
    struct stat status {};
    if (stat(other.c_str(), &status) != 0)
        return lastError();
    const std::array dates{status.st_atim, status.st_mtim};
    return errorUnless(futimens(m_file.get(), dates.data()) == 0);
}

std::error_code StagedFile::syncFor(const fs::path& target)
{
    const int file = m_file.get();
    if (struct stat old{}; stat(target.c_str(), &old) == 0) {
        // As far as this user may, and the file system can.
        [[maybe_unused]] const int status = fchown(file, old.st_uid, old.st_gid);
        fchmod(file, old.st_mode & 0777);
    }
    return errorUnless(fsync(file) == 0 || errno == EINVAL);
}

std::error_code StagedFile::publish(const fs::path& target, bool replaces)
{
    // A link cannot replace a file, but a rename can.
    if (m_hiddenName.empty()) {
        const fs::path name = hiddenNameIn(target.parent_path());
        const std::string nameless = procName(m_file);
        if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0)
            return lastError();
        m_hiddenName = name;
    }
    const std::error_code error = replaces ? errorUnless(rename(m_hiddenName.c_str(), target.c_str()) == 0)
                                           : renameUnlessTaken(m_hiddenName, target);
    if (!error)
        m_hiddenName.clear();
    return error;
}

std::error_code checkWriteAccess(const fs::path& file)
{
    return errorUnless(access(file.c_str(), W_OK) == 0);
}

void syncFolder(const fs::path& folder)
{
    if (const FileDescriptor entries(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)); entries)
        fsync(entries.get());
}

} // namespace satin::platform
