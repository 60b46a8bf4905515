#include "sidecars/edit_store.h"

#include "base/folder_entries.h"
#include "base/hash.h"
#include "base/system_message.h"
#include "sidecars/fitted_edit.h"
#include "storage/output_file.h"

namespace satin {
namespace {

namespace fs = std::filesystem;

fs::path countingOf(const std::vector<SidecarFile>& found)
{
    return found.empty() || found.front().label.isReset ? fs::path() : found.front().path;
}

SidecarLabel labelFor(const Edit& edit, const PictureFile& picture)
{
    return {
        PictureIdentity{sizeThatFits(edit, picture), picture.identity.orientation, picture.identity.content}};
}

/// `photo-2.jpg.satin` for `photo.jpg.satin`: a name that no picture has, so that it is found as a stray.
fs::path spareNameFor(const fs::path& sidecar, const DataFolder& data)
{
    const fs::path picture = sidecar.stem();
    for (int number = 2;; ++number) {
        fs::path name = picture.stem().concat("-" + std::to_string(number)) += picture.extension();
        if (fs::path spare = sidecarOf(sidecar.parent_path() / name);
            !isNameTaken(spare) && !isNameTaken(data.namesakeOf(spare)))
            return spare;
    }
}

} // namespace

fs::path EditStore::find(const fs::path& picture) const
{
    return countingOf(m_finder.find(picture));
}

fs::path EditStore::find(const PictureFile& picture) const
{
    return countingOf(m_finder.find(picture));
}

std::optional<Edit> EditStore::read(const PictureFile& picture) const
{
    const fs::path sidecar = find(picture);
    return sidecar.empty() ? std::nullopt : std::optional(readSidecarFor(picture, sidecar));
}

Message EditStore::noteOnNamesake(const fs::path& picture) const
{
    for (const fs::path& path : {sidecarOf(picture), data().sidecarOf(picture)}) {
        if (const std::optional<SidecarFile> sidecar = m_finder.at(path);
            sidecar && !sidecar->label.isReset && m_finder.find(picture).empty())
            return Message(
                "sidecar-other-picture",
                "the edit in %1 was made for other pixels, so it is not applied; it still opens as a recipe",
                path);
    }
    return {};
}

fs::path EditStore::write(const PictureFile& picture, const Edit& edit, Place wanted)
{
    const std::vector<SidecarFile> earlier = m_finder.find(picture);
    fs::path written;
    try {
        if (const fs::path beside = sidecarOf(picture.path);
            wanted == Place::BesidePicture && isAtItsPath(picture) && makeRoom(beside, picture)) {
            writeSidecar(beside, picture, edit, labelFor(edit, picture));
            written = beside;
        }
    } catch (const Error&) {
        // Whatever the cause, the data folder may still take it.
    }
    if (written.empty())
        written = writeInDataFolder(picture, edit, false);
    // With the data folder in use, the picture's own folder is left alone.
    clear(picture, earlier, [&](const fs::path& sidecar) {
        return sidecar != written && (data().holds(sidecar) || !data().holds(written));
    });
    return written;
}

void EditStore::remove(const PictureFile& picture)
{
    for (std::vector<SidecarFile> found = m_finder.find(picture); !found.empty();) {
        clear(picture, found, [](const fs::path&) { return true; });
        // That may bring a stray to light.
        const std::vector<SidecarFile> left = m_finder.find(picture);
        if (!std::ranges::equal(left, found, {}, &SidecarFile::path, &SidecarFile::path)) {
            found = left;
            continue;
        }
        if (data().holds(left.front().path) ||
            std::ranges::any_of(left, [&](const SidecarFile& sidecar) { return isSound(sidecar, picture); }))
            writeInDataFolder(picture, {}, true);
        return;
    }
}

fs::path EditStore::writeInDataFolder(const PictureFile& picture, const Edit& edit, bool isReset)
{
    fs::path sidecar = data().sidecarOf(picture.path);
    makeFolders(sidecar.parent_path());
    if (!isAtItsPath(picture)) {
        // Another picture may have the name by now.
        sidecar =
            sidecarOf(sidecar.parent_path() / (picture.identity.content + picture.path.extension().string()));
    }
    // Here there is no further place to turn to, so a sidecar that must stay gets a number in its name.
    std::error_code error;
    if (!makeRoom(sidecar, picture))
        fs::rename(sidecar, unusedName(sidecar), error);
    if (error)
        refuseToWrite(sidecar, systemMessage(error));
    const std::optional<SidecarFile> beside = m_finder.at(sidecarOf(picture.path));
    for (const SidecarFile& earlier : m_finder.find(picture)) {
        if (!data().holds(earlier.path))
            m_finder.noteSuperseded(earlier);
    }
    writeSidecar(sidecar, picture, edit,
                 {labelFor(edit, picture).picture, beside ? beside->hash : "", isReset});
    if (sidecar != data().sidecarOf(picture.path))
        refresh();
    return sidecar;
}

bool EditStore::makeRoom(const fs::path& sidecar, const PictureFile& picture)
{
    const std::optional<SidecarFile> there = m_finder.at(sidecar);
    if (!there || there->content().empty() || there->content() == picture.identity.content)
        return !there || isSound(*there, picture);
    // It is another picture's, which may come back or may only have been renamed.
    const fs::path spare = spareNameFor(sidecar, data());
    std::error_code error;
    fs::rename(sidecar, spare, error);
    if (!error)
        m_finder.noteMoved(sidecar, spare);
    return !error;
}

void EditStore::writeSidecar(const fs::path& sidecar, const PictureFile& picture, const Edit& edit,
                             const SidecarLabel& label)
{
    const std::string text = formatSidecar(edit, label, m_encoder);
    writeFile(sidecar, text);
    m_lastWritten = hashOf(text);
    m_finder.noteWritten(picture, sidecar);
}

template <typename Predicate>
void EditStore::clear(const PictureFile& picture, const std::vector<SidecarFile>& found,
                      const Predicate& isToGo)
{
    for (const SidecarFile& sidecar : found) {
        if (!isToGo(sidecar.path) || !isSound(sidecar, picture))
            continue;
        // It never counted, so no history holds it.
        if (&sidecar != &found.front() && data().holds(sidecar.path) && !sidecar.label.isReset)
            keepReplaced(picture, readSidecarFor(picture, sidecar.path));
        std::error_code ignored;
        fs::remove(sidecar.path, ignored);
    }
}

bool EditStore::isSound(const SidecarFile& sidecar, const PictureFile& picture) const
{
    return sidecar.label.isReset || sidecar.hash == m_lastWritten || isUsableFor(picture, sidecar.path);
}

/// A folder for each content holds a file for each path, so that copies of a picture do not share one, and a
/// renamed picture still finds its own.
fs::path EditStore::replacedFolderOf(const PictureFile& picture) const
{
    return data().root().parent_path() / "replaced" / picture.identity.content;
}

void EditStore::keepReplaced(const PictureFile& picture, const Edit& edit) const
try {
    MaskEncoder encoder;
    makeFolders(replacedFolderOf(picture));
    writeFile(sidecarOf(replacedFolderOf(picture) / hashOf(identityOf(picture.path).string())),
              formatSidecar(edit, labelFor(edit, picture), encoder));
} catch (const Error&) {
    // It is only a spare, and must not keep the new edit from being saved.
}

bool EditStore::hasReplaced(const PictureFile& picture) const
{
    return !entriesOf(replacedFolderOf(picture)).empty();
}

std::optional<Edit> EditStore::readReplaced(const PictureFile& picture) const
try {
    fs::path file = sidecarOf(replacedFolderOf(picture) / hashOf(identityOf(picture.path).string()));
    if (const std::vector<fs::path> all = entriesOf(file.parent_path()); !all.empty() && !isNameTaken(file))
        file = std::ranges::max(all, {}, [](const fs::path& one) { return fs::last_write_time(one); });
    return isNameTaken(file) ? std::optional(readSidecarFor(picture, file)) : std::nullopt;
} catch (const std::runtime_error&) {
    return std::nullopt;
}

} // namespace satin
