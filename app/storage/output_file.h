#pragma once

// Saving safely: files are staged, and only then committed under their names. Each object is for one thread
// at a time. Every failure is a File error that names the file.

#include "base/error.h"
#include "platform/staged_file.h"

#include <list>
#include <stop_token>

namespace satin {

/// What writing a file may do to the disk besides.
struct Permits {
    bool overwrite = false;
    /// Missing folders are made, but not before the commit.
    bool makeFolders = false;
    /// For a result that replaces its source: the `platform::fileKey` from before that was read. Whatever has
    /// taken the source's place since is never replaced.
    std::string sourceKey;
};

/// A staged file. An `OutputSet` makes it, and commits it.
class OutputFile {
public:
    /// The path `-` is standard output.
    OutputFile(std::filesystem::path path, Permits permits);

    void append(std::string_view bytes);
    void writeAt(std::uint64_t offset, std::string_view bytes);
    std::uint64_t size() const { return m_size; }
    std::string readAt(std::uint64_t offset, std::size_t size) const;

    /// Call it after the last write. Gives the system's reason if it cannot be done.
    std::error_code copyDatesOf(const std::filesystem::path& other) { return m_file.copyDatesOf(other); }

    const std::filesystem::path& path() const { return m_path; }

private:
    friend class OutputSet;

    bool isStream() const { return m_target.empty(); }
    void check(std::error_code error) const;
    void checkSourceIsUnchanged() const;
    void publish(bool mayBeUndone);
    bool undo();
    void dropBackup();

    std::filesystem::path m_path;
    /// `m_path` with links followed. Empty for standard output, a pipe or a device.
    std::filesystem::path m_target;
    Permits m_permits;
    platform::StagedFile m_file;
    std::uint64_t m_size = 0;
    bool m_hasReplaced = false;
    /// A hidden name for the file that was replaced, while the commit may still be undone.
    std::filesystem::path m_backup;
};

/// Files that appear together or not at all. Until the commit nothing changes on the disk, even after a kill.
class OutputSet {
public:
    /// The file lives as long as the set. Throws a Usage error if the set has that file already.
    OutputFile& add(const std::filesystem::path& path, const Permits& permits);
    /// Moves the files of another set to the end of this one.
    void add(OutputSet&& others);

    /// Gives false, and has changed nothing, if `stop` comes before the commit starts. After that it is not
    /// heeded. Files get their names in the order in which they were added. If one fails, the earlier ones
    /// are undone, and the error names any for which the system did not allow that.
    ///
    /// Streams go before all files, as they may block for ever, and what they got cannot be taken back.
    bool commit(const std::stop_token& stop = {});

private:
    void checkIsNew(const std::filesystem::path& path) const;

    std::list<OutputFile> m_files;
};

/// Writes one small file, replacing any older one.
void writeFile(const std::filesystem::path& path, std::string_view contents);

/// How messages name an output: its path, or `standard output`.
Message outputName(const std::filesystem::path& path);

/// Throws the File error that says that this output cannot be written, and why.
[[noreturn]] void refuseToWrite(const std::filesystem::path& path, const Message& cause);

/// One spelling for each file, whether or not it exists yet.
std::filesystem::path identityOf(const std::filesystem::path& path);

/// Whether writing there would have to replace something.
bool isNameTaken(const std::filesystem::path& path);

/// `wanted`, or if that is taken, the same with -2, -3 and so on before its extension. The names in
/// `reserved` count as taken.
std::filesystem::path unusedName(const std::filesystem::path& wanted,
                                 const std::vector<std::filesystem::path>& reserved = {});

/// Whether the error says that a file exists and may not be replaced, so that a program can add its advice.
bool isAboutTakenName(const Error& error);

/// Whether the error comes from a full disk or a used-up quota, which the next file would meet too.
bool isAboutFullDisk(const Error& error);

/// Throws now, before any work, what staging this file would throw at its start. Leaves nothing behind.
void checkWritable(const std::filesystem::path& path, const Permits& permits);

/// Makes the folder and its missing parents.
void makeFolders(const std::filesystem::path& folder);

} // namespace satin
