// Whatever is accepted as a sidecar fits its picture, and is written and read again with the same masks.

#include "fuzz/fuzz.h"
#include "io/mask_json.h"
#include "io/recipe.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace satin;
    const auto sidecar = test::unlessRefused([&] { return io::parseSidecar(test::textOf(data, size)); });
    if (!sidecar || !sidecar->picture)
        return 0;
    io::MaskEncoder encoder;
    const io::Sidecar again = io::parseSidecar(io::formatSidecar(sidecar->edit, *sidecar->picture, encoder));
    test::require(again.picture == sidecar->picture &&
                  again.edit.layers.size() == sidecar->edit.layers.size());
    for (std::size_t index = 0; index < again.edit.layers.size(); ++index) {
        const Mask& first = sidecar->edit.layers[index].mask;
        const Mask& second = again.edit.layers[index].mask;
        test::require(first.exists() == second.exists());
        if (first.exists())
            test::require(first.tiling().imageSize() == sidecar->picture &&
                          io::haveSamePixels(first, second));
    }
    return 0;
}
