#pragma once

// TIFF's directories of tags, which EXIF and most raw files use too. Any thread may call. A damaged structure
// gets a File error.

#include "picture/picture_metadata.h"
#include "storage/bytes.h"

#include <functional>
#include <map>

namespace satin {

/// How a file writes its numbers.
struct TiffForm {
    std::endian order = std::endian::little;
    /// 4, or in a BigTIFF 8.
    int offsetSize = 4;

    static TiffForm of(std::string_view file);
    constexpr bool isBig() const { return offsetSize == 8; }
    constexpr int countSize() const { return isBig() ? 8 : 2; }
    constexpr int entrySize() const { return 4 + 2 * offsetSize; }
};

/// The tag with its numbers in another byte order.
TiffTag inOrder(TiffTag tag, std::endian from, std::endian to);

/// One directory. It refers to the file's bytes, which must outlive it.
class TiffDirectory {
public:
    TiffDirectory(std::string_view file, TiffForm form, std::uint64_t start);
    /// With a `start` of 0, the first.
    static TiffDirectory in(std::string_view file, std::uint64_t start = 0);
    /// The pages of a TIFF, a BigTIFF or a raw file that is built like one, and then their sub-directories.
    static std::vector<TiffDirectory> allIn(std::string_view file);

    bool has(int tag) const { return m_entries.contains(tag); }
    std::vector<int> tags() const;
    /// Nothing if it is missing, has an unknown type, or lies outside the file.
    std::optional<TiffTag> tag(int number) const;
    /// Where the value of such a tag lies.
    std::uint64_t placeOf(int tag) const;
    /// A tag's unsigned whole numbers. There are none if it is missing or has another type.
    std::vector<std::uint64_t> numbers(int tag) const;
    /// The first of them, or 0.
    std::uint64_t number(int tag) const;
    /// The same for numbers of any kind. There are none if one is not finite.
    std::vector<double> values(int tag) const;
    /// The directory that a tag points at.
    TiffDirectory child(int tag) const { return {m_file.slice(0, m_file.size()), m_form, number(tag)}; }

private:
    int typeOf(int tag) const { return static_cast<int>(m_file.u16(m_entries.at(tag) + 2)); }
    std::uint64_t countOf(int tag) const
    {
        return m_file.wideNumber(m_entries.at(tag) + 4, m_form.offsetSize);
    }

    Bytes m_file;
    TiffForm m_form;
    /// Where each tag's entry starts.
    std::map<int, std::uint64_t> m_entries;
    std::uint64_t m_next = 0;
};

/// Adds directories and their values to the end of a file.
class TiffAppender {
public:
    /// A directory's entries as they are stored, by their tags.
    using Entries = std::map<int, std::string>;
    /// Adds bytes at an even offset, and gives that.
    using Append = std::function<std::uint64_t(std::string_view)>;
    /// Whether the file has the values of copied tags already, at the same offsets.
    enum class Values { Copied, InPlace };

    TiffAppender(TiffForm form, Append append) : m_form(form), m_append(std::move(append)) {}
    /// Appends to a string, which must outlive this.
    TiffAppender(TiffForm form, std::string& block);

    /// A value that does not fit in its entry is appended, unless it lies at `place` already.
    std::string entry(const TiffTag& tag, std::optional<std::uint64_t> place = {}) const;
    /// The wanted tags of a directory in the same byte order, with all of its EXIF and GPS directories.
    Entries copy(const TiffDirectory& from, Values values, const std::function<bool(int)>& isWanted) const;
    /// Gives its offset.
    std::uint64_t directory(const Entries& entries, std::uint64_t next = 0) const;

private:
    Entries copy(const TiffDirectory& from, Values values, const std::function<bool(int)>& isWanted,
                 int depth) const;

    TiffForm m_form;
    Append m_append;
};

} // namespace satin
