#pragma once

// A grey or RGB page's samples, straight through libtiff. libvips 8.14 refuses or misreads odd depths,
// floats, signed samples and tiled planes, and it walks all of a stack's directories for each page.

#include "codecs/tiff/tiff_pages.h"

namespace satin {

/// How a directory says that its samples are stored.
struct TiffLayout {
    explicit TiffLayout(const TiffHandle& tiff);

    int colours() const { return photometric == PHOTOMETRIC_RGB ? 3 : 1; }

    int photometric;
    int compression;
    int bits;
    int samples;
    int sampleFormat;
    bool isPlanar;
    bool isTiled;
    /// Which of the extra samples is alpha.
    std::optional<int> alpha;
    bool isPremultiplied = false;
};

/// `layout` may differ from the page's own in its `photometric`. `blank` is the value that means no data.
std::unique_ptr<Decoder> openTiffSamples(std::string_view file, const TiffPage& page,
                                         const TiffLayout& layout, std::optional<double> blank);

} // namespace satin
