#include "gui/panels/measure_panel.h"

#include "gui/actions/actions.h"
#include "gui/charts/plot.h"
#include "gui/document/named_marks.h"
#include "gui/panels/figures_table.h"
#include "gui/panels/mark_list.h"
#include "gui/preview/preview.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/fold_button.h"
#include "gui/widgets/theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace satin::gui {
namespace {

enum WeightsEntry { Rec709, Rec601, Custom };

QToolButton* smallButton(QToolButton* button)
{
    button->setFont(smallFont());
    button->setFixedHeight(3 * grid);
    return button;
}

QToolButton* menuButton(const char* icon, const QString& name, const QList<QAction*>& actions)
{
    QToolButton* button = smallButton(new QToolButton);
    button->setIcon(themedIcon(QLatin1String(icon)));
    button->setIconSize({16, 16});
    button->setToolTip(name);
    button->setAccessibleName(name);
    button->setMenu(new QMenu(button));
    button->menu()->addActions(actions);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

} // namespace

MeasurePanel::MeasurePanel(Document& document, const Preview& preview, const Actions& actions)
    : m_document(document), m_preview(preview), m_actions(actions),
      m_weights(new Picker(tr("Luminance weights"))),
      m_customWeights(new QLineEdit(QStringLiteral("1, 1, 1"))), m_plot(new Plot),
      m_caption(new ElidedLabel("muted")), m_table(new FiguresTable), m_marks(new MarkList(document))
{
    m_plot->setMinimumHeight(9 * grid);
    m_plot->setMaximumHeight(30 * grid);
    m_caption->setFont(smallFont());
    m_caption->setObjectName(QStringLiteral("chartCaption"));

    auto* body = new QWidget;
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(2 * grid, grid, 2 * grid, grid);
    outer->setSpacing(0);
    outer->addLayout(makeHeader(body));
    outer->addWidget(body, 1);
    outer->addStretch();

    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addSpacing(grid / 2);
    layout->addLayout(makeChartChoices());
    layout->addSpacing(grid / 2);
    layout->addWidget(m_plot, 100);

    layout->addLayout(makeCaptionRow());
    layout->addWidget(m_table);
    layout->addSpacing(grid / 2);
    layout->addWidget(m_marks);
    layout->addStretch(1);

    connect(&document, &Document::selectedLayerChanged, this,
            [this] { m_plot->setTones(m_document.tones()); });
    connect(&document, &Document::probeChanged, this, &MeasurePanel::followProbe);
    connect(&preview, &Preview::figuresChanged, this, &MeasurePanel::showFigures);
    connect(&document, &Document::editChanged, this, &MeasurePanel::followProbe);
    connect(actions.keepRectangle, &QAction::triggered, this, [this] {
        if (const std::optional<Rect> region = m_document.probe().statistics.region)
            keepMark(*region);
    });
    connect(m_plot, &Plot::readOutChanged, this, &MeasurePanel::showCaption);
    connect(m_table, &FiguresTable::linearWanted, &document, &Document::setLinear);
    followProbe();
}

const ChartData& MeasurePanel::chart() const
{
    return m_plot->chart();
}

void MeasurePanel::keepMark(Rect rect)
{
    if (!addMark(m_document, rect))
        emit reported(
            {Report::Kind::Note,
             tr("A picture keeps %1 regions and points at most. Remove one first.").arg(Edit::maximumMarks)});
}

QLayout* MeasurePanel::makeHeader(QWidget* body)
{
    m_weights->setObjectName(QStringLiteral("weights"));
    m_weights->addItems({QStringLiteral("Rec. 709"), QStringLiteral("Rec. 601"), tr("Custom")});
    m_weights->setToolTip(tr("How much red, green and blue count in luminance"));
    m_weights->setFixedWidth(14 * grid);
    m_customWeights->setObjectName(QStringLiteral("customWeights"));
    m_customWeights->setAccessibleName(tr("Weights of red, green and blue"));
    m_customWeights->setToolTip(m_customWeights->accessibleName());
    m_customWeights->setPlaceholderText(tr("red, green, blue"));
    m_customWeights->hide();
    connect(m_weights, &QComboBox::activated, this, &MeasurePanel::chooseWeights);
    connect(m_customWeights, &QLineEdit::editingFinished, this, &MeasurePanel::readCustomWeights);

    auto* header = new QGridLayout;
    header->setSpacing(grid / 2);
    header->addWidget(new FoldButton("luminance", headingLabel(tr("Measure")), body), 0, 0);
    header->addWidget(m_weights, 0, 1);
    header->addWidget(m_customWeights, 1, 0, 1, 2);
    return header;
}

QLayout* MeasurePanel::makeChartChoices()
{
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (QAction* action : {m_actions.luminanceChart, m_actions.channelChart, m_actions.profileChart})
        row->addWidget(smallButton(buttonFor(action)));
    m_moreCharts = menuButton(
        "expanded", tr("More charts"),
        {m_actions.waveformChart, m_actions.paradeChart, m_actions.noiseChart, m_actions.spectrumChart});
    m_moreCharts->setObjectName(QStringLiteral("moreCharts"));
    row->addWidget(m_moreCharts);
    row->addStretch();
    QToolButton* logarithmic = smallButton(buttonFor(m_actions.logarithmicChart));
    row->addWidget(logarithmic);
    row->addWidget(menuButton("export", tr("Export the chart or the figures"),
                              {m_actions.exportChart, m_actions.exportFigures}));

    for (const QAction* action : m_actions.charts->actions()) {
        connect(action, &QAction::toggled, this, [this](bool isChecked) {
            if (isChecked)
                chooseChart();
        });
    }
    connect(m_actions.logarithmicChart, &QAction::toggled, this, &MeasurePanel::showChart);
    connect(m_actions.logarithmicChart, &QAction::enabledChanged, logarithmic, &QWidget::setVisible);
    return row;
}

QLayout* MeasurePanel::makeCaptionRow()
{
    QPushButton* keep = pushButtonFor(m_actions.keepRectangle, tr("Keep"), "link");
    keep->setObjectName(QStringLiteral("keepRegion"));
    keep->setFont(smallFont());
    connect(m_actions.keepRectangle, &QAction::enabledChanged, keep, &QWidget::setVisible);

    auto* row = new QHBoxLayout;
    row->setSpacing(grid / 2);
    row->addWidget(m_caption, 1);
    row->addWidget(keep);
    row->addWidget(menuButton("expanded", tr("Choose what to measure"),
                              {m_actions.rectangle, m_actions.point, m_actions.insideMask, m_actions.zones,
                               m_actions.sliderScale}));
    return row;
}

void MeasurePanel::chooseChart()
{
    const QAction* chosen = m_actions.charts->checkedAction();
    const bool isFromMenu = m_moreCharts->menu()->actions().contains(chosen);
    m_moreCharts->setText(chosen->iconText());
    m_moreCharts->setToolButtonStyle(isFromMenu ? Qt::ToolButtonTextOnly : Qt::ToolButtonIconOnly);
    setStyleFlag(*m_moreCharts, "lit", isFromMenu);
    const bool isHistogram = chosen == m_actions.luminanceChart || chosen == m_actions.channelChart;

    m_actions.logarithmicChart->setEnabled(isHistogram);
    m_document.setScope(chosen == m_actions.waveformChart ? Scope::Waveform
                        : chosen == m_actions.paradeChart ? Scope::Parade
                                                          : Scope::None);
    showChart();
}

void MeasurePanel::chooseWeights()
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

void MeasurePanel::readCustomWeights()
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

void MeasurePanel::followProbe()
{
    m_actions.keepRectangle->setEnabled(m_document.probe().statistics.region && !measuredMark(m_document));
    showCaption();
    const std::optional<Line>& line = m_document.probe().line;
    if (std::exchange(m_line, line) == line)
        return;
    if (line)
        m_actions.profileChart->setChecked(true);
    else if (m_actions.profileChart->isChecked())
        m_actions.luminanceChart->setChecked(true);
}

void MeasurePanel::showFigures()
{
    const Latest<Measurements>& figures = m_preview.measurements();
    if (std::exchange(m_tabled, figures) != figures && figures.value) {
        m_table->showFigures(*figures.value, figures.isCurrent);
        m_marks->showFigures(figures);
        showCaption();
    }
    if (m_shown != chartSource())
        showChart();
    emit chartChanged();
}

MeasurePanel::Shown MeasurePanel::chartSource() const
{
    const auto shown = [](const auto& latest) { return Shown{latest.value, latest.isCurrent}; };
    if (m_actions.profileChart->isChecked())
        return shown(m_preview.profile());
    return m_document.probe().scope == Scope::None ? shown(m_preview.measurements())
                                                   : shown(m_preview.waveforms());
}

ChartData MeasurePanel::chosenChart() const
{
    const bool isProfile = m_actions.profileChart->isChecked();
    if (!chartSource().source || (isProfile && !m_document.probe().line))
        return {.kind = isProfile ? ChartData::Kind::Profile : ChartData::Kind::Histogram};
    if (isProfile)
        return profileChart(*m_preview.profile().value);
    if (m_document.probe().scope != Scope::None)
        return waveformChart(m_preview.waveforms().value);
    const Measurements& measurements = *m_preview.measurements().value;
    if (m_actions.noiseChart->isChecked())
        return noiseByBrightnessChart(measurements);
    if (m_actions.spectrumChart->isChecked())
        return noiseSpectrumChart(measurements);
    return histogramChart(measurements, m_actions.channelChart->isChecked(),
                          m_actions.logarithmicChart->isChecked());
}

void MeasurePanel::showChart()
{
    m_shown = chartSource();
    m_plot->setChart(chosenChart(), m_shown.current);
    emit chartChanged();
}

QString MeasurePanel::scopeText(const Measurements& measurements) const
{
    const PictureStatistics& before = measurements.before;
    const QString pixels = QLocale().toString(static_cast<qulonglong>(before.pixels));
    if (before.isInsideMask)
        return before.pixels == 0 ? tr("The mask is empty here")
                                  : tr("Inside the mask: %1 pixels").arg(pixels);
    if (m_document.probe().isInsideMask)
        return tr("The layer has no mask: %1 pixels").arg(pixels);
    if (const Mark* mark = measuredMark(m_document)) {
        return mark->isPoint()
                   ? tr("%1, at %2, %3")
                         .arg(toQt(mark->name), QString::number(mark->rect.x), QString::number(mark->rect.y))
                   : tr("%1: %2 pixels").arg(toQt(mark->name), pixels);
    }
    return (m_document.probe().statistics.region ? tr("Rectangle: %1 pixels")
                                                 : tr("Whole picture: %1 pixels"))
        .arg(pixels);
}

void MeasurePanel::showCaption(const QString& readOut)
{
    const Latest<Measurements>& figures = m_preview.measurements();
    if (figures.isCurrent)
        m_scope = scopeText(*figures.value);
    const bool showsNoise = m_actions.noiseChart->isChecked() || m_actions.spectrumChart->isChecked();
    QString text = readOut;
    if (text.isEmpty() && m_actions.profileChart->isChecked() && !m_document.probe().line) {
        text = tr("Press L, and drag across an edge");
    } else if (showsNoise && figures.isCurrent && figures.value->before.pixels > 0 && chart().isEmpty()) {
        text = tr("Too few pixels to chart the noise");
    } else if (text.isEmpty()) {
        text = m_scope;
    }
    m_caption->setText(text);
}

} // namespace satin::gui
