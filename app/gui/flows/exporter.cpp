#include "gui/flows/exporter.h"

#include "gui/base/report.h"
#include "gui/base/wording.h"
#include "gui/dialogs/batch_dialog.h"
#include "gui/dialogs/export_dialog.h"
#include "io/batch.h"
#include "io/layers.h"

namespace satin::gui {
namespace {

/// Renders and writes one result, and says how that ended. A cancel is told too, because a progress bar that
/// just vanishes looks like success.
Report exportOne(const Rendering& job, const ExportRequest& request, const Control& control)
{
    const std::optional<Image> result = job.run(control.part(0, 0.4));
    const double written = request.detail.empty() ? 1 : 0.7;
    std::optional<io::Notes> notes;
    if (result)
        notes = io::writePicture(request.file, result->view(), job.photo->metadata, request.options,
                                 control.part(0.4, written));
    if (!result || !notes)
        return {Report::Kind::Note,
                Exporter::tr("Cancelled: %1 was not written.").arg(shownName(request.file))};

    const QString file = shownPath(request.file);
    Report outcome{Report::Kind::Done, Exporter::tr("Exported %1.").arg(file)};
    if (!request.detail.empty()) {
        const QString detail = shownName(request.detail);
        if (io::writeDetail(request.detail, job.photo->image().view(), result->view(), job.photo->metadata,
                            request.options.overwrite, control.part(written, 1)))
            outcome.text = Exporter::tr("Exported %1 and %2.").arg(file, detail);
        else
            outcome = {Report::Kind::Note,
                       outcome.text + u' ' + Exporter::tr("Cancelled: %1 was not written.").arg(detail)};
    }
    if (!notes->empty())
        outcome = {Report::Kind::Note, Exporter::tr("%1 Note: %2.").arg(outcome.text, joinedNotes(*notes))};
    return outcome;
}

/// A line for each thing about an item that the user should hear of.
void logItem(const io::ItemResult& result, QStringList& log)
{
    if (result.error)
        log << translated(result.error->message());
    if (!result.notes.empty())
        log << notesOn(shownName(result.item.input), result.notes);
}

QString describeProgress(const io::BatchProgress& progress)
{
    const QString text = Exporter::tr("Exporting %1 of %2: %3")
                             .arg(QString::number(std::min(progress.finished + 1, progress.total)),
                                  QString::number(progress.total), shownName(progress.current));
    return progress.timeLeft ? QStringLiteral("%1 (%2)").arg(text, describeTimeLeft(*progress.timeLeft))
                             : text;
}

Report describeOutcome(const io::BatchSummary& summary, const Path& folder, const QStringList& log)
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
        sentences << sentenceOf(summary.error->message());
    const bool failed = summary.failed > 0 || summary.error;
    const auto quiet = log.isEmpty() && !summary.cancelled ? Report::Kind::Done : Report::Kind::Note;
    return {failed ? Report::Kind::Error : quiet, sentences.join(u' '), log.join(u'\n')};
}

} // namespace

void Exporter::askToExport()
{
    const Rendering asked = rendering();
    const Photo& photo = *asked.photo;
    const Path folder = preferences().folder(Preferences::Folder::Exports, photo.path.parent_path());
    ExportDialog dialog(window(), photo, suggestedExport(photo, folder), m_options);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const ExportRequest request = dialog.request();
    m_options = request.options;
    m_options.depth.reset(); // The next photo must not lose bits unasked.
    preferences().setFolder(Preferences::Folder::Exports, request.file.parent_path());
    // Another image may have finished opening behind the dialog, which was about this one.
    write(asked.photo == document().photo() ? rendering() : asked, request);
}

void Exporter::exportResult(const ExportRequest& request)
{
    write(rendering(), request);
}

void Exporter::write(const Rendering& job, const ExportRequest& request)
{
    run(tr("Exporting %1…").arg(shownName(request.file)), [request, job](const Control& control) {
        job.report(exportOne(job, request, control));
        return Ending();
    });
}

void Exporter::askToExportAll(const std::vector<Path>& files)
{
    if (std::exchange(m_batchFiles, files) != files) {
        // A folder of its own, because each result keeps its original's name.
        m_batch = {files.front().parent_path() / "satin", {.strip = m_options.strip}};
        // Each format has its own scale of quality, and the dialog starts on JPEG's.
        if (m_options.format == io::FileFormat::Jpeg)
            m_batch.options.quality = m_options.quality;
    }
    BatchDialog dialog(window(), files, m_batch.folder, m_batch.options, document().mask().exists());
    dialog.tick(m_batch.autoThreshold, m_batch.useMask && document().mask().exists());
    if (dialog.exec() != QDialog::Accepted)
        return;
    m_batch = dialog.request();
    exportAll(files, m_batch);
}

void Exporter::exportAll(const std::vector<Path>& files, const BatchExportRequest& request)
{
    run(tr("Exporting…"), [this, files, request, job = rendering()](const Control& control) -> Ending {
        const std::vector<io::BatchItem> items = io::planBatch(
            {files, request.folder / "", request.options.format ? extensionOf(*request.options.format) : ""});
        io::Recipe recipe = recipeOf(job.edit);
        recipe.autoThreshold |= request.autoThreshold;
        io::BatchOptions options{
            .recipe = recipe, .write = request.options, .skipExisting = !request.options.overwrite};
        if (request.useMask && !job.edit.layers.empty() && job.edit.layers[0].mask.exists())
            options.mask = std::make_shared<const Image>(job.edit.layers[0].mask.toImage());

        QStringList log;
        const io::BatchObserver observer{
            [&log](const io::ItemResult& result) { logItem(result, log); },
            [this](const io::BatchProgress& progress) {
                post([this, progress] { emit progressed(describeProgress(progress), progress.share); });
            }};
        const std::unique_ptr<Backend> backend = job.openBackend();
        const io::BatchSummary summary =
            io::runBatch([&]() -> Backend& { return *backend; }, items, options, observer, control.stop);
        job.report(describeOutcome(summary, request.folder, log));
        return {};
    });
}

} // namespace satin::gui
