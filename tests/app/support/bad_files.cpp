#include "app/support/bad_files.h"

#include "app/support/peers.h"
#include "files/writing.h"
#include "storage/bytes.h"
#include "support/test_images.h"

namespace satin::test {
namespace {

using namespace std::string_literals;

constexpr int side = 60'000;

/// A bare codestream, whose header is packed from the lowest bit up.
std::string oversizedJxl()
{
    constexpr std::uint64_t eighteenBits = 2;
    constexpr std::uint64_t square = 1;
    constexpr std::uint64_t allDefaults = 3;
    return "\xff\x0a" +
           littleEndian(eighteenBits << 1 | std::uint64_t{side - 1} << 3 | square << 21 | allDefaults << 24,
                        8) +
           std::string(64, '\0');
}

} // namespace

std::vector<std::string> writeGoodFiles(const TemporaryFolder& folder)
{
    const Image image = sceneImage({160, 120}, rgb8, 1);
    std::vector<std::string> names;
    for (const std::string extension : {"png", "jpg", "tif", "webp", "avif", "jxl", "bmp", "ppm"})
        writePicture(folder / names.emplace_back("good." + extension), image.view(), {}, {});
    for (const auto& [name, options] :
         {std::pair{"good.gif", ""},
          {"good.heic", ""},
          {"progressive.jpg", "-interlace JPEG"},
          {"interlaced.png", "-interlace PNG"},
          {"runs.bmp", "-colors 16 -type Palette -compress RLE"},
          {"text.ppm", "-compress none"},
          {"float.tif", "-depth 32 -define quantum:format=floating-point -compress zip"}})
        magickWrite(image.view(), options, folder / names.emplace_back(name));
    return names;
}

std::vector<OversizedFile> writeOversizedFiles(const TemporaryFolder& folder)
{
    const Image image = sceneImage({64, 64}, rgb8, 1);
    std::vector<OversizedFile> files;
    const auto add = [&](const std::string& extension, const std::string& bytes) {
        folder.write(files.emplace_back(OversizedFile{"huge." + extension, "60000 x 60000"}).name, bytes);
    };
    // Overwrites a real file's bytes, `offset` after the first `landmark`.
    const auto patch = [&](const std::string& extension, const std::string& landmark, std::size_t offset,
                           const std::string& with) {
        const std::string name = "small." + extension;
        if (isWrittenExtension(extension))
            writePicture(folder / name, image.view(), {.profile = wideProfile()}, {});
        else
            magickWrite(image.view(), "", folder / name);
        std::string bytes = folder.read(name);
        std::filesystem::remove(folder / name);
        add(extension, bytes.replace(bytes.find(landmark) + offset, with.size(), with));
    };
    const auto twice = [](const std::string& number) { return number + number; };
    patch("png", "IHDR", 4, twice(bigEndian(side, 4)));
    patch("jpg", "\xff\xc0\0\x11"s, 5, twice(bigEndian(side, 2)));
    patch("gif", "GIF8", 6, twice(littleEndian(side, 2)));
    patch("bmp", "BM", 18, twice(littleEndian(side, 4)));
    patch("webp", "VP8X", 12, twice(littleEndian(side - 1, 3)));
    patch("avif", "ispe", 8, twice(bigEndian(side, 4)));
    patch("heic", "ispe", 8, twice(bigEndian(side, 4)));
    const std::string oneShort = "\3\0\1\0\0\0"s;
    patch("tif", "\0\1"s + oneShort, 8, littleEndian(side, 4) + "\1\1" + oneShort + littleEndian(side, 4));
    add("jxl", oversizedJxl());
    add("ppm", "P6 60000 60000 255 ...");
    return files;
}

} // namespace satin::test
