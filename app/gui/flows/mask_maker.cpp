#include "gui/flows/mask_maker.h"

#include "gui/masking/feather.h"
#include "image/memory_check.h"

#include <QScopedValueRollback>

namespace satin::gui {

MaskMaker::MaskMaker(const FlowContext& context, SkinFinder& skin) : Flow(context), m_skin(skin)
{
    connect(&document(), &Document::sourceChanged, this, &MaskMaker::end);
    connect(&document(), &Document::selectedLayerChanged, this, [this] {
        if (m_step && !m_isTaking &&
            (document().selection().value_or(0) != m_step->layer || document().mask() != m_step->latest))
            end();
    });
}

void MaskMaker::setOption(int MaskOptions::*option, int value)
{
    m_options.*option = value;
    if (option == &MaskOptions::feather && !m_step)
        begin(Kind::Feather);
    if (m_step)
        remake();
}

void MaskMaker::begin(Kind kind, Point point, Combination how)
{
    cancel();
    const bool refines = kind == Kind::Feather || how != Combination::Replace || m_skin.wantsClick();
    m_step = Step{kind,
                  {point, point},
                  how,
                  refines,
                  document().selection().value_or(0),
                  document().mask(),
                  document().mask(),
                  document().newGesture()};
    if (kind == Kind::ColourRange)
        remake();
}

void MaskMaker::dragTo(Point point)
{
    if (m_step && std::exchange(m_step->drag.to, point) != point)
        remake();
}

void MaskMaker::end()
{
    cancel();
    m_options.feather = 0;
    if (std::exchange(m_step, std::nullopt))
        emit ended();
}

Mask MaskMaker::make(const Step& step, const MaskOptions& options, const View& pixels)
{
    // The shape, and what it is combined into.
    checkMemory(pixels.size, 2 * pixels.size.area() * Mask::format.bytesPerPixel());
    const auto [from, to] = step.drag;
    if (step.kind == Kind::Feather)
        return step.base.exists() ? feathered(step.base, options.feather) : step.base;
    if (step.kind == Kind::ColourRange)
        return combined(step.base, colourRangeMask(pixels, from, options.range), step.how);
    if (from == to)
        return step.base;
    return combined(step.base,
                    step.kind == Kind::LinearGradient
                        ? linearGradientMask(pixels.size, from, to)
                        : radialGradientMask(pixels.size, from, to, options.softness),
                    step.how);
}

QString MaskMaker::titleOf(Kind kind)
{
    return kind == Kind::ColourRange ? tr("Colour Range")
           : kind == Kind::Feather   ? tr("Feather")
                                     : tr("Gradient");
}

void MaskMaker::remake()
{
    m_isBehind = isBusy();
    if (m_isBehind)
        return;
    run(tr("Making the mask…"),
        [this, step = m_step.value(), options = m_options, photo = document().photo()](const Control&) {
            return [this, mask = make(step, options, photo->image().view())] {
                take(mask);
                if (m_isBehind)
                    remake();
            };
        });
}

void MaskMaker::take(const Mask& mask)
{
    const QScopedValueRollback taking(m_isTaking, true);
    Step& step = m_step.value();
    if (m_skin.wantsClick()) {
        m_skin.useInstead(mask);
        // That may have made other layers, and the range goes on to refine their mask.
        step.layer = document().selection().value_or(0);
    } else if (step.refines) {
        document().refineMask(mask, titleOf(step.kind), step.gesture);
    } else {
        document().setMask(mask, titleOf(step.kind), step.gesture);
    }
    step.latest = document().mask();
}

} // namespace satin::gui
