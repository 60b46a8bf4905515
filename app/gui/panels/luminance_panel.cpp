#include "gui/panels/luminance_panel.h"

#include "gui/actions/actions.h"
#include "gui/charts/plot.h"
#include "gui/charts/tone_bar.h"
#include "gui/panels/figures_table.h"
#include "gui/preview/preview.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/fold_button.h"
#include "gui/widgets/theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace satin::gui {
namespace {

enum WeightsEntry { Rec709, Rec601, Custom };

/// The tone bar's handles reach into the panel's margin, so all else is inset by as much.
QLayout* inset(QWidget* widget)
{
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins(ToneBar::inset, 0, ToneBar::inset, 0);
    layout->addWidget(widget);
    return layout;
}

} // namespace

LuminancePanel::LuminancePanel(Document& document, const Preview& preview, const Actions& actions)
    : m_document(document), m_preview(preview), m_weights(new Picker(tr("Luminance weights"))),
      m_customWeights(new QLineEdit(QStringLiteral("1, 1, 1"))), m_plot(new Plot), m_toneBar(new ToneBar),
      m_caption(new ElidedLabel("muted")), m_table(new FiguresTable)
{
    m_plot->setMinimumHeight(11 * grid);
    m_plot->setMaximumHeight(30 * grid);
    m_caption->setFont(smallFont());
    m_caption->setObjectName(QStringLiteral("chartCaption"));

    auto* body = new QWidget;
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(2 * grid - ToneBar::inset, grid, 2 * grid - ToneBar::inset, grid);
    outer->setSpacing(0);
    outer->addLayout(makeHeader(body));
    outer->addWidget(body, 1);
    outer->addStretch();

    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addSpacing(grid / 2);
    layout->addLayout(makeChartChoices(actions));
    layout->addSpacing(grid / 2);
    layout->addLayout(inset(m_plot), 100);
    layout->addWidget(m_toneBar);
    layout->addSpacing(grid / 2);
    layout->addLayout(inset(m_caption));
    layout->addSpacing(grid / 2);
    layout->addLayout(inset(m_table));
    layout->addStretch(1);

    const auto showTones = [this] {
        m_plot->setTones(m_document.tones());
        m_toneBar->setTones(m_document.tones());
        m_toneBar->setEnabled(m_document.selectedLayer() != nullptr);
    };
    connect(&document, &Document::selectedLayerChanged, this, showTones);
    connect(&document, &Document::probeChanged, this, &LuminancePanel::followProbe);
    connect(&preview, &Preview::figuresChanged, this, &LuminancePanel::showFigures);
    connect(m_plot, &Plot::readOutChanged, this, &LuminancePanel::showCaption);
    connect(m_table, &FiguresTable::linearWanted, &document, &Document::setLinear);
    connect(m_toneBar, &ToneBar::draggingChanged, this, [this](bool dragging) {
        m_document.setGestureActive(dragging);
        m_draggingTones = dragging;
        showCaption();
    });
    connect(m_toneBar, &ToneBar::edited, this, [this](const TonalRange& tones) {
        m_document.changeSelectedLayer(tr("Tonal Range"),
                                       [&tones](Layer& layer) { layer.blend.tones = tones; });
        showCaption();
    });
    showTones();
}

const ChartData& LuminancePanel::chart() const
{
    return m_plot->chart();
}

QLayout* LuminancePanel::makeHeader(QWidget* body)
{
    m_weights->setObjectName(QStringLiteral("weights"));
    m_weights->addItems({QStringLiteral("Rec. 709"), QStringLiteral("Rec. 601"), tr("Custom")});
    m_weights->setToolTip(tr("How much red, green and blue count in luminance"));
    m_weights->setFixedWidth(17 * grid);
    m_customWeights->setObjectName(QStringLiteral("customWeights"));
    m_customWeights->setAccessibleName(tr("Weights of red, green and blue"));
    m_customWeights->setToolTip(m_customWeights->accessibleName());
    m_customWeights->setPlaceholderText(tr("red, green, blue"));
    m_customWeights->hide();
    connect(m_weights, &QComboBox::activated, this, &LuminancePanel::chooseWeights);
    connect(m_customWeights, &QLineEdit::editingFinished, this, &LuminancePanel::readCustomWeights);

    auto* header = new QGridLayout;
    header->setContentsMargins(ToneBar::inset, 0, ToneBar::inset, 0);
    header->setSpacing(grid / 2);
    header->addWidget(new FoldButton("luminance", headingLabel(tr("Luminance")), body), 0, 0);
    header->addWidget(m_weights, 0, 1);
    header->addWidget(m_customWeights, 1, 0, 1, 2);
    return header;
}

QLayout* LuminancePanel::makeChartChoices(const Actions& actions)
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(ToneBar::inset, 0, ToneBar::inset, 0);
    row->setSpacing(2);
    const auto addButton = [row](QAction* action) {
        QToolButton* button = buttonFor(action);
        button->setFont(smallFont());
        button->setFixedHeight(3 * grid);
        row->addWidget(button);
        return button;
    };
    m_luminance = actions.luminanceChart;
    m_channels = actions.channelChart;
    m_profile = actions.profileChart;
    m_logarithmic = actions.logarithmicChart;
    for (QAction* action : {m_luminance, m_channels, m_profile, m_logarithmic}) {
        if (action == m_logarithmic)
            row->addStretch();
        addButton(action);
        connect(action, &QAction::toggled, this, &LuminancePanel::showChart);
    }

    auto* exports =
        new QAction(themedIcon(QStringLiteral("export")), tr("Export the chart or the figures"), this);
    auto* menu = new QMenu(this);
    menu->addActions({actions.exportChart, actions.exportFigures});
    QToolButton* button = addButton(exports);
    button->setIconSize({16, 16});
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return row;
}

void LuminancePanel::chooseWeights()
{
    m_customWeights->setVisible(m_weights->currentIndex() == Custom);
    if (m_weights->currentIndex() == Custom) {
        m_customWeights->setFocus();
        m_customWeights->selectAll();
        readCustomWeights();
    } else {
        m_document.setWeights(m_weights->currentIndex() == Rec709 ? Weights::rec709() : Weights::rec601());
    }
}

void LuminancePanel::readCustomWeights()
{
    if (m_weights->currentIndex() != Custom)
        return;
    try {
        m_document.setWeights(Weights::parse(m_customWeights->text().toStdString()));
    } catch (const std::exception&) {
        // The field goes back to the weights that the figures were measured with.
        m_customWeights->setText(toQt(m_document.probe().statistics.weights.name()));
        emit reported(currentFailure());
    }
}

void LuminancePanel::followProbe()
{
    const std::optional<Line>& line = m_document.probe().line;
    if (std::exchange(m_line, line) == line)
        return;
    if (line)
        m_profile->setChecked(true);
    else if (m_profile->isChecked())
        m_luminance->setChecked(true);
}

void LuminancePanel::showFigures()
{
    const Shown figures{m_preview.measurements(), m_preview.areMeasurementsCurrent()};
    if (std::exchange(m_tabled, figures) != figures && m_preview.measurements()) {
        m_table->showFigures(*m_preview.measurements(), figures.current);
        showCaption();
    }
    if (m_shown !=
        (m_profile->isChecked() ? Shown{m_preview.profile(), m_preview.isProfileCurrent()} : figures))
        showChart();
    emit chartChanged();
}

void LuminancePanel::showChart()
{
    ChartData shown;
    if (m_profile->isChecked()) {
        m_shown = {m_preview.profile(), m_preview.isProfileCurrent()};
        shown.kind = ChartData::Kind::Profile;
        if (m_preview.profile() && m_document.probe().line)
            shown = profileChart(*m_preview.profile());
    } else {
        m_shown = {m_preview.measurements(), m_preview.areMeasurementsCurrent()};
        if (m_preview.measurements())
            shown = histogramChart(*m_preview.measurements(), m_channels->isChecked(),
                                   m_logarithmic->isChecked());
    }
    m_toneBar->setHidden(m_profile->isChecked());
    m_logarithmic->setDisabled(m_profile->isChecked());
    m_plot->setChart(shown, m_shown.current);
    emit chartChanged();
}

void LuminancePanel::showCaption(const QString& readOut)
{
    QString text = readOut;
    if (m_draggingTones) {
        const TonalRange tones = m_document.tones();
        text = tr("Smoothing tones %1 to %2").arg(tones.low).arg(tones.high);
    } else if (text.isEmpty() && m_profile->isChecked() && !m_document.probe().line) {
        text = tr("Press L, and drag across an edge");
    } else if (text.isEmpty() && m_preview.measurements()) {
        const QString pixels =
            QLocale().toString(static_cast<qulonglong>(m_preview.measurements()->before.pixels));
        if (m_preview.areMeasurementsCurrent())
            m_scope = (m_document.probe().statistics.region ? tr("Rectangle: %1 pixels")
                                                            : tr("Whole image: %1 pixels"))
                          .arg(pixels);
        text = m_scope;
    }
    m_caption->setText(text);
}

} // namespace satin::gui
