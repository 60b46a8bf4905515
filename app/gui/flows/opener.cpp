#include "gui/flows/opener.h"

#include "gui/base/wording.h"
#include "gui/document/sample_scene.h"
#include "gui/flows/dropped.h"
#include "gui/flows/mask_files.h"
#include "gui/flows/qt_images.h"
#include "io/listing.h"
#include "io/reading.h"

#include <QColorSpace>
#include <QFileDialog>

#include <set>

namespace satin::gui {
namespace {

std::vector<Path> imagesAmong(const std::vector<Path>& paths)
{
    std::vector<Path> files;
    std::set<Path> seen;
    for (const Path& given : paths) {
        std::error_code ignored;
        const Path path = absolute(given, ignored);
        for (const Path& file : is_directory(path, ignored) ? io::listImages(path) : std::vector{path}) {
            if (seen.insert(file).second)
                files.push_back(file);
        }
    }
    return files;
}

} // namespace

/// An image that has been read. It is made on the background thread.
struct Opener::Arrival {
    Arrival(io::Picture picture, const Path& path, const QString& name)
    {
        if (!picture.notes.empty())
            message = {Report::Kind::Note, notesOn(name, picture.notes)};
        photo = std::make_shared<const Photo>(std::move(picture), path, name);
    }

    std::shared_ptr<const Photo> photo;
    /// The new list, unless the old one stays.
    std::optional<std::vector<Path>> files;
    std::optional<Report> message;
    bool isSample = false;
};

Opener::Opener(const FlowContext& context, MaskFiles& masks) : Flow(context), m_masks(masks)
{
    connect(this, &Flow::busyChanged, this, &Opener::currentIndexChanged);
    connect(&document(), &Document::photoChanged, this, &Opener::currentIndexChanged);
}

void Opener::askForFiles()
{
    QFileDialog dialog(&window(), tr("Open Images"),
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

void Opener::open(std::vector<Path> paths)
{
    if (paths.empty())
        return;
    const QString first = shownName(paths[0].has_filename() ? paths[0] : paths[0].parent_path());
    run(tr("Opening %1…").arg(first),
        [this, first, paths = std::move(paths)](const Control& control) -> Ending {
            const std::vector<Path> files = imagesAmong(paths);
            std::optional<Report> trouble;
            for (const Path& file : files) {
                try {
                    std::optional<io::Picture> picture = io::readPicture(file, control);
                    if (!picture)
                        return {};
                    Arrival arrival(std::move(*picture), file, shownName(file));
                    arrival.files = files;
                    if (trouble && arrival.message)
                        trouble->text += u'\n' + arrival.message->text;
                    if (trouble)
                        arrival.message = trouble;
                    return [this, arrival] { receive(arrival); };
                } catch (const std::exception&) {
                    if (trouble)
                        trouble->details += currentFailure().text + u'\n';
                    else
                        trouble = currentFailure();
                }
            }
            return [this, first, trouble] {
                emit reported(trouble.value_or(
                    Report{Report::Kind::Error, tr("There are no images in %1.").arg(first)}));
            };
        });
}

void Opener::open(const QMimeData& mime)
{
    const Dropped dropped = interpret(mime);
    const QString name = tr("Pasted image");
    if (const auto* paths = std::get_if<std::vector<Path>>(&dropped)) {
        open(*paths);
    } else if (const auto* encoded = std::get_if<EncodedImage>(&dropped)) {
        read(name, {},
             [bytes = encoded->bytes.toStdString(), name = name.toStdString()](const Control& control) {
                 return io::decodePicture(bytes, name, control);
             });
    } else if (const auto* image = std::get_if<QImage>(&dropped)) {
        read(name, {}, [pixels = *image](const Control&) {
            const QColorSpace space = pixels.colorSpace();
            return io::Picture{toImage(pixels),
                               {.profile = space.isValid() ? space.iccProfile().toStdString() : ""}};
        });
    } else if (std::holds_alternative<WebAddress>(dropped)) {
        emit reported({Report::Kind::Error,
                       tr("That is only a web address, and Satin never uses the network. Save the "
                          "image first, or choose Copy Image in your browser and paste it here.")});
    } else {
        emit reported({Report::Kind::Error,
                       tr("That holds no image. Satin takes image files, folders and copied images.")});
    }
}

void Opener::openSample()
{
    run(tr("Opening %1…").arg(tr("Sample")), [this, name = tr("Sample")](const Control&) -> Ending {
        Arrival arrival({drawSampleScene()}, {}, name);
        arrival.files.emplace();
        arrival.isSample = true;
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
    const auto found = document().photo()
                           ? std::find(m_files.begin(), m_files.end(), document().photo()->path)
                           : m_files.end();
    return found == m_files.end() ? -1 : static_cast<int>(found - m_files.begin());
}

void Opener::show(int index)
{
    if (index < 0 || index >= std::ssize(m_files))
        return;
    m_cursor = index;
    const Path file = m_files[index];
    if (document().photo() && document().photo()->path == file) {
        cancel();
        return;
    }
    read(shownName(file), file, [file](const Control& control) { return io::readPicture(file, control); });
    emit currentIndexChanged();
}

void Opener::step(int direction)
{
    show(m_cursor + direction);
}

void Opener::read(const QString& name, const Path& file,
                  std::function<std::optional<io::Picture>(const Control&)> reader)
{
    run(tr("Opening %1…").arg(name),
        [this, name, file, reader = std::move(reader)](const Control& control) -> Ending {
            std::optional<io::Picture> picture = reader(control);
            if (!picture)
                return {};
            Arrival arrival(std::move(*picture), file, name);
            if (file.empty())
                arrival.files.emplace();
            return [this, arrival] { receive(arrival); };
        });
}

void Opener::receive(const Arrival& arrival)
{
    // If the user chooses to stay, the next step must not skip the image that was declined.
    m_cursor = std::max(0, currentIndex());
    m_masks.confirmLeaving([this, arrival] { adopt(arrival); });
}

void Opener::adopt(const Arrival& arrival)
{
    if (const Path& path = arrival.photo->path; !path.empty()) {
        preferences().addRecentFile(path);
        preferences().setFolder(Preferences::Folder::Images, path.parent_path());
    }
    if (arrival.files) {
        m_files = *arrival.files;
        emit filesChanged();
    }
    document().setPhoto(arrival.photo);
    m_cursor = std::max(0, currentIndex());
    if (arrival.message)
        emit reported(*arrival.message);
    if (arrival.isSample)
        emit sampleOpened();
}

} // namespace satin::gui
