#include "gui/flows/exporter.h"

#include "gui/base/report.h"
#include "gui/base/wording.h"
#include "gui/dialogs/batch_dialog.h"
#include "gui/dialogs/export_dialog.h"
#include "gui/dialogs/question.h"
#include "gui/document/layers.h"
#include "gui/flows/batch_export.h"

namespace satin::gui {
namespace {

/// A cancel is told too, because a progress bar that just vanishes looks like success.
Report describeOutcome(const ExportFiles& request, const std::optional<Notes>& notes)
{
    if (!notes)
        return {Report::Kind::Note,
                Exporter::tr("Cancelled: %1 was not written.").arg(shownName(request.result))};

    const QString file = shownPath(request.result);
    Report outcome{Report::Kind::Done,
                   request.detail.empty()
                       ? Exporter::tr("Exported %1.").arg(file)
                       : Exporter::tr("Exported %1 and %2.").arg(file, shownName(request.detail))};
    if (!notes->empty())
        outcome = {Report::Kind::Note, Exporter::tr("%1 Note: %2.").arg(outcome.text, joinedNotes(*notes))};
    return outcome;
}

/// The file will be edited further, so it loses as little as its format allows.
WriteOptions optionsForReturn(const Photo& photo)
{
    const FileFormat format = photo.format;
    constexpr int highQuality = 97;
    WriteOptions options{.format = format, .quality = 100, .overwrite = true};
    if (isLossy(format, options))
        options.quality = highQuality;
    options.codesAsOriginal = photo.metadata.coding.isLossless;
    return options;
}

} // namespace

void Exporter::askToExport()
{
    Rendering asked = rendering();
    const Photo& photo = *asked.photo;
    const Path folder = preferences().folder(Preferences::Folder::Exports, photo.file.path.parent_path());
    ExportDialog dialog(window(), photo, suggestedExport(photo, folder), m_choices, asked.edit.precision,
                        preferences());
    if (dialog.exec() != QDialog::Accepted)
        return;
    const ExportFiles request = dialog.request();
    m_choices = dialog.choices();
    // The next photo must not lose bits unasked.
    m_choices.write.depth.reset();
    m_choices.write.codesAsOriginal = false;
    preferences().setFolder(Preferences::Folder::Exports, request.result.parent_path());
    // Another image may have finished opening behind the dialog, which was about this one.
    if (asked.photo == document().photo()) {
        setPrecision(document(), dialog.precision());
        asked = rendering();
    }
    asked.edit.precision = dialog.precision();
    write(asked, request);
}

void Exporter::exportResult(const ExportFiles& request)
{
    write(rendering(), request);
}

void Exporter::saveAndReturn(bool isExpected)
{
    const Rendering job = rendering();
    const Photo& photo = *job.photo;
    // Writing it again could only lose something.
    if (std::ranges::none_of(job.edit.layers, &Layer::isActive) && job.edit.development == Development())
        return emit returned();
    if (!canWrite(photo.format))
        return emit reported(
            {Report::Kind::Error,
             tr("Satin cannot write %1 files. Use Export instead.").arg(toQt(traitsOf(photo.format).name))});
    const WriteOptions options = optionsForReturn(photo);
    const ExportFiles files{photo.file.path, options};
    const Losses losses = foreseeLosses(photo.image().view(), photo.extras, photo.metadata, files);
    if (const Losses unasked = unaskedAmong(losses, files); !unasked.empty())
        return emit reported(
            {Report::Kind::Error,
             tr("%1 was not replaced, as its result would hold less: %2. Use Export instead.")
                 .arg(photo.name, joinedNotes(messagesOf(unasked)))});
    if (isExpected || confirmLoss(window(), tr("Save and Return"),
                                  tr("This replaces %1 with the result, and quits.").arg(photo.name),
                                  tr("Replace It"), tr("Keep It")))
        write(job, files, [this] { emit returned(); });
}

void Exporter::write(const Rendering& job, const ExportFiles& request, const Ending& whenWritten)
{
    run(tr("Exporting %1…").arg(shownName(request.result)),
        [this, request, job, whenWritten,
         own = job.photo == document().photo() ? document().ownEdit() : job.edit](const Control& control) {
            const PictureFile& original = job.photo->file;
            const bool replacesOriginal =
                !original.path.empty() && identityOf(request.result) == identityOf(original.path);
            ExportFiles files = request;
            files.resultNamer = namerLike(original.path, request.result);
            if (replacesOriginal && isNameTaken(request.result))
                files.sourceKey = original.key;
            const std::optional<Notes> notes = job.exportTo(files, control);
            if (notes && replacesOriginal) {
                // The edit is in the pixels now, and must not be applied to them a second time.
                keeper().keep({original, KeptEdit(own), {}, true});
                keeper().save();
                post([this, original] { emit originalReplaced(original.path); });
            }
            job.report(describeOutcome(request, notes));
            return notes ? whenWritten : Ending();
        });
}

void Exporter::askToExportAll(std::vector<Path> files, std::vector<Path> selected)
{
    const Path folder = files.front().parent_path();
    // A folder of its own, because each result keeps its original's name.
    BatchExportRequest last{folder / "satin",
                            {{.strip = m_choices.write.strip}, {.location = m_choices.web.location}}};
    // Each format has its own scale of quality, and the dialog starts on JPEG's.
    if (m_choices.write.format == FileFormat::Jpeg)
        last.output.write.quality = m_choices.write.quality;

    const Shoot shoot{std::move(files), std::move(selected), document().edit(), &keeper()};
    BatchDialog dialog(window(), shoot, withChoices(last, preferences().exportAllChoices(folder)),
                       preferences());
    if (dialog.exec() != QDialog::Accepted)
        return;
    preferences().setExportAllChoices(folder, choicesOf(dialog.request()));
    exportAll(shoot, dialog.request());
}

void Exporter::exportAll(const Shoot& shoot, const BatchExportRequest& request)
{
    run(tr("Exporting…"), [this, shoot, request, job = rendering()](const Control& control) {
        const auto showProgress = [this](const QString& what, double share) {
            post([this, what, share] { emit progressed(what, share); });
        };
        job.report(exportShoot(job, shoot, request, showProgress, control.stop));
        return Ending();
    });
}

} // namespace satin::gui
