// An empty file in the data folder says that a picture is unedited, although there is a sidecar beside it
// which could not be removed.

#include "sidecars/edit_store.h"

#include "base/hash.h"
#include "base/system_message.h"
#include "base/text.h"
#include "files/recipe_files.h"
#include "storage/file_stamp.h"

#include <glib.h>

namespace satin {
namespace {

namespace fs = std::filesystem;

constexpr const char* extension = ".satin";

/// Not GLib's, which remembers its first answer.
fs::path userDataFolder()
{
    const fs::path chosen = environmentText("XDG_DATA_HOME");
    return chosen.is_absolute() ? chosen : fs::path(g_get_home_dir()) / ".local/share";
}

bool isEmptyFile(const fs::path& file)
{
    std::error_code ignored;
    return fs::file_size(file, ignored) == 0;
}

Edit fittedTo(Size size, const Sidecar& sidecar)
{
    if (sidecar.picture && sidecar.picture != size)
        throw Error(Error::Kind::File,
                    Message("sidecar-other-size",
                            "it was made for %1 x %2 pixels, and the picture now has %3 x %4",
                            sidecar.picture->width, sidecar.picture->height, size.width, size.height));
    Edit edit = withMasksRead(sidecar.edit);
    checkAllLayersFit(edit, size);
    return edit;
}

/// Whatever is wrong with a sidecar is a fault of that file and not of a command, so it is no Usage error.
Edit readFor(Size size, const fs::path& file)
{
    const auto kindOf = [](const Error& error) {
        return error.kind() == Error::Kind::Usage ? Error::Kind::File : error.kind();
    };
    Sidecar sidecar;
    try {
        sidecar = readSidecar(file);
    } catch (const Error& error) {
        throw Error(kindOf(error), error.message());
    }
    try {
        return fittedTo(size, sidecar);
    } catch (const Error& error) {
        throw Error(kindOf(error), about(file.string(), error.message()));
    }
}

void check(std::error_code error, const fs::path& file)
{
    if (error)
        refuseToWrite(file, systemMessage(error));
}

} // namespace

fs::path sidecarOf(const fs::path& picture)
{
    return fs::path(picture).concat(extension);
}

bool hasSidecarName(const fs::path& file)
{
    return file.extension() == extension;
}

EditStore::EditStore() : EditStore(userDataFolder() / "satin/edits") {}

fs::path EditStore::find(const fs::path& picture) const
{
    if (const fs::path kept = inDataFolder(picture); isNameTaken(kept))
        return isEmptyFile(kept) ? fs::path() : kept;
    return isNameTaken(sidecarOf(picture)) ? sidecarOf(picture) : fs::path();
}

std::optional<Edit> EditStore::read(const fs::path& picture, Size size) const
{
    const fs::path sidecar = find(picture);
    return sidecar.empty() ? std::nullopt : std::optional(readFor(size, sidecar));
}

EditStore::Place EditStore::write(const fs::path& picture, Size size, const Edit& edit, Place wanted)
{
    const std::string text = formatSidecar(edit, size, m_encoder);
    if (wanted == Place::BesidePicture && mayReplace(sidecarOf(picture), size)) {
        try {
            writeSidecar(sidecarOf(picture), size, text);
            clearInDataFolder(picture, size);
            return Place::BesidePicture;
        } catch (const Error&) {
            // Whatever the cause, the data folder may still take it.
        }
    }
    writeInDataFolder(picture, size, text);
    return Place::DataFolder;
}

void EditStore::remove(const fs::path& picture, Size size)
{
    const fs::path beside = sidecarOf(picture);
    std::error_code error;
    if (isNameTaken(beside) && mayReplace(beside, size))
        fs::remove(beside, error);
    if (error)
        writeInDataFolder(picture, size, {});
    else
        clearInDataFolder(picture, size);
}

fs::path EditStore::inDataFolder(const fs::path& picture) const
{
    // This leaves room for the extension and a number, within the 255 bytes of a name.
    constexpr std::size_t longestName = 240;
    const fs::path folder = identityOf(picture.has_parent_path() ? picture.parent_path() : ".");
    const std::string name = picture.filename();
    return sidecarOf(m_dataFolder / folder.relative_path() /
                     (name.size() > longestName ? hashOf(name) : name));
}

bool EditStore::mayReplace(const fs::path& sidecar, Size size) const
{
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(sidecar, ignored)) ||
        m_lastWritten == Written{sidecar, size, stampOf(sidecar)})
        return true;
    try {
        if (!fs::is_regular_file(sidecar, ignored))
            return false;
        readFor(size, sidecar);
        return true;
    } catch (const Error&) {
        return false;
    }
}

void EditStore::writeInDataFolder(const fs::path& picture, Size size, std::string_view text)
{
    const fs::path sidecar = inDataFolder(picture);
    setAsideUnlessSound(sidecar, size);
    makeFolders(sidecar.parent_path());
    writeSidecar(sidecar, size, text);
}

void EditStore::clearInDataFolder(const fs::path& picture, Size size) const
{
    const fs::path sidecar = inDataFolder(picture);
    if (!isNameTaken(sidecar))
        return;
    setAsideUnlessSound(sidecar, size);
    std::error_code error;
    fs::remove(sidecar, error);
    check(error, sidecar);
}

/// In the data folder there is no further place to turn to, so such a sidecar gets a number in its name.
void EditStore::setAsideUnlessSound(const fs::path& sidecar, Size size) const
{
    std::error_code error;
    if (!isEmptyFile(sidecar) && !mayReplace(sidecar, size))
        fs::rename(sidecar, unusedName(sidecar), error);
    check(error, sidecar);
}

void EditStore::writeSidecar(const fs::path& sidecar, Size size, std::string_view text)
{
    writeFile(sidecar, text);
    m_lastWritten = {sidecar, size, stampOf(sidecar)};
}

} // namespace satin
