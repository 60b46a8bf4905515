// CFITSIO makes and classifies the cards, but it writes only to a named file or to memory. So the planes,
// which are bare big-endian numbers, go to the staged file from here, and the other units are copied byte for
// byte.

#include "base/rounding.h"
#include "codecs/codec.h"
#include "codecs/fits_samples.h"
#include "storage/file_bytes.h"

#include <fitsio.h>

#include <array>
#include <charconv>

namespace satin {
namespace {

using fits::blockBytes;
using fits::cardBytes;

std::string card(const std::string& key, std::string value)
{
    std::array<char, FLEN_CARD> text{};
    int status = 0;
    fits_make_key(key.c_str(), value.data(), "", text.data(), &status);
    std::string padded = text.data();
    padded.resize(cardBytes, ' ');
    return padded;
}

std::string numberCard(const std::string& key, double value)
{
    std::array<char, 400> text{};
    return card(key,
                {text.data(),
                 std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed).ptr});
}

/// The cards that lay out the data.
std::string structureOf(const Encoding& page, bool isExtension)
{
    const SampleFormat format = page.sampleFormat();
    std::vector axes{page.pixels.size.width, page.pixels.size.height};
    if (format.colours > 1)
        axes.push_back(format.colours);
    if (page.pageCount > 1)
        axes.push_back(page.pageCount);

    std::string cards = isExtension ? card("XTENSION", "'IMAGE   '") : card("SIMPLE", "T");
    cards += numberCard("BITPIX", isFloat(format.type) ? -bitsOf(format.type) : bitsOf(format.type));
    cards += numberCard("NAXIS", static_cast<double>(axes.size()));
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        cards += numberCard("NAXIS" + std::to_string(axis + 1), axes[axis]);
    cards += isExtension ? card("PCOUNT", "0") + card("GCOUNT", "1") : card("EXTEND", "T");
    const double offset = fits::offsetFor(format.type);
    if (offset != 0 || format.isScaled())
        cards += numberCard("BZERO", format.zero + offset) + numberCard("BSCALE", format.scale);
    if (format.blank)
        cards += numberCard("BLANK", *format.blank - offset);
    return cards;
}

/// Those of an old header that are still true of other samples.
std::string lastingCards(const FitsDetails& old, bool keepsCoordinates)
{
    std::string cards;
    for (std::size_t at = 0; at < old.header.size(); at += cardBytes) {
        std::string text = old.header.substr(at, cardBytes);
        const int kind = fits_get_keyclass(text.data());
        const bool isAboutSamples = kind == TYP_STRUC_KEY || kind == TYP_SCAL_KEY || kind == TYP_NULL_KEY ||
                                    kind == TYP_RANG_KEY || kind == TYP_UNIT_KEY;
        if (!isAboutSamples && (kind != TYP_WCS_KEY || keepsCoordinates))
            cards += text;
    }
    return cards;
}

std::size_t findCard(const std::string& header, std::string_view start)
{
    std::size_t at = 0;
    while (at < header.size() && header.compare(at, start.size(), start) != 0)
        at += cardBytes;
    return at < header.size() ? at : std::string::npos;
}

std::string headerFor(const Encoding& page, const FitsDetails& old)
{
    std::string cards = old.header;
    if (old.shape != page.shape()) {
        const bool keepsCoordinates = old.shape.size == page.pixels.size;
        cards = structureOf(page, old.unitStart > 0) + lastingCards(old, keepsCoordinates);
        // Three planes would otherwise be read as colours.
        if (findCard(cards, "CTYPE3 ") == std::string::npos &&
            (page.sampleFormat().colours > 1 || page.pageCount == 3))
            cards += card("CTYPE3", page.sampleFormat().colours > 1 ? "'RGB     '" : "'PAGE    '");
        if (!old.header.empty() && !keepsCoordinates)
            page.notes.push_back(Message("fits-coordinates-left-out",
                                         "the header's coordinates no longer fit, and were left out"));
    }
    cards += "END";
    cards.resize(roundedUp(cards.size(), blockBytes), ' ');
    return cards;
}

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

class FitsEncoder final : public PageEncoder {
public:
    void add(const Encoding& page) override
    {
        if (m_pagesWritten == 0) {
            m_old = page.metadata.fits.value_or(FitsDetails());
            m_shape = page.shape();
            m_header = headerFor(page, m_old);
            copyOtherUnits(page.file, 0, m_old.unitStart);
            page.file.append(m_header);
        } else if (page.shape() != m_shape) {
            page.fail(Message("fits-pages-differ", "the pages are not all alike, as FITS needs; use TIFF"));
        }
        for (int channel = 0; channel < page.sampleFormat().colours; ++channel)
            appendPlane(page, channel);
        if (++m_pagesWritten < page.pageCount)
            return;
        page.file.append(std::string(roundedUp(page.file.size(), blockBytes) - page.file.size(), '\0'));
        updateChecksums(page.file);
        copyOtherUnits(page.file, m_old.unitEnd, std::string::npos);
    }

private:
    void copyOtherUnits(OutputFile& file, std::uint64_t start, std::uint64_t end) const
    {
        if (!m_old.file)
            return;
        constexpr std::size_t piece = 1 << 20;
        const std::string_view units = m_old.file->view().substr(start, end - start);
        for (std::size_t at = 0; at < units.size(); at += piece) {
            file.append(std::string(units.substr(at, piece)));
            m_old.file->releasePages();
        }
        m_old.file->checkUnchanged();
    }

    void appendPlane(const Encoding& page, int channel)
    {
        const SampleType type = page.sampleFormat().type;
        const std::size_t length = bitsOf(type) / 8;
        const std::size_t rowBytes = page.pixels.size.width * length;
        page.appendRows(rowBytes, [&](int y, char* row) {
            auto* samples = reinterpret_cast<std::byte*>(row);
            page.copySamples(m_old.isTopDown ? y : page.pixels.size.height - 1 - y, channel, samples);
            fits::flipTopBits({samples, rowBytes}, type);
            for (std::size_t at = 0; std::endian::native == std::endian::little && at < rowBytes;
                 at += length)
                std::reverse(row + at, row + at + length);
            m_checksum.add({row, rowBytes});
        });
    }

    /// Only those that the header has.
    void updateChecksums(OutputFile& file)
    {
        const auto replace = [this](const std::string& key, const std::string& value) {
            if (const std::size_t at = findCard(m_header, key); at != std::string::npos)
                m_header.replace(at, cardBytes, card(key, "'" + value + "'"));
        };
        replace("DATASUM", std::to_string(m_checksum.value()));
        std::string digits(16, '0');
        replace("CHECKSUM", digits);
        m_checksum.endBlock();
        m_checksum.add(m_header);
        fits_encode_chksum(m_checksum.value(), 1, digits.data());
        replace("CHECKSUM", digits);
        file.writeAt(m_old.unitStart, m_header);
    }

    FitsDetails m_old;
    DataShape m_shape;
    std::string m_header;
    Checksum m_checksum;
    int m_pagesWritten = 0;
};

} // namespace

std::unique_ptr<PageEncoder> makeFitsEncoder()
{
    return std::make_unique<FitsEncoder>();
}

} // namespace satin
