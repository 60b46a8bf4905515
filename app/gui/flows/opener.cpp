#include "gui/flows/opener.h"

#include "base/error.h"
#include "files/reading.h"
#include "gui/base/wording.h"
#include "gui/document/sample_scene.h"
#include "gui/flows/dropped.h"
#include "gui/flows/mask_files.h"
#include "gui/flows/qt_images.h"
#include "gui/flows/shoot_files.h"
#include "platform/paths.h"
#include "storage/output_file.h"

#include <QColorSpace>
#include <QFileDialog>

#include <set>

namespace satin::gui {
namespace {

/// Absolute, and with no slash at the end.
Path tidied(const Path& path)
{
    const Path whole = platform::absolutePath(path);
    return whole.has_filename() && whole.filename() != "." ? whole : whole.parent_path();
}

void join(std::optional<Report>& report, const std::optional<Report>& more)
{
    if (report && more) {
        report->kind = std::max(report->kind, more->kind);
        report->text += u'\n' + more->text;
    } else if (more) {
        report = more;
    }
}

LoadedPhoto fromNoFile(Picture picture, const QString& name)
{
    return {std::make_shared<const Photo>(std::move(picture), PictureFile(), name)};
}

} // namespace

/// An image that has been read. It is made on the background thread.
struct Opener::Arrival {
    LoadedPhoto loaded;
    /// The new list, unless the old one stays, and the files and folders that it came from.
    std::optional<std::vector<Path>> files;
    std::vector<Path> sources;
    /// About the files that could not be read.
    std::optional<Report> trouble;
    bool isSample = false;
};

Opener::Opener(const FlowContext& context, MaskFiles& masks)
    : Flow(context), m_masks(masks), m_loader(context.keeper)
{
    // Queued, because the work ends a moment before its picture is shown, and the index must not jump back.
    connect(this, &Flow::busyChanged, this, &Opener::currentIndexChanged, Qt::QueuedConnection);
    connect(&document(), &Document::photoChanged, this, &Opener::currentIndexChanged);
    connect(&document(), &Document::pictureWanted, this, [this](const Path& file) {
        if (file == document().file().path)
            reload();
        else
            show(indexOf(file));
    });
}

Opener::~Opener()
{
    finish();
}

void Opener::askForFiles()
{
    QFileDialog dialog(&window(), tr("Open Pictures"),
                       shownPath(preferences().folder(Preferences::Folder::Images)), imageFilter());
    dialog.setFileMode(QFileDialog::ExistingFiles);
    dialog.setOption(QFileDialog::HideNameFilterDetails);
    if (dialog.exec() != QDialog::Accepted)
        return;
    std::vector<Path> paths;
    for (const QString& name : dialog.selectedFiles())
        paths.push_back(toPath(name));
    open(paths);
}

void Opener::askForFolder()
{
    const QString folder = QFileDialog::getExistingDirectory(
        &window(), tr("Open Folder"), shownPath(preferences().folder(Preferences::Folder::Images)));
    if (!folder.isEmpty())
        open({toPath(folder)});
}

void Opener::open(std::vector<Path> paths, const Path& first)
{
    if (paths.empty())
        return;
    std::ranges::transform(paths, paths.begin(), tidied);
    const QString name = shownName(paths.front());
    m_loader.focusOn({});
    run(tr("Opening %1…").arg(name),
        [this, name, first, paths, replaced = shownBytes()](const Control& control) -> Ending {
            keeper().store().refresh();
            PassedOver passedOver;
            const std::vector<Path> files = picturesAmong(paths, passedOver);
            std::vector<Path> order = files;
            std::rotate(order.begin(), std::ranges::find(order, first), order.end());
            std::optional<Report> trouble;
            for (const Path& file : order) {
                try {
                    const std::optional<LoadedPhoto> loaded = m_loader.load(file, replaced, control);
                    if (!loaded)
                        return {};
                    for (const Message& note : passedOver.notes())
                        join(trouble, Report{Report::Kind::Note, sentenceOf(note)});
                    return [this, arrival = Arrival{*loaded, files, paths, trouble}] { receive(arrival); };
                } catch (const std::exception&) {
                    if (trouble)
                        trouble->details += currentFailure().text + u'\n';
                    else
                        trouble = currentFailure();
                }
            }
            return [this, name, trouble] {
                emit reported(trouble.value_or(
                    Report{Report::Kind::Error, tr("There are no pictures in %1.").arg(name)}));
            };
        });
}

void Opener::resume()
{
    Preferences::LastOpened last = preferences().lastOpened();
    std::erase_if(last.paths, std::not_fn(isNameTaken));
    if (last.paths.empty())
        return;
    // Should that picture end the program while it is read, the next start must not meet it again.
    preferences().setLastOpened({});
    preferences().sync();
    open(last.paths, last.shown);
}

void Opener::openAsGuest(const Path& file)
{
    m_remembers = false;
    open({file});
}

void Opener::open(const QMimeData& mime)
{
    const Dropped dropped = interpret(mime);
    const QString name = tr("Pasted picture");
    if (const auto* paths = std::get_if<std::vector<Path>>(&dropped)) {
        open(*paths);
    } else if (const auto* encoded = std::get_if<EncodedImage>(&dropped)) {
        readPixels(name, [bytes = encoded->bytes.toStdString(), name = name.toStdString()](
                             const Control& control) { return decodePicture(bytes, name, control); });
    } else if (const auto* image = std::get_if<QImage>(&dropped)) {
        readPixels(name, [pixels = *image](const Control&) {
            const QColorSpace space = pixels.colorSpace();
            return Picture{toImage(pixels),
                           {.profile = space.isValid() ? space.iccProfile().toStdString() : ""}};
        });
    } else if (std::holds_alternative<WebAddress>(dropped)) {
        emit reported({Report::Kind::Error,
                       tr("That is only a web address, and Satin never uses the network. Save the "
                          "picture first, or choose Copy Image in your browser and paste it here.")});
    } else {
        emit reported({Report::Kind::Error,
                       tr("That holds no picture. Satin takes files, folders and copied pixels.")});
    }
}

void Opener::openSample()
{
    run(tr("Opening %1…").arg(tr("Sample")), [this, name = tr("Sample")](const Control&) -> Ending {
        const Arrival arrival{
            .loaded = fromNoFile({drawSampleScene()}, name), .files = std::vector<Path>(), .isSample = true};
        return [this, arrival] { receive(arrival); };
    });
}

void Opener::forgetRecentFiles()
{
    preferences().clearRecentFiles();
    emit recentFilesForgotten();
}

int Opener::currentIndex() const
{
    if (isBusy() && m_cursor < std::ssize(m_files))
        return m_cursor;
    return indexOf(document().file().path);
}

int Opener::indexOf(const Path& file) const
{
    const auto found = std::ranges::find(m_files, file.native(), &Path::native);
    return found == m_files.end() ? -1 : static_cast<int>(found - m_files.begin());
}

void Opener::show(int index)
{
    if (index < 0 || index >= std::ssize(m_files))
        return;
    if (index != m_cursor)
        m_direction = index == m_cursor - 1 ? -1 : 1;
    m_cursor = index;
    m_isBetween = false;
    if (document().file().path == m_files[index])
        return cancel();
    load(m_files[index]);
    emit currentIndexChanged();
}

void Opener::step(int direction)
{
    show(m_isBetween && direction > 0 ? m_cursor : m_cursor + direction);
}

void Opener::reload()
{
    if (!isBusy() && !document().file().path.empty())
        load(document().file().path);
}

void Opener::follow(std::vector<Path> sources, std::vector<Path> files, const Renames& renames)
{
    m_sources = std::move(sources);
    const std::vector<Path> earlier = std::exchange(m_files, std::move(files));
    // Stepping goes on from the same picture, or from the gap that it has left.
    int next = -1;
    for (int index = m_cursor; next < 0 && index < std::ssize(earlier); ++index) {
        next = indexOf(renamed(earlier[index], renames));
        m_isBetween = m_isBetween || next < 0;
    }
    m_cursor = next < 0 ? static_cast<int>(m_files.size()) : next;
    if (m_remembers)
        preferences().setLastOpened({m_sources, document().file().path});
    emit filesFollowed(renames);
    emit currentIndexChanged();
}

std::vector<Path> Opener::selectedFiles() const
{
    std::vector<Path> selected;
    selected.reserve(m_selection.size());
    for (const int index : m_selection)
        selected.push_back(m_files.at(index));
    return selected;
}

std::uint64_t Opener::shownBytes() const
{
    return document().photo() ? document().photo()->image().view().spanBytes() : 0;
}

void Opener::load(const Path& file)
{
    m_loader.focusOn(file);
    run(tr("Opening %1…").arg(shownName(file)),
        [this, file, replaced = shownBytes()](const Control& control) -> Ending {
            try {
                const std::optional<LoadedPhoto> loaded = m_loader.load(file, replaced, control);
                if (!loaded)
                    return {};
                return [this, arrival = Arrival{*loaded}] { receive(arrival); };
            } catch (const Error&) {
                post([this, file] { emit foundUnreadable(file); });
                throw;
            }
        });
}

void Opener::readPixels(const QString& name, std::function<std::optional<Picture>(const Control&)> reader)
{
    run(tr("Opening %1…").arg(name),
        [this, name, reader = std::move(reader)](const Control& control) -> Ending {
            std::optional<Picture> picture = reader(control);
            if (!picture)
                return {};
            return [this, arrival = Arrival{fromNoFile(std::move(*picture), name), std::vector<Path>()}] {
                receive(arrival);
            };
        });
}

void Opener::receive(const Arrival& arrival)
{
    const LoadedPhoto& loaded = arrival.loaded;
    if (!loaded.editVersion || loaded.editVersion->revision == keeper().revisionOf(loaded.photo->file.path))
        return m_masks.confirmLeaving([this, arrival] { adopt(arrival); });
    // Its edit has changed since it was read: by a paste, or because it is the open picture.
    run(tr("Opening %1…").arg(loaded.photo->name), [this, arrival](const Control&) {
        Arrival fresh = arrival;
        fresh.loaded = m_loader.withCurrentEdit(arrival.loaded);
        return [this, fresh] { receive(fresh); };
    });
}

void Opener::adopt(const Arrival& arrival)
{
    const Photo& photo = *arrival.loaded.photo;
    if (arrival.files) {
        m_files = *arrival.files;
        m_sources = arrival.sources;
        m_selection.clear();
        m_direction = 1;
        document().keepHistoryOf(m_files);
        emit filesChanged();
    }
    const PictureFile left = document().file();
    m_hasReplacedEdit = arrival.loaded.hasReplacedEdit;
    document().setPhoto(arrival.loaded.photo, arrival.loaded.edit);
    if (arrival.loaded.edit && arrival.loaded.editVersion)
        keeper().bringAlong(photo.file, *arrival.loaded.editVersion);
    if (const int index = indexOf(photo.file.path); index >= 0 || arrival.files) {
        m_cursor = std::max(0, index);
        m_isBetween = false;
    }
    const int next = m_cursor + m_direction;
    m_loader.loadAhead(next >= 0 && next < std::ssize(m_files) ? m_files[next] : Path());
    if (m_remembers && !photo.file.path.empty())
        remember(photo.file.path, arrival.files.has_value());

    std::optional<Report> message = arrival.trouble;
    if (left.path == photo.file.path && left.identity.content != photo.file.identity.content)
        join(message, Report{Report::Kind::Done, tr("%1 has changed, and was read again.").arg(photo.name)});
    if (!photo.notes.empty())
        join(message, Report{Report::Kind::Note, notesOn(photo.name, photo.notes)});
    join(message, arrival.loaded.sidecarTrouble);
    if (message)
        emit reported(*message);
    if (arrival.isSample)
        emit sampleOpened();
}

void Opener::remember(const Path& shown, bool isNewList)
{
    preferences().setLastOpened({m_sources, shown});
    if (!isNewList)
        return;
    // Of several files, it is their folder that one would open again.
    preferences().addRecentFile(m_sources.size() == 1 ? m_sources.front() : shown.parent_path());
    preferences().setFolder(Preferences::Folder::Images, shown.parent_path());
}

} // namespace satin::gui
