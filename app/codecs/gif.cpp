#include "codecs/vips.h"

namespace satin {

std::unique_ptr<Decoder> openGif(std::string_view file)
{
    // Some files leave the screen's size at zero, and the first frame's stands in.
    const Bytes bytes(file, std::endian::little);
    checkImageSize(std::max(bytes.u16(6), 1U), std::max(bytes.u16(8), 1U));
    return openWithVips(file, FileFormat::Gif);
}

} // namespace satin
