#include "gui/flows/flow.h"

#include <QFileDialog>

namespace satin::gui {

Flow::Flow(const FlowContext& context) : m_context(context)
{
    connect(&m_job, &Job::busyChanged, this, &Flow::busyChanged);
    connect(&m_job, &Job::failed, this, &Flow::reported);
}

void Flow::run(const QString& what, std::function<Ending(const Control&)> work)
{
    emit progressed(what, -1);
    m_job.start([this, what, work = std::move(work)](const std::stop_token& stop) {
        std::atomic<int> lastPercent = -1;
        const auto progress = [&](double share) {
            const auto percent = static_cast<int>(100 * share);
            if (lastPercent.exchange(percent) != percent)
                m_job.post(stop, [this, what, share] { emit progressed(what, share); });
        };
        Ending ending = work({stop, progress});
        // No longer busy by then, so that the ending can ask a question or start more work.
        m_job.post(stop, [this, ending = std::move(ending)] {
            m_job.cancel();
            if (ending)
                ending();
        });
    });
}

bool Flow::attempt(const std::function<void()>& step)
{
    try {
        step();
        return true;
    } catch (const std::exception&) {
        emit reported(currentFailure());
        return false;
    }
}

Path Flow::askFileToOpen(const QString& title, Preferences::Folder purpose, const QString& filter)
{
    Path file = toPath(
        QFileDialog::getOpenFileName(&window(), title, shownPath(preferences().folder(purpose)), filter));
    if (!file.empty())
        preferences().setFolder(purpose, file.parent_path());
    return file;
}

Path Flow::askFileToSave(const QString& title, Preferences::Folder purpose, const QString& name,
                         const QStringList& filters)
{
    const Path besidePhoto = document().photo() ? document().photo()->file.path.parent_path() : Path();
    QFileDialog dialog(&window(), title, shownPath(preferences().folder(purpose, besidePhoto)));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto followFilter = [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.section(u'.', -1).chopped(1));
    };
    followFilter(filters.first());
    connect(&dialog, &QFileDialog::filterSelected, this, followFilter);
    dialog.selectFile(name + u'.' + dialog.defaultSuffix());
    if (dialog.exec() != QDialog::Accepted)
        return {};
    Path file = toPath(dialog.selectedFiles().first());
    preferences().setFolder(purpose, file.parent_path());
    return file;
}

QString Flow::photoStem() const
{
    const Photo& photo = *document().photo();
    return photo.file.path.empty() ? photo.name : shownPath(photo.file.path.stem());
}

QString imageFilter()
{
    QStringList patterns;
    for (const FormatTraits& format : allFileFormats()) {
        for (const std::string_view extension : format.extensions)
            patterns << QStringLiteral("*.") + toQt(extension)
                     << QStringLiteral("*.") + toQt(extension).toUpper();
    }
    return QStringLiteral("%1 (%2);;%3 (*)")
        .arg(Flow::tr("Pictures"), patterns.join(u' '), Flow::tr("All files"));
}

} // namespace satin::gui
