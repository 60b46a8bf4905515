#include "export/raw_results.h"

#include "sensor/sensor_layer.h"

namespace satin {

bool narrowsColours(const Metadata& source, const ExportFiles& files)
{
    const FormatTraits& traits = traitsOf(formatFor(files.result, files.options));
    // A detail layer holds differences in the colours that the layers work in.
    return source.coding.format == FileFormat::Raw && files.detail.empty() &&
           (!traits.holdsSixteenBits || !traits.holdsProfile || files.options.depth == Depth::Eight);
}

void checkDngAllows(const ExportFiles& files)
{
    if (files.web.changesPixels() || files.options.depth == Depth::Eight || !files.detail.empty())
        throw Error(Error::Kind::Usage,
                    Message("dng-options", "a DNG keeps the camera's size, colours and depth, and has no "
                                           "detail layer; use TIFF for those"));
}

void checkDngOf(FileFormat source, const ExportFiles& files)
{
    if (source != FileFormat::Raw)
        throw Error(Error::Kind::File,
                    about(files.result.string(),
                          Message("dng-not-raw", "only a camera's raw file can become a DNG")));
    if (!files.sourceKey.empty())
        throw Error(
            Error::Kind::File,
            Message("dng-over-source",
                    "%1 is the raw file itself, which is never replaced; give the result another name",
                    files.result));
    checkDngAllows(files);
}

Edit editForDng(Edit edit, Notes& notes)
{
    if (edit.interpretation.range)
        throw Error(Error::Kind::Usage,
                    Message("dng-range", "a DNG keeps the camera's levels, so it takes no range"));
    const std::optional<std::size_t> first = firstDenoiseOf(edit);
    if (std::ranges::count_if(edit.layers, &Layer::isActive) > (first ? 1 : 0))
        notes.push_back(
            Message("dng-layers-left-out",
                    "a DNG holds only a Denoise that comes first, so other layers were left out"));
    edit.layers = first ? std::vector{edit.layers[*first]} : std::vector<Layer>();
    return edit;
}

} // namespace satin
