#include "gui/shell/view_commands.h"

#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/settings/preferences.h"

namespace satin::gui {

ViewCommands::ViewCommands(const Actions& actions, Canvas& canvas, Document& document,
                           Preferences& preferences)
    : QObject(&canvas), m_actions(actions), m_canvas(canvas)
{
    actions.result->setChecked(true);
    actions.hand->setChecked(true);
    connect(actions.comparisons, &QActionGroup::triggered, this, &ViewCommands::applyLook);
    connect(actions.tools, &QActionGroup::triggered, this, &ViewCommands::applyTool);
    for (const QAction* action : {actions.original, actions.clipping, actions.zones, actions.overlay,
                                  actions.maskAlone, actions.stretch})
        connect(action, &QAction::toggled, this, &ViewCommands::applyLook);
    connect(&document, &Document::photoChanged, this, [&] {
        actions.stretch->setChecked(document.photo()->isDarkData);
        actions.sliderScale->setChecked(preferences.usesSliderScale(document.photo()->isMeasuredData));
        // The last picture's mask brought it up, and this one has nothing for it to show.
        const auto isMasked = [](const Layer& layer) {
            return layer.mask.exists() || layer.selects != AutoMask::None;
        };
        if (std::ranges::none_of(document.edit().layers, isMasked) && document.tones().coversAll())
            actions.overlay->setChecked(false);
    });
    connect(actions.insideMask, &QAction::toggled, &document, &Document::setInsideMask);
    connect(actions.sliderScale, &QAction::toggled, &document, &Document::setSliderScale);
    connect(actions.sliderScale, &QAction::triggered, this, [&](bool isUsed) {
        preferences.setSliderScale(document.photo() && document.photo()->isMeasuredData, isUsed);
    });
    connect(actions.clearRectangleAndLine, &QAction::triggered, &document, [&document] {
        document.setRegion({});
        document.setLine({});
    });
    actions.overlayColours->actions().at(static_cast<int>(preferences.overlayColour()))->setChecked(true);
    connect(actions.overlayColours, &QActionGroup::triggered, this,
            [this, &preferences](const QAction* action) {
                preferences.setOverlayColour(static_cast<OverlayColour>(action->data().toInt()));
                m_actions.overlay->setChecked(true);
                applyLook();
            });
    connectZoom();
}

void ViewCommands::connectZoom()
{
    Canvas* canvas = &m_canvas;
    connect(m_actions.fit, &QAction::triggered, canvas, &Canvas::fit);
    connect(m_actions.actualPixels, &QAction::triggered, canvas, [canvas] { canvas->zoomTo(1); });
    connect(m_actions.zoomIn, &QAction::triggered, canvas,
            [canvas] { canvas->zoomTo(canvas->view().nextZoom(true)); });
    connect(m_actions.zoomOut, &QAction::triggered, canvas,
            [canvas] { canvas->zoomTo(canvas->view().nextZoom(false)); });
}

void ViewCommands::applyLook()
{
    if (!m_actions.comparisons->checkedAction())
        m_actions.result->setChecked(true);
    m_canvas.setLook(
        {.comparison = static_cast<Comparison>(m_actions.comparisons->checkedAction()->data().toInt()),
         .original = m_actions.original->isChecked(),
         .split = m_canvas.look().split,
         .clipping = m_actions.clipping->isChecked(),
         .zones = m_actions.zones->isChecked(),
         .maskOverlay = m_actions.overlay->isChecked(),
         .overlayColour =
             static_cast<OverlayColour>(m_actions.overlayColours->checkedAction()->data().toInt()),
         .maskAlone = m_actions.maskAlone->isChecked(),
         .stretched = m_actions.stretch->isChecked()});
}

void ViewCommands::applyTool()
{
    if (!m_actions.tools->checkedAction())
        m_actions.hand->setChecked(true);
    m_canvas.setTool(static_cast<Tool>(m_actions.tools->checkedAction()->data().toInt()));
    m_canvas.setFocus();
    m_actions.giveBracketsToBrush(paintsMask(m_canvas.tool()) || m_canvas.tool() == Tool::Heal);
}

} // namespace satin::gui
