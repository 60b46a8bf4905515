// The first image of a FITS file, through CFITSIO. A cube's planes are its pages, unless they are colours.

#include "base/rounding.h"
#include "base/text.h"
#include "codecs/codec.h"
#include "codecs/fits_samples.h"
#include "storage/file_bytes.h"

#include <fitsio.h>

#include <array>
#include <cstring>
#include <mutex>
#include <utility>

namespace satin {
namespace {

/// A file that CFITSIO has opened in memory. Its calls take turns, as it may be built without threads.
class FitsFile {
public:
    /// With a `size` beyond that of the bytes, it works on a copy that is padded with zeros.
    FitsFile(std::string_view bytes, std::size_t size)
        : m_start(const_cast<char*>(bytes.data())), m_size(size)
    {
        if (size > bytes.size())
            m_start = m_padded.assign(bytes).append(size - bytes.size(), '\0').data();
        check(locked(
            [&](int* status) { ffomem(&m_file, "FITS", READONLY, &m_start, &m_size, 0, nullptr, status); }));
    }

    ~FitsFile() { attempt(ffclos); }

    FitsFile(const FitsFile&) = delete;
    FitsFile& operator=(const FitsFile&) = delete;

    /// Calls a function of CFITSIO's with the file, these arguments and a status. Gives that status.
    template <typename Function, typename... Arguments>
    int attempt(Function function, Arguments... arguments) const
    {
        return locked([&](int* status) { function(m_file, arguments..., status); });
    }

    template <typename Function, typename... Arguments>
    void call(Function function, Arguments... arguments) const
    {
        check(attempt(function, arguments...));
    }

    std::optional<double> number(const char* key) const
    {
        double value = 0;
        return attempt(fits_read_key, TDOUBLE, key, &value, nullptr) == 0 ? std::optional(value)
                                                                          : std::nullopt;
    }

    std::string text(const char* key) const
    {
        std::array<char, FLEN_VALUE> value{};
        attempt(fits_read_key, TSTRING, key, value.data(), nullptr);
        return value.data();
    }

    /// Of the current unit, if it is an image.
    std::vector<LONGLONG> axes() const
    {
        int kind = 0;
        int count = 0;
        call(fits_get_hdu_type, &kind);
        if (kind == IMAGE_HDU)
            call(fits_get_img_dim, &count);
        std::vector<LONGLONG> lengths(count);
        if (count > 0)
            call(fits_get_img_sizell, count, lengths.data());
        return lengths;
    }

private:
    template <typename Call>
    static int locked(const Call& call)
    {
        static std::mutex mutex;
        const std::scoped_lock lock(mutex);
        int status = 0;
        call(&status);
        fits_clear_errmsg();
        return status;
    }

    static void check(int status)
    {
        if (status == MEMORY_ALLOCATION)
            throw std::bad_alloc();
        std::array<char, FLEN_STATUS> words{};
        fits_get_errstatus(status, words.data());
        if (status != 0)
            refuseDamaged(Message::verbatim(words.data()));
    }

    std::string m_padded;
    void* m_start;
    std::size_t m_size;
    fitsfile* m_file = nullptr;
};

struct Storage {
    int bitpix;
    /// CFITSIO's code for the numbers as they are stored.
    int code;
    SampleType type;
    /// What `fits::offsetFor` makes of them.
    SampleType shifted;
};

constexpr std::array<Storage, 6> storages{{
    {BYTE_IMG, TBYTE, SampleType::UInt8, SampleType::Int8},
    {SHORT_IMG, TSHORT, SampleType::Int16, SampleType::UInt16},
    {LONG_IMG, TINT, SampleType::Int32, SampleType::UInt32},
    {LONGLONG_IMG, TLONGLONG, SampleType::Int64, SampleType::UInt64},
    {FLOAT_IMG, TFLOAT, SampleType::Float, SampleType::Float},
    {DOUBLE_IMG, TDOUBLE, SampleType::Double, SampleType::Double},
}};

/// CFITSIO must not even be moved to such a unit: a damaged one can crash it, or corrupt its memory.
bool startsCompressedImage(std::string_view file, std::size_t unitStart)
{
    for (std::size_t at = unitStart; at < file.size() && file.substr(at, 8) != "END     ";
         at += fits::cardBytes) {
        if (lowered(file.substr(at, 6)) == "zimage")
            return true;
    }
    return false;
}

class FitsDecoder final : public Decoder {
public:
    explicit FitsDecoder(const std::shared_ptr<const FileBytes>& bytes)
        : m_file(std::make_shared<const FitsFile>(bytes->view(), bytes->view().size()))
    {
        FitsDetails& details = header.metadata.fits.emplace(FitsDetails{.file = bytes});
        moveToImage(details);
        const std::vector<LONGLONG> axes = m_file->axes();
        header.setSize(axes[0], axes[1]);
        const std::string thirdAxis = m_file->text("CTYPE3");
        const bool hasColours = axes.size() > 2 && axes[2] == 3 &&
                                (thirdAxis == "RGB" || (thirdAxis.empty() && axes.size() == 3));
        countPages(std::span(axes).subspan(hasColours ? 3 : 2));
        chooseFormat(hasColours ? 3 : 1);

        details.shape = {header.size, m_format.channels, m_format.type, header.pageCount};
        details.isTopDown = m_file->text("ROWORDER") == "TOP-DOWN";
        readCards(details);
        // Some programs leave out the last block's padding, and CFITSIO reads whole blocks.
        if (details.unitEnd % fits::blockBytes != 0) {
            m_file =
                std::make_shared<const FitsFile>(bytes->view(), roundedUp(details.unitEnd, fits::blockBytes));
            m_file->call(fits_movabs_hdu, m_unit, nullptr);
        }
        if (!hasColours && !m_file->text("BAYERPAT").empty())
            header.note(Message("fits-mosaic",
                                "it is a colour camera's mosaic, whose colours a filter mixes; "
                                "debayer it first"));
    }

    bool decode(RowSink& sink) override
    {
        Samples row({header.size.width, 1}, m_format);
        for (int y = 0; y < header.size.height; ++y) {
            readRow(y, row.row(0));
            if (!putRows(sink, y, 1, row))
                return false;
        }
        return true;
    }

    std::optional<Samples> decodeSamples(const Control& control) override
    {
        Samples samples(header.size, m_format);
        for (int y = 0; y < header.size.height; ++y) {
            if (control.cancelled())
                return std::nullopt;
            readRow(y, samples.row(y));
        }
        return samples;
    }

    std::unique_ptr<Decoder> openPage(int page) const override
    {
        auto decoder = std::make_unique<FitsDecoder>(*this);
        decoder->m_page = page;
        return decoder;
    }

private:
    /// Also checks that the data of every unit is there.
    void moveToImage(FitsDetails& details)
    {
        const std::size_t fileBytes = details.file->view().size();
        std::vector<int> images;
        LONGLONG end = 0;
        const auto isNextCompressed = [&] { return startsCompressedImage(details.file->view(), end); };
        for (int unit = 1; !isNextCompressed() && m_file->attempt(fits_movabs_hdu, unit, nullptr) == 0;
             ++unit) {
            LONGLONG start = 0;
            m_file->call(fits_get_hduaddrll, &start, &m_dataStart, &end);
            const std::vector<LONGLONG> axes = m_file->axes();
            const bool isImage = axes.size() >= 2 && std::ranges::min(axes) > 0;
            if (isImage && images.empty()) {
                checkImageSize(axes[0], axes[1]);
                details.unitStart = start;
                details.unitEnd = std::min<std::uint64_t>(end, fileBytes);
            }
            if (end < start || std::cmp_greater(end, roundedUp(fileBytes, fits::blockBytes)))
                refuseCutShort();
            if (isImage)
                images.push_back(unit);
        }
        if (images.empty() && isNextCompressed())
            throw Error(Error::Kind::File,
                        Message("fits-compressed",
                                "it is a tile-compressed FITS file; unpack it with funpack first"));
        if (images.empty())
            throw Error(
                Error::Kind::File,
                Message("fits-no-image", "it is a FITS file with no image, only tables or a spectrum"));
        if (images.size() > 1)
            header.note(
                Message("fits-first-image", "only the first of its %1 images is filtered", images.size()));
        m_unit = images.front();
        m_file->call(fits_movabs_hdu, m_unit, nullptr);
        m_file->call(fits_get_hduaddrll, nullptr, &m_dataStart, nullptr);
    }

    void countPages(std::span<const LONGLONG> axes)
    {
        for (const LONGLONG length : axes) {
            if (length > std::numeric_limits<int>::max() / header.pageCount)
                refuseCutShort();
            header.pageCount *= static_cast<int>(length);
        }
    }

    void chooseFormat(int colours)
    {
        int bitpix = 0;
        m_file->call(fits_get_img_type, &bitpix);
        const auto* storage = std::ranges::find(storages, bitpix, &Storage::bitpix);
        m_format = {.colours = colours,
                    .channels = colours,
                    .zero = m_file->number("BZERO").value_or(0),
                    .scale = m_file->number("BSCALE").value_or(1)};
        if (storage == storages.end() || m_format.scale == 0)
            refuseDamaged({});
        m_code = storage->code;
        const double offset = fits::offsetFor(storage->shifted);
        const bool isShifted = m_format.scale == 1 && m_format.zero == offset;
        m_format.type = isShifted ? storage->shifted : storage->type;
        if (const std::optional<double> blank = m_file->number("BLANK"); blank && !isFloat(m_format.type))
            m_format.blank = *blank + (isShifted ? offset : 0);
        if (isShifted)
            m_format.zero = 0;

        header.format = pixelFormatOf(m_format);
        if (!m_format.isPlain() || m_format.blank)
            header.setSamples(m_format);
        const std::size_t stored = header.metadata.fits->file->view().size() - m_dataStart;
        if (std::cmp_less(stored / m_format.pixelBytes() / header.size.area(), header.pageCount))
            refuseCutShort();
    }

    void readCards(FitsDetails& details) const
    {
        char* cards = nullptr;
        int count = 0;
        m_file->call(fits_hdr2str, 0, nullptr, 0, &cards, &count);
        const std::unique_ptr<char, decltype(&std::free)> owner(cards, std::free);
        details.header = cards;
        details.header.resize(details.header.size() - std::min(details.header.size(), fits::cardBytes));
    }

    /// Counted from the top, where FITS counts from the bottom.
    void readRow(int y, std::byte* target) const
    {
        const auto [width, height] = header.size;
        const std::size_t length = bitsOf(m_format.type) / 8;
        m_file->call(fits_set_bscale, 1.0, 0.0);

        std::vector<std::byte> stored(width * length);
        for (int channel = 0; channel < m_format.channels; ++channel) {
            const LONGLONG plane = LONGLONG{m_page} * m_format.channels + channel;
            const LONGLONG row = plane * height + (header.metadata.fits->isTopDown ? y : height - 1 - y);
            // With no value to put in their place, blanks are not searched for, and keep their bits.
            int hasBlanks = 0;
            m_file->call(fits_read_img, m_code, row * width + 1, width, nullptr, stored.data(), &hasBlanks);
            fits::flipTopBits(stored, m_format.type);
            for (std::size_t x = 0; x * length < stored.size(); ++x)
                std::memcpy(target + (x * m_format.channels + channel) * length, &stored[x * length], length);
        }
    }

    std::shared_ptr<const FitsFile> m_file;
    /// Counted from 1.
    int m_unit = 0;
    LONGLONG m_dataStart = 0;
    SampleFormat m_format;
    int m_code = 0;
    int m_page = 0;
};

} // namespace

std::unique_ptr<Decoder> openFits(const std::shared_ptr<const FileBytes>& file)
{
    return std::make_unique<FitsDecoder>(file);
}

} // namespace satin
