#include "gui/dialogs/batch_survey.h"

#include "batch/export_log.h"
#include "gui/document/edit_transfer.h"

#include <QCoreApplication>

namespace satin::gui {
namespace {

using Existing = BatchExportRequest::Existing;
using Unedited = BatchExportRequest::Unedited;
using State = ExportLog::State;

/// Numbers count through the whole filmstrip, so that a picture keeps its own when only some are exported.
std::vector<BatchItem> itemsFor(const Shoot& shoot, const BatchExportRequest& request)
{
    const std::optional<FileFormat> format = request.output.write.format;
    std::vector<BatchItem> items = planBatch({.inputs = shoot.files,
                                              .output = request.folder / "",
                                              .extension = format ? extensionOf(*format) : "",
                                              .namePattern = request.namePattern});
    if (request.selectedOnly) {
        const std::set<Path> selected(shoot.selected.begin(), shoot.selected.end());
        std::erase_if(items, [&selected](const BatchItem& item) { return !selected.contains(item.input); });
    }
    for (const BatchItem& item : items) {
        if (std::error_code ignored; equivalent(item.input, item.output, ignored)) {
            const QString refusal = QCoreApplication::translate(
                "satin::gui::BatchSurvey",
                "The results would replace the originals. Choose another folder, or other names.");
            throw Error(Error::Kind::Usage, Message::verbatim(refusal.toStdString()));
        }
    }
    return items;
}

int& countFor(State state, BatchSurvey& found)
{
    switch (state) {
    case State::Missing:
        return found.notYetExported;
    case State::UpToDate:
        return found.upToDate;
    case State::OutOfDate:
        return found.outOfDate;
    case State::Unknown:
        break;
    }
    return found.taken;
}

} // namespace

BatchSurvey survey(const Shoot& shoot, const BatchExportRequest& request, const std::stop_token& stop)
{
    BatchSurvey found{.options = {.usesSidecars = true,
                                  .store = EditStore(shoot.keeper->dataFolder()),
                                  .write = request.output.write,
                                  .web = request.output.web,
                                  .keepsDates = request.output.keepsDates,
                                  .skipExisting = true}};
    const Edit forUnedited =
        request.unedited == Unedited::OpenPicturesSettings ? withoutMaskedLayers(shoot.openEdit) : Edit();
    const ExportLog log;
    MaskEncoder encoder;
    for (BatchItem& item : itemsFor(shoot, request)) {
        if (stop.stop_requested())
            break;
        if (std::error_code error; !exists(item.input, error) && !error) {
            ++found.gone;
            continue;
        }
        if (!shoot.keeper->isEdited(item.input)) {
            ++found.unedited;
            if (request.unedited == Unedited::Skip)
                continue;
            item.edit = forUnedited;
        } else if (const auto unsaved = shoot.keeper->unsavedEditOf(item.input)) {
            item.edit = unsaved->edit;
        }
        std::string origin = originOf(item, found.options, encoder);
        const State state = log.stateOf(item, origin);
        ++countFor(state, found);
        item.replaces = request.existing == Existing::Replace ||
                        (request.existing == Existing::ReplaceOutOfDate && state == State::OutOfDate);
        if (item.replaces || state == State::Missing) {
            found.items.push_back(std::move(item));
            found.origins.push_back(std::move(origin));
        }
    }
    return found;
}

} // namespace satin::gui
