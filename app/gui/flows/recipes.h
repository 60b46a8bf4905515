#pragma once

#include "gui/flows/flow.h"
#include "io/presets.h"

class QMenu;

namespace satin::gui {

class MaskFiles;

/// Settings that the user does not dial in: presets and recipe files.
class Recipes : public Flow {
    Q_OBJECT

public:
    Recipes(const FlowContext& context, MaskFiles& masks);

    void askToOpen();
    void open(const Path& file);
    void askToSave();
    /// A mask that no file holds yet is saved beside the recipe.
    void save(const Path& file);

    /// Reads the user's presets afresh, so it suits a menu that is about to be shown.
    void fillPresetMenu(QMenu& menu);
    void applyPreset(const io::Preset& preset);
    void savePreset(const QString& name);
    /// The title of the preset that was last applied or saved, while the settings are still its own.
    QString currentPreset() const;

signals:
    void presetChanged();

private:
    void askToSavePreset();
    void askToDeletePreset(const io::Preset& preset);
    void notePreset(const QString& title);

    MaskFiles& m_masks;
    io::Presets m_presets;
    QString m_presetTitle;
    io::Recipe m_presetRecipe;
};

} // namespace satin::gui
