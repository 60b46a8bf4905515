#include "io/layers.h"

#include "base/error.h"
#include "filter/blend.h"
#include "io/pixel_conversion.h"
#include "io/reading.h"

namespace satin::io {

Image readMask(const std::filesystem::path& path)
{
    Image image = std::move(readPicture(path)->image);
    if (image.format().channels == Channels::Grey)
        return image;
    return converted(image.view(), {Channels::Grey, image.format().depth}, 0);
}

void writeMask(const std::filesystem::path& path, const View& mask)
{
    const FormatTraits& traits = traitsOf(parseOutputFormat(path.extension().string()));
    if (traits.lossy() || (mask.format.depth == Depth::Sixteen && !traits.holdsSixteenBits))
        throw Error(Error::Kind::Usage,
                    path.string() + ": this format would change the mask; use PNG or TIFF");
    writePicture(path, mask, {}, {.overwrite = true});
}

void checkDetailPath(const std::filesystem::path& path)
{
    const auto format = formatOfExtension(path.extension().string());
    if (!isWrittenExtension(path.extension().string()) || traitsOf(*format).lossy() ||
        !traitsOf(*format).holdsSixteenBits)
        throw Error(Error::Kind::Usage,
                    path.string() + ": the detail layer needs 16 exact bits; use PNG or TIFF");
}

bool writeDetail(const std::filesystem::path& path, const View& source, const View& result,
                 const Metadata& metadata, bool overwrite, const Control& control)
{
    checkDetailPath(path);
    // The layer holds differences, not colours, so it must never be converted.
    const bool holdsProfile = traitsOf(parseOutputFormat(path.extension().string())).holdsProfile;
    const Metadata kept{.profile = holdsProfile ? metadata.profile : "", .resolution = metadata.resolution};
    return writePicture(path, detailLayer(source, result).view(), kept, {.overwrite = overwrite}, control)
        .has_value();
}

} // namespace satin::io
