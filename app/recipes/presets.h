#pragma once

#include "picture/picture.h"
#include "recipes/recipe.h"

namespace satin {

struct Preset {
    /// What `--preset` takes: a built-in name such as `portrait`, or the user's own.
    std::string name;
    /// For a menu. The same as `name` for the user's.
    Message title;
    /// One sentence; empty for the user's.
    Message description;
    /// Any masks in it are only named.
    Edit edit;
    bool builtIn = false;
};

const std::vector<Preset>& builtInPresets();
/// The layers of the preset `portrait`: one for blotches, and one for redness.
Edit portraitEdit();
/// Those of `deband`.
Edit bandingEdit();

/// The built-in presets and the user's own, which are recipes in one folder. Any thread may call.
class Presets {
public:
    /// In the user's folder of settings.
    Presets();
    explicit Presets(std::filesystem::path folder);

    /// The built-in ones, then the user's by name. A file that cannot be read is left out, and named in
    /// `problems`.
    std::vector<Preset> list(Notes* problems = nullptr) const;

    /// Takes any spelling, but prefers a name that differs in case alone. Throws a Usage error that lists the
    /// names.
    Preset find(std::string_view name) const;

    /// Adds or replaces one of the user's, without its masks. Any text will do as a name; one that is empty,
    /// very long or built in gets a Usage error.
    void save(std::string_view name, Edit edit) const;
    /// Throws a Usage error unless it is one of the user's.
    void remove(std::string_view name) const;

private:
    std::filesystem::path m_folder;
};

} // namespace satin
