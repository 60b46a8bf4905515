#include "platform/paths.h"

namespace satin::platform {

namespace fs = std::filesystem;

fs::path absolutePath(const fs::path& path)
{
    std::error_code error;
    const fs::path whole = fs::absolute(path, error);
    return error ? path : whole;
}

fs::path normalPath(const fs::path& path)
{
    return path.lexically_normal();
}

fs::path resolvedPath(const fs::path& path)
{
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(absolutePath(path), error);
    return error ? path.lexically_normal() : resolved;
}

fs::path caseFolded(const fs::path& path)
{
    return path;
}

bool isDeviceName(const fs::path& /*name*/)
{
    return false;
}

fs::path unrooted(const fs::path& absolute)
{
    return absolute.relative_path();
}

fs::path rooted(const fs::path& relative)
{
    return "/" / relative;
}

} // namespace satin::platform
