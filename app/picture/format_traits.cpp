#include "picture/format_traits.h"

#include "image/image.h"

namespace satin {

const std::vector<FormatTraits>& allFileFormats()
{
    constexpr int any = maximumSide;
    // clang-format off
    static const std::vector<FormatTraits> formats{
        // The last columns: largest side, quality, 16 bits, alpha, profile, EXIF and XMP, IPTC, measured data.
        {FileFormat::Png,  "PNG",     "image/png",  {"png", "apng"},                       any,    0,  true,  true,  true,  true,  true},
        {FileFormat::Jpeg, "JPEG",    "image/jpeg", {"jpg", "jpeg", "jpe", "jfif", "mpo"}, 65'500, 95, false, false, true,  true,  true},
        {FileFormat::Tiff, "TIFF",    "image/tiff", {"tif", "tiff"},                       any,    0,  true,  true,  true,  true,  true, true},
        {FileFormat::Webp, "WebP",    "image/webp", {"webp"},                              16'383, 90, false, true,  true,  true,  false},
        {FileFormat::Avif, "AVIF",    "image/avif", {"avif"},                              16'384, 80, true,  true,  true,  true,  false},
        {FileFormat::Jxl,  "JPEG XL", "image/jxl",  {"jxl"},                               any,    90, true,  true,  true,  true,  false},
        {FileFormat::Bmp,  "BMP",     "image/bmp",  {"bmp"},                               any,    0,  false, true,  false, false, false},
        {FileFormat::Pnm,  "PNM",     "image/x-portable-anymap", {"pnm", "ppm", "pgm", "pbm", "pam", "pfm"}, any, 0, true},
        {FileFormat::Fits, "FITS",    "image/fits", {"fits", "fit", "fts", "fz"},          any,    0,  true,  false, false, false, false, true},
        {FileFormat::Gif,  "GIF",     "image/gif",  {"gif"}},
        {FileFormat::Heic, "HEIC",    "image/heif", {"heic", "heif", "hif"}},
        {FileFormat::Raw,  "raw",     "image/x-dcraw",
         {"dng", "3fr", "arw", "cr2", "cr3", "crw", "dcr", "erf", "fff", "iiq", "kdc", "mef", "mos", "mrw", "nef",
          "nrw", "orf", "pef", "raf", "rw2", "rwl", "sr2", "srf", "srw"}},
        {FileFormat::Dng,  "DNG",     "image/x-adobe-dng", {"dng"},                        65'535, 0,  true,  false, true,  true,  true},
    };
    // clang-format on
    return formats;
}

const FormatTraits& traitsOf(FileFormat format)
{
    return allFileFormats().at(static_cast<std::size_t>(format));
}

} // namespace satin
