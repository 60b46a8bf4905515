#include "gui/flows/recipes.h"

#include "base/text.h"
#include "gui/base/wording.h"
#include "gui/dialogs/export_request.h"
#include "gui/dialogs/question.h"
#include "gui/flows/mask_files.h"
#include "gui/flows/rendering.h"

#include <QInputDialog>
#include <QMenu>

namespace satin::gui {

Recipes::Recipes(const FlowContext& context, MaskFiles& masks)
    : Flow(context), m_masks(masks), m_presets(context.preferences.presetFolder())
{
    connect(&document(), &Document::editChanged, this, &Recipes::presetChanged);
}

void Recipes::askToOpen()
{
    const Path file = askFileToOpen(tr("Open Recipe"), Preferences::Folder::Recipes, tr("Recipes (*.json)"));
    if (!file.empty())
        open(file);
}

void Recipes::open(const Path& file)
{
    io::Recipe recipe;
    if (!attempt([&] { recipe = io::readRecipe(file); }))
        return;
    run(tr("Opening the recipe…"), [this, recipe, photo = document().photo()](const Control&) {
        Layer layer = layerOf(recipe);
        if (!recipe.mask.empty())
            layer.mask = loadMask(recipe.mask, photo->image().size());
        return [this, photo, layer] {
            if (photo == document().photo())
                document().setEdit({{layer}}, tr("Open Recipe"));
        };
    });
}

void Recipes::askToSave()
{
    const Path file =
        askFileToSave(tr("Save Recipe"), Preferences::Folder::Recipes, photoStem(), {tr("Recipes (*.json)")});
    if (!file.empty())
        save(file);
}

void Recipes::save(const Path& file)
{
    const auto write = [this, file, recipe = recipeOf(document().edit())](const Path& mask) {
        if (!attempt([&] { io::writeRecipe(file, {recipe.settings, recipe.autoThreshold, mask}); }))
            return;
        const QString text =
            mask.empty()
                ? tr("Saved the recipe as %1.").arg(shownName(file))
                : tr("Saved the recipe as %1. It needs its mask, %2.").arg(shownName(file), shownName(mask));
        emit reported({Report::Kind::Done, text});
    };
    if (!document().hasUnsavedMask())
        return write(document().fileOf(document().mask()));

    // The user agreed to replace the recipe, if anything, but was never asked about this file.
    const Path mask = unusedName(file.parent_path() / (file.stem().native() + "-mask.png"));
    m_masks.save(mask, [write, mask] { write(mask); });
}

void Recipes::fillPresetMenu(QMenu& menu)
{
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    menu.setToolTipsVisible(true);
    auto* removals = new QMenu(tr("Delete Preset"), &menu);
    io::Notes problems;
    for (const io::Preset& preset : m_presets.list(&problems)) {
        const QString text = plainMenuText(titleOf(preset));
        if (!preset.builtIn) {
            if (removals->isEmpty())
                menu.addSeparator();
            removals->addAction(text, this, [this, preset] { askToDeletePreset(preset); });
        }
        QAction* action = menu.addAction(text, this, [this, preset] { applyPreset(preset); });
        action->setToolTip(plainToolTip(preset.builtIn ? descriptionOf(preset) : titleOf(preset)));
        action->setCheckable(true);
        action->setChecked(titleOf(preset) == currentPreset());
    }
    menu.addSeparator();
    menu.addAction(tr("Save as Preset…"), this, &Recipes::askToSavePreset);
    menu.addMenu(removals)->setEnabled(!removals->isEmpty());
    if (!problems.empty())
        emit reported({Report::Kind::Note, tr("Some presets could not be read."), joinedNotes(problems)});
}

void Recipes::applyPreset(const io::Preset& preset)
{
    Layer layer = layerOf(preset.recipe);
    layer.mask = document().mask();
    document().setEdit({{layer}}, tr("Preset"));
    notePreset(titleOf(preset));
}

void Recipes::savePreset(const QString& name)
{
    if (attempt([&] { m_presets.save(name.toStdString(), recipeOf(document().edit())); }))
        notePreset(name);
}

QString Recipes::currentPreset() const
{
    return recipeOf(document().edit()) == m_presetRecipe ? m_presetTitle : QString();
}

void Recipes::askToSavePreset()
{
    bool accepted = false;
    const QString name =
        QInputDialog::getText(&window(), tr("Save as Preset"), tr("A name for these settings:"),
                              QLineEdit::Normal, {}, &accepted)
            .trimmed();
    if (!accepted)
        return;
    const bool taken = std::ranges::any_of(m_presets.list(), [&name](const io::Preset& preset) {
        return !preset.builtIn && lowered(preset.name) == lowered(name.toStdString());
    });
    if (!taken ||
        confirmLoss(window(), tr("Save as Preset"), tr("You have a preset called %1 already.").arg(name),
                    tr("Replace It"), tr("Keep It")))
        savePreset(name);
}

void Recipes::askToDeletePreset(const io::Preset& preset)
{
    if (!confirmLoss(window(), tr("Delete Preset"),
                     tr("Deleting the preset %1 cannot be undone.").arg(titleOf(preset)), tr("Delete It"),
                     tr("Keep It")))
        return;
    if (attempt([&] { m_presets.remove(preset.name); }) && m_presetTitle == titleOf(preset))
        notePreset({});
}

void Recipes::notePreset(const QString& title)
{
    m_presetTitle = title;
    m_presetRecipe = recipeOf(document().edit());
    emit presetChanged();
}

} // namespace satin::gui
