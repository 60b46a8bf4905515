#include "gui/panels/brush_bar.h"

#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/slider_row.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPushButton>

namespace satin::gui {

BrushBar::BrushBar(const Document& document, Canvas& canvas, const Actions& actions)
{
    QHBoxLayout* layout = layOutAsBar(*this);

    const auto addRow = [&](const char* name, const QString& label, const QString& toolTip, SliderScale scale,
                            int Brush::*field) {
        scale.standard = Brush().*field;
        auto* row = new SliderRow(name, label, toolTip, scale, this);
        row->addTo(*layout);
        layout->addSpacing(grid);
        connect(row, &SliderRow::edited, &canvas, [&canvas, field](int value) {
            Brush brush = canvas.brush();
            brush.*field = value;
            canvas.setBrush(brush);
        });
        return row;
    };
    SliderRow* diameter =
        addRow("brushSize", tr("Size"), tr("The brush's diameter, in pixels of the picture.\nKeys: [ and ]"),
               {.minimum = 1, .maximum = 2000, .curve = 3}, &Brush::diameter);
    addRow("brushHardness", tr("Hardness"),
           tr("How much of the brush paints in full. Less gives a softer edge."), {}, &Brush::hardness)
        ->setSuffix(QStringLiteral("%"));
    addRow("brushStrength", tr("Strength"), tr("How much one stroke paints. A pen's pressure lowers it."),
           {.minimum = 1}, &Brush::strength)
        ->setSuffix(QStringLiteral("%"));
    auto* edges = new QCheckBox(tr("Stop at edges"));
    edges->setObjectName(QStringLiteral("brushEdges"));
    edges->setToolTip(tr("Paint only what has the colour under the brush's centre, and is joined to it"));
    edges->setFocusPolicy(Qt::TabFocus);
    layout->addWidget(edges);
    connect(edges, &QCheckBox::toggled, &canvas, [&canvas](bool stops) {
        Brush brush = canvas.brush();
        brush.stopsAtEdges = stops;
        canvas.setBrush(brush);
    });
    connect(actions.smallerBrush, &QAction::triggered, this, [&canvas, diameter] {
        diameter->step(canvas.tool() == Tool::Heal ? 0 : -1 - diameter->value() / 6);
    });
    connect(actions.largerBrush, &QAction::triggered, this, [&canvas, diameter] {
        diameter->step(canvas.tool() == Tool::Heal ? 0 : 1 + diameter->value() / 5);
    });

    // A new size of image gets a brush to suit it. Among images of one size, the user's own brush stays.
    connect(&document, &Document::photoChanged, this, [&document, diameter, lastSide = 0]() mutable {
        constexpr int brushesAcross = 20;
        const Image& image = document.photo()->image();
        const int side = std::min(image.width(), image.height());
        if (std::exchange(lastSide, side) != side)
            diameter->step(side / brushesAcross - diameter->value());
    });

    layout->addStretch();
    layout->addWidget(pushButtonFor(actions.fillMask, tr("Fill"), "small"));
    layout->addWidget(pushButtonFor(actions.emptyMask, tr("Empty"), "small"));
    layout->addWidget(pushButtonFor(actions.invertMask, tr("Invert"), "small"));
    m_roomForButtons = layout->minimumSize().width() + 12 * grid;
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void BrushBar::resizeEvent(QResizeEvent* /*event*/)
{
    // In a narrow window the sliders need the room, and the Mask menu has the same commands.
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setVisible(width() >= m_roomForButtons);
}

} // namespace satin::gui
