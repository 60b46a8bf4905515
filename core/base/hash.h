#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace satin {

inline std::string hexDigitsOf(std::uint64_t number)
{
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4)
        digits += "0123456789abcdef"[(number >> shift) & 15];
    return digits;
}

/// Sixteen hex digits of the bytes' FNV-1a hash: the same in every release, as names on disk must be.
inline std::string hashOf(std::string_view bytes)
{
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : bytes)
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return hexDigitsOf(hash);
}

} // namespace satin
