#include "gui/dialogs/export_request.h"

namespace satin::gui {

QVariantHash choicesOf(const BatchExportRequest& request)
{
    const auto& [write, web, keepsDates] = request.output;
    return {{"folder", QByteArray::fromStdString(request.folder.native())},
            {"format", toQt(write.format ? extensionOf(*write.format) : "")},
            {"quality", write.quality.value_or(0)},
            {"depth", write.depth ? static_cast<int>(*write.depth) : 0},
            {"strip", write.strip},
            {"asOriginal", write.codesAsOriginal},
            {"longerSide", web.longerSide.value_or(0)},
            {"srgb", web.convertsToSrgb},
            {"noLocation", web.dropsLocation},
            {"keepsDates", keepsDates},
            {"names", toQt(request.namePattern)},
            {"unedited", static_cast<int>(request.unedited)}};
}

BatchExportRequest withChoices(BatchExportRequest request, const QVariantHash& choices)
{
    if (!choices.contains("folder"))
        return request;
    const auto positive = [&choices](const char* key) {
        const int value = choices.value(key).toInt();
        return value > 0 ? std::optional(value) : std::nullopt;
    };
    request.folder = choices["folder"].toByteArray().toStdString();
    request.output = {{.format = formatOfExtension(choices["format"].toString().toStdString()),
                       .quality = positive("quality"),
                       .strip = choices["strip"].toBool(),
                       .codesAsOriginal = choices["asOriginal"].toBool()},
                      {positive("longerSide"), choices["srgb"].toBool(), choices["noLocation"].toBool()},
                      choices["keepsDates"].toBool()};
    if (const std::optional<int> bits = positive("depth"))
        request.output.write.depth = bits == 8 ? Depth::Eight : Depth::Sixteen;
    request.namePattern = choices["names"].toString().toStdString();
    request.unedited =
        static_cast<BatchExportRequest::Unedited>(std::clamp(choices["unedited"].toInt(), 0, 2));
    return request;
}

std::string extensionOf(FileFormat format)
{
    return std::string(traitsOf(format).extensions.front());
}

Path suggestedExport(const Photo& photo, const Path& folder)
{
    const Path stem = photo.path.empty() ? toPath(photo.name) : photo.path.stem();
    return unusedName(folder / (stem.native() + "-satin." + extensionOf(nearestWritable(photo.format))));
}

Path detailFileFor(const Path& result)
{
    const bool tiff = formatOfExtension(result.extension().native()) == FileFormat::Tiff;
    return result.parent_path() / (result.stem().native() + (tiff ? "-detail.tif" : "-detail.png"));
}

} // namespace satin::gui
