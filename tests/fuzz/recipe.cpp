// Whatever is accepted as a recipe is valid, and reads the same after it has been written.

#include "recipes/recipe.h"
#include "fuzz/fuzz.h"

#include <algorithm>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace satin;
    const auto edit = test::unlessRefused([&] { return parseRecipe(test::textOf(data, size)); });
    // Masks inside the text are for the sidecar's fuzzer.
    if (edit && std::none_of(edit->layers.begin(), edit->layers.end(),
                             [](const Layer& layer) { return layer.mask.exists(); })) {
        const std::string text = formatRecipe(*edit);
        const Edit again = parseRecipe(text);
        // Equal edits may still differ in the names of their masks.
        test::require(again == *edit && formatRecipe(again) == text);
    }
    return 0;
}
