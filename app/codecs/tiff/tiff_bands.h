#pragma once

#include "codecs/decoder.h"

namespace satin {

/// Makes a page of each band of a TIFF's page. The bands lie interleaved, so the last page that was read is
/// kept for its other bands. It belongs to one thread.
class TiffBands {
public:
    /// `whole` is for the page `number`. `band` counts from 1, and 0 is the page with all its channels.
    /// The result must not outlive this.
    std::unique_ptr<Decoder> open(std::unique_ptr<Decoder> whole, int number, int band);

private:
    class BandDecoder;

    int m_number = 0;
    std::optional<Samples> m_samples;
};

} // namespace satin
