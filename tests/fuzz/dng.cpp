// A DNG's tags, opcodes and samples, as far as its developed picture.

#include "codecs/raw/dng_file.h"
#include "develop/developer.h"
#include "fuzz/fuzz.h"

#include <tiffio.h>

namespace {

using namespace satin;

/// Large pictures would slow the search, and other libraries decode the other codings.
bool isWorthDecoding(const TiffDirectory& directory)
{
    constexpr int longestSide = 64;
    const std::uint64_t coding = directory.number(TIFFTAG_COMPRESSION);
    return directory.number(TIFFTAG_IMAGEWIDTH) <= longestSide &&
           directory.number(TIFFTAG_IMAGELENGTH) <= longestSide &&
           (coding <= dng::Plain || coding == dng::Deflate);
}

void develop(std::string_view bytes)
{
    const std::optional<DngFile> file = DngFile::in(bytes);
    if (!file || !file->isPlain())
        return;
    file->privateData();
    SensorLevels levels = file->levels();
    const Camera camera = file->camera(&levels);
    if (!std::ranges::all_of(TiffDirectory::allIn(bytes), isWorthDecoding))
        return;
    const SensorLight light = lightOf(file->samples({}).value(), levels, camera);
    const SensorLight small = light.binned(light.leastSide());
    Developer(light, Development{.followsHighlights = true}).developed(light.pixels.view());
    Developer(small, Development{.whiteBalance = {WhiteBalance::Kind::Auto}}).developed(small.pixels.view());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    test::unlessRefused([&] {
        develop(test::textOf(data, size));
        return true;
    });
    return 0;
}
