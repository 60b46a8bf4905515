#include "gui/dialogs/export_request.h"

namespace satin::gui {

WriteOptions OutputChoices::writeOptions() const
{
    WriteOptions options = write;
    if (write.format == FileFormat::Jpeg && write.quality == traitsOf(FileFormat::Jpeg).defaultQuality)
        options.quality.reset();
    return options;
}

QVariantHash storedFormOf(const OutputChoices& output)
{
    const auto& [write, web, keepsDates] = output;
    return {{"format", toQt(write.format ? extensionOf(*write.format) : "")},
            {"quality", write.quality.value_or(0)},
            {"depth", write.depth ? static_cast<int>(*write.depth) : 0},
            {"strip", write.strip},
            {"asOriginal", write.codesAsOriginal},
            {"longerSide", web.longerSide.value_or(0)},
            {"srgb", web.convertsToSrgb},
            {"noLocation", web.location == Location::Dropped},
            {"keepsLocation", web.location == Location::Kept},
            {"keepsDates", keepsDates}};
}

OutputChoices outputChoicesOf(const QVariantHash& stored)
{
    const auto positive = [&stored](const char* key) {
        const int value = stored.value(key).toInt();
        return value > 0 ? std::optional(value) : std::nullopt;
    };
    OutputChoices output{{.format = writtenFormatOf(stored["format"].toString().toStdString()),
                          .quality = positive("quality"),
                          .strip = stored["strip"].toBool(),
                          .codesAsOriginal = stored["asOriginal"].toBool()},
                         {positive("longerSide"), stored["srgb"].toBool(),
                          stored["noLocation"].toBool()      ? Location::Dropped
                          : stored["keepsLocation"].toBool() ? Location::Kept
                                                             : Location::KeptUnlessSmaller},
                         stored["keepsDates"].toBool()};
    if (const std::optional<int> bits = positive("depth"))
        output.write.depth = bits == 8 ? Depth::Eight : Depth::Sixteen;
    return output;
}

QVariantHash choicesOf(const BatchExportRequest& request)
{
    QVariantHash choices = storedFormOf(request.output);
    choices.insert({{"folder", QByteArray::fromStdString(request.folder.string())},
                    {"names", toQt(request.namePattern)},
                    {"unedited", static_cast<int>(request.unedited)}});
    return choices;
}

BatchExportRequest withChoices(BatchExportRequest request, const QVariantHash& choices)
{
    if (!choices.contains("folder"))
        return request;
    request.folder = choices["folder"].toByteArray().toStdString();
    request.output = outputChoicesOf(choices);
    request.namePattern = choices["names"].toString().toStdString();
    request.unedited =
        static_cast<BatchExportRequest::Unedited>(std::clamp(choices["unedited"].toInt(), 0, 2));
    return request;
}

std::string extensionOf(FileFormat format)
{
    return std::string(traitsOf(format).extensions.front());
}

FileFormat suggestedFormat(const Photo& photo)
{
    return nearestWritable(photo.format, photo.image().format(), photo.metadata.gainMap != nullptr);
}

Path suggestedExport(const Photo& photo, const Path& folder)
{
    const Path stem = photo.file.path.empty() ? toPath(photo.name) : photo.file.path.stem();
    return unusedName(folder / (stem.string() + "-satin." + extensionOf(suggestedFormat(photo))));
}

Path detailFileFor(const Path& result)
{
    const bool tiff = formatOfExtension(result.extension().string()) == FileFormat::Tiff;
    return result.parent_path() / (result.stem().string() + (tiff ? "-detail.tif" : "-detail.png"));
}

} // namespace satin::gui
