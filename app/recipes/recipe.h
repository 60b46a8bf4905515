#pragma once

// An edit as a small JSON file, described in docs/recipes.md. These block; any thread may call.

#include "picture/picture_identity.h"
#include "recipes/layer_json.h"

namespace satin {

class MaskEncoder;

/// Masks in other files are only named, as the text has them. Throws a Usage error that names the unknown
/// operation or key, the bad value or the newer version, and its layer.
Edit parseRecipe(std::string_view text);

/// In the oldest version that holds the edit, so that older releases can read it. Throws a
/// Usage error for a mask that no file holds.
std::string formatRecipe(const Edit& edit);

/// A recipe, for a report of what was done. A mask that no file holds is left out.
Json editJson(const Edit& edit);

/// Masks are only named, by paths that can be opened: a recipe names them relative to itself. Errors name the
/// file.
Edit readRecipeAlone(const std::filesystem::path& path);

/// What a sidecar says beside its edit.
struct SidecarLabel {
    /// What the edit was made for. A recipe written by hand need not give it, and version 2 has only its
    /// size.
    std::optional<PictureIdentity> picture;
    /// In the data folder: the hash of the sidecar that lay beside the picture when this one was written.
    std::optional<std::string> hides;
    /// Whether it says that the picture is unedited, in spite of a sidecar that could not be removed.
    bool isReset = false;

    bool operator==(const SidecarLabel&) const = default;
};

/// What any recipe holds, when it is read as a picture's own.
struct Sidecar {
    /// Masks that the text holds are read. Those in other files are only named.
    Edit edit;
    SidecarLabel label;
};

/// As `parseRecipe` and `readRecipeAlone`.
Sidecar parseSidecar(std::string_view text);
Sidecar readSidecar(const std::filesystem::path& path);

/// Quicker, as it unpacks no mask. A damaged sidecar has an empty label.
SidecarLabel parseLabel(std::string_view text);

/// A version 3 recipe that holds its masks and its marks.
std::string formatSidecar(const Edit& edit, const SidecarLabel& label, MaskEncoder& encoder);

/// A sidecar's text in Satin's own layout, without its version, its marks and its label, so that two
/// can be compared. One that is damaged stays as it is.
std::string whatDecidesPixels(std::string_view sidecar);

} // namespace satin
