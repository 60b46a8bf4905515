#include "gui/panels/layer_controls.h"

#include "gui/actions/actions.h"
#include "gui/document/layers.h"
#include "gui/preview/preview.h"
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

/// Lines up the sliders of two grids, one above the other.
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

QString keysOf(const Actions::Stepper& stepper)
{
    return LayerControls::tr("Keys: %1 and %2")
        .arg(stepper.lower->shortcut().toString(), stepper.raise->shortcut().toString());
}

bool usesFurtherControls(const Layer& layer)
{
    const auto changed = [](const Setting& setting) {
        return !setting.parameter.isMain && setting.value != setting.parameter.standard;
    };
    return !layer.blend.tones.coversAll() || std::ranges::any_of(settingsOf(layer.operation), changed);
}

} // namespace

LayerControls::LayerControls(const Operation& operation, Document& document, const Preview& preview,
                             const Actions& actions, QWidget* parent)
    : QWidget(parent), m_operation(operation), m_document(document), m_preview(preview), m_actions(actions)
{
    QGridLayout* mainRows = rowLayout();
    QGridLayout* furtherRows = rowLayout();
    for (const Setting& setting : settingsOf(operation)) {
        QGridLayout& rows = setting.parameter.isMain ? *mainRows : *furtherRows;
        if (setting.parameter.choices.empty())
            addNumber(rows, setting.parameter);
        else
            addChoice(rows, setting.parameter);
    }
    addAmount(*mainRows);
    addTones(*furtherRows);
    alignLabels(*mainRows, *furtherRows);
    auto* further = new QWidget;
    further->setLayout(furtherRows);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(grid / 2);
    layout->addLayout(mainRows);
    layout->addLayout(makeFooter(further));
    layout->addWidget(further);

    connect(&document, &Document::selectedLayerChanged, this, &LayerControls::showLayer);
    connect(&preview, &Preview::measuredEditChanged, this, &LayerControls::showLayer);
    showLayer();
}

SliderRow* LayerControls::addSlider(QGridLayout& layout, std::string_view name, const QString& label,
                                    const QString& toolTip, SliderScale scale, const Setter& set)
{
    auto* row = new SliderRow(std::string(name).c_str(), label, toolTip, scale, this);
    row->addTo(layout);
    connect(row, &SliderRow::draggingChanged, &m_document, &Document::setGestureActive);
    // A press on the handle changes no value, and is a first touch all the same.
    connect(row, &SliderRow::draggingChanged, this, [this, label](bool isDragging) {
        if (isDragging && !m_document.selection())
            m_document.changeSelectedLayer(label, [](Layer&) {});
    });
    m_updates.emplace_back([this, row](const Layer&) { row->setResting(!m_document.selection()); });
    connect(row, &SliderRow::edited, this, [this, label, set](int value) {
        if (layer())
            m_document.changeSelectedLayer(label, [&](Layer& changed) { set(changed, value); });
    });
    return row;
}

SliderRow* LayerControls::addSlider(QGridLayout& layout, const Parameter& parameter, const QString& keys,
                                    const Setter& set)
{
    const QString explanation = translated(parameter.explanation);
    SliderRow* row = addSlider(layout, parameter.key, translated(parameter.label),
                               keys.isEmpty() ? explanation : explanation + u'\n' + keys,
                               {.minimum = parameter.minimum,
                                .maximum = parameter.maximum,
                                .standard = parameter.standard.value_or(parameter.minimum),
                                .curve = parameter.sliderCurve,
                                .perUnit = parameter.stepsPerUnit},
                               set);
    if (parameter.unit == Parameter::Unit::Percent)
        row->setSuffix(QStringLiteral("%"));
    return row;
}

void LayerControls::addNumber(QGridLayout& layout, const Parameter& parameter)
{
    const std::vector<const Parameter*> keyed = keyedParameters(m_operation);
    const auto place = std::ranges::find(keyed, &parameter);
    const Actions::Stepper* stepper =
        place == keyed.end() ? nullptr : &m_actions.steppers.at(place - keyed.begin());
    const QString keys = stepper ? keysOf(*stepper) : QString();
    SliderRow* row = addSlider(layout, parameter, keys, [&parameter](Layer& changed, int value) {
        setValue(changed.operation, parameter.key, value);
    });
    m_updates.emplace_back([this, row, &parameter](const Layer& shown) {
        if (const Parameter::Value value = valueOf(shown.operation, parameter.key))
            row->setValue(*value);
        else
            row->setAutomatic(measuredValue(parameter));
    });
    if (stepper) {
        connect(stepper->lower, &QAction::triggered, row, [row] { row->step(-1); });
        connect(stepper->raise, &QAction::triggered, row, [row] { row->step(1); });
    }
}

void LayerControls::addChoice(QGridLayout& layout, const Parameter& parameter)
{
    const QString label = translated(parameter.label);
    auto* picker = new Picker(label);
    picker->setObjectName(toQt(parameter.key));
    picker->setToolTip(plainToolTip(translated(parameter.explanation)));
    for (const Parameter::Choice& choice : parameter.choices)
        picker->addItem(translated(choice.label));
    const int automatic = picker->count();
    if (parameter.allowsAuto)
        picker->addItem(tr("Automatic"));
    const int row = layout.rowCount();
    layout.addWidget(plainLabel(label), row, 0);
    layout.addWidget(picker, row, 1, 1, 2);

    connect(picker, &QComboBox::activated, this, [this, label, automatic, &parameter](int index) {
        m_document.changeSelectedLayer(label, [&](Layer& changed) {
            setValue(changed.operation, parameter.key, index == automatic ? Parameter::Value() : index);
        });
    });
    m_updates.emplace_back([picker, automatic, &parameter](const Layer& shown) {
        picker->setCurrentIndex(valueOf(shown.operation, parameter.key).value_or(automatic));
    });
}

void LayerControls::addAmount(QGridLayout& layout)
{
    SliderRow* row = addSlider(layout, Blend::amountParameter(), keysOf(m_actions.amount),
                               [](Layer& changed, int value) { changed.blend.amount = value; });
    constexpr int step = 5;
    connect(m_actions.amount.lower, &QAction::triggered, row, [row] { row->step(-step); });
    connect(m_actions.amount.raise, &QAction::triggered, row, [row] { row->step(step); });
    m_updates.emplace_back([row](const Layer& shown) { row->setValue(shown.blend.amount); });
}

void LayerControls::addTones(QGridLayout& layout)
{
    const auto add = [&](std::string_view name, const QString& label, const QString& toolTip, double curve,
                         int TonalRange::*member) {
        const SliderScale scale{.maximum = 255, .standard = TonalRange().*member, .curve = curve};
        SliderRow* row = addSlider(layout, name, label, toolTip, scale, [member](Layer& changed, int value) {
            TonalRange& tones = changed.blend.tones;
            tones.*member = value;
            // One end of the tonal range pushes the other along.
            if (tones.low > tones.high)
                tones.low = tones.high = value;
        });
        m_updates.emplace_back(
            [row, member](const Layer& shown) { row->setValue(shown.blend.tones.*member); });
    };
    add("darkest", tr("Darkest"), tr("Tones darker than this are spared."), 1, &TonalRange::low);
    add("lightest", tr("Lightest"), tr("Tones lighter than this are spared."), 1, &TonalRange::high);
    add("softness", tr("Fade"),
        tr("Over how many levels the effect fades beyond the darkest and the lightest tone."), 2,
        &TonalRange::softness);
}

QLayout* LayerControls::makeFooter(QWidget* further)
{
    QToolButton* more = disclosureButton(tr("More"), further);
    more->setObjectName(QStringLiteral("moreSettings"));
    // A preset or a recipe must not change the picture unseen, through controls that are folded away.
    m_updates.emplace_back([more](const Layer& shown) {
        more->setText(usesFurtherControls(shown) ? tr("More (in use)") : tr("More"));
    });
    auto* footer = new QHBoxLayout;
    footer->addWidget(more);
    footer->addStretch();

    if (const Parameter* parameter = automaticParameter(m_operation)) {
        QPushButton* link = pushButtonFor(m_actions.autoThreshold, {}, "link");
        link->setObjectName(QStringLiteral("automatic"));
        footer->addWidget(link);
        m_updates.emplace_back([link, parameter, label = translated(parameter->label)](const Layer& shown) {
            const bool automatic = !valueOf(shown.operation, parameter->key);
            link->setText(automatic ? tr("%1 is automatic").arg(label) : tr("Auto %1").arg(label.toLower()));
            setStyleFlag(*link, "done", automatic);
        });
    } else if (!isMeasured(m_operation)) {
        QPushButton* link = pushButtonFor(m_actions.flatArea, tr("Measure in a flat area"), "link");
        link->setObjectName(QStringLiteral("flatAreaLink"));
        footer->addWidget(link);
        m_updates.emplace_back([link](const Layer& shown) {
            link->setText(shown.flatArea ? tr("Measured in a flat area") : tr("Measure in a flat area"));
            link->setToolTip(
                shown.flatArea
                    ? tr("Click to measure the noise in the whole picture again")
                    : tr("Show Satin an area with nothing but noise, if it removes too much or too little"));
            setStyleFlag(*link, "done", shown.flatArea.has_value());
        });
    }
    return footer;
}

const Layer* LayerControls::layer() const
{
    const Layer& inHand = m_document.layerInHand();
    return inHand.operation.index() == m_operation.index() ? &inHand : nullptr;
}

Parameter::Value LayerControls::measuredValue(const Parameter& parameter) const
{
    const std::vector<Layer>& measured = m_preview.measuredEdit().layers;
    const std::size_t index = m_document.selection().value_or(0);
    if (index >= measured.size() || measured.size() != m_document.edit().layers.size() ||
        measured[index].operation.index() != m_operation.index())
        return {};
    return valueOf(measured[index].operation, parameter.key);
}

void LayerControls::showLayer()
{
    const Layer* shown = layer();
    setHidden(shown == nullptr);
    if (!shown)
        return;
    for (const auto& update : m_updates)
        update(*shown);
}

} // namespace satin::gui
