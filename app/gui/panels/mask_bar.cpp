#include "gui/panels/mask_bar.h"

#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/flows/mask_maker.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/slider_row.h"

#include <QBoxLayout>
#include <QPushButton>

namespace satin::gui {
namespace {

/// Empty for a tool that has no use for the bar.
QString hintFor(Tool tool)
{
    switch (tool) {
    case Tool::ColourRange:
        return MaskBar::tr("Click a colour. Shift adds, and Ctrl subtracts.");
    case Tool::LinearGradient:
        return MaskBar::tr("Drag from full effect to none, or drag an end. Shift adds, and Ctrl subtracts.");
    case Tool::RadialGradient:
        return MaskBar::tr("Drag out from the centre, or drag an end. Shift adds, and Ctrl subtracts.");
    case Tool::Feather:
        return MaskBar::tr("Softens the edges of this layer's mask.");
    default:
        return {};
    }
}

} // namespace

MaskBar::MaskBar(MaskMaker& maker, Canvas& canvas, const Actions& actions)
{
    QHBoxLayout* layout = layOutAsBar(*this);

    const auto addRow = [&](Tool owner, const char* name, const QString& label, const QString& toolTip,
                            SliderScale scale, int MaskOptions::*option) {
        scale.standard = MaskOptions().*option;
        auto* holder = new QWidget;
        auto* inner = new QHBoxLayout(holder);
        inner->setContentsMargins(0, 0, grid, 0);
        auto* row = new SliderRow(name, label, toolTip, scale, this);
        row->addTo(*inner);
        layout->addWidget(holder);
        connect(&canvas, &Canvas::toolChanged, holder,
                [holder, owner](Tool tool) { holder->setVisible(tool == owner); });
        connect(&maker, &MaskMaker::stepChanged, row,
                [&maker, row, option] { row->setValue(maker.options().*option); });
        connect(row, &SliderRow::edited, &maker,
                [&maker, option](int value) { maker.setOption(option, value); });
    };
    addRow(Tool::ColourRange, "colourRangeWidth", tr("Range"),
           tr("How far a colour may be from the one clicked."), {.minimum = 2, .maximum = 200, .curve = 2},
           &MaskOptions::range);
    addRow(Tool::RadialGradient, "radialSoftness", tr("Softness"),
           tr("How much of the circle fades, in per cent."), {}, &MaskOptions::softness);
    addRow(Tool::Feather, "featherRadius", tr("Feather"),
           tr("How far the mask's edges are blurred, in pixels."), {.maximum = 250, .curve = 2.5},
           &MaskOptions::feather);

    auto* hint = new ElidedLabel("muted");
    layout->addWidget(hint, 1);
    layout->addWidget(pushButtonFor(actions.invertMask, tr("Invert"), "small"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();
    connect(&canvas, &Canvas::toolChanged, this, [this, hint](Tool tool) {
        hint->setText(hintFor(tool));
        setVisible(!hint->text().isEmpty());
    });
}

} // namespace satin::gui
