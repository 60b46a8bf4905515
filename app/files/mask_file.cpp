#include "files/mask_file.h"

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

void checkLayersMask(const Edit& edit, std::size_t index, Size mask, Size picture)
try {
    if (edit.layers[index].visible)
        checkMaskSize(mask, picture);
} catch (const Error& error) {
    const std::string file = edit.layers[index].mask.file().string();
    throw errorInLayer(edit, index, error.kind(),
                       file.empty() ? error.message() : about(file, error.message()));
}

template <typename Open>
void openingMask(const Edit& edit, std::size_t index, const Open& open)
try {
    open();
} catch (const Error& error) {
    throw errorInLayer(edit, index, error.kind(),
                       Message("mask-unreadable", "the mask cannot be opened: %1", error.message()));
}

} // namespace

const Mask& MaskFile::readFor(Size picture)
{
    checkMaskSize(m_size, picture);
    if (m_reader) {
        Image image = std::move(m_reader->read().value().image);
        m_reader.reset();
        if (image.format().channels != Channels::Grey)
            image = converted(image.view(), {Channels::Grey, image.format().depth}, 0);
        m_mask = Mask(image.view());
        m_mask.setFile(m_path);
    }
    return m_mask;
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

NamedMasks::NamedMasks(Edit edit) : m_edit(std::move(edit)), m_files(m_edit.layers.size())
{
    std::map<fs::path, std::shared_ptr<MaskFile>> opened;
    for (std::size_t index = 0; index < m_files.size(); ++index) {
        const Mask& mask = m_edit.layers[index].mask;
        if (mask.exists() || mask.file().empty())
            continue;
        std::shared_ptr<MaskFile>& shared = opened[identityOf(mask.file())];
        if (!shared)
            openingMask(m_edit, index, [&] { shared = std::make_shared<MaskFile>(mask.file()); });
        m_files[index] = shared;
    }
}

void NamedMasks::checkFit(Size picture) const
{
    checkMaskSizes(m_edit, picture);
    for (std::size_t index = 0; index < m_files.size(); ++index) {
        if (m_files[index])
            checkLayersMask(m_edit, index, m_files[index]->size(), picture);
    }
}

Edit NamedMasks::readFor(Size picture)
{
    checkFit(picture);
    Edit edit = m_edit;
    for (std::size_t index = 0; index < m_files.size(); ++index) {
        if (m_files[index] && m_files[index]->size() == picture)
            openingMask(edit, index, [&] { edit.layers[index].mask = m_files[index]->readFor(picture); });
    }
    return edit;
}

void checkMaskSizes(const Edit& edit, Size imageSize)
{
    for (std::size_t index = 0; index < edit.layers.size(); ++index) {
        if (const Mask& mask = edit.layers[index].mask; mask.exists())
            checkLayersMask(edit, index, mask.tiling().imageSize(), imageSize);
    }
}

Edit withAllMasksRead(Edit edit, Size picture)
{
    Edit shown = edit;
    for (Layer& layer : shown.layers) {
        layer.visible = true;
        // What has yet to be found will fit.
        layer.selects = AutoMask::None;
        layer.faces.emplace();
    }
    shown = NamedMasks(shown).readFor(picture);
    shown.validate(picture);
    for (std::size_t index = 0; index < edit.layers.size(); ++index)
        edit.layers[index].mask = shown.layers[index].mask;
    return edit;
}

bool haveSamePixels(const Mask& first, const Mask& second)
{
    const Tiling& tiling = first.tiling();
    if (tiling.imageSize() != second.tiling().imageSize())
        return false;
    // Tiles cannot be compared whole: those at the edges hold anything beyond the picture.
    bool same = true;
    tiling.forEach(tiling.all(), [&](std::size_t index, Point place) {
        if (first.tile(index) == second.tile(index))
            return;
        const Rect rect = tiling.pixelsOf({place.x, place.y, 1, 1});
        for (int y = rect.y; same && y < rect.y + rect.height; ++y) {
            const std::uint16_t* row = &first.at({rect.x, y});
            same = std::equal(row, row + rect.width, &second.at({rect.x, y}));
        }
    });
    return same;
}

bool isSameEdit(Edit first, const Edit& second)
{
    for (std::size_t index = 0; index < std::min(first.layers.size(), second.layers.size()); ++index) {
        if (haveSamePixels(first.layers[index].mask, second.layers[index].mask))
            first.layers[index].mask = second.layers[index].mask;
    }
    return first == second;
}

bool isHeldByItsFile(const Mask& mask)
{
    try {
        std::error_code ignored;
        return fs::is_regular_file(mask.file(), ignored) &&
               haveSamePixels(mask, MaskFile(mask.file()).readFor(mask.tiling().imageSize()));
    } catch (const Error&) {
        return false;
    }
}

} // namespace satin
