#include "devices/kernel_cache.h"

#include "base/system_message.h"
#include "base/text.h"
#include "platform/folders.h"
#include "platform/staged_file.h"

#include <algorithm>

namespace satin {
namespace {

namespace fs = std::filesystem;

constexpr const char* poclVariable = "POCL_CACHE_DIR";

std::error_code whyUnwritable(const fs::path& folder)
{
    // Ample for the largest program, with the compiler's intermediate files.
    constexpr std::uintmax_t neededBytes = 32 << 20;
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error)
        error = platform::StagedFile().createIn(folder);
    if (!error && fs::space(folder, error).available < neededBytes)
        error = std::make_error_code(std::errc::no_space_on_device);
    return error;
}

} // namespace

KernelCache::~KernelCache()
{
    if (std::error_code ignored; m_isTemporary && m_creator == platform::processId())
        fs::remove_all(m_driverFolder, ignored);
}

std::map<std::string, std::string> KernelCache::environment()
{
    const std::scoped_lock lock(m_mutex);
    choosePlace();
    if (m_driverFolder.empty())
        return {};
    return {{poclVariable, m_driverFolder.string()}};
}

void KernelCache::choosePlace()
{
    if (!m_driverFolder.empty() || m_folder.empty())
        return;
    // Once the user's folder is suspected, Satin's own takes its place.
    if (const fs::path users = environmentText(poclVariable); !users.empty() && m_suspect.empty()) {
        const std::error_code error = whyUnwritable(users);
        m_isUsers = !error;
        if (m_isUsers) {
            m_driverFolder = users;
            return;
        }
        noteUnwritable(users, error);
    }
    m_driverFolder = m_folder / "pocl";
    if (const std::error_code error = whyUnwritable(m_driverFolder)) {
        noteUnwritable(m_folder, error);
        const fs::path temporary = platform::makeTemporaryFolder("satin-kernels");
        m_isTemporary = !temporary.empty();
        if (m_isTemporary)
            m_driverFolder = temporary;
    }
}

void KernelCache::noteUnwritable(const fs::path& folder, std::error_code error)
{
    const Message advice(
        "advice-cache-unwritable",
        "The cache %1 cannot be written: %2. Kernels have to be compiled again at every start. Free some "
        "space or make it writable, or name another place in XDG_CACHE_HOME.",
        folder, systemMessage(error));
    if (std::ranges::count(m_advice, advice) == 0)
        m_advice.push_back(advice);
}

void KernelCache::discard()
{
    const std::scoped_lock lock(m_mutex);
    if (m_folder.empty())
        return;
    choosePlace();
    m_suspect = m_isUsers ? m_driverFolder : m_folder;
    std::error_code ignored;
    fs::remove_all(binaries(), ignored);
    fs::remove_all(m_isUsers ? m_folder / "pocl" : m_driverFolder, ignored);
    m_driverFolder.clear();
    m_isUsers = m_isTemporary = false;
}

void KernelCache::noteRebuilt()
{
    const std::scoped_lock lock(m_mutex);
    if (m_suspect.empty())
        return;
    m_advice.push_back(
        m_suspect == m_folder
            ? Message("advice-cache-rebuilt", "The cache %1 was damaged, and has been rebuilt.", m_folder)
            : Message("advice-cache-damaged",
                      "The cache %1, which POCL_CACHE_DIR names, is damaged. Delete it.", m_suspect));
}

std::vector<Message> KernelCache::advice()
{
    const std::scoped_lock lock(m_mutex);
    choosePlace();
    if (const std::error_code error = m_folder.empty() ? std::error_code() : whyUnwritable(binaries()))
        noteUnwritable(m_folder, error);
    return m_advice;
}

} // namespace satin
