#include "gui/dialogs/batch_survey.h"

#include "batch/export_log.h"
#include "batch/name_pattern.h"
#include "gui/document/edit_transfer.h"

#include <QCoreApplication>

namespace satin::gui {
namespace {

using Existing = BatchExportRequest::Existing;
using Unedited = BatchExportRequest::Unedited;
using State = ExportLog::State;

/// A picture that has a result in the folder keeps its number, so that adding others renames none.
std::map<Path, std::size_t> numbersGivenBefore(const Shoot& shoot, const BatchExportRequest& request)
{
    std::map<Path, std::size_t> numbers;
    for (const auto& [input, result] : ExportLog().resultsIn(request.folder, shoot.files)) {
        if (const std::optional<std::size_t> number = numberInName(result, request.namePattern, input))
            numbers.emplace(input, *number);
    }
    return numbers;
}

std::vector<BatchItem> itemsFor(const Shoot& shoot, const BatchExportRequest& request)
{
    const std::optional<FileFormat> format = request.output.write.format;
    const std::set<Path> selected(shoot.selected.begin(), shoot.selected.end());
    const auto isChosen = [&](const Path& file) { return !request.selectedOnly || selected.contains(file); };
    // A raw file's JPEG twin would ask for the same name.
    std::vector<Path> inputs = shoot.files;
    std::erase_if(inputs,
                  [&](const Path& file) { return format == FileFormat::Dng && !isCameraRawName(file); });
    std::vector<BatchItem> items = planBatch(
        {.inputs = inputs,
         .output = request.folder / "",
         .extension = format ? extensionOf(*format) : "",
         .namePattern = request.namePattern,
         .numbers = usesNumber(request.namePattern) ? numbersGivenBefore(shoot, request)
                                                    : std::map<Path, std::size_t>(),
         .getsResult = [&](const Path& file) {
             return isChosen(file) && (request.unedited != Unedited::Skip || shoot.keeper->isEdited(file));
         }});
    std::erase_if(items, [&](const BatchItem& item) { return !isChosen(item.input); });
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

} // namespace

BatchSurvey survey(const Shoot& shoot, const BatchExportRequest& request, const std::stop_token& stop)
{
    BatchSurvey found{.options = {.usesSidecars = true,
                                  .dataFolder = shoot.keeper->store().data(),
                                  .write = request.output.writeOptions(),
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
            item.edit = unsaved->value();
        }
        std::string origin = originOf(item, found.options, shoot.keeper->store(), encoder);
        const State state = log.stateOf(item, origin);
        if (state == State::Unknown)
            found.taken.push_back(item.output.filename());
        else
            ++(state == State::Missing    ? found.notYetExported
               : state == State::UpToDate ? found.upToDate
                                          : found.outOfDate);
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
