#include "gui/flows/handover.h"

#include "colour/colour_profile.h"
#include "gui/dialogs/export_request.h"
#include "gui/flows/command_line.h"
#include "gui/flows/qt_images.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QTemporaryDir>

namespace satin::gui {

Handover::Handover(const FlowContext& context, const DeviceChoice& device) : ResultFlow(context, device)
{
    connect(&document(), &Document::editChanged, this, [this] { m_dragFile.clear(); });
}

void Handover::copyResult()
{
    run(tr("Copying the result…"), [this, job = rendering()](const Control& control) -> Ending {
        std::optional<Image> result = job.run(control);
        if (!result)
            return {};
        if (!isLikeSrgb(job.photo->metadata.profile))
            convertToSrgb(result->edit(), job.photo->metadata.profile);
        return [this, image = toQImage(result->view())] {
            QGuiApplication::clipboard()->setImage(image);
            emit reported({Report::Kind::Done, tr("Copied the result.")});
        };
    });
}

void Handover::copyCommandLine(const Path& recipe)
{
    const Photo& photo = *document().photo();
    const bool hasFile = !photo.file.path.empty();
    const Path input = hasFile ? photo.file.path : "input.png";
    const Path output = hasFile ? suggestedExport(photo, photo.file.path.parent_path()) : "output.png";
    const QString command = recipe.empty() ? commandLine(input, output, document().editWithMaskFiles())
                                           : commandLine(input, output, recipe);
    QGuiApplication::clipboard()->setText(command);
    emit reported(
        hasFile ? Report{Report::Kind::Done, tr("Copied the command line."), command}
                : Report{Report::Kind::Note,
                         tr("Copied the command line. This picture is in no file, so it says input.png."),
                         command});
}

void Handover::prepareDragFile()
{
    // The program that took it last time may have moved it away.
    if (std::error_code ignored; exists(m_dragFile, ignored)) {
        emit dragFileReady(m_dragFile);
        return;
    }
    if (!m_folder || !m_folder->isValid())
        m_folder = std::make_shared<QTemporaryDir>();
    if (!m_folder->isValid()) {
        emit reported({Report::Kind::Error, tr("There is no room for a temporary file. Use Export instead."),
                       m_folder->errorString()});
        return;
    }
    // Each in a folder of its own: another program may still be reading the last one.
    const Path folder = toPath(m_folder->filePath(QString::number(++m_dragCount)));
    const Path file = suggestedExport(*document().photo(), folder).replace_extension("png");
    run(tr("Preparing the result. Keep holding…"),
        [this, file, keepAlive = m_folder, job = rendering()](const Control& control) -> Ending {
            if (!job.exportTo({.result = file, .makesFolders = true}, control))
                return {};
            return [this, file, photo = job.photo, edit = job.edit] {
                if (photo != document().photo() || edit != document().edit())
                    return;
                m_dragFile = file;
                emit dragFileReady(file);
            };
        });
}

} // namespace satin::gui
