// PBM, PGM, PPM, PAM and PFM. libvips 8.14 ignores a file's maximum value, so that 12-bit data comes out
// nearly black, and fills a truncated text file with zeros.

#include "base/text.h"
#include "codecs/codec.h"
#include "picture/pixel_conversion.h"
#include "storage/unicode.h"

namespace satin {
namespace {

constexpr std::string_view blanks = " \t\r\n\v\f";

class PnmDecoder final : public Decoder {
public:
    explicit PnmDecoder(std::string_view file) : m_kind(file[1]), m_rest(file.substr(2))
    {
        if (m_kind == '7')
            readNamedFields();
        else
            readPlainFields();
        if (m_maximum < 1 || m_maximum > 65'535)
            refuseDamaged(Message("damage-pnm-maximum", "its maximum value is not from 1 to 65,535"));
        header.format.depth = m_maximum > 255 ? Depth::Sixteen : Depth::Eight;
        if (const int colours = header.format.colourCount(); isFloat())
            header.setSamples({SampleType::Float, colours, colours});
        if (!isFloat() && m_maximum != 1 && m_maximum != header.format.maximum()) {
            SampleFormat counted = sampleFormatOf(header.format);
            counted.levelCount = static_cast<std::uint32_t>(m_maximum) + 1;
            header.setSamples(counted);
        }
        readComments(file.substr(0, file.size() - m_rest.size()));
        header.orientation = isFloat() ? 4 : 1; // PFM runs from the bottom up.
        if (isText())
            return;
        // One blank ends the header, unless an editor has made it a Windows line end.
        const std::size_t length = storedRowBytes() * header.size.height;
        const std::size_t gap = m_rest.starts_with("\r\n") && m_rest.size() == length + 2 ? 2 : 1;
        m_rest = Bytes(m_rest, m_order).slice(gap, length);
    }

    bool decode(RowSink& sink) override
    {
        if (!isText() && m_maximum == header.format.maximum()) {
            const View stored{reinterpret_cast<const std::byte*>(m_rest.data()), header.size, header.format,
                              storedRowBytes()};
            return sink.putAll(header, [&](int y, std::byte* row) { copyRowBigEndian(stored, y, row); });
        }
        const std::size_t count = static_cast<std::size_t>(header.size.width) * header.format.channelCount();
        RowBuffer row(header);
        for (int y = 0; y < header.size.height; ++y) {
            const std::string_view stored =
                isText() ? "" : m_rest.substr(y * storedRowBytes(), storedRowBytes());
            for (std::size_t index = 0; index < count; ++index)
                row.set(index, sample({stored, m_order}, index));
            if (!sink.put(y, row.view()))
                return false;
        }
        return true;
    }

    std::optional<Samples> decodeSamples(const Control& /*control*/) override
    {
        if (!isFloat())
            return Samples(decodeWhole(*this, 1).view(), header.samples.value());
        Samples samples(header.size, header.samples.value());
        const Bytes stored(m_rest, m_order);
        auto* numbers = reinterpret_cast<float*>(samples.row(0));
        for (std::size_t index = 0; index < samples.rowSamples() * header.size.height; ++index)
            numbers[index] = std::bit_cast<float>(stored.u32(sizeof(float) * index));
        return samples;
    }

private:
    bool isText() const { return m_kind <= '3'; }
    bool isBitmap() const { return m_kind == '1' || m_kind == '4'; }
    bool isFloat() const { return m_kind == 'f' || m_kind == 'F'; }

    std::size_t storedRowBytes() const
    {
        const std::size_t count = static_cast<std::size_t>(header.size.width) * header.format.channelCount();
        return isBitmap() ? (count + 7) / 8 : count * (isFloat() ? 4 : header.format.bytesPerSample());
    }

    std::string_view word(std::size_t longest = std::string_view::npos)
    {
        const auto skip = [&](std::size_t count) { m_rest.remove_prefix(std::min(count, m_rest.size())); };
        for (skip(m_rest.find_first_not_of(blanks)); m_rest.starts_with('#');
             skip(m_rest.find_first_not_of(blanks)))
            skip(m_rest.find_first_of("\r\n"));
        if (m_rest.empty())
            refuseCutShort();
        const std::string_view text =
            m_rest.substr(0, std::min(longest, m_rest.find_first_of(" \t\r\n\v\f#")));
        skip(text.size());
        return text;
    }

    std::int64_t number(std::size_t longest = std::string_view::npos)
    {
        const std::string_view text = word(longest);
        if (text.size() > 18 || text.find_first_not_of("0123456789") != std::string_view::npos)
            refuseDamaged(Message("damage-not-a-number", "something else stands where a number should"));
        return std::stoll(std::string(text));
    }

    void readComments(std::string_view fields)
    {
        for (const std::string_view line : split(fields, '\n')) {
            if (const std::size_t mark = line.find('#'); mark != std::string_view::npos)
                header.metadata.texts.push_back(
                    {Text::comment, utf8OrLatin1(trimmed(line.substr(mark + 1)))});
        }
    }

    void readPlainFields()
    {
        const std::int64_t width = number();
        header.setSize(width, number());
        header.format.channels =
            m_kind == '3' || m_kind == '6' || m_kind == 'F' ? Channels::Rgb : Channels::Grey;
        if (isFloat())
            m_order = word().starts_with('-') ? std::endian::little : std::endian::big;
        else if (!isBitmap())
            m_maximum = number();
    }

    void readNamedFields()
    {
        std::int64_t width = 0;
        std::int64_t height = 0;
        std::int64_t channels = 0;
        bool cmyk = false;
        for (std::string_view name = word(); name != "ENDHDR"; name = word()) {
            if (name == "WIDTH")
                width = number();
            else if (name == "HEIGHT")
                height = number();
            else if (name == "DEPTH")
                channels = number();
            else if (name == "MAXVAL")
                m_maximum = number();
            cmyk = cmyk || name.starts_with("CMY");
        }
        header.setSize(width, height);
        if (cmyk || channels < 1 || channels > 4)
            throw Error(Error::Kind::File,
                        Message("pam-unsupported",
                                "it is a PAM file that is neither grey nor RGB, which Satin does not read"));
        header.format.channels = static_cast<Channels>(channels);
    }

    std::uint32_t sample(const Bytes& row, std::size_t index)
    {
        const int size = header.format.bytesPerSample();
        const std::int64_t value = isText()     ? number(isBitmap() ? 1 : std::string_view::npos)
                                   : isBitmap() ? row.u8(index / 8) >> (7 - index % 8) & 1
                                                : row.number(index * size, size);
        if (value > m_maximum)
            refuseDamaged(Message("damage-sample-too-large", "a sample is above the stated maximum"));
        return static_cast<std::uint32_t>(m_maximum > 1 ? value : 255 * (isBitmap() ? 1 - value : value));
    }

    char m_kind;
    std::string_view m_rest;
    std::int64_t m_maximum = 1;
    std::endian m_order = std::endian::big;
};

} // namespace

std::unique_ptr<Decoder> openPnm(std::string_view file)
{
    return std::make_unique<PnmDecoder>(file);
}

void encodePnm(const Encoding& encoding)
{
    const Samples* samples = encoding.samples;
    const View pixels = samples != nullptr ? samples->view() : encoding.pixels;
    const std::uint32_t maximum =
        samples != nullptr ? samples->format().levelCount - 1 : pixels.format.maximum();
    std::string comments;
    for (const Text& comment : encoding.metadata.texts)
        comments += "# " + comment.text.substr(0, comment.text.find_first_of("\r\n")) + "\n";
    encoding.file.append((pixels.format.colourCount() == 1 ? "P5\n" : "P6\n") + comments +
                         std::to_string(pixels.size.width) + " " + std::to_string(pixels.size.height) + "\n" +
                         std::to_string(maximum) + "\n");
    encoding.appendRows(pixels.rowBytes(), [&](int y, char* row) { copyRowBigEndian(pixels, y, row); });
}

} // namespace satin
