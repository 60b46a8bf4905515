#include "io/output_file.h"

#include "base/error.h"
#include "io/file_bytes.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cstdio>
#include <random>

namespace satin::io {
namespace {

namespace fs = std::filesystem;

bool isStream(const fs::path& path)
{
    std::error_code ignored;
    return path == "-" || fs::is_other(path, ignored);
}

fs::path folderOf(const fs::path& path)
{
    return path.has_parent_path() ? path.parent_path() : ".";
}

/// Short whatever the result's name, which may already be as long as names can be.
fs::path hiddenNameBeside(const fs::path& path)
{
    std::random_device random;
    return folderOf(path) / (".satin-" + std::to_string(random()) + std::to_string(random()) + ".part");
}

std::string procName(const FileDescriptor& file)
{
    return "/proc/self/fd/" + std::to_string(file.get());
}

[[noreturn]] void refuseFolder(const fs::path& folder, int error)
{
    throw Error(Error::Kind::File, folder.string() + ": the folder cannot be made: " + systemMessage(error));
}

/// Gives an `errno` value, or 0.
int renameUnlessTaken(const fs::path& from, const fs::path& to)
{
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0)
        return 0;
    // NFS cannot rename in this way but has hard links; a few file systems have neither.
    if (errno == EEXIST || (link(from.c_str(), to.c_str()) != 0 && errno == EEXIST))
        return EEXIST;
    if (rename(from.c_str(), to.c_str()) != 0)
        return errno;
    unlink(from.c_str()); // Renaming onto its own hard link leaves both names.
    return 0;
}

} // namespace

bool isNameTaken(const fs::path& path)
{
    std::error_code ignored;
    return !isStream(path) && fs::exists(fs::symlink_status(path, ignored));
}

OutputFile::OutputFile(fs::path path, bool overwrite) : m_path(std::move(path)), m_overwrite(overwrite)
{
    if (isStream(m_path)) {
        m_file = FileDescriptor(memfd_create("satin-output", MFD_CLOEXEC));
        if (!m_file)
            fail(errno);
        return;
    }
    std::error_code error;
    if (fs::is_directory(m_path, error))
        fail(EISDIR);
    if (!overwrite && isNameTaken(m_path))
        refuseTakenName(m_path);
    m_target = fs::canonical(m_path, error);
    if (error)
        m_target = m_path;
    // Renaming would get past the protection that the owner has put on the old file.
    else if (access(m_target.c_str(), W_OK) != 0)
        fail(errno);

    m_file = FileDescriptor(open(folderOf(m_target).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
    if (!m_file || access(procName(m_file).c_str(), F_OK) != 0) {
        m_temporary = hiddenNameBeside(m_target);
        const int descriptor = open(m_temporary.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
        if (descriptor < 0)
            fail(errno);
        m_file = FileDescriptor(descriptor);
    }
}

OutputFile::~OutputFile()
{
    if (!m_temporary.empty())
        unlink(m_temporary.c_str());
}

void OutputFile::append(std::string_view bytes)
{
    writeAt(m_size, bytes);
}

void OutputFile::writeAt(std::uint64_t offset, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t count = pwrite(m_file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count < 0 && errno != EINTR)
            fail(errno);
        const auto written = static_cast<std::size_t>(std::max<ssize_t>(count, 0));
        bytes.remove_prefix(written);
        offset += written;
    }
    m_size = std::max(m_size, offset);
}

std::string OutputFile::readAt(std::uint64_t offset, std::size_t size) const
{
    std::string bytes(size, '\0');
    const ssize_t count = pread(m_file.get(), bytes.data(), size, static_cast<off_t>(offset));
    if (count < 0)
        fail(errno);
    bytes.resize(static_cast<std::size_t>(count));
    return bytes;
}

void OutputFile::commit()
{
    if (m_target.empty())
        copyToStream();
    else
        publish();
}

void OutputFile::copyToStream() const
{
    const FileDescriptor stream(m_path == "-" ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                              : open(m_path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
    if (!stream)
        fail(errno);
    for (std::uint64_t done = 0; done < m_size;) {
        const std::string piece = readAt(done, 1 << 20);
        const ssize_t count = write(stream.get(), piece.data(), piece.size());
        if (count < 0 && errno != EINTR)
            fail(errno);
        done += static_cast<std::uint64_t>(std::max<ssize_t>(count, 0));
    }
}

void OutputFile::publish()
{
    if (struct stat old{}; stat(m_target.c_str(), &old) == 0) {
        // As far as this user may, and the file system can.
        [[maybe_unused]] const int status = fchown(m_file.get(), old.st_uid, old.st_gid);
        fchmod(m_file.get(), old.st_mode & 0777);
    }
    if (fsync(m_file.get()) != 0 && errno != EINVAL)
        fail(errno);
    if (m_temporary.empty()) {
        m_temporary = hiddenNameBeside(m_target);
        if (linkat(AT_FDCWD, procName(m_file).c_str(), AT_FDCWD, m_temporary.c_str(), AT_SYMLINK_FOLLOW) != 0)
            fail(errno);
    }
    int error = 0;
    if (!m_overwrite)
        error = renameUnlessTaken(m_temporary, m_target);
    else if (rename(m_temporary.c_str(), m_target.c_str()) != 0)
        error = errno;
    if (error == EEXIST)
        refuseTakenName(m_path);
    if (error != 0)
        fail(error);
    m_temporary.clear();

    // The name, too, should outlast a power cut.
    if (const FileDescriptor folder(open(folderOf(m_target).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
        folder)
        fsync(folder.get());
}

void OutputFile::fail(int error) const
{
    const std::string cause = error == ENOENT ? "its folder does not exist" : systemMessage(error);
    throw Error(Error::Kind::File, name() + ": cannot be written: " + cause);
}

std::string OutputFile::name() const
{
    return m_path == "-" ? "standard output" : m_path.string();
}

void writeFile(const fs::path& path, std::string_view contents)
{
    OutputFile file(path, true);
    file.append(contents);
    file.commit();
}

void refuseTakenName(const fs::path& path, const std::string& advice)
{
    throw Error(Error::Kind::File, path.string() + ": the file exists already" + advice);
}

void checkWritable(const fs::path& path, bool makesFolders)
{
    std::error_code ignored;
    const fs::path folder = folderOf(path);
    if (!makesFolders || fs::is_directory(folder, ignored)) {
        const OutputFile trial(path, true);
        return;
    }
    fs::path existing = folder;
    while (!fs::exists(existing, ignored) && folderOf(existing) != existing)
        existing = folderOf(existing);
    if (!fs::is_directory(existing, ignored))
        refuseFolder(folder, ENOTDIR);
    if (access(existing.c_str(), W_OK | X_OK) != 0)
        refuseFolder(folder, errno);
}

void makeFolders(const fs::path& folder)
{
    std::error_code error;
    if (!folder.empty())
        fs::create_directories(folder, error);
    if (error)
        refuseFolder(folder, error.value());
}

} // namespace satin::io
