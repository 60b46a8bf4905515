#pragma once

#include "storage/bytes.h"

#include <map>
#include <vector>

namespace satin {

/// One directory of a TIFF structure. It refers to the file's bytes, which must outlive it.
class TiffDirectory {
public:
    /// The pages of a TIFF, a BigTIFF or a raw file that is built like one, and then their sub-directories.
    /// Throws a File error for a damaged one.
    static std::vector<TiffDirectory> allIn(std::string_view file);

    /// A tag's unsigned whole numbers. There are none if it is missing or has another type.
    std::vector<std::uint64_t> numbers(int tag) const;
    /// The first of them, or 0.
    std::uint64_t number(int tag) const;

private:
    TiffDirectory(const Bytes& file, int offsetSize, std::uint64_t start);

    Bytes m_file;
    /// 4, or in a BigTIFF 8.
    int m_offsetSize;
    /// Where each tag's entry starts.
    std::map<int, std::uint64_t> m_entries;
    std::uint64_t m_next = 0;
};

} // namespace satin
