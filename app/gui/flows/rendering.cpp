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
    const Image& source = photo->image();
    checkMemory(source.size(), ExportMemory(source.size(), source.format(), edit, {"result.png"}).total());
    Pipeline pipeline{photo->picture(), edit};
    if (!runStages(pipeline, Stage::Layers, control, openBackend().get()))
        return {};
    return std::move(pipeline.picture.image);
}

std::optional<Notes> Rendering::exportTo(const ExportFiles& files, const Control& control) const
{
    return Export(photo->picture(), edit, files, photo->extras.stack, photo->extras.page)
        .run(*openBackend(), control);
}

} // namespace satin::gui
