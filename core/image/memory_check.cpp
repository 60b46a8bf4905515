#include "image/memory_check.h"

#include "base/error.h"
#include "base/rounding.h"
#include "platform/available_memory.h"

namespace satin {
namespace {

constexpr std::uint64_t megabyte = 1'000'000;

} // namespace

void checkMemory(Size picture, std::uint64_t neededBytes)
{
    // Asking the system would take longer than work this small.
    if (neededBytes > megabyte)
        checkMemory(picture, neededBytes, platform::availableMemoryBytes());
}

void checkMemory(Size picture, std::uint64_t neededBytes, std::uint64_t availableBytes)
{
    if (neededBytes > availableBytes)
        throw Error(
            Error::Kind::Memory,
            Message("memory-too-little",
                    "there is not enough memory: at %1 x %2 pixels this needs about %3 MB, and %4 MB are "
                    "available",
                    picture.width, picture.height, piecesOf(neededBytes, megabyte),
                    availableBytes / megabyte));
}

} // namespace satin
