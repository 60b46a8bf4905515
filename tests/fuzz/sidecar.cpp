// Whatever is accepted as a sidecar fits its picture, and is written and read again with the same masks.

#include "files/recipe_files.h"
#include "fuzz/fuzz.h"
#include "recipes/mask_json.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace satin;
    const auto sidecar = test::unlessRefused([&] { return parseSidecar(test::textOf(data, size)); });
    if (!sidecar || !sidecar->label.picture)
        return 0;
    MaskEncoder encoder;
    const Sidecar again = parseSidecar(formatSidecar(sidecar->edit, sidecar->label, encoder));
    test::require(again.label == sidecar->label && again.edit.layers.size() == sidecar->edit.layers.size());
    for (std::size_t index = 0; index < again.edit.layers.size(); ++index) {
        const Mask& first = sidecar->edit.layers[index].mask;
        const Mask& second = again.edit.layers[index].mask;
        test::require(first.exists() == second.exists());
        if (first.exists())
            test::require(first.tiling().imageSize() == sidecar->label.picture->size &&
                          haveSamePixels(first, second));
    }
    return 0;
}
