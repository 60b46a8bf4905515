#pragma once

#include "edit/edit.h"
#include "gui/widgets/slider_row.h"

#include <QWidget>

namespace satin::gui {

class Actions;
class Document;
class Preview;

/// The controls for a layer of one operation, made from that operation's table: its main parameters and the
/// amount, and the rest behind More. It hides itself unless the layer in hand has that operation.
class LayerControls : public QWidget {
    Q_OBJECT

public:
    LayerControls(const Operation& operation, Document& document, const Preview& preview,
                  const Actions& actions, QWidget* parent);

private:
    using Setter = std::function<void(Layer&, int)>;

    SliderRow* addSlider(QGridLayout& layout, std::string_view name, const QString& label,
                         const QString& toolTip, SliderScale scale, const Setter& set);
    SliderRow* addSlider(QGridLayout& layout, const Parameter& parameter, const QString& keys,
                         const Setter& set);
    void addNumber(QGridLayout& layout, const Parameter& parameter);
    void addChoice(QGridLayout& layout, const Parameter& parameter);
    void addAmount(QGridLayout& layout);
    void addTones(QGridLayout& layout);
    QLayout* makeFooter(QWidget* further);

    /// Null unless the layer in hand has this operation.
    const Layer* layer() const;
    /// What `auto` came to for the selected layer. Absent until the preview has measured it.
    Parameter::Value measuredValue(const Parameter& parameter) const;
    void showLayer();

    Operation m_operation;
    Document& m_document;
    const Preview& m_preview;
    const Actions& m_actions;
    /// Each brings one control up to date.
    std::vector<std::function<void(const Layer&)>> m_updates;
};

} // namespace satin::gui
