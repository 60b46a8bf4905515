#pragma once

// Figures as texts that fit a narrow column, in the user's locale.

#include <QString>

#include <optional>

namespace satin::gui {

QString absentText();
/// Five figures are as many as the column holds at 16 bits.
QString decimalText(std::optional<double> value, int places = 2);
/// A level as it is, and a measurement to so many figures.
QString singleText(double value, int figures = 4);
/// To two places, unless that would be too many or too few.
QString averageText(std::optional<double> value);
QString spanText(double low, double high);
/// From a share of 0 to 1.
QString percentageText(double share);
/// From 0 to 1, or in cd/m2 if those are known.
QString lightText(double light, std::optional<double> candelasAtOne);

} // namespace satin::gui
