#include "gui/flows/edit_clipboard.h"

#include "base/error.h"
#include "files/reading.h"
#include "gui/dialogs/question.h"
#include "gui/flows/opener.h"

namespace satin::gui {
namespace {

struct Tally {
    int changed = 0;
    bool awaitsPainting = false;
    QStringList failures;
};

Report describe(const Tally& tally, const QString& summary)
{
    QStringList sentences{summary.arg(tally.changed)};
    if (tally.awaitsPainting)
        sentences << EditClipboard::tr(
            "A layer that had a mask now has an empty one: paint where it is to apply.");
    if (!tally.failures.isEmpty())
        sentences << EditClipboard::tr("Failed: %1.").arg(tally.failures.size());
    const auto quiet = tally.awaitsPainting ? Report::Kind::Note : Report::Kind::Done;
    return {tally.failures.isEmpty() ? quiet : Report::Kind::Error, sentences.join(u' '),
            tally.failures.join(u'\n')};
}

} // namespace

void EditClipboard::copy()
{
    m_copied = document().edit();
    emit copied();
    emit reported({Report::Kind::Done, tr("Copied the edit of %1.").arg(document().photo()->name)});
}

bool EditClipboard::holdsMasks() const
{
    return m_copied &&
           std::ranges::any_of(m_copied->layers, [](const Layer& layer) { return layer.mask.exists(); });
}

void EditClipboard::paste(bool withMasks)
{
    if (!m_copied)
        return;
    changeSelected({tr("Paste Edit"),
                    tr("This replaces the edits of other pictures, and cannot be undone. Pictures: %1."),
                    tr("Pasted the edit. Pictures: %1."),
                    [copied = *m_copied, withMasks](const Edit& old, Size size) {
                        return pasted(copied, old, size, withMasks);
                    }});
}

void EditClipboard::reset()
{
    changeSelected({tr("Reset Edit"),
                    tr("This removes the edits of other pictures, and cannot be undone. Pictures: %1."),
                    tr("Reset the edit. Pictures: %1."), [](const Edit&, Size) { return ChangedEdit(); }});
}

void EditClipboard::changeSelected(const Change& change)
{
    const std::shared_ptr<const Photo> photo = document().photo();
    std::vector<Path> others = m_opener.selectedFiles();
    const bool includesOpen = others.empty() || std::erase(others, photo->path) > 0;
    if (!confirm(change, others, includesOpen))
        return;

    Tally first;
    if (includesOpen && photo == document().photo()) {
        const ChangedEdit outcome = change.make(document().edit(), photo->image().size());
        applyToDocument(outcome, change.title);
        first = {1, outcome.awaitsPainting};
    } else if (includesOpen && !photo->path.empty()) { // Another picture has opened behind the question.
        others.push_back(photo->path);
    }
    if (others.empty() && !first.awaitsPainting)
        return;
    run(change.title, [this, change, others, first](const Control& control) {
        Tally tally = first;
        for (std::size_t index = 0; index < others.size() && !control.cancelled(); ++index) {
            try {
                tally.awaitsPainting |= changeOther(others[index], change).awaitsPainting;
                ++tally.changed;
            } catch (const std::exception&) {
                tally.failures << currentFailure().text;
            }
            control.report(static_cast<double>(index + 1) / static_cast<double>(others.size()));
        }
        // How far it got is told after a cancel too.
        post([this, report = describe(tally, change.summary)] { emit reported(report); });
        return Ending();
    });
}

bool EditClipboard::confirm(const Change& change, const std::vector<Path>& others, bool includesOpen)
{
    const Photo& photo = *document().photo();
    QStringList losses;
    if (includesOpen && change.make(document().edit(), photo.image().size()).dropsMask)
        losses << tr("This removes a mask from %1, because the copied edit has no layer of that name.")
                      .arg(photo.name);
    const auto isEdited = [this](const Path& file) { return keeper().isEdited(file); };
    if (const auto edited = std::ranges::count_if(others, isEdited); edited > 0)
        losses << change.question.arg(edited);
    return losses.isEmpty() ||
           confirmLoss(window(), change.title, losses.join(u'\n'), change.title, tr("Cancel"));
}

ChangedEdit EditClipboard::changeOther(const Path& file, const Change& change)
{
    const Size size = probePicture(file).size;
    Edit old;
    try {
        old = keeper().load(file, size).value_or(old);
    } catch (const Error& error) {
        // A sidecar that cannot be read is never replaced, and opening its picture tells why.
        if (error.kind() == Error::Kind::Memory)
            throw;
    }
    ChangedEdit outcome = change.make(old, size);
    keeper().keep(file, {size, outcome.edit});
    // The user may have gone to this picture meanwhile.
    post([this, file, size, outcome, title = change.title] {
        if (const Photo& shown = *document().photo(); shown.path == file && shown.image().size() == size)
            applyToDocument(outcome, title);
    });
    if (!keeper().isFailing())
        keeper().save();
    return outcome;
}

void EditClipboard::applyToDocument(const ChangedEdit& outcome, const QString& title)
{
    if (outcome.edit)
        document().setEdit(*outcome.edit, outcome.edit->layers.size(), title);
    else
        document().resetEdit(title);
}

} // namespace satin::gui
