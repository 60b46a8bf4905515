#pragma once

// Numbers in files: checked reading, and writing.

#include "base/error.h"

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace satin {

/// Throws the File error for a file that makes no sense. `evidence` may be empty.
[[noreturn]] inline void refuseDamaged(const Message& evidence)
{
    throw Error(Error::Kind::File,
                evidence.empty()
                    ? Message("file-damaged", "the file is damaged or cut short")
                    : Message("file-damaged-because", "the file is damaged or cut short (%1)", evidence));
}

[[noreturn]] inline void refuseCutShort()
{
    refuseDamaged(Message("damage-cut-short", "it ends too soon"));
}

/// Bytes that may lie. Reading beyond their end is a File error.
class Bytes {
public:
    Bytes(std::string_view data, std::endian order) : m_data(data), m_order(order) {}

    std::size_t size() const { return m_data.size(); }

    bool holds(std::uint64_t offset, std::uint64_t count) const
    {
        return offset <= size() && count <= size() - offset;
    }

    std::string_view slice(std::uint64_t offset, std::uint64_t count) const
    {
        if (!holds(offset, count))
            refuseCutShort();
        return m_data.substr(offset, count);
    }

    /// An unsigned number of one to four bytes.
    std::uint32_t number(std::uint64_t offset, int count) const
    {
        const std::string_view digits = slice(offset, count);
        std::uint32_t value = 0;
        for (int index = 0; index < count; ++index)
            value = value << 8 | static_cast<std::uint8_t>(
                                     digits[m_order == std::endian::big ? index : count - 1 - index]);
        return value;
    }

    /// The same, of up to eight bytes.
    std::uint64_t wideNumber(std::uint64_t offset, int count) const
    {
        if (count <= 4)
            return number(offset, count);
        const bool isBig = m_order == std::endian::big;
        return std::uint64_t{number(isBig ? offset : offset + 4, count - 4)} << 32 |
               number(isBig ? offset + count - 4 : offset, 4);
    }
    std::uint32_t u8(std::uint64_t offset) const { return number(offset, 1); }
    std::uint32_t u16(std::uint64_t offset) const { return number(offset, 2); }
    std::uint32_t u32(std::uint64_t offset) const { return number(offset, 4); }

private:
    std::string_view m_data;
    std::endian m_order;
};

inline std::string encoded(std::uint64_t value, int count, std::endian order)
{
    std::string bytes(count, '\0');
    for (int index = 0; index < count; ++index, value >>= 8)
        bytes[order == std::endian::big ? count - 1 - index : index] = static_cast<char>(value & 0xff);
    return bytes;
}

inline std::string bigEndian(std::uint64_t value, int count)
{
    return encoded(value, count, std::endian::big);
}

inline std::string littleEndian(std::uint64_t value, int count)
{
    return encoded(value, count, std::endian::little);
}

inline std::string_view asChars(const void* data, std::size_t size)
{
    return {static_cast<const char*>(data), size};
}

inline const std::uint8_t* asBytes(std::string_view data)
{
    return reinterpret_cast<const std::uint8_t*>(data.data());
}

/// The byte order that a TIFF structure, such as an EXIF block, announces.
inline std::endian tiffOrder(std::string_view tiff)
{
    return tiff.starts_with("MM") ? std::endian::big : std::endian::little;
}

} // namespace satin
