#include "gui/flows/recipes.h"

#include "base/text.h"
#include "gui/dialogs/question.h"
#include "gui/flows/export_request.h"
#include "gui/flows/mask_files.h"
#include "gui/flows/wording.h"
#include "surface_blur/auto_threshold.h"

#include <QInputDialog>
#include <QMenu>

namespace satin::gui {

Recipes::Recipes(const FlowContext& context, MaskFiles& masks)
    : Flow(context), m_masks(masks), m_presets(context.preferences.presetFolder())
{
    connect(&document(), &Document::editChanged, this, &Recipes::presetChanged);
    // A suggestion that is still on its way would undo whatever the user has done since asking.
    connect(&document(), &Document::editChanged, this, &Flow::cancel);
}

void Recipes::suggestThreshold()
{
    takeWithSuggestion(document().settings(), tr("Auto Threshold"));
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
    const auto finish = [this, automatic = recipe.autoThreshold] {
        if (automatic)
            suggestThreshold();
    };
    if (recipe.mask.empty()) {
        document().setEdit({recipe.settings, {}}, tr("Open Recipe"));
        finish();
    } else {
        m_masks.load(recipe.mask, recipe.settings, finish);
    }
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
    const auto write = [this, file, settings = document().settings()](const Path& mask) {
        if (!attempt([&] { io::writeRecipe(file, {settings, false, mask}); }))
            return;
        const QString text =
            mask.empty()
                ? tr("Saved the recipe as %1.").arg(shownName(file))
                : tr("Saved the recipe as %1. It needs its mask, %2.").arg(shownName(file), shownName(mask));
        emit reported({Report::Kind::Done, text});
    };
    if (!document().hasUnsavedMask())
        return write(document().maskFile());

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
    if (preset.recipe.autoThreshold)
        return takeWithSuggestion(preset.recipe.settings, tr("Preset"), titleOf(preset));
    document().setSettings(preset.recipe.settings, tr("Preset"));
    notePreset(titleOf(preset));
}

void Recipes::savePreset(const QString& name)
{
    if (attempt([&] { m_presets.save(name.toStdString(), {document().settings()}); }))
        notePreset(name);
}

QString Recipes::currentPreset() const
{
    return document().settings() == m_presetSettings ? m_presetTitle : QString();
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

void Recipes::takeWithSuggestion(const Settings& settings, const QString& what, const QString& preset)
{
    run(tr("Measuring the noise…"), [this, settings, what, preset,
                                     photo = document().photo()](const Control&) {
        Settings suggested = settings;
        suggested.blur.thresholdTenths = satin::suggestThreshold(photo->image().view(), settings.blur.radius);
        return [this, suggested, what, preset] {
            document().setSettings(suggested, what);
            notePreset(preset);
            // Under one level the picture looks untouched, which would pass for a fault.
            constexpr int oneLevel = 10;
            if (suggested.blur.thresholdTenths < oneLevel)
                emit reported(
                    {Report::Kind::Note,
                     tr("Auto found almost no fine grain, so its threshold changes little. Cameras and "
                        "JPEG often turn grain into blotches, which it does not count: for those, "
                        "raise Threshold by hand.")});
        };
    });
}

void Recipes::notePreset(const QString& title)
{
    m_presetTitle = title;
    m_presetSettings = document().settings();
    emit presetChanged();
}

} // namespace satin::gui
