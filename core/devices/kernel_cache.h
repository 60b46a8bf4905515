#pragma once

#include "base/disk_cache.h"
#include "base/message.h"
#include "platform/this_process.h"

#include <filesystem>
#include <map>
#include <mutex>

namespace satin {

/// Where workers keep what they compile: Satin's own binaries, and the working files of PoCL, which can build
/// nothing without them. Any thread may call.
class KernelCache {
public:
    /// With an empty path, PoCL is left to choose its own place.
    explicit KernelCache(std::filesystem::path folder) : m_folder(std::move(folder)) {}
    ~KernelCache();

    KernelCache(const KernelCache&) = delete;
    KernelCache& operator=(const KernelCache&) = delete;

    std::filesystem::path binaries() const { return DiskCache::subfolder(m_folder, "kernels"); }
    /// The variables that give a worker's driver a folder that it can write to.
    std::map<std::string, std::string> environment();

    /// Throws away all that has been compiled, in case that is why a driver failed.
    void discard();
    /// To be called when what had failed has worked after that.
    void noteRebuilt();

    /// What the doctor has to say about it, with the remedy.
    std::vector<Message> advice();

private:
    /// These need `m_mutex` held.
    void choosePlace();
    void noteUnwritable(const std::filesystem::path& folder, std::error_code error);

    const std::filesystem::path m_folder;
    /// A forked child leaves a temporary folder to its parent.
    const platform::ProcessId m_creator = platform::processId();
    std::mutex m_mutex;
    /// PoCL's folder. Empty until it has been chosen.
    std::filesystem::path m_driverFolder;
    /// Whether that is one that the user named, and so not Satin's to empty; or a temporary one.
    bool m_isUsers = false;
    bool m_isTemporary = false;
    std::filesystem::path m_suspect;
    std::vector<Message> m_advice;
};

} // namespace satin
