#include "gui/panels/heal_bar.h"

#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/slider_row.h"

#include <QBoxLayout>

namespace satin::gui {

HealBar::HealBar(const Document& document, Canvas& canvas, const Actions& actions)
{
    QHBoxLayout* layout = layOutAsBar(*this);
    auto* radius = new SliderRow(
        "spotRadius", tr("Radius"), tr("Of a new spot, in pixels of the picture.\nKeys: [ and ]"),
        {.minimum = 1, .maximum = Spot::maximumRadius, .standard = Spot().radius, .curve = 3}, this);
    radius->addTo(*layout);
    auto* hint = new ElidedLabel("muted");
    hint->setText(tr("Click or drag over a blemish. Click a healed one to bring it back."));
    layout->addSpacing(grid);
    layout->addWidget(hint, 1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();

    connect(radius, &SliderRow::edited, &canvas, &Canvas::setSpotRadius);
    connect(&canvas, &Canvas::toolChanged, this, [this](Tool tool) { setVisible(tool == Tool::Heal); });
    for (const auto& [action, sign] : {std::pair(actions.smallerBrush, -1), {actions.largerBrush, 1}}) {
        connect(action, &QAction::triggered, this, [this, radius, sign = sign] {
            if (!isHidden())
                radius->step(sign * (1 + radius->value() / 6));
        });
    }
    // Among pictures of one size, the user's own stays.
    connect(&document, &Document::photoChanged, this, [&document, radius, lastSide = 0]() mutable {
        const Image& image = document.photo()->image();
        if (const int side = std::min(image.width(), image.height()); std::exchange(lastSide, side) != side)
            radius->step(std::max(4, side / 150) - radius->value());
    });
}

} // namespace satin::gui
