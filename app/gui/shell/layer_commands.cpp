#include "gui/shell/layer_commands.h"

#include "gui/actions/actions.h"
#include "gui/preview/preview.h"

namespace satin::gui {

LayerCommands::LayerCommands(const Actions& actions, Document& document, const Preview& preview,
                             QObject& parent)
    : QObject(&parent), m_actions(actions), m_document(document), m_preview(preview)
{
    connect(actions.autoThreshold, &QAction::triggered, this, &LayerCommands::makeAutomatic);
    connect(&preview, &Preview::measuredEditChanged, this, &LayerCommands::explainLowAuto);
    connect(actions.reset, &QAction::triggered, this, [this] {
        m_document.changeSelectedLayer(m_actions.reset->iconText(), [](Layer& layer) {
            layer.operation = operationNamed(nameOf(layer.operation));
            layer.blend = {};
        });
    });
}

void LayerCommands::makeAutomatic()
{
    const Layer* selected = m_document.selectedLayer();
    const bool measuredAlready = selected && !isMeasured(selected->operation);
    m_document.changeSelectedLayer(m_actions.autoThreshold->iconText(), [](Layer& layer) {
        for (const Setting& setting : settingsOf(layer.operation)) {
            if (setting.parameter.allowsAuto)
                setValue(layer.operation, setting.parameter.key, {});
        }
    });
    m_awaitingAuto = true;
    if (measuredAlready)
        explainLowAuto();
}

void LayerCommands::explainLowAuto()
{
    const std::vector<Layer>& layers = m_preview.measuredEdit().layers;
    const Document::Selection index = m_document.selection();
    if (!std::exchange(m_awaitingAuto, false) || !index || *index >= layers.size())
        return;
    // Under one level the picture looks untouched, which would pass for a fault.
    for (const auto& [parameter, value] : settingsOf(layers[*index].operation)) {
        if (parameter.allowsAuto && value && *value < parameter.stepsPerUnit)
            emit reported({Report::Kind::Note,
                           tr("Auto found almost no fine grain, so its threshold changes little. Cameras and "
                              "JPEG often turn grain into blotches, which it does not count: for those, "
                              "raise Threshold by hand.")});
    }
}

} // namespace satin::gui
