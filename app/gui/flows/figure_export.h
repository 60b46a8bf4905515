#pragma once

#include "gui/charts/chart_data.h"
#include "gui/flows/flow.h"

namespace satin::gui {

class Preview;

/// Saves the chart as PNG or PDF and the figures as CSV or JSON, by the file's extension. Figures that are
/// not current are never saved.
class FigureExport : public Flow {
    Q_OBJECT

public:
    FigureExport(const FlowContext& context, const Preview& preview) : Flow(context), m_preview(preview) {}

    void askToSaveChart(const ChartData& chart);
    void saveChart(const Path& file, const ChartData& chart);

    void askToSaveFigures();
    /// One row, or one object, for before and one for after.
    void saveFigures(const Path& file);

private:
    void write(const Path& file, std::string_view contents);

    const Preview& m_preview;
};

} // namespace satin::gui
