#pragma once

// The real window, worked as a user would work it.

#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/shell/main_window.h"
#include "gui/shell/workspace.h"
#include "suite.h"
#include "support/temporary_folder.h"
#include "support/test_images.h"

#include <QMessageBox>
#include <QTest>

namespace satin::test {

/// Runs the event loop until `condition` holds. It wakes on events alone; false means that none came for so
/// long that the window must be stuck.
[[nodiscard]] bool waitUntil(const std::function<bool()>& condition);

/// Calls `answer` on the next modal dialog, from inside that dialog's event loop.
void onNextDialog(std::function<void(QDialog&)> answer);

/// Answers the next question by the button with this role.
void answerNextQuestion(QMessageBox::ButtonRole role);

/// A widget of a dialog, by its object name.
template <typename Widget>
Widget& partOf(const QObject& dialog, const char* name)
{
    auto* found = dialog.findChild<Widget*>(QString::fromLatin1(name));
    if (!found)
        throw std::logic_error("the dialog has no such widget");
    return *found;
}

Image readPixels(const gui::Path& file);

/// An edit of one layer.
Edit editOf(const SurfaceBlur& blur, const Blend& blend = {}, const Mask& mask = {});

/// A window with settings of its own, in a folder that goes away with it.
class Driver {
public:
    /// Most tests are about a blur, so it starts as `satin --radius 5` does. With `settings`, it shares that
    /// file and its data folder with other windows.
    explicit Driver(const std::string& device = "builtin", const gui::Path& settings = {},
                    Edit startingEdit = editOf({}));
    /// As `satin` starts with no option.
    static Driver plain(const gui::Path& settings = {}) { return Driver("builtin", settings, {}); }

    /// Closes the window and opens a new one with the same preferences.
    void restart(const std::string& device = {});
    void destroyWindow() { m_window.reset(); }

    const TemporaryFolder& folder() const { return m_folder; }
    gui::Preferences& preferences() { return m_preferences; }
    gui::MainWindow& window() { return *m_window; }
    gui::Workspace& work() { return m_window->workspace(); }
    gui::Document& document() { return work().document; }
    gui::Canvas& canvas() { return m_window->canvas(); }
    const gui::Actions& actions() { return m_window->commands(); }

    /// The selected layer, and its operation.
    const Layer& layer();
    const SurfaceBlur& blur() { return std::get<SurfaceBlur>(layer().operation); }

    template <typename Widget>
    Widget& find(const char* name = nullptr)
    {
        auto* found = m_window->findChild<Widget*>(name ? QString::fromLatin1(name) : QString());
        if (!found)
            throw std::logic_error("the window has no such widget");
        return *found;
    }

    gui::Path save(const gui::Path& name, const Image& image, const Metadata& metadata = {}) const;
    /// Each returns once the window has nothing left to do.
    void drop(const QMimeData& mime);
    void dropFiles(const std::vector<gui::Path>& files);
    gui::Path open(const Image& image, const Metadata& metadata = {});
    /// As pixels that come from no file.
    void paste(const Image& image);
    /// Throws if the window gets stuck.
    void settle();

    /// To whichever widget has the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Into a number or a line of text, followed by Return.
    void type(const char* widget, const QString& text);
    void typeWithoutReturn(const char* widget, const QString& text);
    void choose(const char* picker, int index);
    void drag(QWidget& widget, QPoint from, QPoint to);
    /// Between the centres of two image pixels.
    void dragOnPicture(Point from, Point to);
    QPoint placeOf(Point pixel);

    /// Opens Export, or Export All, lets `fillIn` at the dialog, and presses its button if that is enabled.
    /// Gives the button's text and what the dialog foretold, on a line each.
    QString exportWith(const std::function<void(QDialog&)>& fillIn = {});
    QString exportAllWith(const std::function<void(QDialog&)>& fillIn = {});

    /// Adds a layer of the first operation, by its key.
    void addLayer();
    /// A row of the layer list, in its viewport.
    QRect layerRect(int row);
    void clickLayer(int row);
    void clickEye(int row);

    /// The banner's text, or nothing if it is hidden.
    QString message();
    QString textOf(const char* label);
    View previewPixels();
    /// The canvas's device pixels, as the whole window shows them.
    QImage screen();

    /// What the engine gives for the document, by itself.
    Image expectedResult();
    /// Runs a shell command in the folder, with `satin-cli` on the path. Throws if it fails.
    void runInShell(const QString& command) const;

private:
    QString answerExport(Qt::KeyboardModifiers modifiers, const std::function<void(QDialog&)>& fillIn);
    void clickInList(QPoint place);

    TemporaryFolder m_folder;
    TemporaryFolder m_dataHome;
    Edit m_startingEdit;
    gui::Preferences m_preferences;
    std::unique_ptr<gui::MainWindow> m_window;
};

} // namespace satin::test
