#pragma once

#include "devices/devices.h"
#include "edit/edit.h"
#include "gui/base/qt_types.h"

#include <QMainWindow>

class QStackedWidget;

namespace satin::gui {

class Actions;
class Canvas;
class EmptyPage;
class MessageBanner;
class Preferences;
class ToolBar;
struct Workspace;

/// Lays the widgets out around a workspace, and takes drops.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `device` is as `Devices::open` takes it. If it is empty, the remembered one is used. `edit` is what
    /// unedited pictures start with.
    MainWindow(Preferences& preferences, const Devices& devices, const std::optional<Edit>& edit = {},
               const std::string& device = {});
    ~MainWindow() override;

    /// Opens a file that another program has handed over, and offers Save and Return in the tool bar.
    void editForCaller(const Path& file);

    Workspace& workspace() { return *m_work; }
    const Actions& commands() const { return *m_actions; }
    Canvas& canvas() { return *m_canvas; }

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeToolBar();
    QWidget* makeStage();
    QWidget* makeFilmstrip();
    QWidget* makeSidePanel();
    void connectMessages();
    void connectEmptyPage();
    void connectWindowCommands();
    void showPhoto();
    void cancel();

    Preferences& m_preferences;
    std::unique_ptr<Workspace> m_work;
    ToolBar* m_toolBar;
    std::unique_ptr<Actions> m_actions;
    Canvas* m_canvas;
    EmptyPage* m_emptyPage;
    MessageBanner* m_banner;
    QStackedWidget* m_pages;
    QWidget* m_sidePanel;
    Path m_handedFile;
    bool m_mayClose = false;
};

} // namespace satin::gui
