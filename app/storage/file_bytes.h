#pragma once

#include "base/error.h"
#include "platform/mapped_file.h"
#include "platform/system.h"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace satin {

/// How messages name an input: its path, or `standard input`.
inline std::string inputName(const std::filesystem::path& path)
{
    return path == "-" ? "standard input" : path.string();
}

/// Gives what `read` gives, and puts the input's name before any error.
template <typename Read>
auto namingInput(const std::filesystem::path& path, const Read& read)
try {
    return read();
} catch (const Error& error) {
    throw Error(error.kind(), about(inputName(path), error.message()));
}

/// Runs `work`, and puts the file's name in front of what it throws.
template <typename Work>
auto naming(const std::string& name, const Work& work)
{
    try {
        return work();
    } catch (const Error& error) {
        throw Error(error.kind(), about(name, error.message()), error.details());
    } catch (const std::bad_alloc&) {
        throw Error(Error::Kind::Memory,
                    about(name, Message("read-no-memory", "there is not enough memory to read it")));
    } catch (const std::exception& error) {
        throw Error(Error::Kind::File,
                    about(name, Message("file-unreadable", "cannot be read: %1", error.what())));
    }
}

/// The contents of a file, a pipe or standard input (`-`), held in memory.
class FileBytes {
public:
    /// On Windows a file cannot be replaced while it is mapped, so there that is only for a quick look.
    static constexpr bool canStayMapped = !platform::isWindows;
    /// A copy does not depend on the file staying as it is. So only files larger than this are mapped.
    static constexpr std::size_t usualCopyLimit = canStayMapped ? std::size_t{64} << 20 : SIZE_MAX;

    /// Throws a File error that gives the cause, without the file's name.
    explicit FileBytes(const std::filesystem::path& path, std::size_t copyLimit = usualCopyLimit);

    /// Bytes that are in no file.
    FileBytes(std::in_place_t /*tag*/, std::string bytes) : m_copy(std::move(bytes)) {}

    FileBytes(const FileBytes&) = delete;
    FileBytes& operator=(const FileBytes&) = delete;

    std::string_view view() const;

    /// Call it after reading the view. Throws a File error if what was read may be wrong, because the file
    /// shrank or was written to meanwhile.
    void checkUnchanged() const;

    /// Gives back the memory of a mapped file's parts that have been read. The view stays valid.
    void releasePages() const;

private:
    std::string m_copy;
    std::optional<platform::InputFile> m_file;
    std::optional<platform::MappedFile> m_mapping;
};

} // namespace satin
