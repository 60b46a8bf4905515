#include "storage/output_file.h"

#include "base/system_message.h"
#include "platform/file_key.h"
#include "platform/interruption.h"
#include "platform/paths.h"
#include "platform/system_errors.h"

#include <algorithm>
#include <optional>

namespace satin {
namespace {

namespace fs = std::filesystem;

bool namesStream(const fs::path& path)
{
    std::error_code ignored;
    return path == "-" || fs::is_other(path, ignored);
}

fs::path folderOf(const fs::path& path)
{
    return path.has_parent_path() ? path.parent_path() : ".";
}

/// The folder itself, or else the one in which it would be made.
fs::path nearestExisting(fs::path folder)
{
    std::error_code ignored;
    while (!fs::exists(folder, ignored) && folderOf(folder) != folder)
        folder = folderOf(folder);
    return folder;
}

Message takenName(const fs::path& path)
{
    return Message("output-exists", "%1: the file exists already", path);
}

bool contains(const Message& message, const Message& part)
{
    return message == part || std::ranges::any_of(message.arguments, [&](const Message& inner) {
               return contains(inner, part);
           });
}

[[noreturn]] void refuseFolder(const fs::path& folder, std::error_code error)
{
    throw Error(Error::Kind::File,
                Message("output-folder", "%1: the folder cannot be made: %2", folder, systemMessage(error)));
}

} // namespace

OutputFile::OutputFile(fs::path path, Permits permits)
    : m_path(std::move(path)), m_permits(std::move(permits))
{
    if (namesStream(m_path)) {
        check(m_file.createInMemory());
        return;
    }
    std::error_code error;
    if (fs::is_directory(m_path, error))
        check(std::make_error_code(std::errc::is_a_directory));
    if (!m_permits.overwrite && isNameTaken(m_path))
        check(std::make_error_code(std::errc::file_exists));
    checkSourceIsUnchanged();
    m_target = m_path;
    if (fs::exists(m_path, error)) {
        m_target = platform::resolvedPath(m_path);
        // Renaming would get past the protection that the owner has put on the old file.
        check(platform::checkWriteAccess(m_target));
    }

    const fs::path folder = folderOf(m_target);
    if (!m_permits.makeFolders || fs::is_directory(folder, error))
        check(m_file.createIn(folder));
    else if (const auto refusal = m_file.createIn(nearestExisting(folder)))
        refuseFolder(folder, refusal);
}

void OutputFile::append(std::string_view bytes)
{
    writeAt(m_size, bytes);
}

void OutputFile::writeAt(std::uint64_t offset, std::string_view bytes)
{
    check(m_file.writeAt(offset, bytes));
    m_size = std::max(m_size, offset + bytes.size());
}

std::string OutputFile::readAt(std::uint64_t offset, std::size_t size) const
{
    std::string bytes(size, '\0');
    check(m_file.readAt(offset, bytes));
    return bytes;
}

void OutputFile::check(std::error_code error) const
{
    if (error == std::errc::file_exists)
        throw Error(Error::Kind::File, takenName(m_path));
    if (error == std::errc::no_such_file_or_directory)
        refuseToWrite(m_path, Message("output-no-folder", "its folder does not exist"));
    if (error)
        refuseToWrite(m_path, systemMessage(error));
}

void OutputFile::checkSourceIsUnchanged() const
{
    if (!m_permits.sourceKey.empty() && platform::fileKey(m_path) != m_permits.sourceKey)
        throw Error(Error::Kind::File,
                    Message("output-source-changed",
                            "%1: it has changed since it was read, so it was not replaced", m_path));
}

void OutputFile::publish(bool mayBeUndone)
{
    checkSourceIsUnchanged();
    if (m_permits.makeFolders)
        makeFolders(folderOf(m_target));
    m_hasReplaced = m_permits.overwrite && isNameTaken(m_target);
    if (m_hasReplaced && mayBeUndone) {
        // A second name keeps the old file without a copy, and its first name is never without a file.
        const fs::path backup = platform::hiddenNameIn(folderOf(m_target));
        std::error_code error;
        fs::create_hard_link(m_target, backup, error);
        if (!error)
            m_backup = backup;
    }
    const std::error_code error = m_file.publish(m_target, m_permits.overwrite);
    if (error)
        dropBackup();
    check(error);
}

bool OutputFile::undo()
{
    std::error_code error;
    if (isStream() || (m_hasReplaced && m_backup.empty()))
        return false;
    if (m_hasReplaced)
        fs::rename(m_backup, m_target, error);
    else
        fs::remove(m_target, error);
    return !error;
}

void OutputFile::dropBackup()
{
    std::error_code ignored;
    if (!m_backup.empty())
        fs::remove(m_backup, ignored);
}

void OutputSet::checkIsNew(const fs::path& path) const
{
    const auto isSameFile = [&](const OutputFile& file) {
        return identityOf(file.path()) == identityOf(path);
    };
    if (!namesStream(path) && std::ranges::any_of(m_files, isSameFile))
        throw Error(Error::Kind::Usage,
                    Message("output-twice", "%1: two files would get this name; give each its own", path));
}

OutputFile& OutputSet::add(const fs::path& path, const Permits& permits)
{
    checkIsNew(path);
    return m_files.emplace_back(path, permits);
}

void OutputSet::add(OutputSet&& others)
{
    for (const OutputFile& file : others.m_files)
        checkIsNew(file.path());
    m_files.splice(m_files.end(), std::move(others.m_files));
}

bool OutputSet::commit(const std::stop_token& stop)
{
    // Waiting for the disk is the slow part, and the likeliest to fail, so it comes before any change.
    std::vector<OutputFile*> streams;
    std::vector<OutputFile*> files;
    for (OutputFile& file : m_files) {
        if (!file.isStream() && !stop.stop_requested())
            file.check(file.m_file.syncFor(file.m_target));
        (file.isStream() ? streams : files).push_back(&file);
    }
    if (stop.stop_requested())
        return false;

    std::vector<OutputFile*> committed;
    std::optional<platform::Uninterrupted> uninterrupted;
    try {
        for (OutputFile* stream : streams) {
            stream->check(stream->m_file.sendTo(stream->m_path));
            committed.push_back(stream);
        }
        uninterrupted.emplace();
        for (OutputFile* file : files) {
            file->publish(file != files.back());
            committed.push_back(file);
        }
    } catch (const Error& error) {
        std::vector<Message> lasting;
        for (OutputFile* file : committed) {
            if (!file->undo())
                lasting.push_back(outputName(file->m_path));
        }
        if (lasting.empty())
            throw;
        throw Error(error.kind(), Message("output-partly", "%1; writing %2 could not be undone",
                                          error.message(), allOf(lasting)));
    }
    for (OutputFile* file : files)
        file->dropBackup();
    // The names, too, should outlast a power cut.
    for (const OutputFile* file : files)
        platform::syncFolder(folderOf(file->m_target));
    return true;
}

void writeFile(const fs::path& path, std::string_view contents)
{
    OutputSet outputs;
    outputs.add(path, {.overwrite = true}).append(contents);
    outputs.commit();
}

Message outputName(const fs::path& path)
{
    return path == "-" ? Message("standard-output", "standard output") : Message::verbatim(path.string());
}

void refuseToWrite(const fs::path& path, const Message& cause)
{
    throw Error(Error::Kind::File,
                Message("output-unwritable", "%1: cannot be written: %2", outputName(path), cause));
}

fs::path identityOf(const fs::path& path)
{
    return platform::caseFolded(platform::resolvedPath(path));
}

bool isNameTaken(const fs::path& path)
{
    std::error_code ignored;
    return !namesStream(path) && fs::exists(fs::symlink_status(path, ignored));
}

fs::path unusedName(const fs::path& wanted, const std::vector<fs::path>& reserved)
{
    const auto isFree = [&](const fs::path& file) {
        return !namesStream(file) && !isNameTaken(file) && std::ranges::count(reserved, file) == 0;
    };
    fs::path file = wanted;
    for (int number = 2; !isFree(file); ++number)
        file.replace_filename(wanted.stem().concat("-" + std::to_string(number)) += wanted.extension());
    return file;
}

bool isAboutTakenName(const Error& error)
{
    return error.message().code == takenName({}).code;
}

bool isAboutFullDisk(const Error& error)
{
    return contains(error.message(), systemMessage(std::make_error_code(std::errc::no_space_on_device))) ||
           contains(error.message(), systemMessage(platform::quotaExceeded()));
}

void checkWritable(const fs::path& path, const Permits& permits)
{
    const OutputFile trial(path, permits);
}

void makeFolders(const fs::path& folder)
{
    std::error_code error;
    if (!folder.empty())
        fs::create_directories(folder, error);
    if (error)
        refuseFolder(folder, error);
}

} // namespace satin
