#pragma once

#include "base/disk_cache.h"
#include "batch/batch.h"

namespace satin {

/// Remembers what each exported file was made from, to tell later whether it is still right. It is a cache:
/// once that is cleared, the files are merely unknown. These block; any thread may call.
class ExportLog {
public:
    enum class State {
        Missing,
        UpToDate,
        /// Satin wrote it, and the picture, its edit or the options have changed since.
        OutOfDate,
        /// Satin did not make it from this picture, or something else has changed it since.
        Unknown,
    };

    /// In the user's cache folder.
    ExportLog();
    explicit ExportLog(std::filesystem::path folder) : m_cache(std::move(folder)) {}

    /// `origin` is from `originOf`.
    State stateOf(const BatchItem& item, const std::string& origin) const;
    /// Call it once the item's output has been written.
    void record(const BatchItem& item, const std::string& origin) const;

    /// The files in the folder that were made from these inputs, each under its input.
    std::multimap<std::filesystem::path, std::filesystem::path>
    resultsIn(const std::filesystem::path& folder, const std::vector<std::filesystem::path>& inputs) const;

private:
    DiskCache m_cache;
};

/// A text that changes with all that an item's result depends on: its file, its edit and the options. The
/// edit is the item's own, or else its sidecar's.
std::string originOf(const BatchItem& item, const BatchOptions& options, const EditStore& store,
                     MaskEncoder& encoder);
/// The part of it for how files are written.
std::string optionsTextOf(const BatchOptions& options, bool takesQuality);

} // namespace satin
