#include "codecs/raw/lossless_jpeg.h"

#include "containers/jpeg_segments.h"
#include "storage/bytes.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <vector>

namespace satin {
namespace {

/// A difference is coded as the number of its bits, from 0 to 16, and then those bits.
constexpr int categoryCount = 17;
using PerCategory = std::array<std::uint32_t, categoryCount>;

int categoryOf(std::int16_t difference)
{
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::abs(difference))));
}

/// Each sample less the one to its left, or in the first column the one above.
std::vector<std::int16_t> differencesOf(const View& pixels)
{
    const int channels = pixels.format.channelCount();
    const int length = pixels.size.width * channels;
    std::vector<std::int16_t> differences(pixels.size.area() * channels);
    for (int y = 0; y < pixels.size.height; ++y) {
        const std::uint16_t* row = pixels.row<std::uint16_t>(y);
        std::int16_t* target = &differences[static_cast<std::size_t>(y) * length];
        for (int index = 0; index < channels; ++index)
            target[index] = static_cast<std::int16_t>(
                row[index] - (y == 0 ? 0x8000 : pixels.row<std::uint16_t>(y - 1)[index]));
        for (int index = channels; index < length; ++index)
            target[index] = static_cast<std::int16_t>(row[index] - row[index - channels]);
    }
    return differences;
}

/// Huffman's. Every category counts at least a little, so that no code is longer than 16 bits. One more takes
/// the code of all ones, which JPEG forbids.
PerCategory codeLengthsFor(const PerCategory& counts)
{
    struct Branch {
        std::uint64_t weight;
        std::uint32_t categories;
    };
    const std::uint64_t least = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}) / 1024 + 1;
    std::vector<Branch> branches{{0, 0}};
    for (int category = 0; category < categoryCount; ++category)
        branches.push_back({counts.at(category) + least, 1U << category});
    PerCategory lengths{};
    while (branches.size() > 1) {
        std::ranges::stable_sort(branches, std::greater(), &Branch::weight);
        const Branch lightest = branches.back();
        branches.pop_back();
        branches.back() = {branches.back().weight + lightest.weight,
                           branches.back().categories | lightest.categories};
        for (int category = 0; category < categoryCount; ++category)
            lengths.at(category) += branches.back().categories >> category & 1;
    }
    return lengths;
}

struct HuffmanTable {
    explicit HuffmanTable(const PerCategory& counts) : lengths(codeLengthsFor(counts)), segment(17, '\0')
    {
        std::uint32_t code = 0;
        for (std::uint32_t length = 1; length <= 16; ++length, code *= 2) {
            for (int category = 0; category < categoryCount; ++category) {
                if (lengths.at(category) != length)
                    continue;
                codes.at(category) = code++;
                ++segment[length];
                segment += static_cast<char>(category);
            }
        }
    }

    PerCategory lengths;
    PerCategory codes{};
    std::string segment;
};

std::string scanOf(const std::vector<std::int16_t>& differences, const HuffmanTable& table)
{
    std::vector<std::uint8_t> bytes(4 * differences.size() + 16);
    std::uint8_t* end = bytes.data();
    // From the top bit down. All eight bytes are stored each time, which needs no branch.
    std::uint64_t pending = 0;
    unsigned pendingBits = 0;
    const auto put = [&](std::uint64_t bits, unsigned count) {
        pendingBits += count;
        pending |= bits << (64 - pendingBits);
        const std::uint64_t stored =
            std::endian::native == std::endian::big ? pending : __builtin_bswap64(pending);
        std::memcpy(end, &stored, sizeof stored);
        end += pendingBits / 8;
        pending <<= pendingBits & ~7U;
        pendingBits %= 8;
    };
    for (const std::int16_t difference : differences) {
        const int category = categoryOf(difference);
        // The only difference of 16 bits needs none.
        const unsigned count = category % 16;
        const unsigned bits = (difference - (difference < 0 ? 1 : 0)) & ((1U << count) - 1);
        put(std::uint64_t{table.codes[category]} << count | bits, table.lengths[category] + count);
    }
    if (pendingBits > 0)
        put(0xff >> pendingBits, 8 - pendingBits);

    // A zero after 0xff tells it from a marker.
    std::string scan;
    std::string_view rest = asChars(bytes.data(), end - bytes.data());
    scan.reserve(rest.size() + rest.size() / 32);
    for (std::size_t found = 0; (found = rest.find('\xff')) != std::string_view::npos;
         rest.remove_prefix(found + 1))
        scan.append(rest.substr(0, found + 1)) += '\0';
    return scan.append(rest);
}

} // namespace

std::string losslessJpegOf(const View& pixels)
{
    const std::vector<std::int16_t> differences = differencesOf(pixels);
    PerCategory counts{};
    // A step that meets every channel and column.
    for (std::size_t index = 0; index < differences.size(); index += 7)
        ++counts[categoryOf(differences[index])];
    const HuffmanTable table(counts);

    const int channels = pixels.format.channelCount();
    std::string frame = bigEndian(16, 1) + bigEndian(pixels.size.height, 2) +
                        bigEndian(pixels.size.width, 2) + bigEndian(channels, 1);
    std::string start = bigEndian(channels, 1);
    for (int channel = 0; channel < channels; ++channel) {
        frame += bigEndian(channel, 1) + bigEndian(0x1100, 2);
        start += bigEndian(channel, 1) + '\0';
    }
    constexpr int fromTheLeft = 1;
    start += bigEndian(fromTheLeft, 1) + bigEndian(0, 2);
    const auto segment = [](int marker, const std::string& data) {
        return bigEndian(marker, 2) + bigEndian(data.size() + 2, 2) + data;
    };
    return std::string(jpeg::startOfPicture) + segment(0xffc3, frame) + segment(0xffc4, table.segment) +
           segment(0xffda, start) + scanOf(differences, table) + bigEndian(0xffd9, 2);
}

} // namespace satin
