#include "gui/flows/export_request.h"

namespace satin::gui {

std::string extensionOf(io::FileFormat format)
{
    return std::string(io::traitsOf(format).extensions.front());
}

Path suggestedExport(const Photo& photo, const Path& folder)
{
    const std::string stem =
        (photo.path.empty() ? toPath(photo.name) : photo.path.stem()).native() + "-satin";
    const std::string extension = "." + extensionOf(io::nearestWritable(photo.format));
    Path file = folder / (stem + extension);
    std::error_code ignored;
    for (int number = 2; exists(file, ignored); ++number)
        file.replace_filename(std::string(stem).append("-").append(std::to_string(number)).append(extension));
    return file;
}

Path detailFileFor(const Path& result)
{
    const bool tiff = io::formatOfExtension(result.extension().native()) == io::FileFormat::Tiff;
    return result.parent_path() / (result.stem().native() + (tiff ? "-detail.tif" : "-detail.png"));
}

} // namespace satin::gui
