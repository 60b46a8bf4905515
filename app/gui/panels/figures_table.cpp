#include "gui/panels/figures_table.h"

#include "gui/base/qt_types.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QGridLayout>
#include <QToolButton>

#include <cmath>

namespace satin::gui {
namespace {

const QString absent = QStringLiteral("–");

/// Five figures are as many as the column holds at 16 bits.
QString decimal(std::optional<double> value, int places = 2)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return value ? locale.toString(*value, 'f', *value < 1000 ? places : 1) : absent;
}

/// A level as it is, and a measurement to so many figures.
QString single(double value, int figures = 4)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return locale.toString(value, 'g', value == std::trunc(value) && std::abs(value) < 1e5 ? 5 : figures);
}

/// Two places would be too many or too few for some measurements.
QString average(std::optional<double> value)
{
    const bool suitsPlaces = !value || *value == 0 || (std::abs(*value) >= 0.1 && std::abs(*value) < 1e5);
    return suitsPlaces ? decimal(value) : single(*value);
}

QString span(double low, double high)
{
    // Both must fit one column, so the smaller end gets only the decimals of the larger.
    const double largest = std::max({std::abs(low), std::abs(high), std::numeric_limits<double>::min()});
    const double step = std::pow(10, std::floor(std::log10(largest)) - 2);
    const auto end = [&](double value) {
        return single(value == std::trunc(value) ? value : std::round(value / step) * step + 0.0, 3);
    };
    return end(low) + (low < 0 ? QStringLiteral(" – ") : QStringLiteral("–")) + end(high);
}

QString percentage(double share)
{
    // A few clipped pixels must not read as none.
    constexpr double least = 0.0001;
    QString text = decimal(100 * std::max(share, least)) + u'%';
    if (share >= least)
        return text;
    return share == 0 ? QStringLiteral("0") : u'<' + text;
}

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

void addName(QGridLayout& layout, int row, const QString& label, const QString& toolTip)
{
    auto* name = new ElidedLabel("muted");
    name->setFont(smallFont());
    name->setText(label);
    name->setToolTip(plainToolTip(toolTip));
    layout.addWidget(name, row, 0);
}

} // namespace

FiguresTable::FiguresTable()
{
    QGridLayout* mainRows = tableLayout();
    QGridLayout* furtherRows = tableLayout();
    addMainRows(*mainRows);
    addFurtherRows(*furtherRows);
    auto* further = new QWidget;
    further->setLayout(furtherRows);

    QToolButton* more = disclosureButton(tr("More"), further);
    more->setObjectName(QStringLiteral("moreFigures"));
    more->setAccessibleName(tr("More figures"));
    connect(more, &QToolButton::toggled, this, &FiguresTable::linearWanted);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addLayout(mainRows);
    layout->addWidget(more, 0, Qt::AlignLeft);
    layout->addWidget(further);
}

void FiguresTable::showFigures(const Measurements& measurements, bool current)
{
    for (const Row& row : m_rows) {
        row.before->setText(measurements.before.figures
                                ? row.cell(measurements.before.values, *measurements.before.figures)
                                : absent);
        row.after->setText(measurements.after.figures
                               ? row.cell(measurements.after.values, *measurements.after.figures)
                               : absent);
    }
    const std::optional<double> psnr = measurements.psnr;
    if (psnr && std::isinf(*psnr))
        m_psnr->setText(tr("unchanged"));
    else
        m_psnr->setText(psnr ? tr("%1 dB").arg(decimal(psnr)) : absent);
    for (QLabel* cell : m_cells)
        cell->setEnabled(current);
}

QLabel* FiguresTable::addCell(QGridLayout& layout, int row, int column, const QString& name)
{
    QLabel* cell = plainLabel(absent);
    cell->setObjectName(name);
    cell->setFont(smallFont());
    cell->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    cell->setTextInteractionFlags(Qt::TextSelectableByMouse);
    cell->setFocusPolicy(Qt::NoFocus);
    layout.addWidget(cell, row, column);
    m_cells << cell;
    return cell;
}

void FiguresTable::addRow(QGridLayout& layout, const char* name, const QString& label, const QString& toolTip,
                          Cell cell)
{
    const int row = layout.rowCount();
    addName(layout, row, label, toolTip);
    QLabel* before = addCell(layout, row, 1, QLatin1String(name) + QStringLiteral("Before"));
    QLabel* after = addCell(layout, row, 2, QLatin1String(name) + QStringLiteral("After"));
    before->setAccessibleDescription(tr("%1 before").arg(label));
    after->setAccessibleDescription(tr("%1 after").arg(label));
    m_rows.push_back({std::move(cell), before, after});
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
           [](const io::Values& of, const Figures&) { return average(of.mean); });
    addRow(layout, "deviation", tr("Std. deviation"),
           tr("How widely luminance spreads: the overall contrast."),
           [](const io::Values& of, const Figures&) { return average(of.stddev); });
    addRow(layout, "median", tr("Median"), tr("Half of the pixels are this dark or darker."),
           [](const io::Values& of, const Figures&) { return single(of.median); });
    addRow(layout, "range", tr("Min–max"), tr("The darkest and the lightest pixel."),
           [](const io::Values& of, const Figures&) { return span(of.min, of.max); });
    addRow(layout, "noise", tr("Noise"),
           tr("The standard deviation of the noise, from fine grain to blotches, estimated in the flattest "
              "areas."),
           [](const io::Values& of, const Figures&) { return average(of.noise); });
    const int row = layout.rowCount();
    addName(layout, row, tr("PSNR"),
            tr("How close the result is to the original. Higher means less change."));
    m_psnr = addCell(layout, row, 2, QStringLiteral("psnr"));
    m_psnr->setAccessibleDescription(tr("PSNR"));
}

void FiguresTable::addFurtherRows(QGridLayout& layout)
{
    addRow(layout, "black", tr("Pure black"), tr("The share of pixels that are clipped to black."),
           [](const io::Values&, const Figures& of) { return percentage(of.clippedBlack); });
    addRow(layout, "white", tr("Pure white"), tr("The share of pixels that are clipped to white."),
           [](const io::Values&, const Figures& of) { return percentage(of.clippedWhite); });
    addRow(layout, "outer", tr("1%–99%"), tr("The 1st and the 99th percentile."),
           [](const io::Values& of, const Figures&) { return span(of.p1, of.p99); });
    addRow(layout, "inner", tr("5%–95%"), tr("The 5th and the 95th percentile."),
           [](const io::Values& of, const Figures&) { return span(of.p5, of.p95); });
    addRow(layout, "entropy", tr("Entropy"), tr("The information in the histogram, in bits a pixel."),
           [](const io::Values&, const Figures& of) { return decimal(of.entropy, 3); });
    const auto addChannel = [&](const char* name, const QString& label, std::size_t channel) {
        addRow(layout, name, label, tr("The average of one channel."),
               [channel](const io::Values& of, const Figures&) {
                   return of.channelMeans.size() == 3 ? average(of.channelMeans[channel]) : absent;
               });
    };
    addChannel("red", tr("Mean red"), 0);
    addChannel("green", tr("Mean green"), 1);
    addChannel("blue", tr("Mean blue"), 2);
    addRow(layout, "linear", tr("Linear mean"),
           tr("The average light, from 0 to 1, by the picture's own curve and primaries."),
           [](const io::Values&, const Figures& of) { return decimal(of.linearMean, 4); });
}

} // namespace satin::gui
