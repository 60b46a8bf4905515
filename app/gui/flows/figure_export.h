#pragma once

#include "gui/charts/chart_data.h"
#include "gui/flows/flow.h"

namespace satin::gui {

class Preview;

/// Saves the chart as PNG, PDF or CSV and the figures as CSV or JSON, by the file's extension. Figures that
/// are not current are never saved.
class FigureExport : public Flow {
    Q_OBJECT

public:
    FigureExport(const FlowContext& context, const Preview& preview) : Flow(context), m_preview(preview) {}

    void askToSaveChart(const ChartData& chart);
    void saveChart(const Path& file, const ChartData& chart);

    void askToSaveFigures(const ChartData& chart);
    /// Before and after for the table and each mark, then the line's profile, and the chart unless it is a
    /// histogram.
    void saveFigures(const Path& file, const ChartData& chart);

private:
    FigureReport reportWith(const ChartData& chart) const;
    void write(const Path& file, std::string_view contents);

    const Preview& m_preview;
};

} // namespace satin::gui
