// The planes of all of a FITS file's images, as one run of pages.

#include "base/parallel.h"
#include "codecs/codec.h"
#include "codecs/fits/fits_images.h"
#include "storage/file_bytes.h"

#include <limits>

namespace satin {

namespace {

class FitsPageDecoder : public Decoder {
public:
    FitsPageDecoder(FitsDetails details, FitsImage image, int page) : m_image(std::move(image)), m_page(page)
    {
        const SampleFormat& format = m_image.format;
        header.size = m_image.size;
        header.format = pixelFormatOf(format);
        if (!format.isPlain() || format.blank)
            header.setSamples(format);
        header.sixteenBits = SixteenBits::Measurements;
        header.notes = m_image.notes;
        details.unit = m_image.unit;
        details.shape = {header.size, format.channels, format.type, m_image.pageCount};
        details.isTopDown = m_image.isTopDown;

        header.metadata.fits = std::move(details);
    }

    bool decode(RowSink& sink) override
    {
        return sink.putAll(header, [this](int y, std::byte* row) { m_image.readRow(m_page, y, row); });
    }

    std::optional<Samples> decodeSamples(const Control& control) override
    {
        Samples samples(header.size, m_image.format);
        parallelRows(0, header.size.height, header.size.width, [&](int top, int bottom) {
            for (int y = top; y < bottom && !control.cancelled(); ++y)
                m_image.readRow(m_page, y, samples.row(y));
        });
        return control.cancelled() ? std::nullopt : std::optional(std::move(samples));
    }

private:
    FitsImage m_image;
    int m_page;
};

class FitsDecoder final : public FitsPageDecoder {
public:
    FitsDecoder(const FitsDetails& details, std::vector<FitsImage> images)
        : FitsPageDecoder(details, images.front(), 0), m_details(details), m_images(std::move(images))
    {
        header.pageCount = 0;
        for (const FitsImage& image : m_images) {
            if (image.pageCount > std::numeric_limits<int>::max() - header.pageCount)
                refuseDamaged({});
            m_firstPages.push_back(header.pageCount);
            header.pageCount += image.pageCount;
        }
    }

    std::unique_ptr<Decoder> openPage(int page) const override
    {
        const int image = seriesOf(page);
        return std::make_unique<FitsPageDecoder>(m_details, m_images.at(image),
                                                 page - m_firstPages.at(image));
    }

    int seriesOf(int page) const override
    {
        return static_cast<int>(std::ranges::upper_bound(m_firstPages, page) - m_firstPages.begin()) - 1;
    }

private:
    FitsDetails m_details;
    std::vector<FitsImage> m_images;
    std::vector<int> m_firstPages;
};

} // namespace

std::unique_ptr<Decoder> openFits(const std::shared_ptr<const FileBytes>& file, std::optional<Planes> planes)
{
    const auto units = std::make_shared<const std::vector<FitsUnit>>(fits::unitsOf(file->view()));
    return std::make_unique<FitsDecoder>(FitsDetails{file, units}, imagesOf(file->view(), *units, planes));
}

} // namespace satin
