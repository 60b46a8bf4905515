#include "gui/flows/rendering.h"

#include "image/memory_check.h"
#include "render/render.h"
#include "skin/skin_selection.h"

namespace satin::gui {

std::unique_ptr<Backend> Rendering::openBackend() const
{
    const auto notify = [report = report](const Notice& notice) { report(reportOf(notice)); };
    return Devices(devices).open(device, notify, OnFailure::MoveOn);
}

std::optional<Image> Rendering::run(const Control& control) const
{
    const std::shared_ptr<const Photo> exposed = atExposure(photo, edit.exposure);
    const Image& source = exposed->image();
    checkMemory(source.size(), ExportMemory(source.size(), source.format(), edit, {"result.png"}).total());
    Image result(source.size(), source.format());
    Edit whole = edit;
    if (!giveSkin(whole, source.view(), photo->metadata.profile, control.stop) ||
        !render(*openBackend(), source, whole.measuredOn(exposed->original()), result, control).finished)
        return {};
    return result;
}

std::optional<Notes> Rendering::exportTo(const ExportFiles& files, const Control& control) const
{
    const std::shared_ptr<const Photo> exposed = atExposure(photo, edit.exposure);
    const std::shared_ptr<const Image> source(exposed, &exposed->image());
    return Export(source, photo->metadata, edit, files, photo->extras).run(*openBackend(), control);
}

} // namespace satin::gui
