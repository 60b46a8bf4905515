#include "gui/panels/figures_table.h"

#include "gui/base/qt_types.h"
#include "gui/panels/figure_text.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QGridLayout>
#include <QToolButton>

#include <cmath>

namespace satin::gui {
namespace {

QGridLayout* tableLayout()
{
    auto* layout = new QGridLayout;
    layout->setContentsMargins({});
    layout->setHorizontalSpacing(0);
    layout->setVerticalSpacing(3);
    layout->setColumnStretch(0, 1);
    layout->setColumnMinimumWidth(1, 10 * grid);
    layout->setColumnMinimumWidth(2, 11 * grid);
    return layout;
}

ElidedLabel* addName(QGridLayout& layout, int row, const QString& label, const QString& toolTip)
{
    auto* name = new ElidedLabel("muted");
    name->setFont(smallFont());
    name->setText(label);
    name->setToolTip(plainToolTip(toolTip));
    layout.addWidget(name, row, 0);
    return name;
}

void addGap(QGridLayout& layout)
{
    layout.setRowMinimumHeight(layout.rowCount(), grid);
}

} // namespace

void FiguresTable::Row::setVisible(bool isVisible) const
{
    for (QLabel* label : {title, before, after})
        label->setVisible(isVisible);
}

FiguresTable::FiguresTable()
{
    QGridLayout* mainRows = tableLayout();
    QGridLayout* furtherRows = tableLayout();
    addMainRows(*mainRows);
    addFurtherRows(*furtherRows);
    auto* further = new QWidget;
    further->setLayout(furtherRows);

    QToolButton* more = disclosureButton(tr("All figures"), further);
    more->setObjectName(QStringLiteral("moreFigures"));
    more->setFont(smallFont());
    connect(more, &QToolButton::toggled, this, &FiguresTable::linearWanted);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addLayout(mainRows);
    mainRows->addWidget(more, 0, 0, Qt::AlignLeft);
    layout->addWidget(further);
}

void FiguresTable::showFigures(const BeforeAndAfter& measurements, bool current)
{
    for (const Row& row : m_rows) {
        row.before->setText(measurements.before.figures
                                ? row.cell(measurements.before, *measurements.before.figures)
                                : absentText());
        row.after->setText(measurements.after.figures
                               ? row.cell(measurements.after, *measurements.after.figures)
                               : absentText());
    }
    for (const Row& row : m_colourRows)
        row.setVisible(measurements.before.format.colourCount() == 3);
    const bool isAbsolute = measurements.before.light && measurements.before.light->candelasAtOne;
    m_linearMean->setText(isAbsolute ? tr("Mean, cd/m²") : tr("Linear mean"));
    m_logAverage->setText(isAbsolute ? tr("Log-avg., cd/m²") : tr("Log-average"));
    m_brightest.setVisible(isAbsolute);
    const std::optional<double> psnr = measurements.psnr;
    if (psnr && std::isinf(*psnr))
        m_psnr->setText(tr("unchanged"));
    else
        m_psnr->setText(psnr ? tr("%1 dB").arg(decimalText(psnr)) : absentText());
    for (QLabel* cell : m_cells)
        cell->setEnabled(current);
}

QLabel* FiguresTable::addCell(QGridLayout& layout, int row, int column, const QString& name)
{
    QLabel* cell = plainLabel(absentText());
    cell->setObjectName(name);
    cell->setFont(smallFont());
    cell->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    cell->setTextInteractionFlags(Qt::TextSelectableByMouse);
    cell->setFocusPolicy(Qt::NoFocus);
    layout.addWidget(cell, row, column);
    m_cells << cell;
    return cell;
}

FiguresTable::Row FiguresTable::addRow(QGridLayout& layout, const char* name, const QString& label,
                                       const QString& toolTip, Cell cell)
{
    const int row = layout.rowCount();
    QLabel* title = addName(layout, row, label, toolTip);
    QLabel* before = addCell(layout, row, 1, QLatin1String(name) + QStringLiteral("Before"));
    QLabel* after = addCell(layout, row, 2, QLatin1String(name) + QStringLiteral("After"));
    before->setAccessibleDescription(tr("%1 before").arg(label));
    after->setAccessibleDescription(tr("%1 after").arg(label));
    return m_rows.emplace_back(Row{std::move(cell), title, before, after});
}

void FiguresTable::addMainRows(QGridLayout& layout)
{
    // The headings are the chart's legend too: a grey fill and an accent line.
    QLabel* before = plainLabel(QStringLiteral("■ ") + tr("Before"), "muted");
    QLabel* after = plainLabel(QStringLiteral("━ ") + tr("After"), "accent");
    before->setFont(smallFont());
    after->setFont(smallFont());
    layout.addWidget(before, 0, 1, Qt::AlignRight);
    layout.addWidget(after, 0, 2, Qt::AlignRight);

    addRow(layout, "mean", tr("Mean"), tr("The average luminance."),
           [](const Of& of, const Figures&) { return averageText(of.values.mean); });
}

void FiguresTable::addFurtherRows(QGridLayout& layout)
{
    addRow(layout, "deviation", tr("Std. deviation"),
           tr("How widely luminance spreads: the overall contrast."),
           [](const Of& of, const Figures&) { return averageText(of.values.stddev); });
    addRow(layout, "median", tr("Median"), tr("Half of the pixels are this dark or darker."),
           [](const Of& of, const Figures&) { return singleText(of.values.median); });
    addRow(layout, "range", tr("Min–max"), tr("The darkest and the lightest pixel."),
           [](const Of& of, const Figures&) { return spanText(of.values.min, of.values.max); });
    addRow(layout, "noise", tr("Noise"),
           tr("The standard deviation of the noise, from fine grain to blotches, estimated in the flattest "
              "areas."),
           [](const Of& of, const Figures&) { return averageText(of.values.noise); });
    const int row = layout.rowCount();
    addName(layout, row, tr("PSNR"),
            tr("How close the result is to the original. Higher means less change."));
    m_psnr = addCell(layout, row, 2, QStringLiteral("psnr"));
    m_psnr->setAccessibleDescription(tr("PSNR"));
    addGap(layout);
    addRow(layout, "black", tr("Pure black"), tr("The share of pixels that are clipped to black."),
           [](const Of&, const Figures& of) { return percentageText(of.clippedBlack); });
    addRow(layout, "white", tr("Pure white"), tr("The share of pixels that are clipped to white."),
           [](const Of&, const Figures& of) { return percentageText(of.clippedWhite); });
    const std::array<const char*, 3> highNames{"highRed", "highGreen", "highBlue"};
    const std::array<const char*, 3> lowNames{"lowRed", "lowGreen", "lowBlue"};
    const std::array highLabels{tr("Red blown"), tr("Green blown"), tr("Blue blown")};
    const std::array lowLabels{tr("Red at zero"), tr("Green at zero"), tr("Blue at zero")};
    for (std::size_t channel = 0; channel < 3; ++channel)
        m_colourRows.push_back(addRow(
            layout, highNames.at(channel), highLabels.at(channel),
            tr("The share of pixels in which this channel is at its highest level."),
            [channel](const Of&, const Figures& of) { return percentageText(of.clippedHigh.at(channel)); }));
    for (std::size_t channel = 0; channel < 3; ++channel)
        m_colourRows.push_back(addRow(
            layout, lowNames.at(channel), lowLabels.at(channel),
            tr("The share of pixels in which this channel is at its lowest level."),
            [channel](const Of&, const Figures& of) { return percentageText(of.clippedLow.at(channel)); }));
    addGap(layout);
    addRow(layout, "outer", tr("1%–99%"), tr("The 1st and the 99th percentile."),
           [](const Of& of, const Figures&) { return spanText(of.values.p1, of.values.p99); });
    addRow(layout, "inner", tr("5%–95%"), tr("The 5th and the 95th percentile."),
           [](const Of& of, const Figures&) { return spanText(of.values.p5, of.values.p95); });
    addRow(layout, "entropy", tr("Entropy"), tr("The information in the histogram, in bits a pixel."),
           [](const Of&, const Figures& of) { return decimalText(of.entropy, 3); });
    const auto addChannel = [&](const char* name, const QString& label, std::size_t channel) {
        m_colourRows.push_back(addRow(
            layout, name, label, tr("The average of one channel."), [channel](const Of& of, const Figures&) {
                return averageText(of.values.channelMeans.at(channel % of.values.channelMeans.size()));
            }));
    };
    addChannel("red", tr("Mean red"), 0);
    addChannel("green", tr("Mean green"), 1);
    addChannel("blue", tr("Mean blue"), 2);
    addGap(layout);
    addLightRows(layout);
}

void FiguresTable::addLightRows(QGridLayout& layout)
{
    const auto cellFor = [](double LightFigures::*figure) {
        return [figure](const Of& of, const Figures&) {
            return of.light ? lightText(*of.light.*figure, of.light->candelasAtOne) : absentText();
        };
    };
    m_linearMean = addRow(layout, "linear", tr("Linear mean"),
                          tr("The average light, by the picture's own curve and primaries. White is 1, and "
                             "PQ pictures read in cd/m²."),
                          cellFor(&LightFigures::mean))
                       .title;
    m_logAverage = addRow(layout, "logAverage", tr("Log-average"),
                          tr("The geometric mean of the light: the picture's key. A grey card is 0.18."),
                          cellFor(&LightFigures::logAverage))
                       .title;
    m_brightest = addRow(layout, "brightest", tr("Brightest, cd/m²"), tr("The light of the brightest pixel."),
                         cellFor(&LightFigures::max));
    addRow(
        layout, "stops", tr("Range in stops"), tr("From the 1st to the 99th percentile of the light."),
        [](const Of& of, const Figures&) { return of.light ? decimalText(of.light->stops) : absentText(); });
}

} // namespace satin::gui
