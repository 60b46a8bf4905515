#include "gui/flows/recipes.h"

#include "base/text.h"
#include "files/recipe_files.h"
#include "gui/base/wording.h"
#include "gui/dialogs/question.h"
#include "gui/document/edit_transfer.h"
#include "gui/document/layers.h"
#include "skin/face_layers.h"
#include "skin/skin_selection.h"

#include <QInputDialog>
#include <QLocale>
#include <QMenu>

namespace satin::gui {
namespace {

/// Each file once.
std::vector<Path> maskFilesOf(const Edit& edit)
{
    std::vector<Path> files;
    for (const Layer& layer : edit.layers) {
        if (!layer.mask.file().empty() && std::ranges::count(files, layer.mask.file()) == 0)
            files.push_back(layer.mask.file());
    }
    return files;
}

/// The buttons Denoise and Portrait, and Repair JPEG, do these jobs better. The command line keeps them.
bool isOutdone(const Preset& preset)
{
    constexpr std::array<std::string_view, 6> names{"denoise", "noise",    "colour-noise",
                                                    "jpeg",    "portrait", "skin"};
    return preset.builtIn && std::ranges::count(names, preset.name) > 0;
}

/// With names, so that they are not taken for layers of the user's.
Edit bandingLayers()
{
    Edit edit = bandingEdit();
    edit.layers.at(0).name = Recipes::tr("Narrow bands").toStdString();
    edit.layers.at(1).name = Recipes::tr("Wide bands").toStdString();
    return edit;
}

} // namespace

Recipes::Recipes(const FlowContext& context, SkinFinder& skin)
    : Flow(context), m_skin(skin), m_presets(context.preferences.presetFolder())
{
    connect(&document(), &Document::selectedLayerChanged, this, &Recipes::presetChanged);
    connect(&document(), &Document::photoChanged, this, [this] { m_trial.reset(); });
}

void Recipes::askToOpen()
{
    const Path file =
        askFileToOpen(tr("Open Recipe"), Preferences::Folder::Recipes, tr("Recipes (*.json *.satin)"));
    if (!file.empty())
        open(file);
}

void Recipes::open(const Path& file)
{
    run(tr("Opening the recipe…"), [this, file, photo = document().photo()](const Control&) {
        const Edit edit = readRecipe(file, photo->image().size());
        return [this, photo, opened = StoredRecipe{file, fileText(file), edit}] {
            if (photo != document().photo())
                return;
            document().replaceEdit(opened.edit, tr("Open Recipe"));
            m_stored = opened;
        };
    });
}

void Recipes::askToSave()
{
    if (const Path file = askForRecipeName(tr("Save Recipe")); !file.empty())
        save(file);
}

void Recipes::save(const Path& file, const Then& then)
{
    run(tr("Saving the recipe…"),
        [this, file, then, edit = document().editWithMaskFiles()](const Control& control) -> Ending {
            // What happened on the disk is told even after a cancel.
            const std::optional<Edit> saved = writeRecipe(file, edit, control.stop);
            if (!saved) {
                post([this, file] {
                    emit reported(
                        {Report::Kind::Note, tr("Cancelled: %1 was not written.").arg(shownName(file))});
                });
                return {};
            }
            post([this, recipe = StoredRecipe{file, fileText(file), *saved}] { noteSaved(recipe); });
            return then ? Ending([then, file] { then(file); }) : Ending();
        });
}

void Recipes::ensureSaved(const Then& then)
{
    if (isStored())
        return then(m_stored.file);
    if (const Path file = askForRecipeName(tr("Save the Recipe That the Command Line Needs")); !file.empty())
        return save(file, then);
    emit reported({Report::Kind::Note,
                   tr("Nothing was copied: a command line for these layers needs them saved as a recipe.")});
}

Path Recipes::askForRecipeName(const QString& title)
{
    return askFileToSave(title, Preferences::Folder::Recipes, photoStem(), {tr("Recipes (*.json)")});
}

void Recipes::noteSaved(const StoredRecipe& recipe)
{
    m_stored = recipe;
    for (const Layer& layer : recipe.edit.layers) {
        if (layer.mask.exists())
            document().noteMaskFile(layer.mask, layer.mask.file());
    }
    QStringList masks;
    for (const Path& file : maskFilesOf(recipe.edit))
        masks << shownName(file);
    const QString text =
        masks.isEmpty() ? tr("Saved the recipe as %1.").arg(shownName(recipe.file))
        : masks.size() == 1
            ? tr("Saved the recipe as %1. It needs its mask, %2.").arg(shownName(recipe.file), masks.first())
            : tr("Saved the recipe as %1. It needs its masks, %2.")
                  .arg(shownName(recipe.file), QLocale().createSeparatedList(masks));
    emit reported({Report::Kind::Done, text});
}

bool Recipes::isStored() const
{
    Edit edit = document().editWithMaskFiles();
    // They are no part of a recipe.
    edit.marks = m_stored.edit.marks;
    const std::vector<Path> masks = maskFilesOf(edit);
    return !m_stored.text.empty() && edit == m_stored.edit && fileText(m_stored.file) == m_stored.text &&
           masks == maskFilesOf(m_stored.edit) && std::ranges::all_of(masks, isNameTaken);
}

void Recipes::fillPresetMenu(QMenu& menu)
{
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    menu.setToolTipsVisible(true);
    auto* removals = new QMenu(tr("Delete Preset"), &menu);
    Notes problems;
    for (const Preset& preset : m_presets.list(&problems)) {
        if (isOutdone(preset))
            continue;
        const QString text = plainMenuText(translated(preset.title));
        if (!preset.builtIn) {
            if (removals->isEmpty())
                menu.addSeparator();
            removals->addAction(text, this, [this, preset] { askToDeletePreset(preset); });
        }
        QAction* action = menu.addAction(text, this, [this, preset] { applyPreset(preset); });
        action->setToolTip(plainToolTip(translated(preset.builtIn ? preset.description : preset.title)));
        action->setCheckable(true);
        action->setChecked(translated(preset.title) == currentPreset());
    }
    menu.addSeparator();
    menu.addAction(tr("Save as Preset…"), this, &Recipes::askToSavePreset);
    menu.addMenu(removals)->setEnabled(!removals->isEmpty());
    if (!problems.empty())
        emit reported({Report::Kind::Note, tr("Some presets could not be read."), joinedNotes(problems)});
}

void Recipes::applyPreset(const Preset& preset)
{
    const QString title = translated(preset.title);
    const Edit edit = preset.edit == bandingEdit() ? bandingLayers() : forAnyPicture(preset.edit);
    if (awaitsSkin(edit))
        m_skin.find(
            [=, this](const skin::Skin& skin) { applyPreset(title, withFacesJoined(withSkin(edit, skin))); });
    else
        applyPreset(title, edit);
}

void Recipes::applyPreset(const QString& title, const Edit& preset)
{
    // Trying one preset after another of its kind must leave no layer of the last one behind.
    const auto kindOf = [](const Edit& edit) {
        return edit.layers.empty() ? std::variant_npos : edit.layers.back().operation.index();
    };
    if (!m_trial || m_trial->after != document().edit() || m_trial->kind != kindOf(preset))
        m_trial = {editToAddTo(document()), document().isEdited() ? document().selection() : std::nullopt};
    attempt([&] {
        const auto [edit, first] = withPreset(m_trial->before, preset, m_trial->selection);
        document().setEdit(edit, first, tr("Preset"));
        m_trial->after = document().edit();
        m_trial->kind = kindOf(preset);
        notePreset(title, preset.layers.size() == 1);
    });
}

void Recipes::savePreset(const QString& name)
{
    if (attempt([&] { m_presets.save(name.toStdString(), document().edit()); }))
        notePreset(name, false);
}

QString Recipes::currentPreset() const
{
    const bool isItsLayer = !m_presetLayer || m_presetLayer == document().selection();
    return isItsLayer && forAnyPicture(document().edit()) == m_presetEdit ? m_presetTitle : QString();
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
    const bool taken = std::ranges::any_of(m_presets.list(), [&name](const Preset& preset) {
        return !preset.builtIn && lowered(preset.name) == lowered(name.toStdString());
    });
    if (!taken ||
        confirmLoss(window(), tr("Save as Preset"), tr("You have a preset called %1 already.").arg(name),
                    tr("Replace It"), tr("Keep It")))
        savePreset(name);
}

void Recipes::askToDeletePreset(const Preset& preset)
{
    if (!confirmLoss(window(), tr("Delete Preset"),
                     tr("Deleting the preset %1 cannot be undone.").arg(translated(preset.title)),
                     tr("Delete It"), tr("Keep It")))
        return;
    if (attempt([&] { m_presets.remove(preset.name); }) && m_presetTitle == translated(preset.title))
        notePreset({}, false);
}

void Recipes::notePreset(const QString& title, bool isForOneLayer)
{
    m_presetTitle = title;
    m_presetEdit = forAnyPicture(document().edit());
    m_presetLayer = isForOneLayer ? document().selection() : std::nullopt;
    emit presetChanged();
}

} // namespace satin::gui
