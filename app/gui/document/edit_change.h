#pragma once

// A change of one picture's own edit, as the history keeps it and the keeper saves it. Any thread may call.

#include "edit/edit.h"
#include "files/picture_file.h"

#include <map>
#include <memory>

namespace satin::gui {

/// Absent for an unedited picture.
using OwnEdit = std::optional<Edit>;

bool isSame(const OwnEdit& first, const OwnEdit& second);

/// An edit that is cheap to copy, and that may be packed as in a sidecar. The masks of a few hundred pictures
/// would not fit in memory otherwise.
class KeptEdit {
public:
    KeptEdit() = default;
    explicit KeptEdit(OwnEdit edit) : m_edit(std::move(edit)) {}
    static KeptEdit packed(const OwnEdit& edit);

    bool exists() const { return m_edit || m_text; }
    /// Unpacking may throw a Memory error.
    OwnEdit value() const;
    /// Without the layers of one that is packed.
    const OwnEdit& unpackedPart() const { return m_edit; }
    std::size_t packedBytes() const { return m_text ? m_text->size() : 0; }

private:
    OwnEdit m_edit;
    std::shared_ptr<const std::string> m_text;
};

struct EditChange {
    PictureFile picture;
    KeptEdit before;
    KeptEdit after;
    /// Whether `before` goes as a whole, as in a paste or a reset, and is to be kept for another run.
    bool replaces = false;
};

/// From each old path to the new one.
using Renames = std::map<std::filesystem::path, std::filesystem::path>;

inline std::filesystem::path renamed(const std::filesystem::path& path, const Renames& renames)
{
    const auto found = renames.find(path);
    return found == renames.end() ? path : found->second;
}

/// What a change from `before` to `after` makes of an edit that has become `present` meanwhile, so that
/// neither is lost. Nothing if both changed the same thing.
std::optional<OwnEdit> merged(const OwnEdit& before, const OwnEdit& after, const OwnEdit& present);

} // namespace satin::gui
