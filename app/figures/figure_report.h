#pragma once

// What the window's Export Figures writes; docs/measuring.md describes both forms. Any thread may call.

#include "edit/edit.h"
#include "figures/picture_statistics.h"

namespace satin {

/// One area of a picture, before and after an edit.
struct BeforeAndAfter {
    PictureStatistics before;
    PictureStatistics after;
    /// In decibels.
    std::optional<double> psnr;
};

/// The numbers behind a chart, in columns of one length. NaN is a missing value.
struct ChartTable {
    struct Column {
        std::string name;
        std::vector<double> values;
    };

    std::string name;
    std::vector<Column> columns;
};

struct FigureReport {
    struct Entry {
        /// The name of a mark, or empty.
        std::string mark;
        BeforeAndAfter figures;
    };

    std::string picture;
    Size size;
    Edit edit;
    std::vector<Entry> entries;
    std::vector<ChartTable> charts;
};

std::string reportJson(const FigureReport& report);
std::string reportCsv(const FigureReport& report);
std::string chartCsv(const ChartTable& chart);

} // namespace satin
