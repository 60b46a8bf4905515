#include "gui/panels/white_balance_rows.h"

#include "gui/base/wording.h"
#include "gui/document/layers.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/slider_row.h"

#include <QGridLayout>
#include <QToolButton>

namespace satin::gui {
namespace {

SliderRow* balanceRowFor(const char* name, const Parameter& parameter, double curve, QObject* parent)
{
    return new SliderRow(name, translated(parameter.label), translated(parameter.explanation),
                         {parameter.minimum, parameter.maximum, parameter.standard.value(), curve}, parent);
}

} // namespace

WhiteBalanceRows::WhiteBalanceRows(Document& document, QAction* pick, QGridLayout& rows, QObject* parent)
    : QObject(parent), m_document(document),
      m_kind(new Picker(tr("White balance"))), m_firstRow{plainLabel(tr("White balance")), m_kind,
                                                          smallButtonFor(pick)},
      m_temperature(balanceRowFor("temperature", WhiteBalance::kelvinParameter(), 2, this)),
      m_tint(balanceRowFor("tint", WhiteBalance::tintParameter(), 1, this))
{
    m_kind->setObjectName(QStringLiteral("whiteBalance"));
    m_kind->addItems({tr("As shot"), tr("Automatic"), tr("Custom")});
    const int row = rows.rowCount();
    for (int column = 0; column < m_firstRow.size(); ++column)
        rows.addWidget(m_firstRow[column], row, column, column == 2 ? Qt::AlignRight : Qt::Alignment());

    connect(m_kind, &QComboBox::activated, this, [this](int index) {
        const auto kind = static_cast<WhiteBalance::Kind>(index);
        setWhiteBalance(m_document, kind == WhiteBalance::Kind::Stated ? shown() : WhiteBalance{kind});
    });
    for (const auto& [slider, part] :
         {std::pair(m_temperature, &WhiteBalance::kelvin), {m_tint, &WhiteBalance::tint}}) {
        slider->addTo(rows);
        connect(slider, &SliderRow::draggingChanged, &document, &Document::setGestureActive);
        connect(slider, &SliderRow::edited, this, [this, part = part](int value) {
            WhiteBalance balance = shown();
            balance.*part = value;
            setWhiteBalance(m_document, balance);
        });
    }
    connect(&document, &Document::editChanged, this, &WhiteBalanceRows::showBalance);
    showBalance();
}

WhiteBalance WhiteBalanceRows::shown() const
{
    const WhiteBalance asked = m_document.edit().development.whiteBalance;
    return asked.kind == WhiteBalance::Kind::Stated ? asked : m_document.photo()->whiteBalance.value();
}

void WhiteBalanceRows::showBalance()
{
    const bool hasBalance = m_document.photo() && m_document.photo()->whiteBalance;
    for (QWidget* widget : std::as_const(m_firstRow))
        widget->setVisible(hasBalance);
    m_temperature->setVisible(hasBalance);
    m_tint->setVisible(hasBalance);
    if (!hasBalance)
        return;
    m_kind->setCurrentIndex(static_cast<int>(m_document.edit().development.whiteBalance.kind));
    m_temperature->setValue(shown().kelvin);
    m_tint->setValue(shown().tint);
}

} // namespace satin::gui
