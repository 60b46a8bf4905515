#include "gui/dialogs/export_request.h"

namespace satin::gui {

std::string extensionOf(io::FileFormat format)
{
    return std::string(io::traitsOf(format).extensions.front());
}

Path suggestedExport(const Photo& photo, const Path& folder)
{
    const Path stem = photo.path.empty() ? toPath(photo.name) : photo.path.stem();
    return io::unusedName(folder /
                          (stem.native() + "-satin." + extensionOf(io::nearestWritable(photo.format))));
}

Path detailFileFor(const Path& result)
{
    const bool tiff = io::formatOfExtension(result.extension().native()) == io::FileFormat::Tiff;
    return result.parent_path() / (result.stem().native() + (tiff ? "-detail.tif" : "-detail.png"));
}

} // namespace satin::gui
