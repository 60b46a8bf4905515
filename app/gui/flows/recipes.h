#pragma once

#include "gui/flows/skin_finder.h"
#include "recipes/presets.h"

class QMenu;

namespace satin::gui {

/// Edits that the user does not dial in: presets and recipe files.
class Recipes : public Flow {
    Q_OBJECT

public:
    /// Gets the recipe that holds the edit. It is never called if saving fails or the user backs out.
    using Then = std::function<void(const Path&)>;

    Recipes(const FlowContext& context, SkinFinder& skin);

    void askToOpen();
    void open(const Path& file);
    void askToSave();
    /// The masks that no file holds yet are saved beside the recipe.
    void save(const Path& file, const Then& then = {});
    /// For the command line. Asks for a file unless the last recipe opened or saved still holds the edit.
    void ensureSaved(const Then& then);

    /// Reads the user's presets afresh, so it suits a menu that is about to be shown.
    void fillPresetMenu(QMenu& menu);
    /// As `withPreset`.
    void applyPreset(const Preset& preset);
    /// Of all layers, without their masks.
    void savePreset(const QString& name);
    /// The title of the preset that was last applied or saved, while the settings are still its own.
    QString currentPreset() const;

signals:
    void presetChanged();

private:
    /// A recipe file, as it was when it was read or written.
    struct StoredRecipe {
        Path file;
        std::string text;
        Edit edit;
    };

    /// What the last preset was applied to, and what it made of that.
    struct Trial {
        Edit before;
        Document::Selection selection;
        Edit after;
        /// The index of its first operation.
        std::size_t kind = 0;
    };

    Path askForRecipeName(const QString& title);
    void noteSaved(const StoredRecipe& recipe);
    bool isStored() const;
    void askToSavePreset();
    void askToDeletePreset(const Preset& preset);
    /// `preset` has no masks but those of skin.
    void applyPreset(const QString& title, const Edit& preset);
    void notePreset(const QString& title, bool isForOneLayer);

    SkinFinder& m_skin;
    StoredRecipe m_stored;
    Presets m_presets;
    std::optional<Trial> m_trial;
    QString m_presetTitle;
    /// The edit without its masks, just after the preset was applied or saved.
    Edit m_presetEdit;
    /// The layer that the preset went to, unless it was for the whole edit.
    Document::Selection m_presetLayer;
};

} // namespace satin::gui
