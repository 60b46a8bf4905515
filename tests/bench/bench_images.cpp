#include "bench/bench_images.h"

#include "base/error.h"
#include "support/test_images.h"

#include <fstream>
#include <random>

namespace satin::bench {

Image readPpm(const std::string& path)
{
    std::ifstream file(path, std::ios::binary);
    std::string magic;
    Size size;
    int maximum = 0;
    file >> magic;
    for (std::string comment; (file >> std::ws).peek() == '#';)
        std::getline(file, comment);
    file >> size.width >> size.height >> maximum;
    if (!file || magic != "P6" || maximum != 255)
        throw Error(Error::Kind::File, Message::verbatim(path + " is not an 8-bit binary PPM"));
    Image image(size, test::rgb8);
    if (!file.ignore().read(image.edit().row<char>(0),
                            static_cast<std::streamsize>(image.view().spanBytes())))
        throw Error(Error::Kind::File, Message::verbatim(path + " is cut short"));
    return image;
}

Image renditionOf(const View& photograph, const Rendition& rendition)
{
    const PixelFormat format{rendition.alpha == "none" ? Channels::Rgb : Channels::Rgba,
                             rendition.depth == 16 ? Depth::Sixteen : Depth::Eight};
    const int unit = format.unitsPerLevel();
    const bool opaque = rendition.alpha == "opaque";
    const bool noise = rendition.content == "noise";
    const bool flat = rendition.content == "flat";
    const int divisor = rendition.content == "dark" ? 6 : rendition.content == "12bit" ? 16 : 1;
    std::minstd_rand random;
    return test::drawImage(photograph.size, format, [&](Point point, int channel) {
        if (channel == 3) // Broad bands from clear to opaque, with soft edges.
            return opaque ? format.maximum()
                          : std::clamp(std::abs((point.x + point.y) % 2000 - 1000) - 100, 0, 255) * unit;
        if (flat)
            return 128 * unit;
        if (noise)
            return static_cast<int>(random() >> 8) & format.maximum();
        const int fill = unit == 1 ? 0 : static_cast<int>(random() % unit) - unit / 2;
        return std::clamp(photograph.sample(point, channel) * unit + fill, 0, format.maximum()) / divisor;
    });
}

} // namespace satin::bench
