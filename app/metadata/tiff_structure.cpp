#include "metadata/tiff_structure.h"

#include <tiff.h>

#include <algorithm>
#include <deque>
#include <set>

namespace satin {

TiffDirectory::TiffDirectory(const Bytes& file, int offsetSize, std::uint64_t start)
    : m_file(file), m_offsetSize(offsetSize)
{
    const int countSize = offsetSize == 8 ? 8 : 2;
    std::uint64_t entry = start + countSize;
    for (std::uint64_t left = file.wideNumber(start, countSize); left > 0;
         --left, entry += 4 + 2 * offsetSize)
        m_entries.emplace(file.u16(entry), entry);
    if (file.holds(entry, offsetSize))
        m_next = file.wideNumber(entry, offsetSize);
}

std::vector<TiffDirectory> TiffDirectory::allIn(std::string_view file)
{
    const Bytes bytes(file, tiffOrder(file));
    const int offsetSize = bytes.u16(2) == TIFF_VERSION_BIG ? 8 : 4;
    std::vector<TiffDirectory> all;
    std::set<std::uint64_t> seen{0};
    // A sound file has room for all its entries, but directories that overlap could have far more.
    std::uint64_t entryCount = 0;
    for (std::deque waiting{bytes.wideNumber(offsetSize, offsetSize)}; !waiting.empty();) {
        const std::uint64_t start = waiting.front();
        waiting.pop_front();
        if (!seen.insert(start).second)
            continue;
        all.push_back(TiffDirectory(bytes, offsetSize, start));
        const std::vector<std::uint64_t> children = all.back().numbers(TIFFTAG_SUBIFD);
        entryCount += all.back().m_entries.size() + children.size();
        if (entryCount > file.size())
            refuseDamaged({});
        waiting.push_front(all.back().m_next);
        waiting.insert(waiting.end(), children.begin(), children.end());
    }
    return all;
}

std::vector<std::uint64_t> TiffDirectory::numbers(int tag) const
{
    const auto entry = m_entries.find(tag);
    if (entry == m_entries.end())
        return {};
    const std::uint32_t type = m_file.u16(entry->second + 2);
    const int size = type == TIFF_SHORT                        ? 2
                     : type == TIFF_LONG || type == TIFF_IFD   ? 4
                     : type == TIFF_LONG8 || type == TIFF_IFD8 ? 8
                                                               : 0;
    const std::uint64_t count = size == 0 ? 0 : m_file.wideNumber(entry->second + 4, m_offsetSize);
    if (count > m_file.size())
        refuseCutShort();
    // Values that fit lie in the place of their offset.
    std::uint64_t place = entry->second + 4 + m_offsetSize;
    if (count * size > static_cast<std::uint64_t>(m_offsetSize))
        place = m_file.wideNumber(place, m_offsetSize);
    std::vector<std::uint64_t> values;
    for (std::uint64_t index = 0; index < count; ++index)
        values.push_back(m_file.wideNumber(place + index * size, size));
    return values;
}

std::uint64_t TiffDirectory::number(int tag) const
{
    const std::vector<std::uint64_t> values = numbers(tag);
    return values.empty() ? 0 : values.front();
}

} // namespace satin
