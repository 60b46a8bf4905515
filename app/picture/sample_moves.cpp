#include "picture/sample_moves.h"

#include "base/vectorised.h"

#include <cstring>

namespace satin {
namespace {

/// Calls `use` with an unsigned integer that is as wide as a sample.
template <typename Use>
void withWordOf(SampleType type, const Use& use)
{
    const int bits = bitsOf(type);
    bits == 8    ? use(std::uint8_t{})
    : bits == 16 ? use(std::uint16_t{})
    : bits == 32 ? use(std::uint32_t{})
                 : use(std::uint64_t{});
}

template <typename Word>
Word wordAt(const void* words, std::size_t index)
{
    Word word = 0;
    std::memcpy(&word, static_cast<const std::byte*>(words) + index * sizeof word, sizeof word);
    return word;
}

template <typename Word>
void putWord(void* words, std::size_t index, Word word)
{
    std::memcpy(static_cast<std::byte*>(words) + index * sizeof word, &word, sizeof word);
}

template <typename Word>
void copyWords(std::size_t count, const void* from, std::size_t fromStep, void* to, std::size_t toStep)
{
    const auto copy = [=](std::size_t readStep, std::size_t writeStep) {
        for (std::size_t index = 0; index < count; ++index)
            putWord(to, index * writeStep, wordAt<Word>(from, index * readStep));
    };
    // Only constant steps become vector code.
    fromStep == 3 && toStep == 1 ? copy(3, 1) : copy(fromStep, toStep);
}

template <typename Word>
void interleaveWords(std::size_t count, const char* red, const char* green, const char* blue,
                     std::byte* __restrict to)
{
    for (std::size_t index = 0; index < count; ++index) {
        putWord(to, 3 * index, wordAt<Word>(red, index));
        putWord(to, 3 * index + 1, wordAt<Word>(green, index));
        putWord(to, 3 * index + 2, wordAt<Word>(blue, index));
    }
}

template <typename Word>
void reverseWords(std::size_t count, std::byte* words, Word flipped)
{
    for (std::size_t index = 0; index < count; ++index) {
        Word word = wordAt<Word>(words, index);
        if constexpr (sizeof word == 2)
            word = __builtin_bswap16(word);
        else if constexpr (sizeof word == 4)
            word = __builtin_bswap32(word);
        else if constexpr (sizeof word == 8)
            word = __builtin_bswap64(word);
        putWord<Word>(words, index, word ^ flipped);
    }
}

} // namespace

void copySpaced(SampleType type, std::size_t count, const void* from, std::size_t fromStep, void* to,
                std::size_t toStep)
{
    withWordOf(type,
               [=]<typename Word>(Word) { vectorised<copyWords<Word>>(count, from, fromStep, to, toStep); });
}

void interleaveColours(SampleType type, std::size_t count, std::array<const char*, 3> planes, std::byte* to)
{
    withWordOf(type, [=]<typename Word>(Word) {
        vectorised<interleaveWords<Word>>(count, planes[0], planes[1], planes[2], to);
    });
}

void reverseBytes(SampleType type, std::span<std::byte> samples, std::uint64_t flipped)
{
    if (bitsOf(type) == 8 && flipped == 0)
        return;
    withWordOf(type, [=]<typename Word>(Word) {
        vectorised<reverseWords<Word>>(samples.size() / sizeof(Word), samples.data(),
                                       static_cast<Word>(flipped));
    });
}

} // namespace satin
