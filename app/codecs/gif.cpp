#include "codecs/vips.h"

namespace satin {

std::unique_ptr<Decoder> openGif(std::string_view file)
{
    // Some files leave the screen's size at zero, and the first frame's stands in.
    const Bytes bytes(file, std::endian::little);
    checkImageSize(std::max(bytes.u16(6), 1U), std::max(bytes.u16(8), 1U));
    auto decoder = openWithVips(file, FileFormat::Gif);
    // libvips reads neither extension. The packet lies unbroken, up to a byte that XML cannot hold.
    constexpr std::string_view xmpName = "\x0bXMP DataXMP";
    if (const std::size_t at = file.find(xmpName); at != std::string_view::npos) {
        const std::string_view rest = file.substr(at + xmpName.size());
        decoder->header.metadata.xmp = rest.substr(0, rest.find('\1'));
    }
    if (file.find("\x0bICCRGBG1012") != std::string_view::npos)
        decoder->header.leaveOut("ICC");
    return decoder;
}

} // namespace satin
