#include "gui/shell/mask_commands.h"

#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/document/layers.h"
#include "gui/shell/workspace.h"

namespace satin::gui {
namespace {

Combination combinationFor(Qt::KeyboardModifiers modifiers)
{
    if (modifiers.testFlag(Qt::ControlModifier))
        return modifiers.testFlag(Qt::ShiftModifier) ? Combination::Intersect : Combination::Subtract;
    return modifiers.testFlag(Qt::ShiftModifier) ? Combination::Add : Combination::Replace;
}

MaskMaker::Kind kindOf(Tool tool)
{
    return tool == Tool::ColourRange      ? MaskMaker::Kind::ColourRange
           : tool == Tool::Feather        ? MaskMaker::Kind::Feather
           : tool == Tool::LinearGradient ? MaskMaker::Kind::LinearGradient
                                          : MaskMaker::Kind::RadialGradient;
}

} // namespace

void connectMaskCommands(const Actions& actions, Canvas& canvas, Workspace& work)
{
    // The overlay comes up with a new mask, since the effect is often too gentle to judge one by.
    QObject::connect(actions.selectSkin, &QAction::triggered, &canvas, [&] {
        work.skin.find([&](const skin::Skin& skin) {
            selectSkin(work.document, skin);
            actions.overlay->setChecked(true);
        });
    });
    QObject::connect(actions.selectBackground, &QAction::triggered, &canvas, [&] {
        work.skin.findBackground([&](const Mask& background) {
            selectBackground(work.document, background);
            actions.overlay->setChecked(true);
        });
    });
    QObject::connect(&work.skin, &SkinFinder::clickWanted, &canvas, [&] {
        if (!actions.colourRange->isChecked())
            actions.colourRange->trigger();
    });

    // One click with these replaces a mask, so they are not left in hand for a drag that is meant to pan.
    const auto putToolDown = [&] {
        if (shapesMask(canvas.tool()) && !work.skin.wantsClick())
            actions.hand->trigger();
    };
    QObject::connect(&work.document, &Document::photoChanged, &canvas, putToolDown);
    for (const QAction* action : {actions.portrait, actions.selectSkin, actions.selectBackground})
        QObject::connect(action, &QAction::triggered, &canvas, putToolDown);

    QObject::connect(&canvas, &Canvas::shapeBegun, &work.maskMaker,
                     [&](Point pixel, Qt::KeyboardModifiers modifiers) {
                         actions.overlay->setChecked(true);
                         const double reach = 10 * canvas.devicePixelRatio() / canvas.view().zoom();
                         if (modifiers != Qt::NoModifier || !work.maskMaker.grab(pixel, reach))
                             work.maskMaker.begin(kindOf(canvas.tool()), pixel, combinationFor(modifiers));
                     });
    QObject::connect(&canvas, &Canvas::shapeDragged, &work.maskMaker, &MaskMaker::dragTo);
    QObject::connect(&work.maskMaker, &MaskMaker::stepChanged, &canvas,
                     [&] { canvas.setGradient(work.maskMaker.gradient()); });
    QObject::connect(&canvas, &Canvas::toolChanged, &work.maskMaker, [&](Tool tool) {
        work.skin.giveUp();
        work.maskMaker.setKindInHand(shapesMask(tool) || tool == Tool::Feather ? std::optional(kindOf(tool))
                                                                               : std::nullopt);
        if (tool == Tool::Feather)
            actions.overlay->setChecked(true);
    });
}

} // namespace satin::gui
