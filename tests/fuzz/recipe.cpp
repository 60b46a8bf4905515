// Whatever is accepted as a recipe is valid, and reads the same after it has been written.

#include "io/recipe.h"
#include "fuzz/fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace satin;
    if (const auto recipe = test::unlessRefused([&] { return io::parseRecipe(test::textOf(data, size)); }))
        test::require(io::parseRecipe(io::formatRecipe(*recipe)) == *recipe);
    return 0;
}
