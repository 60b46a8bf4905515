#include "gui/flows/figure_export.h"

#include "base/text.h"
#include "files/mask_file.h"
#include "gui/charts/chart_table.h"
#include "gui/charts/drawing.h"
#include "gui/document/named_marks.h"
#include "gui/preview/preview.h"
#include "storage/output_file.h"

namespace satin::gui {

void FigureExport::askToSaveChart(const ChartData& chart)
{
    const Path file = askFileToSave(
        tr("Export Chart"), Preferences::Folder::Exports, photoStem() + QStringLiteral("-chart"),
        {QStringLiteral("PNG (*.png)"), QStringLiteral("PDF (*.pdf)"), QStringLiteral("CSV (*.csv)")});
    if (!file.empty())
        saveChart(file, chart);
}

void FigureExport::saveChart(const Path& file, const ChartData& chart)
{
    const std::string extension = lowered(file.extension().string());
    if (extension == ".png" || extension == ".pdf")
        write(file, (extension == ".pdf" ? chartAsPdf(chart) : chartAsPng(chart)).toStdString());
    else if (extension == ".csv")
        write(file, chartCsv(tableOf(chart)));
    else
        emit reported({Report::Kind::Error, tr("A chart's name must end in .png, .pdf or .csv.")});
}

void FigureExport::askToSaveFigures(const ChartData& chart)
{
    const Path file = askFileToSave(tr("Export Figures"), Preferences::Folder::Exports,
                                    photoStem() + QStringLiteral("-figures"),
                                    {QStringLiteral("CSV (*.csv)"), QStringLiteral("JSON (*.json)")});
    if (!file.empty())
        saveFigures(file, chart);
}

void FigureExport::saveFigures(const Path& file, const ChartData& chart)
{
    const std::string extension = lowered(file.extension().string());
    if (extension != ".csv" && extension != ".json") {
        emit reported({Report::Kind::Error, tr("The figures' name must end in .csv or .json.")});
        return;
    }
    if (!m_preview.areFiguresCurrent()) {
        emit reported(
            {Report::Kind::Error, tr("The figures are still being measured. Try again in a moment.")});
        return;
    }
    write(file, (extension == ".csv" ? reportCsv : reportJson)(reportWith(chart)));
}

FigureReport FigureExport::reportWith(const ChartData& chart) const
{
    const Photo& photo = *document().photo();
    const Measurements& measured = *m_preview.measurements().value;
    FigureReport report{photo.name.toStdString(), photo.image().size(), m_preview.measuredEdit()};
    for (Layer& layer : report.edit.layers) {
        const Path file = document().fileOf(layer.mask);
        if (layer.mask.exists())
            layer.mask.setFile(file.empty() ? Path(embeddedMaskName) : file);
    }
    const Mark* shown = measured.before.isInsideMask ? nullptr : measuredMark(document());
    report.entries.push_back({shown ? shown->name : "", {measured.before, measured.after, measured.psnr}});
    for (const Mark& mark : document().edit().marks) {
        const BeforeAndAfter* figures = measured.ofMark(mark.rect);
        if (figures && &mark != shown)
            report.entries.push_back({mark.name, *figures});
    }
    if (document().probe().line)
        report.charts.push_back(tableOf(profileChart(*m_preview.profile().value)));
    if (!chart.isEmpty() && chart.kind != ChartData::Kind::Histogram &&
        chart.kind != ChartData::Kind::Profile)
        report.charts.push_back(tableOf(chart));
    return report;
}

void FigureExport::write(const Path& file, std::string_view contents)
{
    if (attempt([&] { writeFile(file, contents); }))
        emit reported({Report::Kind::Done, tr("Exported %1.").arg(shownPath(file))});
}

} // namespace satin::gui
