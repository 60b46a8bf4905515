#include "gui/dialogs/export_request.h"

namespace satin::gui {

std::string extensionOf(io::FileFormat format)
{
    return std::string(io::traitsOf(format).extensions.front());
}

Path unusedName(const Path& wanted)
{
    Path file = wanted;
    std::error_code ignored;
    for (int number = 2; exists(file, ignored); ++number)
        file.replace_filename(wanted.stem().native() + "-" + std::to_string(number) +
                              wanted.extension().native());
    return file;
}

Path suggestedExport(const Photo& photo, const Path& folder)
{
    const Path stem = photo.path.empty() ? toPath(photo.name) : photo.path.stem();
    return unusedName(folder / (stem.native() + "-satin." + extensionOf(io::nearestWritable(photo.format))));
}

Path detailFileFor(const Path& result)
{
    const bool tiff = io::formatOfExtension(result.extension().native()) == io::FileFormat::Tiff;
    return result.parent_path() / (result.stem().native() + (tiff ? "-detail.tif" : "-detail.png"));
}

} // namespace satin::gui
