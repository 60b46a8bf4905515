#include "gui/flows/figure_export.h"

#include "base/text.h"
#include "gui/charts/plot.h"
#include "gui/preview/preview.h"
#include "io/common/output_file.h"
#include "io/statistics_text.h"

namespace satin::gui {

void FigureExport::askToSaveChart(const ChartData& chart)
{
    const Path file = askFileToSave(tr("Export Chart"), Preferences::Folder::Exports,
                                    photoStem() + QStringLiteral("-chart"),
                                    {QStringLiteral("PNG (*.png)"), QStringLiteral("PDF (*.pdf)")});
    if (!file.empty())
        saveChart(file, chart);
}

void FigureExport::saveChart(const Path& file, const ChartData& chart)
{
    const std::string extension = lowered(file.extension().native());
    if (extension == ".png" || extension == ".pdf")
        write(file, (extension == ".pdf" ? chartAsPdf(chart) : chartAsPng(chart)).toStdString());
    else
        emit reported({Report::Kind::Error, tr("A chart's name must end in .png or .pdf.")});
}

void FigureExport::askToSaveFigures()
{
    const Path file = askFileToSave(tr("Export Figures"), Preferences::Folder::Exports,
                                    photoStem() + QStringLiteral("-figures"),
                                    {QStringLiteral("CSV (*.csv)"), QStringLiteral("JSON (*.json)")});
    if (!file.empty())
        saveFigures(file);
}

void FigureExport::saveFigures(const Path& file)
{
    const std::string extension = lowered(file.extension().native());
    if (extension != ".csv" && extension != ".json") {
        emit reported({Report::Kind::Error, tr("The figures' name must end in .csv or .json.")});
        return;
    }
    if (!m_preview.areMeasurementsCurrent()) {
        emit reported(
            {Report::Kind::Error, tr("The figures are still being measured. Try again in a moment.")});
        return;
    }
    const Photo& photo = *document().photo();
    const Measurements& measured = *m_preview.measurements();
    const std::string name = photo.name.toStdString();
    const bool csv = extension == ".csv";
    const auto entry = csv ? io::statisticsCsvRow : io::statisticsJson;
    write(file, (csv ? io::statisticsCsvHeader() : "") +
                    entry(name + " (before)", photo.image().size(), measured.before) +
                    entry(name + " (after)", photo.image().size(), measured.after));
}

void FigureExport::write(const Path& file, std::string_view contents)
{
    if (attempt([&] { io::writeFile(file, contents); }))
        emit reported({Report::Kind::Done, tr("Exported %1.").arg(shownPath(file))});
}

} // namespace satin::gui
