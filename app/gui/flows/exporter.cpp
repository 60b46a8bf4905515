#include "gui/flows/exporter.h"

#include "gui/dialogs/batch_dialog.h"
#include "gui/dialogs/export_dialog.h"
#include "gui/flows/wording.h"
#include "io/batch.h"
#include "io/layers.h"

namespace satin::gui {
namespace {

/// A line for each thing about an item that the user should hear of.
void logItem(const io::ItemResult& result, QStringList& log)
{
    if (result.error)
        log << toQt(result.error->what());
    if (!result.notes.empty())
        log << Exporter::tr("%1: %2.").arg(shownName(result.item.input), joinedNotes(result.notes));
}

QString describeProgress(const io::BatchProgress& progress)
{
    const QString text = Exporter::tr("Exporting %1 of %2: %3")
                             .arg(QString::number(std::min(progress.finished + 1, progress.total)),
                                  QString::number(progress.total), shownName(progress.current));
    return progress.timeLeft ? QStringLiteral("%1 (%2)").arg(text, describeTimeLeft(*progress.timeLeft))
                             : text;
}

Message describeOutcome(const io::BatchSummary& summary, const Path& folder, const QStringList& log)
{
    const std::size_t total = summary.done + summary.skipped + summary.failed + summary.left;
    QStringList sentences{Exporter::tr("Exported %1 of %2 images to %3.")
                              .arg(QString::number(summary.done), QString::number(total), shownPath(folder))};
    if (summary.skipped > 0)
        sentences << Exporter::tr("Already there: %1.").arg(summary.skipped);
    if (summary.failed > 0)
        sentences << Exporter::tr("Failed: %1.").arg(summary.failed);
    if (summary.cancelled)
        sentences << Exporter::tr("The rest was cancelled.");
    if (summary.error)
        sentences << engineMessage(Message::Kind::Error, summary.error->what()).text;
    const bool failed = summary.failed > 0 || summary.error;
    const auto quiet = log.isEmpty() && !summary.cancelled ? Message::Kind::Done : Message::Kind::Note;
    return {failed ? Message::Kind::Error : quiet, sentences.join(u' '), log.join(u'\n')};
}

} // namespace

void Exporter::askToExport()
{
    const std::shared_ptr<const Photo> photo = document().photo();
    const Path folder = preferences().folder(Preferences::Folder::Exports, photo->path.parent_path());
    ExportDialog dialog(window(), *photo, suggestedExport(*photo, folder), m_options);
    // An image that was still being opened may have arrived while the dialog was up.
    if (dialog.exec() != QDialog::Accepted || photo != document().photo())
        return;
    const ExportRequest request = dialog.request();
    m_options = request.options;
    preferences().setFolder(Preferences::Folder::Exports, request.file.parent_path());
    exportResult(request);
}

void Exporter::exportResult(const ExportRequest& request)
{
    const QString name = shownName(request.file);
    run(tr("Exporting %1…").arg(name),
        [this, name, request, job = rendering()](const Control& control) -> Ending {
            const std::optional<Image> result = job.run(control.part(0, 0.4));
            if (!result)
                return {};
            const double written = request.detail.empty() ? 1 : 0.7;
            const std::optional<io::Notes> notes =
                io::writePicture(request.file, result->view(), job.photo->metadata, request.options,
                                 control.part(0.4, written));
            if (!notes)
                return {};
            if (!request.detail.empty() &&
                !io::writeDetail(request.detail, job.photo->image().view(), result->view(),
                                 job.photo->metadata, request.options.overwrite, control.part(written, 1))) {
                return {};
            }
            return [this, request, notes = *notes] {
                const QString file = shownPath(request.file);
                const QString text = request.detail.empty()
                                         ? tr("Exported %1.").arg(file)
                                         : tr("Exported %1 and %2.").arg(file, shownName(request.detail));
                emit reported(notes.empty() ? Message{Message::Kind::Done, text}
                                            : Message{Message::Kind::Note,
                                                      tr("%1 Note: %2.").arg(text, joinedNotes(notes))});
            };
        });
}

void Exporter::askToExportAll(const std::vector<Path>& files)
{
    // A folder of its own, because each result keeps its original's name.
    BatchDialog dialog(window(), files, files.front().parent_path() / "satin", m_options,
                       document().mask().exists());
    if (dialog.exec() == QDialog::Accepted)
        exportAll(files, dialog.request());
}

void Exporter::exportAll(const std::vector<Path>& files, const BatchExportRequest& request)
{
    run(tr("Exporting…"), [this, files, request, job = rendering()](const Control& control) -> Ending {
        const std::vector<io::BatchItem> items = io::planBatch(
            {files, request.folder / "", request.options.format ? extensionOf(*request.options.format) : ""});
        io::BatchOptions options{.recipe = {job.edit.settings, request.autoThreshold},
                                 .write = request.options,
                                 .skipExisting = !request.options.overwrite};
        if (request.useMask && job.edit.mask.exists())
            options.mask = std::make_shared<const Image>(job.edit.mask.toImage());

        QStringList log;
        const io::BatchObserver observer{
            [&log](const io::ItemResult& result) { logItem(result, log); },
            [this](const io::BatchProgress& progress) {
                post([this, progress] { emit progressed(describeProgress(progress), progress.share); });
            }};
        const std::unique_ptr<Backend> backend = job.openBackend();
        const io::BatchSummary summary =
            io::runBatch([&]() -> Backend& { return *backend; }, items, options, observer, control.stop);
        // Posted rather than returned, since after a cancel it matters all the more what was written.
        job.report(describeOutcome(summary, request.folder, log));
        return {};
    });
}

} // namespace satin::gui
