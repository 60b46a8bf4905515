#include "gui/panels/layer_panel.h"

#include "gui/actions/actions.h"
#include "gui/base/report.h"
#include "gui/document/jobs.h"
#include "gui/document/layers.h"
#include "gui/panels/layer_controls.h"
#include "gui/panels/layer_list.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/fold_button.h"
#include "gui/widgets/theme.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace satin::gui {
namespace {

QVBoxLayout* columnIn(QWidget* widget)
{
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(grid / 2);
    return layout;
}

/// A long name is cut short, and never widens the panel.
QLabel* elidedHeading(const char* name)
{
    auto* label = new ElidedLabel("heading");
    label->setObjectName(QLatin1String(name));
    label->setFont(headingFont());
    return label;
}

QWidget* makeMaskNote(const Actions& actions)
{
    auto* note = new QWidget;
    note->setObjectName(QStringLiteral("maskNote"));
    auto* layout = new QHBoxLayout(note);
    layout->setContentsMargins({});
    layout->addWidget(plainLabel(LayerPanel::tr("This layer has a mask."), "muted"), 1);
    const auto linkText = [](bool isShown) {
        return isShown ? LayerPanel::tr("Hide") : LayerPanel::tr("Show");
    };
    QPushButton* link = pushButtonFor(actions.overlay, linkText(actions.overlay->isChecked()), "link");
    QObject::connect(actions.overlay, &QAction::toggled, link,
                     [=](bool isShown) { link->setText(linkText(isShown)); });
    layout->addWidget(link);
    return note;
}

} // namespace

LayerPanel::LayerPanel(Document& document, const Preview& preview, const Actions& actions)
    : m_document(document), m_heading(elidedHeading("layersHeading")),
      m_preset(withRole(new QPushButton, "picker")), m_list(new LayerList(document)),
      m_layerName(elidedHeading("selectedLayer")), m_hiddenMark(plainLabel(tr("Hidden"), "accent")),
      m_controls(new QWidget), m_maskNote(makeMaskNote(actions))
{
    auto* body = new QWidget;
    m_heading->setText(tr("Layers"));
    auto* fold = new FoldButton("layers", m_heading, body);
    QVBoxLayout* outer = columnIn(this);
    outer->setContentsMargins(2 * grid, grid, 2 * grid, grid);
    outer->addLayout(makeHeader(fold, actions));
    outer->addWidget(body);

    QVBoxLayout* layout = columnIn(body);
    layout->addSpacing(grid / 2);
    layout->addWidget(m_listSection = makeListSection(actions));
    layout->addWidget(m_controls);
    QVBoxLayout* controls = columnIn(m_controls);
    m_hiddenMark->setObjectName(QStringLiteral("hiddenMark"));
    m_hiddenMark->setFont(smallFont());
    withRole(m_layerName, ""); // In full colour, like the selected row.
    auto* title = new QHBoxLayout;
    title->addWidget(m_layerName, 1);
    title->addWidget(m_hiddenMark);
    controls->addLayout(title);
    for (const Operation& operation : allOperations())
        controls->addWidget(new LayerControls(operation, document, preview, actions, this));
    controls->addWidget(m_maskNote);

    m_showsJobLayers = disclosureButton(tr("Show the layers"), nullptr);
    m_showsJobLayers->setObjectName(QStringLiteral("jobLayers"));
    layout->insertWidget(0, m_showsJobLayers, 0, Qt::AlignLeft);
    connect(m_showsJobLayers, &QToolButton::toggled, this, &LayerPanel::showLayers);

    connect(actions.renameLayer, &QAction::triggered, this, [this, fold] {
        fold->setChecked(false);
        m_showsJobLayers->setChecked(true);
        m_listSection->show();
        m_list->startRenaming();
    });
    connect(m_list, &LayerList::renamingEnded, this, &LayerPanel::showLayers);
    connect(m_list, &LayerList::focusReleased, this, &LayerPanel::focusReleased);
    connect(&document, &Document::selectedLayerChanged, this, &LayerPanel::showLayers);
    showLayers();
}

void LayerPanel::setPresetTitle(const QString& title)
{
    // The style sheet cannot pad the text of a button that has a menu.
    const QString text = QStringLiteral("  ") + (title.isEmpty() ? tr("Presets") : title);
    m_preset->setText(plainMenuText(
        m_preset->fontMetrics().elidedText(text, Qt::ElideRight, m_preset->width() - 4 * grid)));
}

QLayout* LayerPanel::makeHeader(QWidget* fold, const Actions& actions)
{
    m_preset->setMenu(actions.presetMenu);
    m_preset->setAccessibleName(tr("Preset"));
    m_preset->setToolTip(tr("Settings for a common job, and your own"));
    m_preset->setFocusPolicy(Qt::TabFocus);
    m_preset->setFixedWidth(14 * grid);
    setPresetTitle({});

    auto* menu = new QMenu(this);
    menu->addActions(actions.addLayer->actions());
    menu->addSeparator();
    menu->addAction(actions.duplicateLayer);
    QToolButton* add =
        buttonFor(new QAction(themedIcon(QStringLiteral("add-layer")), tr("Add a layer"), this));
    add->setObjectName(QStringLiteral("addLayer"));
    add->setIconSize({18, 18});
    add->setFixedWidth(3 * grid);
    add->setMenu(menu);
    add->setPopupMode(QToolButton::InstantPopup);

    auto* header = new QHBoxLayout;
    header->setSpacing(2);
    header->addWidget(fold, 1);
    header->addWidget(add);
    header->addWidget(m_preset);
    return header;
}

QWidget* LayerPanel::makeListSection(const Actions& actions)
{
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addActions({actions.renameLayer, actions.hideLayer, actions.duplicateLayer, actions.moveLayerUp,
                        actions.moveLayerDown, actions.removeLayer});
    auto* order = new ElidedLabel("muted");
    order->setText(tr("Applied from the top down"));
    order->setFont(smallFont());
    auto* footer = new QHBoxLayout;
    footer->setSpacing(0);
    footer->addWidget(order, 1);
    for (QAction* action : {actions.moveLayerUp, actions.moveLayerDown, actions.removeLayer})
        footer->addWidget(smallButtonFor(action));

    auto* section = new QWidget;
    QVBoxLayout* layout = columnIn(section);
    layout->setContentsMargins(0, 0, 0, grid / 2);
    layout->addWidget(m_list);
    layout->addLayout(footer);

    return section;
}

void LayerPanel::showLayers()
{
    const Edit& edit = m_document.edit();
    const Layer* layer = m_document.selectedLayer();
    const bool isOneOfMany = layer && (edit.layers.size() > 1 || !layer->visible || m_list->isRenaming());
    // A job has sliders of its own.
    const bool isTuckedAway = hasJob(edit) && !m_showsJobLayers->isChecked();
    const bool listed = isOneOfMany && !isTuckedAway;
    const bool hasControls = !isTuckedAway || !belongsToJob(edit, m_document.selection().value_or(0));
    const QString name = layer ? selectedLayerName(m_document)
                               : tr("%1: off").arg(translated(titleOf(m_document.layerInHand().operation)));
    // Or Qt would pass the focus on to the next control, which may keep the window's keys for itself.
    if ((!listed && m_listSection->isAncestorOf(focusWidget())) ||
        (!hasControls && m_controls->isAncestorOf(focusWidget())))
        emit focusReleased();
    m_heading->setText(isOneOfMany ? tr("Layers") : name);
    m_showsJobLayers->setVisible(hasJob(edit));
    m_listSection->setVisible(listed);
    m_controls->setVisible(hasControls);
    m_layerName->setText(name);
    m_layerName->setVisible(isOneOfMany);
    m_hiddenMark->setVisible(layer && !layer->visible);

    m_maskNote->setVisible(layer && !listed && layer->mask.exists());
}

} // namespace satin::gui
