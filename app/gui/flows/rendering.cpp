#include "gui/flows/rendering.h"

#include "io/common/memory_check.h"
#include "io/skin_selection.h"
#include "render/render.h"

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
    io::checkMemory(source.size(),
                    io::ExportMemory(source.size(), source.format(), edit, {"result.png"}).total());
    Image result(source.size(), source.format());
    Edit whole = edit;
    if (!io::giveSkin(whole, source.view(), photo->metadata.profile, control.stop) ||
        !render(*openBackend(), source, whole.measuredOn(exposed->original()), result, control).finished)
        return {};
    return result;
}

std::optional<io::Notes> Rendering::exportTo(const io::ExportFiles& files, const Control& control) const
{
    const std::shared_ptr<const Photo> exposed = atExposure(photo, edit.exposure);
    const std::shared_ptr<const Image> source(exposed, &exposed->image());
    return io::Export(source, photo->metadata, edit, files, photo->extras).run(*openBackend(), control);
}

} // namespace satin::gui
