#include "gui/panels/blur_panel.h"

#include "gui/actions/actions.h"
#include "gui/document/document.h"
#include "gui/widgets/controls.h"

#include <QGridLayout>
#include <QPushButton>
#include <QToolButton>

namespace satin::gui {
namespace {

QGridLayout* rowLayout()
{
    auto* layout = new QGridLayout;
    layout->setContentsMargins({});
    layout->setHorizontalSpacing(grid);
    layout->setVerticalSpacing(grid / 2);
    layout->setColumnStretch(1, 1);
    return layout;
}

/// Two grids, one above the other, whose sliders are to line up.
void alignLabels(QGridLayout& upper, QGridLayout& lower)
{
    int widest = 0;
    for (const QGridLayout* layout : {&upper, &lower}) {
        for (int row = 0; row < layout->rowCount(); ++row) {
            if (const QLayoutItem* item = layout->itemAtPosition(row, 0))
                widest = std::max(widest, item->widget()->sizeHint().width());
        }
    }
    upper.setColumnMinimumWidth(0, widest);
    lower.setColumnMinimumWidth(0, widest);
}

SurfaceBlur& blurOf(Layer& layer)
{
    return std::get<SurfaceBlur>(layer.operation);
}

} // namespace

BlurPanel::BlurPanel(Document& document, const Actions& actions)
    : m_document(document), m_preset(withRole(new QPushButton, "picker")), m_mode(new Picker(tr("Mode")))
{
    m_preset->setMenu(actions.presetMenu);
    m_preset->setAccessibleName(tr("Preset"));
    m_preset->setToolTip(tr("Settings for a common job, and your own"));
    m_preset->setFocusPolicy(Qt::TabFocus);
    m_preset->setFixedWidth(17 * grid);
    setPresetTitle({});
    auto* header = new QHBoxLayout;
    header->addWidget(headingLabel(tr("Surface Blur")), 1);
    header->addWidget(m_preset);

    QGridLayout* mainRows = rowLayout();
    QGridLayout* furtherRows = rowLayout();
    addMainRows(*mainRows, actions);
    addFurtherRows(*furtherRows);
    alignLabels(*mainRows, *furtherRows);
    auto* further = new QWidget;
    further->setLayout(furtherRows);

    m_more = disclosureButton(tr("More"), further);
    m_more->setObjectName(QStringLiteral("moreSettings"));
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_more);
    footer->addStretch();
    footer->addWidget(pushButtonFor(actions.autoThreshold, tr("Auto threshold"), "link"));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2 * grid, grid, 2 * grid, grid);
    layout->setSpacing(grid / 2);
    layout->addLayout(header);
    layout->addSpacing(grid / 2);
    layout->addLayout(mainRows);
    layout->addLayout(footer);
    layout->addWidget(further);

    connect(&document, &Document::selectedLayerChanged, this, &BlurPanel::showSettings);
    showSettings();
}

void BlurPanel::setPresetTitle(const QString& title)
{
    // The style sheet cannot pad the text of a button that has a menu.
    const QString text = QStringLiteral("  ") + (title.isEmpty() ? tr("Presets") : title);
    m_preset->setText(plainMenuText(
        m_preset->fontMetrics().elidedText(text, Qt::ElideRight, m_preset->width() - 4 * grid)));
}

SliderRow* BlurPanel::addRow(QGridLayout& layout, const char* name, const QString& label,
                             const QString& toolTip, SliderScale scale, Field field)
{
    Layer standard;
    scale.standard = field(standard);
    auto* row = new SliderRow(name, label, toolTip, scale, this);
    row->addTo(layout);
    m_bindings.push_back({row, field});
    connect(row, &SliderRow::draggingChanged, &m_document, &Document::setGestureActive);
    connect(row, &SliderRow::edited, this, [this, field, label](int value) {
        m_document.changeSelectedLayer(label, [&](Layer& layer) {
            field(layer) = value;
            // One end of the tonal range pushes the other along.
            TonalRange& tones = layer.blend.tones;
            if (tones.low > tones.high)
                tones.low = tones.high = value;
        });
    });
    return row;
}

void BlurPanel::addMainRows(QGridLayout& layout, const Actions& actions)
{
    SliderRow* radius = addRow(
        layout, "radius", tr("Radius"),
        tr("How far the smoothing reaches, in pixels. Larger evens out larger blotches.\nKeys: [ and ]"),
        {.minimum = 1, .maximum = BlurSettings::maximumRadius, .curve = 2},
        [](Layer& layer) -> int& { return blurOf(layer).radius; });
    SliderRow* threshold =
        addRow(layout, "threshold", tr("Threshold"),
               tr("How different two tones may be and still blend. Lower keeps more edges and texture."
                  "\nKeys: { and }"),
               {.minimum = 1, .maximum = BlurSettings::maximumThresholdTenths, .curve = 2.7, .perUnit = 10},
               [](Layer& layer) -> int& {
                   std::optional<int>& tenths = blurOf(layer).thresholdTenths;
                   return tenths ? *tenths : tenths.emplace(1);
               });
    addRow(layout, "amount", tr("Amount"),
           tr("How much of the blur is mixed in. Less leaves some natural texture."), {},
           [](Layer& layer) -> int& { return layer.blend.amount; })
        ->setSuffix(QStringLiteral("%"));

    connect(actions.smallerRadius, &QAction::triggered, radius, [radius] { radius->step(-1); });
    connect(actions.largerRadius, &QAction::triggered, radius, [radius] { radius->step(1); });
    connect(actions.lowerThreshold, &QAction::triggered, threshold, [threshold] { threshold->step(-1); });
    connect(actions.higherThreshold, &QAction::triggered, threshold, [threshold] { threshold->step(1); });
}

void BlurPanel::addFurtherRows(QGridLayout& layout)
{
    m_mode->setObjectName(QStringLiteral("mode"));
    m_mode->addItem(tr("All channels"), static_cast<int>(Mode::Rgb));
    m_mode->addItem(tr("Brightness only"), static_cast<int>(Mode::Luma));
    m_mode->addItem(tr("Colour only"), static_cast<int>(Mode::Chroma));
    m_mode->setToolTip(tr("<p>What is smoothed. Colour only removes coloured speckle and keeps every detail "
                          "of brightness.</p>"));
    connect(m_mode, &QComboBox::activated, this, [this] {
        m_document.changeSelectedLayer(tr("Mode"), [this](Layer& layer) {
            blurOf(layer).mode = static_cast<Mode>(m_mode->currentData().toInt());
        });
    });
    layout.addWidget(plainLabel(tr("Mode")), 0, 0);
    layout.addWidget(m_mode, 0, 1, 1, 2);

    addRow(layout, "passes", tr("Passes"),
           tr("How often the filter runs on its own result. More gives flat, painted areas."),
           {.minimum = 1, .maximum = SurfaceBlur::maximumPasses},
           [](Layer& layer) -> int& { return blurOf(layer).passes; });
    addRow(layout, "darkest", tr("Darkest"),
           tr("Tones darker than this are spared. It is the left handle under the histogram."),
           {.maximum = 255}, [](Layer& layer) -> int& { return layer.blend.tones.low; });
    addRow(layout, "lightest", tr("Lightest"),
           tr("Tones lighter than this are spared. It is the right handle under the histogram."),
           {.maximum = 255}, [](Layer& layer) -> int& { return layer.blend.tones.high; });
    addRow(layout, "softness", tr("Fade"),
           tr("Over how many levels the effect fades beyond the darkest and the lightest tone."),
           {.maximum = 255, .curve = 2}, [](Layer& layer) -> int& { return layer.blend.tones.softness; });
}

void BlurPanel::showSettings()
{
    Layer layer = m_document.selectedLayer() ? *m_document.selectedLayer() : Layer();
    for (const Binding& binding : m_bindings)
        binding.row->setValue(binding.field(layer));
    m_mode->setCurrentIndex(m_mode->findData(static_cast<int>(blurOf(layer).mode)));
    // A preset or a recipe must not change the picture unseen, through controls that are folded away.
    const bool inUse =
        blurOf(layer).mode != Mode::Rgb || blurOf(layer).passes > 1 || !layer.blend.tones.coversAll();
    m_more->setText(inUse ? tr("More (in use)") : tr("More"));
}

} // namespace satin::gui
