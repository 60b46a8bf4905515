#include "support/temporary_folder.h"

#include "base/text.h"
#include "platform/folders.h"

#include <fstream>

namespace satin::test {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() : m_path(platform::makeTemporaryFolder("satin-test"))
{
    if (m_path.empty())
        throw std::runtime_error("no temporary folder could be made");
}

TemporaryFolder::~TemporaryFolder()
{
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

fs::path TemporaryFolder::write(const fs::path& name, std::string_view contents) const
{
    fs::path file = m_path / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << contents;
    return file;
}

std::string TemporaryFolder::read(const fs::path& name) const
{
    return fileText(m_path / name);
}

} // namespace satin::test
