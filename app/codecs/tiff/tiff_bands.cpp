#include "codecs/tiff/tiff_bands.h"
#include <utility>

namespace satin {

class TiffBands::BandDecoder final : public Decoder {
public:
    BandDecoder(TiffBands& bands, std::unique_ptr<Decoder> whole, int number, int band)
        : m_bands(bands), m_whole(std::move(whole)), m_number(number)
    {
        header = m_whole->header;
        const SampleFormat all = header.samples.value();
        const int channel = all.colours + band - 1;
        TiffDetails& details = header.metadata.tiff;
        details.band = all.alpha && channel >= *all.alpha ? channel + 1 : channel;
        details.laterBands -= band;
        header.setSamples(all.ofOneBand());
        header.decoderBytes += m_whole->header.decoderBytes;
        header.metadata.profile.clear();
    }

    std::optional<Samples> decodeSamples(const Control& control) override
    {
        std::optional<Samples>& all = m_bands.m_samples;
        if (std::exchange(m_bands.m_number, m_number) != m_number)
            all.reset();
        if (!all)
            all = m_whole->decodeSamples(control);
        return all ? std::optional(all->band(header.metadata.tiff.band)) : std::nullopt;
    }

private:
    TiffBands& m_bands;
    std::unique_ptr<Decoder> m_whole;
    int m_number;
};

std::unique_ptr<Decoder> TiffBands::open(std::unique_ptr<Decoder> whole, int number, int band)
{
    return band == 0 ? std::move(whole)
                     : std::make_unique<BandDecoder>(*this, std::move(whole), number, band);
}

} // namespace satin
