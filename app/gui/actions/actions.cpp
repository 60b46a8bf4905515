#include "gui/actions/actions.h"

#include "gui/base/report.h"
#include "gui/canvas/drawing_tools.h"
#include "gui/canvas/frame.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QMenu>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

namespace satin::gui {
namespace {

/// `keys` are in Qt's portable spelling, with `; ` between them. `tip` says what it does to the picture.
QAction* add(QMenu& menu, const char* name, const QString& text, const char* keys = "",
             const QString& tip = {}, const char* icon = nullptr)
{
    QAction* action = menu.addAction(text);
    action->setObjectName(QLatin1String(name));
    if (*keys != 0)
        action->setShortcuts(QKeySequence::listFromString(QLatin1String(keys)));
    const QString key = action->shortcut().toString(QKeySequence::NativeText);
    const QString words = tip.isEmpty() ? action->iconText() : tip;
    action->setToolTip(key.isEmpty() ? words : QStringLiteral("%1 (%2)").arg(words, key));
    if (icon) {
        action->setIcon(themedIcon(QLatin1String(icon)));
        action->setIconVisibleInMenu(false);
    }
    return action;
}

QAction* checkable(QAction* action)
{
    action->setCheckable(true);
    return action;
}

template <typename Value>
QAction* choice(QActionGroup* group, Value value, QAction* action)
{
    action->setData(static_cast<int>(value));
    return group->addAction(checkable(action));
}

} // namespace

Actions::Actions(QMenuBar& menuBar, QToolBar& toolBar)
    : comparisons(new QActionGroup(&menuBar)), tools(new QActionGroup(&menuBar)),
      overlayColours(new QActionGroup(&menuBar)), themes(new QActionGroup(&menuBar)),
      languages(new QActionGroup(&menuBar)), charts(new QActionGroup(&menuBar)),
      addLayer(new QActionGroup(&menuBar))
{
    // Pressing S, or a tool's key, a second time goes back to the plain view or the hand.
    comparisons->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    tools->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    addFileMenu(*menuBar.addMenu(tr("&File")));
    addEditMenu(*menuBar.addMenu(tr("&Edit")));
    addViewMenu(*menuBar.addMenu(tr("&View")));
    addLayerMenu(*menuBar.addMenu(tr("&Layer")));
    addAdjustMenu(*menuBar.addMenu(tr("&Adjust")));
    addMaskMenu(*menuBar.addMenu(tr("&Mask")));
    addMeasureMenu(*menuBar.addMenu(tr("Mea&sure")));
    addHelpMenu(*menuBar.addMenu(tr("&Help")));
    fillToolBar(toolBar);
}

void Actions::giveBracketsToBrush(bool given) const
{
    const auto share = [given](QAction* stepper, QAction* brushAction, Qt::Key bracket, Qt::Key own) {
        stepper->setShortcut(given ? QKeySequence() : bracket);
        brushAction->setShortcuts(given ? QList<QKeySequence>{bracket, own} : QList<QKeySequence>{own});
    };
    share(steppers[0].lower, smallerBrush, Qt::Key_BracketLeft, Qt::Key_Comma);
    share(steppers[0].raise, largerBrush, Qt::Key_BracketRight, Qt::Key_Period);
}

void Actions::addFileMenu(QMenu& menu)
{
    open = add(menu, "open", tr("Open…"), "Ctrl+O", tr("Open one picture or several"), "open");
    open->setIconText(tr("Open"));
    openFolder = add(menu, "openFolder", tr("Open Folder…"), "Ctrl+Shift+O");
    recentMenu = menu.addMenu(tr("Open Recent"));
    sample = add(menu, "sample", tr("Try a Sample"), "", tr("Open a noisy scene that Satin draws itself"));
    menu.addSeparator();
    previousImage = add(menu, "previousImage", tr("Previous Picture"), "PgUp");
    nextImage = add(menu, "nextImage", tr("Next Picture"), "PgDown");
    previousPage = add(menu, "previousPage", tr("Previous Page"), "Ctrl+PgUp");
    nextPage = add(menu, "nextPage", tr("Next Page"), "Ctrl+PgDown");
    menu.addSeparator();
    exportImage = add(menu, "exportImage", tr("Export…"), "Ctrl+E; Ctrl+S",
                      tr("Save the result as a new file"), "export");
    exportImage->setIconText(tr("Export"));
    exportAll = add(menu, "exportAll", tr("Export All…"), "Ctrl+Shift+E",
                    tr("Export the pictures of the filmstrip, each with its own edit"));
    saveAndReturn = add(menu, "saveAndReturn", tr("Save and Return"), "Ctrl+Return",
                        tr("Replace the file with the result, and go back to the program that opened it"));
    menu.addSeparator();
    openRecipe = add(menu, "openRecipe", tr("Open Recipe…"));
    saveRecipe = add(menu, "saveRecipe", tr("Save Recipe…"), "Ctrl+Shift+S");
    editsInDataFolder = checkable(add(menu, "editsInDataFolder", tr("Keep Edits in Satin's Data Folder"), "",
                                      tr("Write no sidecars beside the pictures")));
    menu.addSeparator();
    quit = add(menu, "quit", tr("Quit"), "Ctrl+Q");
    needingPhoto << openRecipe << saveRecipe;
}

void Actions::addEditMenu(QMenu& menu)
{
    undo = add(menu, "undo", tr("Undo"), "Ctrl+Z");
    redo = add(menu, "redo", tr("Redo"), "Ctrl+Shift+Z; Ctrl+Y");
    // Their texts go on to name the step, and these stay as they are.
    undo->setIconText(undo->text());
    redo->setIconText(redo->text());
    menu.addSeparator();
    copy = add(menu, "copy", tr("Copy Result"), "Ctrl+C");
    copyCommand = add(menu, "copyCommand", tr("Copy as Command Line"), "Ctrl+Shift+C");
    paste = add(menu, "paste", tr("Paste Picture"), "Ctrl+V");
    menu.addSeparator();
    copyEdit = add(menu, "copyEdit", tr("Copy Edit"), "Ctrl+Alt+C");
    pasteEdit = add(menu, "pasteEdit", tr("Paste Edit"), "Ctrl+Alt+V");
    pasteEditWithMasks = add(menu, "pasteEditWithMasks", tr("Paste Edit with Masks"));
    resetEdit = add(menu, "resetEdit", tr("Reset Edit"), "Ctrl+Shift+R");
    restoreEdit = add(menu, "restoreEdit", tr("Restore Replaced Edit"), "",
                      tr("Bring back the edit that a paste, a reset or a recipe last replaced"));
    selectAll = add(menu, "selectAll", tr("Select All Pictures"), "Ctrl+A");
    menu.addSeparator();
    cancel = add(menu, "cancel", tr("Cancel"), "Esc");
    needingPhoto << copy << copyCommand << copyEdit;
}

void Actions::addViewMenu(QMenu& menu)
{
    fit = add(menu, "fit", tr("Fit"), "F", tr("Show the whole picture"));
    actualPixels = add(menu, "actualPixels", tr("100%"), "Ctrl+0; 1",
                       tr("Show one pixel of the picture on each pixel of the screen"));
    zoomIn = add(menu, "zoomIn", tr("Zoom In"), "+; =; Ctrl++; Ctrl+=");
    zoomOut = add(menu, "zoomOut", tr("Zoom Out"), "-; Ctrl+-");
    menu.addSeparator();
    result = choice(comparisons, Comparison::Result,
                    add(menu, "result", tr("Result"), "R", tr("Show the result; hold B for the original")));
    split = choice(comparisons, Comparison::Split,
                   add(menu, "split", tr("Split"), "S",
                       tr("Show before and after, either side of a line that you drag")));
    difference =
        choice(comparisons, Comparison::Difference,
               add(menu, "difference", tr("Difference"), "D", tr("Show what the layers changed, amplified")));
    original = checkable(add(menu, "original", tr("Original") + u'\t' + tr("Hold B")));
    stretch = checkable(add(menu, "stretch", tr("Stretch for Display"), "X",
                            tr("Spread a dark or flat picture from black to white, on the screen only")));
    menu.addSeparator();
    hidePanels = checkable(add(menu, "hidePanels", tr("Hide Panels"), "Tab"));
    needingPhoto << menu.actions();

    QMenu& monitorMenu = *menu.addMenu(tr("Monitor Profile"));
    auto* monitors = new QActionGroup(&menu);
    systemMonitor = monitors->addAction(checkable(add(monitorMenu, "systemMonitor", tr("As the System"))));
    srgbMonitor = monitors->addAction(checkable(add(monitorMenu, "srgbMonitor", QStringLiteral("sRGB"))));
    chosenMonitor = monitors->addAction(checkable(add(monitorMenu, "chosenMonitor", tr("From a File…"))));
    QMenu& themeMenu = *menu.addMenu(tr("Theme"));
    choice(themes, Theme::Dark, add(themeMenu, "dark", tr("Dark")));
    choice(themes, Theme::Light, add(themeMenu, "light", tr("Light")));
    QMenu& languageMenu = *menu.addMenu(tr("Language"));
    const auto addLanguage = [&](const char* code, const QString& text) {
        languages->addAction(checkable(add(languageMenu, code, text)))->setData(QLatin1String(code));
    };
    addLanguage("", tr("As the System"));
    addLanguage("en", QStringLiteral("English"));
    addLanguage("zh_CN", tr("简体中文 (translated by a model)"));
    fullScreen = checkable(add(menu, "fullScreen", tr("Full Screen"), "F11"));
}

void Actions::addLayerMenu(QMenu& menu)
{
    for (const Operation& operation : allOperations()) {
        const qsizetype index = addLayer->actions().size();
        const std::string name = "add-" + std::string(nameOf(operation));
        QAction* action = add(menu, name.c_str(), tr("Add %1").arg(translated(titleOf(operation))),
                              index == 0 ? "Ctrl+Shift+N" : "");
        addLayer->addAction(action)->setData(index);
    }
    duplicateLayer = add(menu, "duplicateLayer", tr("Duplicate Layer"), "Ctrl+J");
    menu.addSeparator();
    renameLayer = add(menu, "renameLayer", tr("Rename Layer"), "F2");
    hideLayer = add(menu, "hideLayer", tr("Hide Layer"), "Ctrl+,");
    removeLayer = add(menu, "removeLayer", tr("Remove Layer"), "Ctrl+Del", {}, "remove");
    menu.addSeparator();
    moveLayerUp =
        add(menu, "moveLayerUp", tr("Move Layer Up"), "Ctrl+Up", tr("Apply this layer earlier"), "up");
    moveLayerDown =
        add(menu, "moveLayerDown", tr("Move Layer Down"), "Ctrl+Down", tr("Apply this layer later"), "down");
    menu.addSeparator();
    previousLayer = add(menu, "previousLayer", tr("Select Layer Above"), "Alt+Up");
    nextLayer = add(menu, "nextLayer", tr("Select Layer Below"), "Alt+Down");
    needingPhoto << addLayer->actions();
    needingLayer << duplicateLayer << renameLayer << hideLayer << removeLayer;
}

void Actions::addAdjustMenu(QMenu& menu)
{
    denoise = add(menu, "denoise", tr("Denoise"), "N", tr("Measure this picture's noise, and remove it"));
    portrait =
        add(menu, "portrait", tr("Portrait"), "T", tr("Find the skin, even it out, and keep its pores"));
    heal = choice(tools, Tool::Heal,
                  add(menu, "heal", tr("Heal"), "J",
                      tr("Heal: click or drag over a blemish or a speck of dust"), "heal"));
    flatArea = add(menu, "flatArea", {}, "Shift+N");
    menu.addSeparator();
    steppers[0] = {add(menu, "lowerFirst", {}, "["), add(menu, "raiseFirst", {}, "]")};
    steppers[1] = {add(menu, "lowerSecond", {}, "{"), add(menu, "raiseSecond", {}, "}")};
    amount = {add(menu, "lowerAmount", tr("Lower Amount"), "<"),
              add(menu, "raiseAmount", tr("Raise Amount"), ">")};
    autoThreshold = add(menu, "autoThreshold", {}, "A",
                        tr("Let each picture's measured noise set it, until you move it yourself"));
    menu.addSeparator();
    sixteenBits = checkable(add(menu, "sixteenBits", tr("Work at 16 Bits"), "",
                                tr("Keep gradients smooth in an 8-bit picture, which takes longer")));
    pickWhite = choice(tools, Tool::WhitePoint,
                       add(menu, "pickWhite", tr("Pick White Balance"), "Shift+W",
                           tr("Click something grey or white in a raw file"), "pipette"));
    wrap = checkable(add(menu, "wrap", tr("Wrap Around the Edges"), "",
                         tr("Join opposite edges, so that a tiling texture or a panorama has no seam")));
    presetMenu = menu.addMenu(tr("Presets"));
    reset = add(menu, "reset", tr("Reset Settings"), "Ctrl+R");
    needingPhoto << denoise << portrait << heal << sixteenBits << wrap << presetMenu->menuAction();
    needingLayer << reset << amount.lower << amount.raise;
}

void Actions::addMaskMenu(QMenu& menu)
{
    selectSkin = add(menu, "selectSkin", tr("Select Skin"), "K", tr("Mask the skin of every face and neck"));
    selectBackground = add(menu, "selectBackground", tr("Select Background"), "Shift+K",
                           tr("Mask everything but the people"));
    colourRange = choice(tools, Tool::ColourRange, add(menu, "colourRange", tr("Colour Range"), "W"));
    linearGradient =
        choice(tools, Tool::LinearGradient, add(menu, "linearGradient", tr("Linear Gradient"), "G"));
    radialGradient =
        choice(tools, Tool::RadialGradient, add(menu, "radialGradient", tr("Radial Gradient"), "Shift+G"));
    feather = choice(tools, Tool::Feather, add(menu, "feather", tr("Feather"), "Shift+F"));
    maskToolMenu = new QMenu(tr("Mask Tools"), &menu);
    maskToolMenu->setIcon(themedIcon(QStringLiteral("mask-tools")));
    maskToolMenu->addActions(menu.actions());
    menu.addSeparator();
    brush = choice(tools, Tool::Brush,
                   add(menu, "brush", tr("Brush"), "P", tr("Brush: paint where to smooth"), "brush"));
    eraser = choice(tools, Tool::Eraser,
                    add(menu, "eraser", tr("Eraser"), "E", tr("Eraser: paint what to spare"), "eraser"));
    smallerBrush = add(menu, "smallerBrush", tr("Smaller Brush"), ",");
    largerBrush = add(menu, "largerBrush", tr("Larger Brush"), ".");
    menu.addSeparator();
    fillMask = add(menu, "fillMask", tr("Fill Mask"), "", tr("Smooth everywhere"));
    emptyMask = add(menu, "emptyMask", tr("Empty Mask"), "", tr("Smooth nowhere"));
    invertMask =
        add(menu, "invertMask", tr("Invert Mask"), "Ctrl+I", tr("Swap what is smoothed and what is spared"));
    removeMask = add(menu, "removeMask", tr("Remove Mask"));
    overlay = checkable(add(menu, "overlay", tr("Show Overlay"), "O",
                            tr("Tint what the mask and the tonal range select"), "overlay"));
    maskAlone = checkable(add(menu, "maskAlone", tr("Show in Black and White"), "Shift+O"));
    maskToolMenu->addSeparator();
    maskToolMenu->addAction(maskAlone);
    QMenu& colours = *menu.addMenu(tr("Overlay Colour"));
    maskToolMenu->addMenu(&colours);
    choice(overlayColours, OverlayColour::Blue, add(colours, "blueOverlay", tr("Blue")));
    choice(overlayColours, OverlayColour::Red, add(colours, "redOverlay", tr("Red")));
    choice(overlayColours, OverlayColour::Green, add(colours, "greenOverlay", tr("Green")));
    choice(overlayColours, OverlayColour::Black, add(colours, "blackOverlay", tr("Black")));
    choice(overlayColours, OverlayColour::White, add(colours, "whiteOverlay", tr("White")));
    menu.addSeparator();
    loadMask = add(menu, "loadMask", tr("Load Mask…"));
    saveMask = add(menu, "saveMask", tr("Save Mask…"));
    needingPhoto << colourRange << linearGradient << radialGradient << feather << maskAlone << brush << eraser
                 << smallerBrush << largerBrush << overlay << selectSkin << fillMask << emptyMask
                 << invertMask << loadMask;
}

void Actions::addMeasureMenu(QMenu& menu)
{
    hand = choice(tools, Tool::Hand,
                  add(menu, "hand", tr("Move"), "H",
                      tr("Move: drag the picture; with another tool, hold Space"), "hand"));
    rectangle = choice(
        tools, Tool::Rectangle,
        add(menu, "rectangle", tr("Rectangle"), "M", tr("Rectangle: drag to measure a part"), "rectangle"));
    line =
        choice(tools, Tool::Line,
               add(menu, "line", tr("Line"), "L", tr("Line: drag across an edge to see it survive"), "line"));
    point = choice(tools, Tool::Point, add(menu, "point", tr("Add Points"), "I"));
    keepRectangle = add(menu, "keepRectangle", tr("Keep Rectangle as a Region"), "Shift+M",
                        tr("Name this rectangle, and keep it with the picture's edit"));
    clearRectangleAndLine =
        add(menu, "clearRectangleAndLine", tr("Remove Rectangle and Line"), "Ctrl+Shift+A");
    insideMask = checkable(add(menu, "insideMask", tr("Measure Inside the Layer's Mask")));
    menu.addSeparator();
    clipping = checkable(add(menu, "clipping", tr("Show Clipping"), "C",
                             tr("Mark the pixels that are clipped in any channel"), "clipping"));
    zones = checkable(add(menu, "zones", tr("Show Exposure Zones"), "Z"));
    needingPhoto << menu.actions();
    needingPhoto.removeOne(keepRectangle);
    menu.addSeparator();
    const auto addChart = [&](const char* name, const QString& text, const QString& shortText) {
        QAction* action = charts->addAction(checkable(add(menu, name, text)));
        action->setIconText(shortText);
        return action;
    };
    luminanceChart = addChart("luminanceChart", tr("Luminance Histogram"), tr("Luma"));
    channelChart = addChart("channelChart", tr("RGB Histogram"), tr("RGB"));
    profileChart = addChart("profileChart", tr("Profile Along the Line"), tr("Profile"));
    waveformChart = addChart("waveformChart", tr("Waveform"), tr("Wave"));
    paradeChart = addChart("paradeChart", tr("RGB Parade"), tr("Parade"));
    noiseChart = addChart("noiseChart", tr("Noise by Brightness"), tr("Noise"));
    spectrumChart = addChart("spectrumChart", tr("Noise Spectrum"), tr("Spectrum"));
    menu.addSeparator();
    logarithmicChart = checkable(add(menu, "logarithmicChart", tr("Logarithmic Scale")));
    logarithmicChart->setIconText(tr("Log"));
    sliderScale = checkable(add(menu, "sliderScale", tr("Levels from 0 to 255")));
    luminanceChart->setChecked(true);
    menu.addSeparator();
    exportChart = add(menu, "exportChart", tr("Export Chart…"));
    exportFigures = add(menu, "exportFigures", tr("Export Figures…"));
}

void Actions::addHelpMenu(QMenu& menu)
{
    manual = add(menu, "manual", tr("Manual"), "F1");
    keys = add(menu, "keys", tr("Keys"), "?");
    menu.addSeparator();
    deviceReport = add(menu, "deviceReport", tr("Device Report"), "",
                       tr("Test every driver and device, and say how to fix any problem"));
    benchmark = add(menu, "benchmark", tr("Time the Devices"), "",
                    tr("Measure each device's speed, and keep its fastest kernels"), "speed");
    retryDrivers = add(menu, "retryDrivers", tr("Try Drivers Again"));
    menu.addSeparator();
    about = add(menu, "about", tr("About Satin"));
}

void Actions::fillToolBar(QToolBar& toolBar) const
{
    toolBar.setIconSize({20, 20});
    if (auto* overflow = toolBar.findChild<QToolButton*>()) {
        overflow->setIcon(themedIcon(QStringLiteral("collapsed")));
        overflow->setAccessibleName(tr("More"));
    }
    // What a narrow window has no room for goes from the end, and the tools are needed most.
    const QList<QList<QAction*>> groups{{open, exportImage},
                                        {hand, heal, brush, eraser, maskToolMenu->menuAction(), overlay},
                                        {rectangle, line, clipping},
                                        {fit, actualPixels},
                                        {result, split, difference}};
    for (const QList<QAction*>& group : groups) {
        if (!toolBar.actions().isEmpty())
            toolBar.addSeparator();
        for (QAction* action : group) {
            // Added as actions, so that those a narrow window has no room for go into the bar's own menu.
            toolBar.addAction(action);
            auto* button = withRole(static_cast<QToolButton*>(toolBar.widgetForAction(action)),
                                    action->icon().isNull() ? "word" : "");
            button->setMinimumHeight(28);
            button->setPopupMode(QToolButton::InstantPopup);
        }
    }
    // The wand is lit while one of its tools is in hand.
    QWidget* wand = toolBar.widgetForAction(maskToolMenu->menuAction());
    for (const QAction* tool : {colourRange, linearGradient, radialGradient, feather}) {
        QObject::connect(tool, &QAction::toggled, wand, [this, wand] {
            setStyleFlag(*wand, "lit", std::ranges::any_of(tools->actions(), [this](const QAction* action) {
                return action->isChecked() && maskToolMenu->actions().contains(action);
            }));
        });
    }
}

} // namespace satin::gui
