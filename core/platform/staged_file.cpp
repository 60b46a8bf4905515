#include "platform/staged_file.h"

#include <random>

namespace satin::platform {

std::filesystem::path hiddenNameIn(const std::filesystem::path& folder)
{
    std::random_device random;
    return folder / (".satin-" + std::to_string(random()) + std::to_string(random()) + ".part");
}

} // namespace satin::platform
