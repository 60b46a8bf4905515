// The two image decoders that Satin has of its own: BMP and PNM.

#include "fuzz/fuzz.h"
#include "io/codecs/codec.h"
#include "io/file_format.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace satin;
    const std::string_view file = test::textOf(data, size);
    const auto format = io::formatOfContent(file);
    if (format != io::FileFormat::Bmp && format != io::FileFormat::Pnm)
        return 0;
    test::unlessRefused([&] {
        const auto decoder = format == io::FileFormat::Bmp ? io::openBmp(file) : io::openPnm(file);
        const io::Header& header = decoder->header;
        if (header.size.area() > 1 << 16)
            return false;
        if (header.samples)
            return decoder->decodeSamples({}).has_value();
        // On the heap, where the sanitizer sees a stray write.
        const std::size_t stride =
            static_cast<std::size_t>(header.size.width) * header.format.bytesPerPixel();
        std::vector<std::byte> pixels(stride * header.size.height);
        const Control unwatched;
        io::RowSink sink({pixels.data(), header.size, header.format, stride}, header.orientation.value_or(1),
                         unwatched);
        return decoder->decode(sink);
    });
    return 0;
}
