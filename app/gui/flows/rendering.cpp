#include "gui/flows/rendering.h"

#include "image/memory_check.h"

namespace satin::gui {

std::unique_ptr<Backend> Rendering::openBackend() const
{
    const auto notify = [report = report](const Notice& notice) { report(reportOf(notice)); };
    return Devices(devices).open(device, notify, OnFailure::MoveOn);
}

std::optional<Image> Rendering::run(const Control& control) const
{
    const std::shared_ptr<const Photo> read = sourceFor(edit, photo, {control.stop});
    if (!read)
        return {};
    const Image& source = read->image();
    checkMemory(source.size(), ExportMemory(source.size(), source.format(), edit, {"result.png"}).total());
    Pipeline pipeline{read->picture(), edit};
    if (!runStages(pipeline, Stage::Layers, control, openBackend().get()))
        return {};
    return std::move(pipeline.picture.image);
}

std::optional<Notes> Rendering::exportTo(const ExportFiles& files, const Control& control) const
{
    const std::shared_ptr<const Photo> read = sourceFor(edit, photo, {control.stop});
    if (!read)
        return {};
    return Export(read->picture(), edit, files, read->extras.stack, read->extras.page)
        .run(*openBackend(), control);
}

} // namespace satin::gui
