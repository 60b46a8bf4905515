// The two image decoders that Satin has of its own: BMP and PNM.

#include "codecs/codec.h"
#include "files/file_format.h"
#include "fuzz/fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace satin;
    const std::string_view file = test::textOf(data, size);
    const auto format = formatOfContent(file);
    if (format != FileFormat::Bmp && format != FileFormat::Pnm)
        return 0;
    test::unlessRefused([&] {
        const auto decoder = format == FileFormat::Bmp ? openBmp(file) : openPnm(file);
        const Header& header = decoder->header;
        if (header.size.area() > 1 << 16)
            return false;
        if (header.samples)
            return decoder->decodeSamples({}).has_value();
        // On the heap, where the sanitizer sees a stray write.
        const std::size_t stride =
            static_cast<std::size_t>(header.size.width) * header.format.bytesPerPixel();
        std::vector<std::byte> pixels(stride * header.size.height);
        const Control unwatched;
        RowSink sink({pixels.data(), header.size, header.format, stride}, header.orientation.value_or(1),
                     unwatched);
        return decoder->decode(sink);
    });
    return 0;
}
