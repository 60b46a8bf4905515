#include "gui/flows/mask_maker.h"

#include "gui/masking/feather.h"
#include "image/memory_check.h"

#include <QScopedValueRollback>

namespace satin::gui {

MaskMaker::MaskMaker(const FlowContext& context, SkinFinder& skin) : Flow(context), m_skin(skin)
{
    connect(&document(), &Document::sourceChanged, this, [this] {
        end();
        m_made.clear();
    });
    connect(&document(), &Document::selectedLayerChanged, this, [this] {
        if (m_step && !m_isTaking &&
            (document().selection().value_or(0) != m_step->layer || document().mask() != m_step->latest))
            end();
        resume();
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

bool MaskMaker::grab(Point point, double reach)
{
    const auto isNear = [&](Point end) { return std::hypot(end.x - point.x, end.y - point.y) <= reach; };
    if (!m_step || !gradient() || !(isNear(m_step->drag.from) || isNear(m_step->drag.to)))
        return false;
    m_step->movesStart = !isNear(m_step->drag.to);
    m_step->gesture = document().newGesture();
    return true;
}

void MaskMaker::dragTo(Point point)
{
    if (!m_step)
        return;
    const Line old = m_step->drag;
    // A circle keeps its size when its centre moves.
    if (!m_step->movesStart)
        m_step->drag.to = point;
    else
        m_step->drag = {point, m_step->kind == Kind::RadialGradient ? old.to + point - old.from : old.to};
    if (m_step->drag != old) {
        remake();
        emit stepChanged();
    }
}

void MaskMaker::setKindInHand(std::optional<Kind> kind)
{
    end();
    m_kindInHand = kind;
    resume();
}

std::optional<Line> MaskMaker::gradient() const
{
    const bool isGradient =
        m_step && (m_step->kind == Kind::LinearGradient || m_step->kind == Kind::RadialGradient);
    return isGradient && m_step->drag.from != m_step->drag.to ? std::optional(m_step->drag) : std::nullopt;
}

void MaskMaker::resume()
{
    const auto found = std::find_if(m_made.rbegin(), m_made.rend(), [this](const Step& step) {
        return step.kind == m_kindInHand && step.latest == document().mask();
    });
    if (m_step || found == m_made.rend())
        return;
    m_step = *found;
    m_step->layer = document().selection().value_or(0);
    m_step->gesture = document().newGesture();
    m_options = found->options;
    emit stepChanged();
}

void MaskMaker::end()
{
    cancel();
    m_options.feather = 0;
    const std::optional<Step> step = std::exchange(m_step, std::nullopt);
    if (!step)
        return;
    // Each holds two masks, so only a few are kept.
    constexpr std::size_t mostKept = 6;
    if (step->kind != Kind::ColourRange && step->latest != step->base) {
        std::erase_if(m_made, [&](const Step& older) { return older.latest == step->latest; });
        if (m_made.size() == mostKept)
            m_made.erase(m_made.begin());
        m_made.push_back(*step);
    }
    emit stepChanged();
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
    m_step.value().options = m_options;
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
