#pragma once

#include "codecs/codec.h"

#include <tiffio.h>

#include <exception>

namespace satin {

/// A TIFF opened through libtiff, on bytes in memory or on a file being written. It prints nothing.
class TiffHandle {
public:
    /// For reading the directory at this offset, or the first. Throws if that is damaged.
    explicit TiffHandle(std::string_view bytes, std::uint64_t directory = 0);
    /// For writing, with a mode as `TIFFOpen` takes it.
    TiffHandle(OutputFile& file, const char* mode);
    ~TiffHandle();

    TiffHandle(const TiffHandle&) = delete;
    TiffHandle& operator=(const TiffHandle&) = delete;

    TIFF* get() const { return m_tiff; }

    /// A tag with one value, of exactly the type that libtiff uses for it.
    template <typename Value>
    Value field(ttag_t tag, Value otherwise = {}) const
    {
        TIFFGetFieldDefaulted(m_tiff, tag, &otherwise);
        return otherwise;
    }

    /// The bytes of a tag that libtiff gives with a 32-bit count.
    std::string block(ttag_t tag) const;

    std::string text(ttag_t tag) const;
    /// The meanings of the samples beyond the colours.
    std::vector<int> extraSamples() const;

    /// From now on, reads every strip from so many bytes further on in the file.
    void shiftStrips(std::uint64_t bytes) { m_bytes.remove_prefix(bytes); }

    /// Throws what went wrong, unless `succeeded`.
    void check(bool succeeded) const;

private:
    void open(const char* mode);
    std::uint64_t size() const { return m_file != nullptr ? m_file->size() : m_bytes.size(); }
    tmsize_t read(void* data, tmsize_t count);
    tmsize_t write(const void* data, tmsize_t count);

    std::string_view m_bytes;
    OutputFile* m_file = nullptr;
    std::uint64_t m_position = 0;
    std::string m_message;
    /// An exception must not pass through libtiff, so it waits here.
    std::exception_ptr m_failure;
    TIFF* m_tiff = nullptr;
};

} // namespace satin
