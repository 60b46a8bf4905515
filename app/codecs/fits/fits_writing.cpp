// CFITSIO writes only to a named file or to memory. So the planes, which are bare big-endian numbers, go to
// the staged file from here, and the other units are copied between them.

#include "base/rounding.h"
#include "codecs/codec.h"
#include "metadata/fits_header.h"
#include "storage/file_bytes.h"

#include <fitsio.h>

namespace satin {

namespace {

/// The sum of big-endian 32-bit words in ones' complement, by which FITS checks a unit.
class Checksum {
public:
    void add(std::string_view bytes)
    {
        for (const char byte : bytes)
            m_sum += std::uint64_t{static_cast<std::uint8_t>(byte)} << (24 - 8 * (m_count++ % 4));
        while (m_sum >> 32 != 0)
            m_sum = (m_sum & 0xffff'ffff) + (m_sum >> 32);
    }

    void endBlock() { m_count = 0; }
    std::uint64_t value() const { return m_sum; }

private:
    std::uint64_t m_sum = 0;
    std::uint64_t m_count = 0;
};

/// Writes a header and its data, and then makes any checksums in the header true.
class UnitWriter {
public:
    UnitWriter(OutputFile& file, fits::Cards cards)
        : m_file(file), m_cards(std::move(cards)), m_start(file.size()),
          m_isSummed(m_cards.has("DATASUM") || m_cards.has("CHECKSUM"))
    {
        file.append(m_cards.bytes());
    }

    /// For data that goes into the file.
    void count(std::string_view data) { m_checksum.add(m_isSummed ? data : ""); }

    void finish()
    {
        m_file.append(std::string(roundedUp(m_file.size(), fits::blockBytes) - m_file.size(), '\0'));
        if (!m_isSummed)
            return;
        const auto replace = [this](const std::string& key, const std::string& value) {
            if (m_cards.has(key))
                m_cards.set(key, "'" + value + "'");
        };
        replace("DATASUM", std::to_string(m_checksum.value()));
        std::string digits(16, '0');
        replace("CHECKSUM", digits);
        m_checksum.endBlock();
        m_checksum.add(m_cards.bytes());
        fits_encode_chksum(m_checksum.value(), 1, digits.data());
        replace("CHECKSUM", digits);
        m_file.writeAt(m_start, m_cards.bytes());
    }

private:
    OutputFile& m_file;
    fits::Cards m_cards;
    std::uint64_t m_start;
    bool m_isSummed;
    Checksum m_checksum;
};

/// Byte for byte, unless cards are to be left out.
void copyUnit(OutputFile& file, const FitsDetails& details, std::size_t index)
{
    const std::string_view old = details.file->view();
    const FitsUnit& unit = details.units->at(index);
    std::optional<UnitWriter> writer;
    if (fits::Cards kept = keptCards(details, index); kept.all != fits::Cards(old, unit).all)
        writer.emplace(file, std::move(kept));
    constexpr std::size_t pieceBytes = 1 << 20;
    for (std::size_t at = writer ? unit.dataStart : unit.start; at < unit.end; at += pieceBytes) {
        const std::string piece(old.substr(at, std::min(pieceBytes, unit.end - at)));
        file.append(piece);
        if (writer)
            writer->count(piece);
        details.file->releasePages();
    }
    if (writer)
        writer->finish();
}

class FitsEncoder final : public PageEncoder {
public:
    void add(const Encoding& page) override
    {
        const FitsDetails details = page.metadata.fits.value_or(FitsDetails{.unit = m_nextUnit});
        const SampleFormat format = page.sampleFormat();
        // A TIFF's bands each measure something else, and so get an image each.
        const int planes = page.pageCount == 1 || page.metadata.tiff.bandCount > 0 ? 1
                           : details.file                                          ? details.shape.pageCount
                                                                                   : page.pageCount;
        const DataShape shape{page.pixels.size, format.colours, format.type, planes};
        if (m_pagesLeftInUnit == 0) {
            copyUnitsBefore(details.unit, page.file, details);
            m_unit.emplace(page.file, headerFor(details, shape, format));
            m_shape = shape;
            m_pagesLeftInUnit = planes;
        } else if (shape != m_shape) {
            page.fail(Message("fits-pages-differ", "the pages are not all alike, as FITS needs; use TIFF"));
        }
        for (int channel = 0; channel < format.colours; ++channel)
            appendPlane(page, channel, details.isTopDown, m_unit.value());
        if (--m_pagesLeftInUnit == 0) {
            m_unit.value().finish();
            ++m_nextUnit;
        }
        if (++m_pagesWritten == page.pageCount && details.file) {
            copyUnitsBefore(details.units->size(), page.file, details);
            page.file.append(std::string(details.file->view().substr(details.units->back().end)));
            details.file->checkUnchanged();
        }
    }

private:
    void copyUnitsBefore(std::size_t end, OutputFile& file, const FitsDetails& details)
    {
        for (; m_nextUnit < end; ++m_nextUnit)
            copyUnit(file, details, m_nextUnit);
    }

    static void appendPlane(const Encoding& page, int channel, bool isTopDown, UnitWriter& unit)
    {
        const SampleType type = page.sampleFormat().type;
        const std::size_t rowBytes = static_cast<std::size_t>(page.pixels.size.width) * bitsOf(type) / 8;
        page.appendRows(rowBytes, [&](int y, char* row) {
            auto* samples = reinterpret_cast<std::byte*>(row);
            page.copySamples(isTopDown ? y : page.pixels.size.height - 1 - y, channel, samples);
            fits::encodeSamples({samples, rowBytes}, type);
            unit.count({row, rowBytes});
        });
    }

    std::optional<UnitWriter> m_unit;
    DataShape m_shape;
    std::size_t m_nextUnit = 0;
    int m_pagesLeftInUnit = 0;
    int m_pagesWritten = 0;
};

} // namespace

std::unique_ptr<PageEncoder> makeFitsEncoder()
{
    return std::make_unique<FitsEncoder>();
}

} // namespace satin
