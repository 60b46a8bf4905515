#pragma once

// The boxes of ISO's base media format, which HEIC, AVIF, JPEG XL and CR3 use. Any thread may call.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace satin {

struct Box {
    std::string_view type;
    std::string_view contents;
};

/// Those of a file or of another box, up to the first that is damaged.
std::vector<Box> boxesIn(std::string_view bytes);
/// The contents of the last box of this type, without their first `skipped` bytes. Empty if there is none.
std::string_view boxIn(std::string_view bytes, std::string_view type, std::size_t skipped = 0);

/// What libheif does not tell of the items of a HEIC or an AVIF. It refers to the file's bytes, which must
/// outlive it, and throws a File error if they are damaged.
class HeifItems {
public:
    struct Item {
        std::string_view type;
        std::vector<std::string_view> extents;
        std::vector<Box> properties;
        /// The items that it is made from, such as a grid's tiles.
        std::vector<std::uint32_t> sources;
        /// The items that it is metadata of, or an auxiliary picture of.
        std::vector<std::uint32_t> owners;
        /// The byte that has the flag "hidden".
        const char* flags = nullptr;

        std::optional<std::string_view> property(std::string_view name) const;
    };

    explicit HeifItems(std::string_view file);

    const std::map<std::uint32_t, Item>& all() const { return m_items; }
    const Item& operator[](std::uint32_t id) const;
    bool isGrey(std::uint32_t id) const;
    std::uint32_t primary() const;
    /// A copy of the file in which this item is the picture, since libheif decodes no hidden one. In it,
    /// metadata and auxiliary pictures belong to one picture each. From iOS 18 on they belong to two, which
    /// libheif 1.17 refuses.
    std::string withPrimary(std::uint32_t id) const;

private:
    std::string plainReferences(std::string_view meta) const;
    void readTypes(std::string_view meta);
    void readExtents(std::string_view meta);
    void readProperties(std::string_view meta);
    void readReferences(std::string_view meta);

    std::string_view m_file;
    std::map<std::uint32_t, Item> m_items;
};

} // namespace satin
