#include "files/mask_file.h"

#include "files/reading.h"
#include "files/writing.h"
#include "picture/pixel_conversion.h"

#include <map>

namespace satin {
namespace {

namespace fs = std::filesystem;

Error errorInLayer(const Edit& edit, std::size_t index, Error::Kind kind, const Message& message)
{
    return {kind, edit.layers.size() > 1 ? aboutLayer(index, message) : message};
}

} // namespace

Mask readMask(const fs::path& path)
{
    Image image = std::move(readPicture(path)->image);
    if (image.format().channels != Channels::Grey)
        image = converted(image.view(), {Channels::Grey, image.format().depth}, 0);
    Mask mask(image.view());
    mask.setFile(path);
    return mask;
}

void writeMask(const fs::path& path, const Mask& mask)
{
    OutputSet outputs;
    stageMask(outputs.add(path, {.overwrite = true}), mask);
    outputs.commit();
}

void checkMaskPath(const fs::path& path)
{
    if (!holdsSixteenBitsExactly(path))
        throw Error(Error::Kind::Usage,
                    Message("mask-format", "%1: this format would change the mask; use PNG or TIFF", path));
}

bool stageMask(OutputFile& file, const Mask& mask, const std::stop_token& stop)
{
    checkMaskPath(file.path());
    return stagePicture(file, mask.toImage().view(), {}, {}, {stop}).has_value();
}

Edit withMasksRead(Edit edit)
{
    std::map<fs::path, Mask> read;
    for (std::size_t index = 0; index < edit.layers.size(); ++index) {
        Mask& mask = edit.layers[index].mask;
        if (mask.exists() || mask.file().empty())
            continue;
        try {
            Mask& shared = read[identityOf(mask.file())];
            if (!shared.exists())
                shared = readMask(mask.file());
            mask = shared;
        } catch (const Error& error) {
            throw errorInLayer(edit, index, error.kind(),
                               Message("mask-unreadable", "the mask cannot be opened: %1", error.message()));
        }
    }
    return edit;
}

void checkMaskSizes(const Edit& edit, Size imageSize)
{
    for (std::size_t index = 0; index < edit.layers.size(); ++index) {
        const Layer& layer = edit.layers[index];
        try {
            if (layer.visible && layer.mask.exists())
                checkMaskSize(layer.mask.tiling().imageSize(), imageSize);
        } catch (const Error& error) {
            const std::string file = layer.mask.file().string();
            throw errorInLayer(edit, index, error.kind(),
                               file.empty() ? error.message() : about(file, error.message()));
        }
    }
}

void checkAllLayersFit(Edit edit, Size imageSize)
{
    for (Layer& layer : edit.layers) {
        layer.visible = true;
        layer.selectsSkin = false; // A mask that has yet to be found will fit.
    }
    checkMaskSizes(edit, imageSize);
    edit.validate(imageSize);
}

bool haveSamePixels(const Mask& first, const Mask& second)
{
    const Tiling& tiling = first.tiling();
    if (tiling.imageSize() != second.tiling().imageSize())
        return false;
    // Tiles cannot be compared whole: those at the edges hold anything beyond the picture.
    bool same = true;
    tiling.forEach(tiling.all(), [&](std::size_t, Point place) {
        const Rect rect = tiling.pixelsOf({place.x, place.y, 1, 1});
        for (int y = rect.y; same && y < rect.y + rect.height; ++y) {
            const std::uint16_t* row = &first.at({rect.x, y});
            same = std::equal(row, row + rect.width, &second.at({rect.x, y}));
        }
    });
    return same;
}

bool isHeldByItsFile(const Mask& mask)
{
    try {
        std::error_code ignored;
        return fs::is_regular_file(mask.file(), ignored) && haveSamePixels(mask, readMask(mask.file()));
    } catch (const Error&) {
        return false;
    }
}

} // namespace satin
