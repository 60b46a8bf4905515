#include "gui/flows/shoot_files.h"

#include "base/folder_entries.h"
#include "files/file_format.h"
#include "platform/file_key.h"
#include "storage/moved_file.h"

#include <algorithm>

namespace satin::gui {
namespace {

std::vector<Path> picturesIn(const Path& folder, PassedOver& passedOver)
{
    std::vector<Path> files = listImages(folder, {.takesRaw = true}, &passedOver);
    // A folder of nothing but masks was opened for their sake.
    std::vector<Path> pictures = files;
    std::erase_if(pictures, isMaskOrDetailLayer);
    return pictures.empty() ? files : pictures;
}

bool hasPictureName(const Path& file)
{
    return formatOfExtension(file.extension().string()).has_value();
}

} // namespace

std::vector<Path> picturesAmong(const std::vector<Path>& sources, PassedOver& passedOver)
{
    std::vector<Path> files;
    std::set<Path> seen;
    for (const Path& path : sources) {
        // A sidecar stands for its picture.
        const Path named = hasSidecarName(path) ? Path(path).replace_extension() : path;
        for (const Path& file : isFolder(path) ? picturesIn(path, passedOver) : std::vector{named}) {
            if (seen.insert(file).second)
                files.push_back(file);
        }
    }
    return files;
}

FolderState::FolderState(const std::vector<Path>& sources, const DataFolder& data)
{
    for (const Path& source : sources)
        m_folders.insert(isFolder(source) ? source : source.parent_path());
    for (const Path& folder : m_folders) {
        for (const Path& place : {folder, data.mirrorOf(folder)}) {
            for (const Path& file : entriesOf(place)) {
                if (std::string key = platform::fileKey(file); !key.empty())
                    m_keys.emplace(file, std::move(key));
            }
        }
    }
}

Renames FolderState::findMovedFolders() const
{
    Renames renames;
    for (const Path& folder : m_folders) {
        const auto isInside = [&folder](const auto& file) { return file.first.parent_path() == folder; };
        const auto witness =
            isFolder(folder) ? m_keys.end() : std::ranges::find_if(m_keys, [&](const auto& file) {
                return isInside(file) && hasPictureName(file.first);
            });
        const Path moved =
            witness == m_keys.end() ? Path() : whereIs(witness->first, witness->second).parent_path();
        if (moved.empty())
            continue;
        renames.emplace(folder, moved);
        for (const auto& file : m_keys) {
            if (isInside(file))
                renames.emplace(file.first, moved / file.first.filename());
        }
    }
    return renames;
}

void FolderState::follow(const Renames& renames)
{
    for (auto& [file, key] : std::exchange(m_keys, {}))
        m_keys.emplace(renamed(file, renames), std::move(key));
}

std::set<Path> FolderState::changesSince(const FolderState& earlier) const
{
    std::vector<std::pair<Path, std::string>> differing;
    std::ranges::set_symmetric_difference(m_keys, earlier.m_keys, std::back_inserter(differing));
    std::set<Path> changes;
    for (const auto& file : differing)
        changes.insert(file.first);
    return changes;
}

Renames FolderState::renamesSince(const FolderState& earlier) const
{
    const std::set<Path> changes = changesSince(earlier);
    std::map<std::string, Path> oldNames;
    for (const Path& file : changes) {
        if (earlier.m_keys.contains(file))
            oldNames.emplace(earlier.m_keys.at(file), file);
    }
    Renames renames;
    for (const Path& file : changes) {
        if (hasPictureName(file) && m_keys.contains(file) && oldNames.contains(m_keys.at(file)))
            renames.emplace(oldNames.at(m_keys.at(file)), file);
    }
    // An editor may keep the old file as a backup while it writes a new one. The picture then keeps its name.
    std::erase_if(renames, [&](const auto& rename) {
        return m_keys.contains(rename.first) && !oldNames.contains(m_keys.at(rename.first));
    });
    return renames;
}

} // namespace satin::gui
