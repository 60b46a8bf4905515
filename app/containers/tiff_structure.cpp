#include "containers/tiff_structure.h"

#include "base/rounding.h"

#include <tiffio.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

namespace satin {
namespace {

/// 0 for an unknown type.
int widthOfType(int type)
{
    return type > TIFF_NOTYPE && type <= TIFF_IFD8 ? TIFFDataWidth(static_cast<TIFFDataType>(type)) : 0;
}

/// A fraction is two numbers.
int widthOfNumber(int type)
{
    return type == TIFF_RATIONAL || type == TIFF_SRATIONAL ? 4 : widthOfType(type);
}

double valueAt(const Bytes& bytes, std::size_t place, int type)
{
    switch (type) {
    case TIFF_RATIONAL:
    case TIFF_SRATIONAL: {
        const int part = type == TIFF_RATIONAL ? TIFF_LONG : TIFF_SLONG;
        return valueAt(bytes, place, part) / valueAt(bytes, place + 4, part);
    }
    case TIFF_SSHORT:
        return static_cast<std::int16_t>(bytes.u16(place));
    case TIFF_SLONG:
        return static_cast<std::int32_t>(bytes.u32(place));
    case TIFF_FLOAT:
        return std::bit_cast<float>(bytes.u32(place));
    case TIFF_DOUBLE:
        return std::bit_cast<double>(bytes.wideNumber(place, 8));
    default:
        return static_cast<double>(bytes.wideNumber(place, widthOfType(type)));
    }
}

} // namespace

TiffTag inOrder(TiffTag tag, std::endian from, std::endian to)
{
    const int width = widthOfNumber(tag.type);
    for (auto number = tag.bytes.begin(); from != to && width > 1 && tag.bytes.end() - number >= width;
         number += width)
        std::reverse(number, number + width);
    return tag;
}

TiffForm TiffForm::of(std::string_view file)
{
    return {tiffOrder(file), Bytes(file, tiffOrder(file)).u16(2) == TIFF_VERSION_BIG ? 8 : 4};
}

TiffDirectory::TiffDirectory(std::string_view file, TiffForm form, std::uint64_t start)
    : m_file(file, form.order), m_form(form)
{
    std::uint64_t entry = start + form.countSize();
    for (std::uint64_t left = m_file.wideNumber(start, form.countSize()); left > 0;
         --left, entry += form.entrySize())
        m_entries.emplace(Bytes(m_file.slice(entry, form.entrySize()), form.order).u16(0), entry);
    if (m_file.holds(entry, form.offsetSize))
        m_next = m_file.wideNumber(entry, form.offsetSize);
}

TiffDirectory TiffDirectory::in(std::string_view file, std::uint64_t start)
{
    const TiffForm form = TiffForm::of(file);
    return {file, form,
            start != 0 ? start : Bytes(file, form.order).wideNumber(form.offsetSize, form.offsetSize)};
}

std::vector<TiffDirectory> TiffDirectory::allIn(std::string_view file)
{
    const TiffForm form = TiffForm::of(file);
    std::vector<TiffDirectory> all;
    std::set<std::uint64_t> seen{0};
    // A sound file has room for all its entries, but directories that overlap could have far more.
    std::uint64_t entryCount = 0;
    for (std::deque waiting{Bytes(file, form.order).wideNumber(form.offsetSize, form.offsetSize)};
         !waiting.empty();) {
        const std::uint64_t start = waiting.front();
        waiting.pop_front();
        if (!seen.insert(start).second)
            continue;
        all.emplace_back(file, form, start);
        const std::vector<std::uint64_t> children = all.back().numbers(TIFFTAG_SUBIFD);
        entryCount += all.back().m_entries.size() + children.size();
        if (entryCount > file.size())
            refuseDamaged({});
        waiting.push_front(all.back().m_next);
        waiting.insert(waiting.end(), children.begin(), children.end());
    }
    return all;
}

std::vector<int> TiffDirectory::tags() const
{
    // The same for values that overlap, which would each be copied.
    std::uint64_t valueBytes = 0;
    std::vector<int> numbers;
    for (const auto& entry : m_entries) {
        const int tag = numbers.emplace_back(entry.first);
        if (const std::uint64_t size = countOf(tag) * widthOfType(typeOf(tag));
            m_file.holds(placeOf(tag), size))
            valueBytes += size;
    }
    if (valueBytes > 2 * m_file.size())
        refuseDamaged({});
    return numbers;
}

std::uint64_t TiffDirectory::placeOf(int tag) const
{
    // Values that fit lie in the place of their offset.
    const std::uint64_t place = m_entries.at(tag) + 4 + m_form.offsetSize;
    const bool fits = std::cmp_less_equal(countOf(tag) * widthOfType(typeOf(tag)), m_form.offsetSize);
    return fits ? place : m_file.wideNumber(place, m_form.offsetSize);
}

std::optional<TiffTag> TiffDirectory::tag(int number) const
{
    const int width = has(number) ? widthOfType(typeOf(number)) : 0;
    if (width == 0 || countOf(number) > m_file.size() ||
        !m_file.holds(placeOf(number), countOf(number) * width))
        return std::nullopt;
    return TiffTag{number, typeOf(number),
                   std::string(m_file.slice(placeOf(number), countOf(number) * width))};
}

std::vector<std::uint64_t> TiffDirectory::numbers(int tag) const
{
    constexpr std::array wholeTypes{TIFF_SHORT, TIFF_LONG, TIFF_IFD, TIFF_LONG8, TIFF_IFD8};
    if (!has(tag) || std::ranges::count(wholeTypes, typeOf(tag)) == 0)
        return {};
    if (countOf(tag) > m_file.size())
        refuseCutShort();
    const int width = widthOfType(typeOf(tag));
    const std::uint64_t place = placeOf(tag);
    std::vector<std::uint64_t> values;
    for (std::uint64_t index = 0, count = countOf(tag); index < count; ++index)
        values.push_back(m_file.wideNumber(place + index * width, width));
    return values;
}

std::uint64_t TiffDirectory::number(int tag) const
{
    const std::vector<std::uint64_t> values = numbers(tag);
    return values.empty() ? 0 : values.front();
}

std::vector<double> TiffDirectory::values(int tag) const
{
    const TiffTag stored = this->tag(tag).value_or(TiffTag());
    std::vector<double> found;
    for (std::size_t place = 0; place < stored.bytes.size(); place += widthOfType(stored.type)) {
        if (!std::isfinite(found.emplace_back(valueAt({stored.bytes, m_form.order}, place, stored.type))))
            return {};
    }
    return found;
}

TiffAppender::TiffAppender(TiffForm form, std::string& block)
    : TiffAppender(form, [&block](std::string_view bytes) {
          block.resize(roundedUp<std::size_t>(block.size(), 2));
          return block.append(bytes).size() - bytes.size();
      })
{
}

std::string TiffAppender::entry(const TiffTag& tag, std::optional<std::uint64_t> place) const
{
    const auto [order, offsetSize] = m_form;
    std::string value = std::ssize(tag.bytes) <= offsetSize
                            ? tag.bytes
                            : encoded(place ? *place : m_append(tag.bytes), offsetSize, order);
    value.resize(offsetSize);
    return encoded(tag.number, 2, order) + encoded(tag.type, 2, order) +
           encoded(tag.bytes.size() / std::max(1, widthOfType(tag.type)), offsetSize, order) + value;
}

TiffAppender::Entries TiffAppender::copy(const TiffDirectory& from, Values values,
                                         const std::function<bool(int)>& isWanted) const
{
    return copy(from, values, isWanted, 0);
}

TiffAppender::Entries TiffAppender::copy(const TiffDirectory& from, Values values,
                                         const std::function<bool(int)>& isWanted, int depth) const
{
    Entries entries;
    for (const int number : from.tags()) {
        const bool isDirectory = depth == 0 ? number == TIFFTAG_EXIFIFD || number == TIFFTAG_GPSIFD
                                            : depth == 1 && number == TIFFTAG_INTEROPERABILITYIFD;
        if (isDirectory) {
            const std::uint64_t place = directory(copy(from.child(number), values, isWanted, depth + 1));
            entries[number] = entry({number, m_form.isBig() ? TIFF_IFD8 : TIFF_LONG,
                                     encoded(place, m_form.offsetSize, m_form.order)});
        } else if (const std::optional<TiffTag> tag =
                       depth > 0 || isWanted(number) ? from.tag(number) : std::nullopt) {
            entries[number] =
                entry(*tag, values == Values::InPlace ? std::optional(from.placeOf(number)) : std::nullopt);
        }
    }
    return entries;
}

std::uint64_t TiffAppender::directory(const Entries& entries, std::uint64_t next) const
{
    std::string bytes = encoded(entries.size(), m_form.countSize(), m_form.order);
    for (const auto& entry : entries)
        bytes += entry.second;
    return m_append(bytes + encoded(next, m_form.offsetSize, m_form.order));
}

} // namespace satin
