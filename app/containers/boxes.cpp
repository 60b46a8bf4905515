#include "containers/boxes.h"

#include "storage/bytes.h"

#include <algorithm>
#include <utility>

namespace satin {
namespace {

/// Reads one number after another.
class BoxReader {
public:
    explicit BoxReader(std::string_view contents) : m_bytes(contents, std::endian::big) {}
    std::uint64_t next(int size) { return m_bytes.wideNumber(std::exchange(m_at, m_at + size), size); }
    std::uint32_t id(bool isWide) { return static_cast<std::uint32_t>(next(isWide ? 4 : 2)); }

private:
    Bytes m_bytes;
    std::uint64_t m_at = 0;
};

std::string boxOf(std::string_view type, const std::string& contents)
{
    return bigEndian(8 + contents.size(), 4).append(type) + contents;
}

struct References {
    Box box;
    int idBytes;
    std::uint32_t from;
    std::vector<std::uint32_t> to;
};

std::vector<References> referencesIn(std::string_view meta)
{
    const bool isWide = !boxIn(meta, "iref").starts_with('\0');
    std::vector<References> all;
    for (const Box& box : boxesIn(boxIn(meta, "iref", 4))) {
        BoxReader reader(box.contents);
        References& references = all.emplace_back(References{box, isWide ? 4 : 2, reader.id(isWide), {}});
        for (std::uint64_t count = reader.next(2); count > 0; --count)
            references.to.push_back(reader.id(isWide));
    }
    return all;
}

} // namespace

std::vector<Box> boxesIn(std::string_view bytes)
{
    std::vector<Box> boxes;
    while (bytes.size() >= 8) {
        const Bytes box(bytes, std::endian::big);
        const std::size_t headerSize = box.u32(0) == 1 && box.holds(8, 8) ? 16 : 8;
        const std::uint64_t size = box.u32(0) == 0    ? bytes.size()
                                   : headerSize == 16 ? box.wideNumber(8, 8)
                                                      : box.u32(0);
        if (size < headerSize || size > bytes.size())
            break;
        boxes.push_back({box.slice(4, 4), box.slice(headerSize, size - headerSize)});
        bytes.remove_prefix(size);
    }
    return boxes;
}

std::string_view boxIn(std::string_view bytes, std::string_view type, std::size_t skipped)
{
    std::string_view found;
    for (const Box& box : boxesIn(bytes)) {
        if (box.type == type)
            found = box.contents.substr(std::min(skipped, box.contents.size()));
    }
    return found;
}

std::optional<std::string_view> HeifItems::Item::property(std::string_view name) const
{
    const auto found = std::ranges::find(properties, name, &Box::type);
    return found == properties.end() ? std::nullopt : std::optional(found->contents);
}

HeifItems::HeifItems(std::string_view file) : m_file(file)
{
    const std::string_view meta = boxIn(file, "meta", 4);
    readTypes(meta);
    readExtents(meta);
    readProperties(meta);
    readReferences(meta);
}

const HeifItems::Item& HeifItems::operator[](std::uint32_t id) const
{
    if (!m_items.contains(id))
        refuseDamaged({});
    return m_items.at(id);
}

bool HeifItems::isGrey(std::uint32_t id) const
{
    const Item& item = (*this)[id];
    const Item& coded = item.sources.empty() ? item : (*this)[item.sources.front()];
    if (const auto av1 = coded.property("av1C"))
        return (Bytes(*av1, std::endian::big).u8(2) & 0x10) != 0;
    const auto hevc = coded.property("hvcC");
    return hevc && (Bytes(*hevc, std::endian::big).u8(16) & 3) == 0;
}

std::uint32_t HeifItems::primary() const
{
    const std::string_view id = boxIn(boxIn(m_file, "meta", 4), "pitm", 4);
    return BoxReader(id).id(id.size() > 2);
}

std::string HeifItems::withPrimary(std::uint32_t id) const
{
    const std::string_view meta = boxIn(m_file, "meta", 4);
    const std::string_view primary = boxIn(meta, "pitm", 4);
    const char* flags = (*this)[id].flags;
    if (flags == nullptr || primary.empty() || primary.size() > 4)
        refuseDamaged({});
    std::string copy(m_file);
    const auto put = [&](const char* place, const std::string& bytes) {
        copy.replace(place - m_file.data(), bytes.size(), bytes);
    };
    put(primary.data(), bigEndian(id, static_cast<int>(primary.size())));
    put(flags, bigEndian(0, 1));
    const std::string references = plainReferences(meta);
    if (references == boxIn(meta, "iref", 4))
        return copy;

    // The box changes its size, so it moves to the end, where no offset depends on that.
    std::string moved(4, '\0');
    for (const auto& [type, contents] :
         boxesIn(std::string_view(copy).substr(meta.data() - m_file.data(), meta.size())))
        moved += boxOf(type, type == "iref" ? std::string(contents.substr(0, 4)) + references
                                            : std::string(contents));
    for (const Box& box : boxesIn(m_file)) {
        if (box.type == "meta")
            put(box.type.data(), "free");
    }
    return copy + boxOf("meta", moved);
}

std::string HeifItems::plainReferences(std::string_view meta) const
{
    std::string boxes;
    for (auto& [box, idBytes, from, to] : referencesIn(meta)) {
        if (box.type != "dimg") {
            std::erase_if(to, [this](std::uint32_t id) {
                return m_items.contains(id) && m_items.at(id).type == "tmap";
            });
            to.resize(std::min<std::size_t>(to.size(), 1));
        }
        std::string contents = bigEndian(from, idBytes) + bigEndian(to.size(), 2);
        for (const std::uint32_t id : to)
            contents += bigEndian(id, idBytes);
        boxes += to.empty() ? "" : boxOf(box.type, contents);
    }
    return boxes;
}

void HeifItems::readTypes(std::string_view meta)
{
    const bool hasWideCount = BoxReader(boxIn(meta, "iinf")).next(1) > 0;
    for (const Box& box : boxesIn(boxIn(meta, "iinf", hasWideCount ? 8 : 6))) {
        const Bytes entry(box.contents, std::endian::big);
        const int idSize = entry.u8(0) > 2 ? 4 : 2;
        m_items[entry.number(4, idSize)] = {.type = entry.slice(6 + idSize, 4), .flags = &box.contents[3]};
    }
}

void HeifItems::readExtents(std::string_view meta)
{
    const std::string_view ownData = boxIn(meta, "idat");
    BoxReader box(boxIn(meta, "iloc"));
    const std::uint64_t version = box.next(4) >> 24;
    const auto sizeAt = [sizes = box.next(2)](int shift) {
        return std::min(8, static_cast<int>(sizes >> shift & 15));
    };
    for (std::uint32_t left = box.id(version > 1); left > 0; --left) {
        Item& item = m_items[box.id(version > 1)];
        const Bytes data((box.next(version > 0 ? 2 : 0) & 15) == 0 ? m_file : ownData, std::endian::big);
        box.next(2);
        const std::uint64_t base = box.next(sizeAt(4));
        for (std::uint64_t extents = box.next(2); extents > 0 && sizeAt(8) > 0; --extents) {
            box.next(version > 0 ? sizeAt(0) : 0);
            const std::uint64_t start = base + box.next(sizeAt(12));
            if (const std::uint64_t size = box.next(sizeAt(8)); data.holds(start, size))
                item.extents.push_back(data.slice(start, size));
        }
    }
}

void HeifItems::readProperties(std::string_view meta)
{
    const std::vector<Box> properties = boxesIn(boxIn(boxIn(meta, "iprp"), "ipco"));
    for (const Box& list : boxesIn(boxIn(meta, "iprp"))) {
        if (list.type != "ipma")
            continue;
        BoxReader box(list.contents);
        const bool hasWideIds = box.next(1) > 0;
        const bool hasWideIndices = (box.next(3) & 1) != 0;
        for (std::uint64_t left = box.next(4); left > 0; --left) {
            Item& item = m_items[box.id(hasWideIds)];
            for (std::uint64_t count = box.next(1); count > 0; --count) {
                const std::uint64_t number = hasWideIndices ? box.next(2) & 0x7fff : box.next(1) & 0x7f;
                if (number > 0 && number <= properties.size())
                    item.properties.push_back(properties[number - 1]);
            }
        }
    }
}

void HeifItems::readReferences(std::string_view meta)
{
    for (const References& references : referencesIn(meta)) {
        Item& item = m_items[references.from];
        if (references.box.type == "dimg")
            item.sources = references.to;
        else if (references.box.type == "cdsc" || references.box.type == "auxl")
            item.owners = references.to;
    }
}

} // namespace satin
