#include "files/recipe_files.h"

#include "platform/paths.h"
#include "storage/file_bytes.h"
#include "storage/unicode.h"

namespace satin {
namespace {

namespace fs = std::filesystem;

/// The edit as the recipe at `path` holds it, so that recipe and masks can move together.
Edit withMasksRelativeTo(const fs::path& path, Edit edit)
{
    for (Layer& layer : edit.layers) {
        if (layer.mask.file().empty())
            continue;
        const fs::path mask = platform::resolvedPath(layer.mask.file());
        const fs::path relative =
            mask.lexically_relative(platform::resolvedPath(platform::absolutePath(path).parent_path()));
        // With forward slashes, which every system reads.
        layer.mask.setFile(relative.empty() ? mask : fs::path(relative.generic_string()));
    }
    return edit;
}

} // namespace

Edit readRecipe(const fs::path& path, Size picture)
{
    const Edit edit = readRecipeAlone(path);
    return namingInput(path, [&] { return withAllMasksRead(edit, picture); });
}

std::optional<Edit> stageRecipe(OutputSet& outputs, const fs::path& path, Edit edit, const Permits& permits,
                                const std::stop_token& stop)
{
    const fs::path wanted = path.parent_path() / (validUtf8(path.stem().string()) + "-mask.png");
    std::vector<fs::path> staged;
    for (const Layer& layer : edit.layers) {
        if (!layer.mask.exists() || !layer.mask.file().empty())
            continue;
        const fs::path& file = staged.emplace_back(unusedName(wanted, staged));
        if (!stageMask(outputs.add(file, {.makeFolders = permits.makeFolders}), layer.mask, stop))
            return std::nullopt;
        for (Layer& other : edit.layers) {
            if (other.mask == layer.mask)
                other.mask.setFile(file);
        }
    }
    // After its masks, so that no recipe ever names a file that is not there yet.
    outputs.add(path, permits).append(formatRecipe(withMasksRelativeTo(path, edit)));
    return edit;
}

std::optional<Edit> writeRecipe(const fs::path& path, Edit edit, const std::stop_token& stop)
{
    for (Layer& layer : edit.layers) {
        if (layer.mask.exists() && !isHeldByItsFile(layer.mask))
            layer.mask.setFile({});
    }
    OutputSet outputs;
    std::optional<Edit> saved = stageRecipe(outputs, path, std::move(edit), {.overwrite = true}, stop);
    return saved && outputs.commit(stop) ? saved : std::nullopt;
}

} // namespace satin
