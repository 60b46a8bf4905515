#include "gui/shell/layer_commands.h"

#include "develop/white_balance.h"
#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/document/layers.h"
#include "gui/preview/preview.h"
#include "image/memory_check.h"

namespace satin::gui {

LayerCommands::LayerCommands(const Actions& actions, Document& document, const Preview& preview,
                             Canvas& canvas)
    : QObject(&canvas), m_actions(actions), m_document(document), m_preview(preview)
{
    connectList();
    connectSettings();
    connectNoise(canvas);
    connectWhitePicker(canvas);
    connectMask();
    connect(&canvas, &Canvas::failed, this, &LayerCommands::reported);
    connect(&canvas, &Canvas::strokeRefused, this, &LayerCommands::explainRefusedStroke);
    connect(&document, &Document::selectedLayerChanged, this, [this] {
        if (const std::optional<Report> refusal = std::exchange(m_refusal, {}))
            emit withdrawn(*refusal);
    });
    // The effect is often too gentle to paint by, so a layer's first stroke brings the overlay up.
    connect(&canvas, &Canvas::maskStarted, this, [&actions] { actions.overlay->setChecked(true); });
    connect(&document, &Document::selectedLayerChanged, this, &LayerCommands::updateActions);
    updateActions();
}

void LayerCommands::on(const QAction* action, const std::function<void()>& command)
{
    connect(action, &QAction::triggered, this, [this, command] {
        try {
            command();
        } catch (const std::exception&) {
            emit reported(currentFailure());
        }
    });
}

void LayerCommands::connectList()
{
    for (const QAction* action : m_actions.addLayer->actions())
        on(action, [this, action] { addLayer(m_document, allOperations().at(action->data().toUInt())); });
    on(m_actions.duplicateLayer, [this] { duplicateSelectedLayer(m_document); });
    on(m_actions.removeLayer, [this] { removeSelectedLayer(m_document); });

    const auto selected = [this] { return m_document.selection().value_or(0); };
    on(m_actions.hideLayer,
       [this, selected] { setLayerVisible(m_document, selected(), !m_document.selectedLayer()->visible); });
    on(m_actions.moveLayerUp, [this, selected] { moveSelectedLayer(m_document, selected() - 1); });
    on(m_actions.moveLayerDown, [this, selected] { moveSelectedLayer(m_document, selected() + 1); });
    on(m_actions.previousLayer, [this, selected] { m_document.select(selected() - 1); });
    on(m_actions.nextLayer, [this, selected] { m_document.select(selected() + 1); });
}

void LayerCommands::connectSettings()
{
    on(m_actions.reset, [this] {
        m_document.changeSelectedLayer(m_actions.reset->iconText(), [](Layer& layer) {
            // Spots are no settings.
            for (const Setting& setting : settingsOf(layer.operation))
                setValue(layer.operation, setting.parameter.key, setting.parameter.standard);
            layer.blend = {};
            layer.flatArea.reset();
        });
    });
    on(m_actions.sixteenBits, [this] {
        setPrecision(m_document, m_actions.sixteenBits->isChecked() ? Precision::Sixteen : Precision::Source);
    });
    on(m_actions.wrap, [this] {
        Edit edit = m_document.edit();
        edit.border = m_actions.wrap->isChecked() ? Border::Wrap : Border::Repeat;
        m_document.setEdit(edit, m_actions.wrap->iconText());
    });
    on(m_actions.autoThreshold, [this] {
        m_lowAutoExplained = false;
        if (const Operation operation = m_document.layerInHand().operation;
            !valueOf(operation, automaticParameter(operation)->key))
            explainLowAuto();
        m_document.changeSelectedLayer(m_actions.autoThreshold->iconText(), [](Layer& layer) {
            setValue(layer.operation, automaticParameter(layer.operation)->key, {});
        });
    });
    connect(&m_preview, &Preview::measuredEditChanged, this, &LayerCommands::explainLowAuto);
    connect(&m_document, &Document::photoChanged, this, [this] { m_lowAutoExplained = false; });
}

void LayerCommands::connectNoise(Canvas& canvas)
{

    on(m_actions.flatArea, [this] {
        if (m_document.selectedLayer()->flatArea)
            return setFlatArea(m_document, {});
        if (const std::optional<Rect> region = m_document.probe().statistics.region)
            return setFlatArea(m_document, region);
        if (!m_actions.rectangle->isChecked())
            m_actions.rectangle->trigger();
        emit reported(m_flatAreaRequest.emplace(
            Report{Report::Kind::Note,
                   tr("Drag a rectangle over an area with no texture, such as sky or a wall.")}));
    });
    connect(&canvas, &Canvas::dragEnded, this, [this] {
        if (m_flatAreaRequest && m_document.probe().statistics.region) {
            withdrawFlatAreaRequest();
            m_actions.flatArea->trigger();
        }
    });
    connect(&canvas, &Canvas::toolChanged, this, &LayerCommands::withdrawFlatAreaRequest);
    connect(&m_document, &Document::selectedLayerChanged, this, &LayerCommands::withdrawFlatAreaRequest);
}

void LayerCommands::withdrawFlatAreaRequest()
{
    if (const std::optional<Report> request = std::exchange(m_flatAreaRequest, {}))
        emit withdrawn(*request);
}

void LayerCommands::connectWhitePicker(Canvas& canvas)
{
    connect(&canvas, &Canvas::whitePointChosen, this, [this](Point pixel) {
        const std::optional<WhiteBalance> balance = balanceAt(*m_document.photo()->light, pixel);
        if (!balance)
            return emit reported({Report::Kind::Note,
                                  tr("That place is blown out or black. Click a darker white, or a grey.")});
        setWhiteBalance(m_document, *balance);
        m_actions.hand->trigger();
    });
    const auto offer = [this] {
        const bool hasBalance = m_document.photo() && m_document.photo()->whiteBalance;
        if (!hasBalance && m_actions.pickWhite->isChecked())
            m_actions.hand->trigger();
        m_actions.pickWhite->setEnabled(hasBalance);
    };
    connect(&m_document, &Document::sourceChanged, this, offer);
    offer();
}

void LayerCommands::connectMask()
{
    const auto setOn = [this](const QAction* action, const std::function<Mask(Size)>& make) {
        on(action, [this, action, make] {
            m_document.setMask(make(m_document.photo()->image().size()), action->iconText());
        });
    };
    setOn(m_actions.fillMask, [](Size size) { return Mask(size, Mask::white); });
    setOn(m_actions.emptyMask, [](Size size) { return Mask(size, Mask::black); });
    setOn(m_actions.removeMask, [](Size) { return Mask(); });
    setOn(m_actions.invertMask, [this](Size size) {
        checkMemory(size, size.area() * Mask::format.bytesPerPixel());
        return m_document.mask().exists() ? m_document.mask().inverted() : Mask(size, Mask::black);
    });
}

void LayerCommands::updateActions()
{
    const Layer* layer = m_document.photo() ? m_document.selectedLayer() : nullptr;
    const std::size_t index = m_document.selection().value_or(0);
    for (QAction* action : m_actions.needingLayer)
        action->setEnabled(layer != nullptr);
    for (QAction* action : {m_actions.moveLayerUp, m_actions.previousLayer})
        action->setEnabled(layer && index > 0);
    for (QAction* action : {m_actions.moveLayerDown, m_actions.nextLayer})
        action->setEnabled(layer && index + 1 < m_document.edit().layers.size());
    for (QAction* action : {m_actions.removeMask, m_actions.saveMask})
        action->setEnabled(m_document.mask().exists());
    m_actions.hideLayer->setText(layer && !layer->visible ? Actions::tr("Show Layer")
                                                          : Actions::tr("Hide Layer"));

    m_actions.sixteenBits->setChecked(m_document.edit().precision == Precision::Sixteen);
    m_actions.wrap->setChecked(m_document.edit().border == Border::Wrap);
    m_actions.flatArea->setEnabled(layer && !std::holds_alternative<Heal>(layer->operation) &&
                                   (layer->flatArea || !isMeasured(layer->operation)));
    m_actions.flatArea->setText(layer && layer->flatArea ? Actions::tr("Measure Noise in the Whole Picture")
                                                         : Actions::tr("Measure Noise in a Flat Area"));

    const bool isOpen = m_document.photo() != nullptr;
    const Operation& operation = m_document.layerInHand().operation;
    const std::vector<const Parameter*> keyed = keyedParameters(operation);
    for (std::size_t place = 0; place < m_actions.steppers.size(); ++place) {
        const auto [lower, raise] = m_actions.steppers.at(place);
        for (QAction* action : {lower, raise}) {
            action->setVisible(place < keyed.size());
            action->setEnabled(isOpen);
        }
        if (place < keyed.size()) {
            lower->setText(Actions::tr("Lower %1").arg(translated(keyed[place]->label)));
            raise->setText(Actions::tr("Raise %1").arg(translated(keyed[place]->label)));
        }
    }
    const Parameter* automatic = automaticParameter(operation);
    m_actions.autoThreshold->setVisible(automatic != nullptr);
    m_actions.autoThreshold->setEnabled(isOpen && automatic);
    if (automatic)
        m_actions.autoThreshold->setText(Actions::tr("Auto %1").arg(translated(automatic->label)));
}

void LayerCommands::explainLowAuto()
{
    const Layer* layer = m_document.selectedLayer();
    const std::vector<Layer>& measured = m_preview.measuredEdit().layers;
    if (m_lowAutoExplained || !layer || measured.size() != m_document.edit().layers.size())
        return;
    const Operation& outcome = measured[m_document.selection().value_or(0)].operation;
    const Parameter* parameter = automaticParameter(layer->operation);
    if (!parameter || valueOf(layer->operation, parameter->key) ||
        outcome.index() != layer->operation.index())
        return;
    // Under one level the picture looks untouched, which would pass for a fault.
    const Parameter::Value value = valueOf(outcome, parameter->key);
    if (parameter->unit == Parameter::Unit::Levels && value && *value < parameter->stepsPerUnit) {
        m_lowAutoExplained = true;
        emit reported(
            {Report::Kind::Note,
             tr("Auto found almost no noise, so it changes little. To smooth more, raise %1 by hand.")
                 .arg(translated(parameter->label))});
    }
}

void LayerCommands::explainRefusedStroke()
{
    const QString text = tr("%1 is hidden. Click its eye in the list of layers to show it, and then paint.")
                             .arg(selectedLayerName(m_document));
    emit reported(m_refusal.emplace(Report{Report::Kind::Note, text}));
}

} // namespace satin::gui
