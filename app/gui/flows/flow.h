#pragma once

#include "base/control.h"
#include "gui/base/job.h"
#include "gui/document/edit_keeper.h"
#include "gui/settings/preferences.h"

namespace satin::gui {

/// What every flow works with. All of it outlives the flows.
struct FlowContext {
    /// The parent of dialogs.
    QWidget& window;
    Document& document;
    EditKeeper& keeper;
    Preferences& preferences;
};

/// Something the user asks for that may take a question, then background work with progress, then a message:
/// opening, exporting and the like. GUI thread only. Starting new work cancels the flow's earlier work.
class Flow : public QObject {
    Q_OBJECT

public:
    explicit Flow(const FlowContext& context);

    bool isBusy() const { return m_job.isBusy(); }
    void cancel() { m_job.cancel(); }
    /// Does something short right here. If it throws, reports that and gives false.
    bool attempt(const std::function<void()>& step);

signals:
    void busyChanged(bool busy);
    /// `share` is from 0 to 1, or negative while it is unknown.
    void progressed(const QString& what, double share);
    void reported(const satin::gui::Report& message);

protected:
    /// What is left to do on the GUI thread. It is dropped if the work has been cancelled by then.
    using Ending = std::function<void()>;

    /// Runs `work` in the background and reports what it throws. The work may call only `post` and `keeper`
    /// on the flow.
    void run(const QString& what, std::function<Ending(const Control&)> work);
    /// Cancels the work and waits for it. A flow whose work uses its own members calls this as it is
    /// destroyed.
    void finish() { m_job.finish(); }
    /// From any thread, runs `call` on the GUI thread even if the work has been cancelled.
    void post(std::function<void()> call) { m_job.post(std::move(call)); }

    /// These give an empty path if the user backs out, and remember the folder.
    Path askFileToOpen(const QString& title, Preferences::Folder purpose, const QString& filter);
    /// `filters` are like `PNG (*.png)`; a name typed without an extension gets the chosen one's.
    Path askFileToSave(const QString& title, Preferences::Folder purpose, const QString& name,
                       const QStringList& filters);

    QWidget& window() const { return m_context.window; }
    Document& document() const { return m_context.document; }
    EditKeeper& keeper() const { return m_context.keeper; }
    Preferences& preferences() const { return m_context.preferences; }
    /// The open photo's name without its extension.
    QString photoStem() const;

private:
    FlowContext m_context;
    Job m_job;
};

/// The filter of a file dialog for every image that can be read.
QString imageFilter();

} // namespace satin::gui
