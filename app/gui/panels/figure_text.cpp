#include "gui/panels/figure_text.h"

#include <QLocale>

#include <cmath>

namespace satin::gui {

QString absentText()
{
    return QStringLiteral("–");
}

QString decimalText(std::optional<double> value, int places)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return value ? locale.toString(*value, 'f', *value < 1000 ? places : 1) : absentText();
}

QString singleText(double value, int figures)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return locale.toString(value, 'g', value == std::trunc(value) && std::abs(value) < 1e5 ? 5 : figures);
}

QString averageText(std::optional<double> value)
{
    const bool suitsPlaces = !value || *value == 0 || (std::abs(*value) >= 0.1 && std::abs(*value) < 1e5);
    return suitsPlaces ? decimalText(value) : singleText(*value);
}

QString spanText(double low, double high)
{
    // Both must fit one column, so the smaller end gets only the decimals of the larger.
    const double largest = std::max({std::abs(low), std::abs(high), std::numeric_limits<double>::min()});
    const double step = std::pow(10, std::floor(std::log10(largest)) - 2);
    const auto end = [&](double value) {
        return singleText(value == std::trunc(value) ? value : std::round(value / step) * step + 0.0, 3);
    };
    return end(low) + (low < 0 ? QStringLiteral(" – ") : QStringLiteral("–")) + end(high);
}

QString percentageText(double share)
{
    // A few clipped pixels must not read as none.
    constexpr double least = 0.0001;
    QString text = decimalText(100 * std::max(share, least)) + u'%';
    if (share >= least)
        return text;
    return share == 0 ? QStringLiteral("0") : u'<' + text;
}

QString lightText(double light, std::optional<double> candelasAtOne)
{
    if (candelasAtOne)
        return singleText(light * *candelasAtOne);
    return light > 0 && light < 0.001 ? singleText(light, 2) : decimalText(light, 4);
}

} // namespace satin::gui
