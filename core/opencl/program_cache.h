#pragma once

#include "base/disk_cache.h"
#include "opencl/kernel.h"

#include <map>
#include <tuple>

namespace satin::opencl {

/// One variant of a program: its files, named as in `tally/tally_gpu.cl`, with the compiler's -D definitions
/// and options. The definitions are integers, so no locale can change them.
struct ProgramRecipe {
    std::vector<std::string_view> files;
    std::map<std::string_view, int> definitions;
    std::string_view options;

    /// Appends files, with what they need defined.
    void add(std::initializer_list<std::string_view> moreFiles,
             std::initializer_list<std::pair<const std::string_view, int>> moreDefinitions = {})
    {
        files.insert(files.end(), moreFiles);
        definitions.insert(moreDefinitions);
    }

    std::string compilerOptions() const;

    bool operator<(const ProgramRecipe& other) const
    {
        return std::tie(files, definitions, options) <
               std::tie(other.files, other.definitions, other.options);
    }
};

/// Builds programs for one queue, once each, and keeps their binaries on disk for later runs.
/// For one thread at a time.
class ProgramCache {
public:
    /// With an empty folder, nothing is kept on disk.
    ProgramCache(Queue queue, std::filesystem::path folder)
        : m_queue(std::move(queue)), m_disk(std::move(folder))
    {
    }

    const Queue& queue() const { return m_queue; }

    const Program& get(const ProgramRecipe& recipe);

    /// Builds any OpenCL C. A failure throws a Device error whose details are the compiler's log. Warnings
    /// fail nothing. PoCL counts them on the standard error, which is a pipe in satin-worker.
    Program build(const std::string& source, const std::string& options = {}) const;

private:
    std::optional<cl::Program> load(const std::string& key, const std::string& options) const;

    Queue m_queue;
    DiskCache m_disk;
    std::map<ProgramRecipe, Program> m_programs;
};

} // namespace satin::opencl
