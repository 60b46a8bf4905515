#pragma once

// A recipe together with the files of its masks. These block; any thread may call.

#include "files/mask_file.h"
#include "recipes/recipe.h"

namespace satin {

/// `readRecipeAlone`, and then `withAllMasksRead`. Errors name the file.
Edit readRecipe(const std::filesystem::path& path, Size picture);

/// Adds the recipe to `outputs`, and beside it each mask that no file holds. Those get names that are free,
/// so they replace nothing. Gives the edit with every mask's file, or nothing when cancelled.
std::optional<Edit> stageRecipe(OutputSet& outputs, const std::filesystem::path& path, Edit edit,
                                const Permits& permits, const std::stop_token& stop = {});

/// Stages and commits that, replacing any older recipe. A mask whose file has gone or changed since it was
/// read is saved anew.
std::optional<Edit> writeRecipe(const std::filesystem::path& path, Edit edit,
                                const std::stop_token& stop = {});

} // namespace satin
