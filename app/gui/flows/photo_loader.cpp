#include "gui/flows/photo_loader.h"

#include "base/error.h"
#include "files/reading.h"
#include "files/stack_edit.h"
#include "image/memory_check.h"
#include "platform/available_memory.h"
#include "platform/file_key.h"

#include <QCoreApplication>

namespace satin::gui {
namespace {

/// The pyramids of a photo and of its result each take a third more than its pixels, and one layer takes
/// those once more.
std::uint64_t bytesToShow(std::uint64_t pixelBytes)
{
    return pixelBytes * 11 / 3;
}

} // namespace

std::optional<LoadedPhoto> PhotoLoader::load(const Path& file, std::uint64_t replacedBytes,
                                             const Control& control)
{
    std::optional<LoadedPhoto> loaded;
    {
        std::unique_lock lock(m_mutex);
        if (!m_aheadEnded.wait(lock, control.stop, [&] { return m_aheadFile != file || !m_isAheadUnderWay; }))
            return std::nullopt;
        if (m_aheadFile == file)
            loaded.swap(m_ahead);
    }
    if (loaded && loaded->photo->file.key == platform::fileKey(file))
        return withCurrentEdit(std::move(*loaded));
    loaded.reset();
    return read(file, replacedBytes, control);
}

LoadedPhoto PhotoLoader::withCurrentEdit(LoadedPhoto loaded) const
{
    const PictureFile file = loaded.photo->file;
    const EditKeeper::Version version = m_keeper.versionOf(file);
    loaded.hasReplacedEdit = m_keeper.store().hasReplaced(file);
    if (std::exchange(loaded.editVersion, version) == version)
        return loaded;
    loaded.edit.reset();
    loaded.sidecarTrouble.reset();
    try {
        loaded.edit = m_keeper.load(file);
        if (const Message note =
                version.sidecar.empty() ? m_keeper.store().noteOnNamesake(file.path) : Message();
            !note.empty() && !loaded.edit)
            loaded.sidecarTrouble = {Report::Kind::Note, sentenceOf(note)};
    } catch (const Error& error) {
        // A sound edit that does not fit in memory must not pass for none.
        if (error.kind() == Error::Kind::Memory)
            throw;
        loaded.sidecarTrouble = {
            Report::Kind::Error,
            QCoreApplication::translate("satin::gui::PhotoLoader",
                                        "This picture's saved edit cannot be used. Satin shows the picture "
                                        "without it, and leaves the file as it is.") +
                u'\n' + sentenceOf(error.message())};
    }
    if (!loaded.edit)
        return loaded;
    if (const Photo& photo = *loaded.photo;
        photo.extras.stack && !fitsSize(*loaded.edit, photo.image().size()))
        loaded.photo = atPage(photo, pageThatFits(*loaded.edit, *photo.extras.stack).value(), {});
    loaded.photo = sourceFor(*loaded.edit, loaded.photo);
    return loaded;
}

void PhotoLoader::loadAhead(const Path& file)
{
    expect(file);
    m_job.start([this, file](const std::stop_token& stop) {
        // The photo before this one has just gone, and its history with it.
        platform::releaseFreedMemory();
        std::optional<LoadedPhoto> loaded;
        try {
            if (!file.empty())
                loaded = read(file, 0, {stop});
        } catch (const std::exception&) {
            loaded.reset();
        }
        const std::scoped_lock lock(m_mutex);
        if (stop.stop_requested())
            return;
        m_ahead = std::move(loaded);
        m_isAheadUnderWay = false;
        m_aheadEnded.notify_all();
    });
}

void PhotoLoader::focusOn(const Path& file)
{
    if (file != m_aheadFile) // Only this thread changes it.
        expect({});
}

void PhotoLoader::expect(const Path& file)
{
    m_job.cancel();
    const std::scoped_lock lock(m_mutex);
    m_aheadFile = file;
    m_isAheadUnderWay = !file.empty();
    m_ahead.reset();
    m_aheadEnded.notify_all();
}

std::optional<LoadedPhoto> PhotoLoader::read(const Path& file, std::uint64_t replacedBytes,
                                             const Control& control) const
{

    const auto reader = std::make_shared<PictureReader>(file);
    const PictureInfo info = reader->info();
    const std::uint64_t toLoad = info.pixelBytes() + std::max(info.decoderBytes, info.pixelBytes() / 3);
    const std::uint64_t toShow = bytesToShow(info.pixelBytes() - std::min(info.pixelBytes(), replacedBytes));
    const std::uint64_t keptBytes = info.sampleBytes;
    try {
        checkMemory(info.size, std::max(toLoad, toShow + keptBytes));
    } catch (const Error& error) {
        throw Error(error.kind(), about(file.string(), error.message()));
    }
    std::optional<Picture> picture = reader->read(control, {.keepsLight = true});
    if (!picture)
        return std::nullopt;
    return withCurrentEdit({std::make_shared<const Photo>(
        std::move(*picture), reader->file(), shownName(file), info.pageCount > 1 ? reader : nullptr)});
}

} // namespace satin::gui
