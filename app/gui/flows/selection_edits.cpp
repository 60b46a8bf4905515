#include "gui/flows/selection_edits.h"

#include "base/error.h"
#include "gui/document/layers.h"
#include "gui/flows/opener.h"
#include "sidecars/fitted_edit.h"

namespace satin::gui {
struct SelectionEdits::Gathered {
    std::vector<EditChange> changes;
    /// With those that had the edit already.
    int count = 0;
    bool awaitsPainting = false;
    bool dropsMask = false;
    QStringList failures;

    /// `keep` is how the history is to hold the edits.
    template <typename Keep>
    void add(const Command& command, const PictureFile& picture, const OwnEdit& old,
             const ChangedEdit& outcome, const Keep& keep)
    {
        ++count;
        awaitsPainting = awaitsPainting || outcome.awaitsPainting;
        dropsMask = dropsMask || outcome.dropsMask;
        if (!isSame(old, outcome.edit))
            changes.push_back({picture, keep(old), keep(outcome.edit), command.replaces});
    }

    Report report(const Command& command) const
    {
        QStringList sentences{command.summary.arg(count)};
        if (awaitsPainting)
            sentences << tr("A layer that had a mask now has an empty one: paint where it is to apply.");
        if (dropsMask)
            sentences << tr("A layer with a mask has gone, because the copied edit has none of that name. "
                            "Undo brings it back.");
        if (!failures.isEmpty())
            sentences << tr("Failed: %1.").arg(failures.size());
        const auto quiet = sentences.size() > 1 ? Report::Kind::Note : Report::Kind::Done;
        return {failures.isEmpty() ? quiet : Report::Kind::Error, sentences.join(u' '), failures.join(u'\n')};
    }
};

SelectionEdits::SelectionEdits(const FlowContext& context, const Opener& opener)
    : Flow(context), m_opener(opener)
{
    // Undo and redo reach as many pictures.
    connect(&document(), &Document::edited, this, [this](const std::vector<EditChange>& changes) {
        if (changes.size() > 1 && !isBusy())
            showSaving();
    });
}

void SelectionEdits::copy()
{
    m_copied = document().edit();
    m_copiedSize = document().photo()->image().size();
    emit copied();
    emit reported({Report::Kind::Done, tr("Copied the edit of %1.").arg(document().photo()->name)});
}

bool SelectionEdits::holdsMasks() const
{
    return m_copied &&
           std::ranges::any_of(m_copied->layers, [](const Layer& layer) { return layer.mask.exists(); });
}

bool SelectionEdits::reachesOthers() const
{
    return std::ranges::any_of(m_opener.selectedFiles(),
                               [this](const Path& file) { return file != document().file().path; });
}

void SelectionEdits::paste(bool withMasks)
{
    if (!m_copied)
        return;
    changeSelected(
        {tr("Paste Edit"), tr("Pasted the edit. Pictures: %1."),
         [copied = *m_copied, copiedSize = m_copiedSize, withMasks](const OwnEdit& old, Size size) {
             return pasted(copied, copiedSize, old.value_or(Edit()), size, withMasks);
         }});
}

void SelectionEdits::reset()
{
    changeSelected({tr("Reset Edit"), tr("Reset the edit. Pictures: %1."),
                    [](const OwnEdit&, Size) { return ChangedEdit(); }});
}

void SelectionEdits::denoise()
{
    changeSelected({translated(Denoise::title()), tr("Denoise is on. Pictures: %1."),
                    [](const OwnEdit& old, Size) { return ChangedEdit{withDenoise(old.value_or(Edit()))}; },
                    false});
}

void SelectionEdits::portrait()
{
    changeSelected({tr("Portrait"), tr("Portrait is on. Pictures: %1."),
                    [](const OwnEdit& old, Size) {
                        return ChangedEdit{withPortrait(old.value_or(Edit()), portraitLayers())};
                    },
                    false});
}

void SelectionEdits::restoreReplaced()
{
    const PictureFile open = document().file();
    run(tr("Restore Replaced Edit"), [this, open](const Control&) -> Ending {
        keeper().save();
        return [this, open, replaced = open.path.empty() ? OwnEdit() : keeper().store().readReplaced(open)] {
            if (!replaced)
                emit reported({Report::Kind::Note, tr("No edit of this picture has been replaced.")});
            else if (open.path == document().file().path)
                attempt([&] {
                    document().changePictures(
                        {{open, KeptEdit(document().ownEdit()), KeptEdit(replaced), true}},
                        tr("Restore Replaced Edit"));
                });
        };
    });
}

void SelectionEdits::changeSelected(const Command& command)
{
    if (!reachesOthers())
        return commit(command, {}, true);
    run(command.title,
        [this, command, files = m_opener.selectedFiles(),
         open = document().file().path](const Control& control) -> Ending {
            Gathered gathered;
            for (double count = 0; const Path& file : files) {
                if (control.cancelled())
                    return {};
                if (file != open)
                    gather(file, command, gathered);
                control.report(++count / static_cast<double>(files.size()));
            }
            return [=, this]() mutable {
                const bool includesOpen = std::ranges::count(files, open) > 0;
                // The user may have left it meanwhile.
                if (includesOpen && open != document().file().path)
                    gather(open, command, gathered);
                commit(command, std::move(gathered), includesOpen && open == document().file().path);
            };
        });
}

void SelectionEdits::gather(const Path& file, const Command& command, Gathered& gathered) const
try {
    const PictureFile picture = identifyPicture(file);
    OwnEdit old;
    try {
        old = keeper().load(picture);
    } catch (const Error& error) {
        // A sidecar that cannot be read is never replaced, and opening its picture tells why.
        if (error.kind() == Error::Kind::Memory)
            throw;
    }
    // Masks that come from the copied edit alone are shared by all pictures, and cost nothing.
    const bool hasOwnMasks = old && std::ranges::any_of(old->layers, &Mask::exists, &Layer::mask);
    gathered.add(
        command, picture, old, command.make(old, sizeThatFits(old.value_or(Edit()), picture)),
        [hasOwnMasks](const OwnEdit& edit) { return hasOwnMasks ? KeptEdit::packed(edit) : KeptEdit(edit); });
} catch (const std::exception&) {
    gathered.failures << currentFailure().text;
}

void SelectionEdits::commit(const Command& command, Gathered gathered, bool includesOpen)
{
    attempt([&] {
        if (const OwnEdit& old = document().ownEdit(); includesOpen)
            gathered.add(command, document().file(), old,
                         command.make(old, document().photo()->image().size()),
                         [](const OwnEdit& edit) { return KeptEdit(edit); });
        document().changePictures(std::move(gathered.changes), command.title);
        // What happened to the open picture can be seen.
        if (const Report report = gathered.report(command);
            !includesOpen || gathered.count > 1 || report.kind != Report::Kind::Done)
            emit reported(report);
    });
}

void SelectionEdits::showSaving()
{
    run(tr("Saving the edits…"), [this](const Control& control) {
        keeper().save(control);
        return Ending();
    });
}

} // namespace satin::gui
