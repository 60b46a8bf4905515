#include "gui/flows/batch_export.h"

#include "batch/export_log.h"
#include "gui/base/wording.h"

#include <QCoreApplication>

namespace satin::gui {
namespace {

struct Batch {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::Batch)
};

/// A line for each thing about an item that the user should hear of.
void logItem(const ItemResult& result, QStringList& log)
{
    if (result.error)
        log << translated(result.error->message());
    if (!result.notes.empty())
        log << notesOn(shownName(result.item.input), result.notes);
}

QString describeProgress(const BatchProgress& progress)
{
    const QString text = Batch::tr("Exporting %1 of %2: %3")
                             .arg(QString::number(std::min(progress.finished + 1, progress.total)),
                                  QString::number(progress.total), shownName(progress.current));
    return progress.timeLeft ? QStringLiteral("%1 (%2)").arg(text, describeTimeLeft(*progress.timeLeft))
                             : text;
}

Report describeOutcome(const BatchSummary& summary, const BatchSurvey& found,
                       const BatchExportRequest& request, const QStringList& log, int faceless)
{
    QStringList sentences{Batch::tr("Exported %1 of %2 pictures to %3.")
                              .arg(QString::number(summary.done), QString::number(found.items.size()),
                                   shownPath(request.folder))};
    const std::vector<Path> leftAlone =
        request.existing == BatchExportRequest::Existing::Replace ? std::vector<Path>() : found.taken;
    const int existing = found.notYetExported + found.upToDate + found.outOfDate +
                         static_cast<int>(found.taken.size() - leftAlone.size() + summary.skipped) -
                         static_cast<int>(found.items.size());
    const bool skipsUnedited = request.unedited == BatchExportRequest::Unedited::Skip;
    if (existing > 0)
        sentences << Batch::tr("Already there: %1.").arg(existing);
    if (const std::size_t unedited = summary.unedited + (skipsUnedited ? found.unedited : 0); unedited > 0)
        sentences << Batch::tr("Skipped as unedited: %1.").arg(unedited);
    if (!leftAlone.empty())
        sentences << Batch::tr("Not exported, as other files have their names: %1.")
                         .arg(translated(namesOf(leftAlone)));
    if (faceless > 0)
        sentences << Batch::tr("With no face found: %1.").arg(faceless);
    if (found.gone > 0)
        sentences << Batch::tr("Moved or deleted: %1.").arg(found.gone);
    if (summary.failed > 0)
        sentences << Batch::tr("Failed: %1.").arg(summary.failed);
    if (summary.cancelled)
        sentences << Batch::tr("The rest was cancelled.");
    if (summary.error)
        sentences << sentenceOf(summary.error->message());
    const bool failed = summary.failed > 0 || summary.error;
    const auto quiet = log.isEmpty() && !summary.cancelled && found.gone == 0 && leftAlone.empty()
                           ? Report::Kind::Done
                           : Report::Kind::Note;
    return {failed ? Report::Kind::Error : quiet, sentences.join(u' '), log.join(u'\n')};
}

} // namespace

Report exportShoot(const Rendering& job, const Shoot& shoot, const BatchExportRequest& request,
                   const BatchProgressHandler& showProgress, const std::stop_token& stop)
{
    const BatchSurvey found = survey(shoot, request, stop);
    const ExportLog exportLog;
    MaskEncoder encoder;
    QStringList log;
    int faceless = 0;
    const auto note = [&](const ItemResult& result) {
        logItem(result, log);
        if (result.outcome != ItemResult::Outcome::Done)
            return;
        faceless += result.faceCount == 0 ? 1 : 0;
        // If the picture was edited since the survey, nobody can tell which edit the file got.
        const std::string& origin = found.origins.at(result.index);
        exportLog.record(
            result.item,
            origin == originOf(result.item, found.options, shoot.keeper->store(), encoder) ? origin : "");
    };
    const auto progress = [&](const BatchProgress& state) {
        showProgress(describeProgress(state), state.share);
    };
    const std::unique_ptr<Backend> backend = job.openBackend();
    const BatchSummary summary =
        runBatch([&]() -> Backend& { return *backend; }, found.items, found.options, {note, progress}, stop);
    return describeOutcome(summary, found, request, log, faceless);
}

} // namespace satin::gui
