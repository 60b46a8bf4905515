#include "gui/flows/exporter.h"

#include "gui/base/report.h"
#include "gui/base/wording.h"
#include "gui/dialogs/batch_dialog.h"
#include "gui/dialogs/export_dialog.h"
#include "gui/document/layers.h"
#include "io/batch.h"

namespace satin::gui {
namespace {

/// Renders and writes one result, and says how that ended. A cancel is told too, because a progress bar that
/// just vanishes looks like success.
Report exportOne(const Rendering& job, const io::ExportFiles& request, const Control& control)
{
    const std::optional<io::Notes> notes = job.exportTo(request, control);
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

/// Whether any mask bears on the result.
bool hasMasks(const Edit& edit)
{
    return std::ranges::any_of(edit.layers,
                               [](const Layer& layer) { return layer.isActive() && layer.mask.exists(); });
}

Edit editForAll(Edit edit, const BatchExportRequest& request)
{
    for (Layer& layer : edit.layers) {
        if (!request.usesMasks || !layer.isActive())
            layer.mask = {};
        for (const Setting& setting : settingsOf(layer.operation)) {
            if (request.measuresEach && setting.parameter.allowsAuto)
                setValue(layer.operation, setting.parameter.key, std::nullopt);
        }
    }
    return edit;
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

Report describeOutcome(const io::BatchSummary& summary, const Path& folder, bool leftOutMasks,
                       const QStringList& log)
{
    const std::size_t total = summary.finished() + summary.left;
    QStringList sentences{Exporter::tr("Exported %1 of %2 images to %3.")
                              .arg(QString::number(summary.done), QString::number(total), shownPath(folder))};
    if (leftOutMasks)
        sentences << Exporter::tr("The masks were left out.");
    if (summary.skipped > 0)
        sentences << Exporter::tr("Already there: %1.").arg(summary.skipped);
    if (summary.failed > 0)
        sentences << Exporter::tr("Failed: %1.").arg(summary.failed);
    if (summary.cancelled)
        sentences << Exporter::tr("The rest was cancelled.");
    if (summary.error)
        sentences << sentenceOf(summary.error->message());
    const bool failed = summary.failed > 0 || summary.error;
    const auto quiet =
        log.isEmpty() && !summary.cancelled && !leftOutMasks ? Report::Kind::Done : Report::Kind::Note;
    return {failed ? Report::Kind::Error : quiet, sentences.join(u' '), log.join(u'\n')};
}

} // namespace

void Exporter::askToExport()
{
    Rendering asked = rendering();
    const Photo& photo = *asked.photo;
    const Path folder = preferences().folder(Preferences::Folder::Exports, photo.path.parent_path());
    ExportDialog dialog(window(), photo, suggestedExport(photo, folder), m_options, asked.edit.precision);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const io::ExportFiles request = dialog.request();
    m_options = request.options;
    m_options.depth.reset(); // The next photo must not lose bits unasked.
    preferences().setFolder(Preferences::Folder::Exports, request.result.parent_path());
    // Another image may have finished opening behind the dialog, which was about this one.
    if (asked.photo == document().photo()) {
        setPrecision(document(), dialog.precision());
        asked = rendering();
    }
    asked.edit.precision = dialog.precision();
    write(asked, request);
}

void Exporter::exportResult(const io::ExportFiles& request)
{
    write(rendering(), request);
}

void Exporter::write(const Rendering& job, const io::ExportFiles& request)
{
    run(tr("Exporting %1…").arg(shownName(request.result)), [request, job](const Control& control) {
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
    const Rendering asked = rendering();
    BatchDialog dialog(window(), files, m_batch.folder, m_batch.options, hasMasks(asked.edit));
    dialog.tick(m_batch.measuresEach, m_batch.usesMasks && hasMasks(asked.edit));
    if (dialog.exec() != QDialog::Accepted)
        return;
    m_batch = dialog.request();
    // Another image may have finished opening behind the dialog, and it would have none of the masks.
    writeAll(asked.photo == document().photo() ? rendering() : asked, files, m_batch);
}

void Exporter::exportAll(const std::vector<Path>& files, const BatchExportRequest& request)
{
    writeAll(rendering(), files, request);
}

void Exporter::writeAll(const Rendering& job, const std::vector<Path>& files,
                        const BatchExportRequest& request)
{
    run(tr("Exporting…"), [this, files, request, job](const Control& control) -> Ending {
        const std::vector<io::BatchItem> items = io::planBatch(
            {files, request.folder / "", request.options.format ? extensionOf(*request.options.format) : ""});
        const io::BatchOptions options{.edit = editForAll(job.edit, request),
                                       .write = request.options,
                                       .skipExisting = !request.options.overwrite};
        QStringList log;
        const io::BatchObserver observer{
            [&log](const io::ItemResult& result) { logItem(result, log); },
            [this](const io::BatchProgress& progress) {
                post([this, progress] { emit progressed(describeProgress(progress), progress.share); });
            }};
        const std::unique_ptr<Backend> backend = job.openBackend();
        const io::BatchSummary summary =
            io::runBatch([&]() -> Backend& { return *backend; }, items, options, observer, control.stop);
        job.report(describeOutcome(summary, request.folder, hasMasks(job.edit) && !request.usesMasks, log));
        return {};
    });
}

} // namespace satin::gui
