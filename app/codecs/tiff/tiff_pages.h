#pragma once

#include "codecs/tiff/tiff_handle.h"

namespace satin {

/// Where a page of a TIFF lies.
struct TiffPage {
    /// Its directory's offset, and place among the directories.
    std::uint64_t directory = 0;
    int index = 0;
    /// ImageJ may give only the first page a directory. The others' strips then lie so many bytes further on.
    std::uint64_t shift = 0;
};

/// The pages, without thumbnails and reduced copies, and at least one. Throws a File error if any is too
/// large, or is not wholly in the file. `header` takes notes on what is left out.
std::vector<TiffPage> pagesOf(std::string_view file, Header& header);

} // namespace satin
