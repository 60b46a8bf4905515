#pragma once

#include "base/disk_cache.h"
#include "files/picture_file.h"
#include "recipes/recipe.h"
#include "sidecars/sidecar_places.h"

#include <map>
#include <mutex>

namespace satin {

/// A sidecar on the disk, without its edit.
struct SidecarFile {
    std::filesystem::path path;
    SidecarLabel label;
    /// Of its text.
    std::string hash;

    /// Empty if it goes by its name alone, as those before version 3 and damaged ones do.
    std::string content() const { return label.picture ? label.picture->content : ""; }
};

/// Finds the sidecars that belong to a picture. One that names a content belongs to no other, whatever its
/// file is called. It is a *stray* while the picture that it is named after does not have that content, as
/// after a rename.
///
/// It never writes a sidecar. All of it blocks, and any thread may call.
class SidecarFinder {
public:
    explicit SidecarFinder(DataFolder data = {});

    const DataFolder& data() const { return m_data; }

    /// The one that counts comes first. It reads the picture only if a sidecar must be checked against it.
    std::vector<SidecarFile> find(const std::filesystem::path& picture) const;
    std::vector<SidecarFile> find(const PictureFile& picture) const;
    /// A quick guess, which reads no file of the picture's or of an edit's.
    bool mayHaveSidecar(const std::filesystem::path& picture) const;
    /// Nothing if the name is free.
    std::optional<SidecarFile> at(const std::filesystem::path& sidecar) const;

    /// Each folder is searched for strays once, until this is called.
    void refresh() const;
    /// Remembers where a picture's sidecar was written, to find it from any folder that the picture moves to.
    void noteWritten(const PictureFile& picture, const std::filesystem::path& sidecar) const;
    /// For one that stays although a later one was written, and must not count again by getting the right
    /// name.
    void noteSuperseded(const SidecarFile& sidecar) const;
    /// For a stray that has been renamed.
    void noteMoved(const std::filesystem::path& from, const std::filesystem::path& to) const;

private:
    class Wanted;

    std::vector<SidecarFile> find(Wanted& picture) const;
    std::vector<SidecarFile> namedAfter(Wanted& picture) const;
    std::optional<SidecarFile> strayFor(Wanted& picture) const;
    std::optional<SidecarFile> strayAt(const std::filesystem::path& sidecar, Wanted& picture) const;
    bool isStray(const SidecarFile& sidecar) const;
    /// The sidecars of one folder, by their contents.
    struct Index {
        std::multimap<std::string, std::filesystem::path> sidecars;
        /// Finding that out means reading their pictures.
        std::optional<bool> hasStrays;
    };
    std::vector<std::filesystem::path> candidatesIn(const std::filesystem::path& folder,
                                                    Wanted& picture) const;
    Index& indexOf(const std::filesystem::path& folder, std::unique_lock<std::mutex>& lock) const;

    DataFolder m_data;
    /// From a picture's key to its sidecar's path, and back. It also has the hashes of superseded sidecars.
    DiskCache m_trails;

    /// Never held while the disk is used.
    mutable std::mutex m_mutex;
    /// From a sidecar's `platform::cacheKey` to its hash, and from that to its label.
    mutable std::map<std::string, std::string> m_hashes;
    mutable std::map<std::string, SidecarLabel> m_labels;
    mutable std::map<std::filesystem::path, Index> m_indexes;
};

} // namespace satin
