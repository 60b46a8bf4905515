#include "base/disk_cache.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/folders.h"
#include "platform/this_process.h"

#include <fstream>
#include <random>

namespace satin {

namespace fs = std::filesystem;

fs::path DiskCache::userFolder()
{
    return platform::userFolder(platform::UserFolder::Cache);
}

// An entry is its value's hash, then the value.
std::optional<std::string> DiskCache::load(std::string_view key) const
{
    if (m_folder.empty())
        return std::nullopt;
    const std::string entry = fileText(m_folder / hashOf(key));
    const std::size_t hashSize = hashOf({}).size();
    if (entry.size() < hashSize || !entry.starts_with(hashOf(std::string_view(entry).substr(hashSize))))
        return std::nullopt;
    return entry.substr(hashSize);
}

void DiskCache::store(std::string_view key, std::string_view value) const
{
    const std::string entry = hashOf(value).append(value);
    if (m_folder.empty() || entry.size() > platform::fileSizeLimit())
        return;
    std::error_code ignored;
    fs::create_directories(m_folder, ignored);
    const fs::path partial = m_folder / ("partial-" + std::to_string(std::random_device()()));
    std::ofstream file(partial, std::ios::binary);
    fs::permissions(partial, fs::perms::owner_read | fs::perms::owner_write, ignored);
    file << entry;
    file.close();
    if (file)
        fs::rename(partial, m_folder / hashOf(key), ignored);
    fs::remove(partial, ignored);
}

void DiskCache::erase(std::string_view key) const
{
    std::error_code ignored;
    if (!m_folder.empty())
        fs::remove(m_folder / hashOf(key), ignored);
}

void DiskCache::clear() const
{
    std::error_code ignored;
    if (!m_folder.empty())
        fs::remove_all(m_folder, ignored);
}

} // namespace satin
