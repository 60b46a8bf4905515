#include "gui/shell/main_window.h"

#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/dialogs/help_dialogs.h"
#include "gui/dialogs/question.h"
#include "gui/flows/dropped.h"
#include "gui/panels/banners.h"
#include "gui/panels/brush_bar.h"
#include "gui/panels/device_panel.h"
#include "gui/panels/drag_handle.h"
#include "gui/panels/empty_page.h"
#include "gui/panels/filmstrip.h"
#include "gui/panels/heal_bar.h"
#include "gui/panels/job_panel.h"
#include "gui/panels/layer_panel.h"
#include "gui/panels/mask_bar.h"
#include "gui/panels/measure_panel.h"
#include "gui/panels/side_panel.h"
#include "gui/panels/source_panel.h"
#include "gui/panels/status_bar.h"
#include "gui/panels/tool_bar.h"
#include "gui/shell/field_committer.h"
#include "gui/shell/flow_commands.h"
#include "gui/shell/held_keys.h"
#include "gui/shell/layer_commands.h"
#include "gui/shell/mask_commands.h"
#include "gui/shell/shoot_commands.h"
#include "gui/shell/source_commands.h"
#include "gui/shell/tab_key.h"
#include "gui/shell/view_commands.h"
#include "gui/shell/workspace.h"
#include "gui/widgets/controls.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDialog>
#include <QMenuBar>
#include <QScreen>
#include <QStackedWidget>
#include <QWindow>

namespace satin::gui {
namespace {

QVBoxLayout* column(QWidget* parent = nullptr)
{
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

void fitToScreen(QWidget& window)
{
    constexpr int smallScreenWidth = 1280;
    const QSize room = window.screen()->availableSize();
    window.resize(QSize(1440, 900).boundedTo(room * 0.92));
    if (room.width() <= smallScreenWidth)
        window.setWindowState(Qt::WindowMaximized);
}

} // namespace

MainWindow::MainWindow(Preferences& preferences, const Devices& devices, const std::optional<Edit>& edit,
                       const std::string& device)
    : m_preferences(preferences),
      m_work(std::make_unique<Workspace>(*this, preferences, devices, edit.value_or(Edit()), device)),
      m_toolBar(new ToolBar), m_actions(std::make_unique<Actions>(*menuBar(), *m_toolBar)),
      m_canvas(new Canvas(m_work->document, m_work->preview)), m_emptyPage(new EmptyPage(*m_actions)),
      m_banner(new MessageBanner), m_pages(new QStackedWidget), m_sidePanel(makeSidePanel())
{
    QVBoxLayout* left = column();
    left->addWidget(makeToolBar());
    auto* brushBar = new BrushBar(m_work->document, *m_canvas, *m_actions);
    brushBar->hide();
    connect(m_canvas, &Canvas::toolChanged, brushBar,
            [brushBar](Tool tool) { brushBar->setVisible(paintsMask(tool)); });
    left->addWidget(brushBar);
    left->addWidget(new HealBar(m_work->document, *m_canvas, *m_actions));
    left->addWidget(new MaskBar(m_work->maskMaker, *m_canvas, *m_actions));
    left->addWidget(makeStage(), 1);
    left->addWidget(makeFilmstrip());

    setCentralWidget(new QWidget);
    auto* layout = new QHBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(left, 1);
    layout->addWidget(m_sidePanel);
    setStatusBar(new StatusBar(m_work->document, m_work->preview, *m_canvas));

    new ViewCommands(*m_actions, *m_canvas, m_work->document, preferences);
    connectSourceCommands(*m_actions, *m_canvas, *m_work);
    connectMaskCommands(*m_actions, *m_canvas, *m_work);
    auto* layerCommands = new LayerCommands(*m_actions, m_work->document, m_work->preview, *m_canvas);
    connect(layerCommands, &LayerCommands::reported, m_banner, &MessageBanner::showMessage);
    connect(layerCommands, &LayerCommands::withdrawn, m_banner, &MessageBanner::withdraw);
    new HeldKeys(*m_canvas, *m_actions->original);
    new TabKey(*m_canvas);
    new FieldCommitter(*m_canvas);
    connectFlowCommands(*m_actions, *m_work);
    connectMessages();
    connectWindowCommands();
    connectEmptyPage();
    connect(&m_work->document, &Document::photoChanged, this, &MainWindow::showPhoto);
    connect(&m_work->opener, &Opener::filesChanged, m_canvas, &Canvas::fit);
    const auto showUnsaved = [this] {
        setWindowModified(m_work->masks.wouldLosePainting() || m_work->keeper.isFailing());
    };
    connect(&m_work->keeper, &EditKeeper::saveEnded, this, showUnsaved);
    connect(&m_work->document, &Document::editChanged, this, showUnsaved);
    connect(&m_work->document, &Document::maskFileChanged, this, showUnsaved);

    setAcceptDrops(true);
    showPhoto();
    if (!restoreGeometry(preferences.geometry()))
        fitToScreen(*this);
}

MainWindow::~MainWindow()
{
    // The widgets refer to the workspace, which as a member would go before them.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete statusBar();
    delete takeCentralWidget();
}

void MainWindow::editForCaller(const Path& file)
{
    m_handedFile = file;
    m_toolBar->insertAction(m_actions->open, m_actions->saveAndReturn);
    withRole(m_toolBar->widgetForAction(m_actions->saveAndReturn), "primary");
    m_work->opener.openAsGuest(file);
}

QWidget* MainWindow::makeToolBar()
{
    // Early in the bar, because the menu that takes what has no room can hold actions only.
    auto* handle = new DragHandle(m_work->handover);
    const QList<QAction*> entries = m_toolBar->actions();
    m_toolBar->insertWidget(entries.at(entries.indexOf(m_actions->exportImage) + 1), handle);
    m_toolBar->setWordedButtons({m_toolBar->widgetForAction(m_actions->exportImage),
                                 m_toolBar->widgetForAction(m_actions->open), handle});
    connect(handle, &DragHandle::reported, m_banner, &MessageBanner::showMessage);
    return m_toolBar;
}

/// The pages, with the banners floating over their lower edge so that the picture never jumps.
QWidget* MainWindow::makeStage()
{
    m_pages->addWidget(m_emptyPage);
    m_pages->addWidget(m_canvas);
    auto* banners = new QVBoxLayout;
    banners->setContentsMargins(2 * grid, 2 * grid, 2 * grid, 2 * grid);
    banners->setSpacing(grid);
    banners->addStretch(1);

    auto* stage = new QWidget;
    auto* layout = new QGridLayout(stage);
    layout->setContentsMargins({});
    layout->addWidget(m_pages, 0, 0);
    layout->addLayout(banners, 0, 0);
    // The empty page's size must stop counting before the filmstrip and the bars appear, or the window grows
    // to hold them all. Left alone, Qt would update the layouts too late for that.
    connect(&m_work->opener, &Opener::filesChanged, stage, [this, layout] {
        m_emptyPage->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_pages->layout()->activate();
        layout->activate();
    });

    banners->addWidget(m_banner);
    for (Flow* flow : m_work->flows())
        banners->addWidget(new ProgressBanner(*flow));
    return stage;
}

QWidget* MainWindow::makeFilmstrip()
{
    auto* strip = new Filmstrip(m_work->keeper);
    connectShootCommands(*m_actions, *strip, *m_canvas, *m_work);
    // The strip hides itself for a single picture, and its holder hides with the panels.
    auto* holder = new QWidget;
    column(holder)->addWidget(strip);
    connect(m_actions->hidePanels, &QAction::toggled, holder, &QWidget::setHidden);
    return holder;
}

QWidget* MainWindow::makeSidePanel()
{
    auto* layers = new LayerPanel(m_work->document, m_work->preview, *m_actions);
    connect(layers, &LayerPanel::focusReleased, m_canvas, qOverload<>(&QWidget::setFocus));
    connect(&m_work->recipes, &Recipes::presetChanged, layers,
            [this, layers] { layers->setPresetTitle(m_work->recipes.currentPreset()); });

    auto* measure = new MeasurePanel(m_work->document, m_work->preview, *m_actions);
    const auto enableExports = [this, measure] {
        m_actions->exportChart->setEnabled(measure->isChartCurrent());
        m_actions->exportFigures->setEnabled(m_work->preview.areFiguresCurrent());
    };
    enableExports();
    connect(measure, &MeasurePanel::chartChanged, this, enableExports);
    connect(m_canvas, &Canvas::pointChosen, measure, [measure](Point pixel) {
        measure->keepMark({pixel.x, pixel.y, 1, 1});
    });
    connect(measure, &MeasurePanel::reported, m_banner, &MessageBanner::showMessage);
    connect(m_actions->exportChart, &QAction::triggered, measure,
            [this, measure] { m_work->figures.askToSaveChart(ChartData(measure->chart())); });
    connect(m_actions->exportFigures, &QAction::triggered, measure,
            [this, measure] { m_work->figures.askToSaveFigures(ChartData(measure->chart())); });

    auto* jobs = new JobPanel(m_work->document, *m_actions);
    connect(jobs, &JobPanel::failed, m_banner, &MessageBanner::showMessage);
    return new SidePanel(
        {new SourcePanel(m_work->document, m_work->source, m_actions->pickWhite, this), jobs, layers},
        measure, new DevicePanel(m_work->device, m_work->preview, *m_actions), m_preferences);
}

void MainWindow::connectMessages()
{
    for (const Flow* flow : m_work->flows()) {
        connect(flow, &Flow::reported, m_banner, [this, flow](const Report& message) {
            // People go on to the next photo while the last one is still being written.
            if (flow == &m_work->exporter && message.kind == Report::Kind::Error)
                m_banner->showLastingMessage(message);
            else
                m_banner->showMessage(message);
        });
    }
    connect(&m_work->skin, &SkinFinder::withdrawn, m_banner, &MessageBanner::withdraw);
    connect(&m_work->keeper, &EditKeeper::reported, m_banner, &MessageBanner::showLastingMessage);
    connect(&m_work->watcher, &ShootWatcher::reported, m_banner, &MessageBanner::showMessage);
    connect(&m_work->keeper, &EditKeeper::withdrawn, m_banner, &MessageBanner::withdraw);
    connect(&m_work->preview, &Preview::reported, m_banner, &MessageBanner::showLastingMessage);
    connect(&m_work->device, &DeviceChoice::reported, m_banner, &MessageBanner::showLastingMessage);
    connect(&m_work->document, &Document::photoChanged, m_banner, &MessageBanner::forgetPhoto);
}

void MainWindow::connectEmptyPage()
{
    const auto showDevice = [this] {
        const std::optional<DeviceInfo>& device = m_work->preview.device();
        if (!device)
            m_emptyPage->setDeviceLine(tr("Looking for devices…"));
        else if (device->type == DeviceType::Builtin)
            m_emptyPage->setDeviceLine(tr("Runs on the processor, in the built-in engine."));
        else
            m_emptyPage->setDeviceLine(tr("Runs on %1.").arg(toQt(device->name)));
    };
    const auto showRecent = [this] { m_emptyPage->setRecentFiles(m_preferences.recentFiles()); };
    connect(&m_work->preview, &Preview::deviceChanged, m_emptyPage, showDevice);
    connect(&m_work->opener, &Opener::sampleOpened, this, [this] {
        m_actions->denoise->trigger();
        if (!m_actions->split->isChecked())
            m_actions->split->trigger();
    });
    connect(&m_work->opener, &Opener::recentFilesForgotten, m_emptyPage, showRecent);
    connect(m_emptyPage, &EmptyPage::fileChosen, this,
            [this](const Path& file) { m_work->opener.open({file}); });
    showDevice();
    showRecent();
}

void MainWindow::connectWindowCommands()
{
    const Actions& on = *m_actions;
    connect(on.quit, &QAction::triggered, this, &QWidget::close);
    connect(on.cancel, &QAction::triggered, this, &MainWindow::cancel);
    connect(on.hidePanels, &QAction::toggled, this, &MainWindow::showPhoto);
    connect(on.saveAndReturn, &QAction::triggered, this, [this] {
        std::error_code ignored;
        m_work->exporter.saveAndReturn(equivalent(m_handedFile, m_work->document.file().path, ignored));
    });
    connect(&m_work->exporter, &Exporter::returned, this, &QWidget::close);
    connect(on.manual, &QAction::triggered, this, [this] { showManual(*this); });
    connect(on.keys, &QAction::triggered, this, [this] { showKeys(*this, *menuBar()); });
    connect(on.about, &QAction::triggered, this, [this] { showAbout(*this); });
    connect(on.fullScreen, &QAction::triggered, this, [this] {
        setWindowState(windowState() ^ Qt::WindowFullScreen);
        m_actions->fullScreen->setChecked(isFullScreen());
    });

    for (QAction* action : on.themes->actions())
        action->setChecked(action->data().toInt() == static_cast<int>(m_preferences.theme()));
    connect(on.themes, &QActionGroup::triggered, this, [this](const QAction* action) {
        m_preferences.setTheme(static_cast<Theme>(action->data().toInt()));
        applyTheme(m_preferences.theme());
    });
    for (QAction* action : on.languages->actions())
        action->setChecked(action->data().toString() == m_preferences.language());
    connect(on.languages, &QActionGroup::triggered, this, [this](const QAction* action) {
        m_preferences.setLanguage(action->data().toString());
        // In both languages, since the user may not read the one on screen.
        m_banner->showMessage(
            {Report::Kind::Note,
             QStringLiteral("The language changes when Satin next starts. 语言将在下次启动 Satin 时更改。")});
    });
}

void MainWindow::showPhoto()
{
    const std::shared_ptr<const Photo>& photo = m_work->document.photo();
    m_toolBar->setVisible(photo != nullptr);
    statusBar()->setVisible(photo != nullptr);
    m_sidePanel->setVisible(photo && !m_actions->hidePanels->isChecked());
    // A doubled placeholder stands for itself.
    setWindowTitle(photo ? QString(photo->name).replace(QStringLiteral("[*]"), QStringLiteral("[*][*]")) +
                               QStringLiteral("[*]")
                         : QString());
    if (!photo)
        return;
    m_pages->setCurrentWidget(m_canvas);
    m_canvas->setFocus();
}

/// Escape cancels running work, or else closes the banner, or else removes the rectangle and the line, or
/// else picks the hand.
void MainWindow::cancel()
{
    const auto flows = m_work->flows();
    const Probe& probe = m_work->document.probe();
    if (const auto busy = std::find_if(flows.begin(), flows.end(), std::mem_fn(&Flow::isBusy));
        busy != flows.end())
        (*busy)->cancel();
    else if (m_banner->isVisible())
        m_banner->hide();
    else if (probe.line || probe.statistics.region)
        m_actions->clearRectangleAndLine->trigger();
    else
        m_actions->hand->trigger();
}

void MainWindow::showEvent(QShowEvent* /*event*/)
{
    // Only now is there a window on a screen.
    connect(windowHandle(), &QWindow::screenChanged, &m_work->monitor, &MonitorChoice::refresh,
            Qt::UniqueConnection);
    m_work->monitor.refresh();
}

void MainWindow::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::ActivationChange && isActiveWindow())
        m_work->watcher.lookSoon();
    QMainWindow::changeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    // Its banner shows the progress meanwhile.
    if (m_work->edits.isBusy()) {
        connect(&m_work->edits, &Flow::busyChanged, this, &QWidget::close,
                static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        return event->ignore();
    }
    if (!m_mayClose && m_work->exporter.isBusy() &&
        !confirmLoss(*this, tr("Quit"), tr("An export is still running."), tr("Cancel It and Quit"),
                     tr("Keep Exporting")))
        return event->ignore();
    if (!m_mayClose && !m_work->keeper.save() &&
        !confirmLoss(*this, tr("Quit"), tr("Some edits could not be saved."), tr("Quit Without Them"),
                     tr("Keep Working")))
        return event->ignore();
    if (!m_mayClose) {
        // The answer comes at once, or later if the mask is saved first: then the window is closed again.
        m_work->masks.confirmLeaving([this] {
            m_mayClose = true;
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
    }
    event->setAccepted(m_mayClose);
    if (m_mayClose)
        m_preferences.setGeometry(saveGeometry());
}

void MainWindow::keyPressEvent(QKeyEvent* event)
{
    // A field passes Enter on once it has taken its value. The keys then go back to the picture.
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        m_canvas->setFocus();
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    // A drag that began here is the result on its way out.
    if (event->source() || !mayHoldImage(*event->mimeData()))
        return;
    // Never a move, which would let the other program delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_emptyPage->setDropActive(true);
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent* /*event*/)
{
    m_emptyPage->setDropActive(false);
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_emptyPage->setDropActive(false);
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_work->opener.open(*event->mimeData());
    activateWindow();
}

} // namespace satin::gui
