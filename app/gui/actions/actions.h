#pragma once

#include <QAction>
#include <QActionGroup>
#include <QCoreApplication>

#include <array>

class QMenu;
class QMenuBar;
class QToolBar;

namespace satin::gui {

/// Every command of the window: its words, key and icon, and its place in the menus and the tool bar.
/// What each does is connected elsewhere. An action's object name is that of its member here.
class Actions {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::Actions)

public:
    struct Stepper {
        QAction* lower;
        QAction* raise;
    };

    Actions(QMenuBar& menuBar, QToolBar& toolBar);

    /// The bracket keys size the brush while that is in hand, and otherwise step the layer's first slider.
    void giveBracketsToBrush(bool given) const;

    QAction *open, *openFolder, *sample, *previousImage, *nextImage, *previousPage, *nextPage, *exportImage,
        *exportAll, *saveAndReturn, *openRecipe, *saveRecipe, *editsInDataFolder, *quit;
    QAction *undo, *redo, *copy, *copyCommand, *paste, *copyEdit, *pasteEdit, *pasteEditWithMasks, *resetEdit,
        *restoreEdit, *selectAll, *cancel;
    QAction *duplicateLayer, *renameLayer, *hideLayer, *removeLayer, *moveLayerUp, *moveLayerDown,
        *previousLayer, *nextLayer;
    /// For the selected layer's `keyedParameters`, which give them their words.
    std::array<Stepper, 2> steppers{};
    Stepper amount{};
    QAction *denoise, *portrait, *heal, *flatArea, *autoThreshold, *sixteenBits, *wrap, *pickWhite, *reset;
    QAction *selectSkin, *selectBackground, *colourRange, *linearGradient, *radialGradient, *feather,
        *maskAlone;
    QAction *brush, *eraser, *smallerBrush, *largerBrush, *fillMask, *emptyMask, *invertMask, *removeMask,
        *overlay, *loadMask, *saveMask;
    QAction *hand, *rectangle, *line, *point, *keepRectangle, *clearRectangleAndLine, *insideMask, *clipping,
        *zones;
    QAction *luminanceChart, *channelChart, *profileChart, *waveformChart, *paradeChart, *noiseChart,
        *spectrumChart, *logarithmicChart, *sliderScale, *exportChart, *exportFigures;
    QAction *fit, *actualPixels, *zoomIn, *zoomOut, *result, *split, *difference, *original, *stretch,
        *hidePanels, *fullScreen;
    QAction *systemMonitor, *srgbMonitor, *chosenMonitor;
    QAction *manual, *keys, *deviceReport, *benchmark, *retryDrivers, *about;

    QMenu *recentMenu, *presetMenu;
    /// The ways to make a mask that have no button of their own.
    QMenu* maskToolMenu;
    /// Each action's data is its `Comparison`, `Tool`, `OverlayColour`, `Theme` or language code.
    QActionGroup *comparisons, *tools, *overlayColours, *themes, *languages;
    /// One of them is always checked.
    QActionGroup* charts;
    /// An action for each of `allOperations`, whose index is its data.
    QActionGroup* addLayer;
    /// Those that can do nothing until a photo is open, and those that need a layer as well.
    QList<QAction*> needingPhoto, needingLayer;

private:
    void addFileMenu(QMenu& menu);
    void addEditMenu(QMenu& menu);
    void addViewMenu(QMenu& menu);
    void addLayerMenu(QMenu& menu);
    void addAdjustMenu(QMenu& menu);
    void addMaskMenu(QMenu& menu);
    void addMeasureMenu(QMenu& menu);
    void addHelpMenu(QMenu& menu);
    void fillToolBar(QToolBar& toolBar) const;
};

} // namespace satin::gui
