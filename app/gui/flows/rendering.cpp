#include "gui/flows/rendering.h"

#include "filter/render.h"

namespace satin::gui {

std::unique_ptr<Backend> Rendering::openBackend() const
{
    const auto notify = [report = report](const Notice& notice) { report(reportOf(notice)); };
    return Devices(devices).open(device, notify, OnFailure::MoveOn);
}

std::optional<Image> Rendering::run(const Control& control) const
{
    const Image& source = photo->image();
    std::optional<Image> mask;
    if (edit.mask.exists())
        mask = edit.mask.toImage();
    Image result(source.size(), source.format());
    if (!render(*openBackend(), source, edit.settings, mask ? &*mask : nullptr, result, control).finished)
        return {};
    return result;
}

} // namespace satin::gui
