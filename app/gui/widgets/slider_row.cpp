#include "gui/widgets/slider_row.h"

#include "base/text.h"
#include "gui/base/qt_types.h"
#include "gui/widgets/controls.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QSlider>
#include <QSpinBox>

#include <cmath>

namespace satin::gui {
namespace {

/// Takes a decimal point or a decimal comma in any locale, and leaves the window's one-letter keys alone.
class NumberBox : public QSpinBox {
public:
    explicit NumberBox(SliderScale scale) : m_perUnit(scale.perUnit)
    {
        setRange(scale.minimum, scale.maximum);
        setSingleStep(m_perUnit);
        setButtonSymbols(NoButtons);
        setAlignment(Qt::AlignRight);
        setKeyboardTracking(false);
        setFocusPolicy(Qt::StrongFocus);
        setFixedWidth(fontMetrics().horizontalAdvance(QStringLiteral("100 %")) + 2 * grid);
    }

    /// Shows `text` in place of the number, unless it is empty.
    void setStandIn(const QString& text)
    {
        if (std::exchange(m_standIn, text) != text)
            setSuffix(suffix()); // Has the text made anew.
    }

protected:
    QString textFromValue(int value) const override
    {
        if (!m_standIn.isEmpty())
            return m_standIn;
        QLocale plain = locale();
        plain.setNumberOptions(QLocale::OmitGroupSeparator);
        return plain.toString(static_cast<double>(value) / m_perUnit, 'f', value % m_perUnit == 0 ? 0 : 1);
    }

    int valueFromText(const QString& text) const override
    {
        const std::optional<double> typed = parse(text);
        return typed ? qRound(std::clamp<double>(*typed * m_perUnit, minimum(), maximum())) : value();
    }

    QValidator::State validate(QString& text, int& /*cursor*/) const override
    {
        return parse(text) ? QValidator::Acceptable : QValidator::Intermediate;
    }

    bool event(QEvent* event) override
    {
        if (event->type() == QEvent::ShortcutOverride && !edits(*static_cast<QKeyEvent*>(event)))
            return false;
        return QSpinBox::event(event);
    }

    void wheelEvent(QWheelEvent* event) override
    {
        hasFocus() ? QSpinBox::wheelEvent(event) : event->ignore();
    }

private:
    std::optional<double> parse(QString text) const
    {
        text.remove(suffix()).remove(u'%').replace(locale().negativeSign(), QStringLiteral("-"));
        text.replace(locale().decimalPoint(), QStringLiteral("."));
        for (QChar& character : text) {
            if (character.isDigit())
                character = QChar(u'0' + character.digitValue());
        }
        return parseDecimal(text.trimmed().toStdString());
    }

    bool edits(const QKeyEvent& key) const
    {
        if (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo) ||
            key.matches(QKeySequence::Paste))
            return false;
        const QString text = key.text();
        if (key.modifiers().testFlag(Qt::ControlModifier))
            return key.matches(QKeySequence::SelectAll);
        return text.isEmpty() || !text[0].isPrint() || text[0].isDigit() || text[0] == u'.' ||
               text[0] == u',' || (text[0] == u'-' && minimum() < 0);
    }

    int m_perUnit;
    QString m_standIn;
};

} // namespace

int SliderScale::valueAt(int position) const
{
    const double value =
        minimum + (maximum - minimum) * std::pow(static_cast<double>(position) / travel, curve);
    // From ten units up, fractions are too fine to see or to hit.
    const int step = value < 10 * perUnit ? 1 : perUnit;
    return qRound(value / step) * step;
}

int SliderScale::positionOf(int value) const
{
    return qRound(travel * std::pow(static_cast<double>(value - minimum) / (maximum - minimum), 1 / curve));
}

SliderRow::SliderRow(const char* name, const QString& label, const QString& toolTip, SliderScale scale,
                     QObject* parent)
    : QObject(parent), m_scale(scale), m_label(plainLabel(label)), m_slider(new QSlider(Qt::Horizontal)),
      m_number(new NumberBox(scale))
{
    m_slider->setObjectName(QLatin1String(name));
    m_number->setObjectName(QLatin1String(name) + QStringLiteral("Number"));
    m_slider->setRange(0, SliderScale::travel);
    m_slider->setFocusPolicy(Qt::StrongFocus);
    for (QWidget* part : std::initializer_list<QWidget*>{m_label, m_slider, m_number}) {
        part->setAccessibleName(label);
        part->setAccessibleDescription(toolTip);
        part->setToolTip(plainToolTip(toolTip));
    }
    m_label->installEventFilter(this);
    m_slider->installEventFilter(this);
    setValue(scale.standard);

    connect(m_slider, &QSlider::actionTriggered, this, &SliderRow::followSlider);
    connect(m_number, &QSpinBox::valueChanged, this, [this](int value) {
        setValue(value);
        emit edited(value);
    });
}

void SliderRow::addTo(QGridLayout& layout)
{
    const int row = layout.rowCount();
    layout.addWidget(m_label, row, 0);
    layout.addWidget(m_slider, row, 1);
    layout.addWidget(m_number, row, 2);
}

void SliderRow::addTo(QBoxLayout& layout)
{
    m_slider->setMinimumWidth(4 * grid);
    m_slider->setMaximumWidth(16 * grid);
    layout.addWidget(m_label);
    layout.addWidget(m_slider, 1);
    layout.addWidget(m_number);
}

int SliderRow::value() const
{
    return m_number->value();
}

void SliderRow::setValue(int value)
{
    setStyleFlag(*m_number, "automatic", false);
    static_cast<NumberBox*>(m_number)->setStandIn({});
    showValue(value);
}

void SliderRow::setAutomatic(std::optional<int> value)
{
    setStyleFlag(*m_number, "automatic", true);
    static_cast<NumberBox*>(m_number)->setStandIn(value ? QString() : tr("auto"));
    showValue(value.value_or(m_scale.standard));
}

void SliderRow::showValue(int value)
{
    const QSignalBlocker blocker(m_number);
    if (value != m_number->value())
        m_number->setValue(value);
    // A handle that is held stays under the pointer, and does not jump between the values' own places.
    if (!m_slider->isSliderDown() || m_scale.valueAt(m_slider->sliderPosition()) != value)
        m_slider->setValue(m_scale.positionOf(value));
}

void SliderRow::step(int units)
{
    m_number->setValue(value() + units * m_scale.perUnit);
}

void SliderRow::setSuffix(const QString& suffix)
{
    m_number->setSuffix(suffix);
}

void SliderRow::setCount(int count)
{
    const QSignalBlocker blocker(m_number);
    m_scale.maximum = count;
    m_number->setMaximum(count);
    m_number->setSuffix(QStringLiteral(" / %1").arg(count));
    m_number->setFixedWidth(m_number->fontMetrics().horizontalAdvance(QStringLiteral("%1 / %1").arg(count)) +
                            3 * grid);
}

void SliderRow::setVisible(bool visible)
{
    for (QWidget* part : std::initializer_list<QWidget*>{m_label, m_slider, m_number})
        part->setVisible(visible);
}

void SliderRow::setResting(bool isResting)
{
    for (QWidget* part : std::initializer_list<QWidget*>{m_slider, m_number})
        setStyleFlag(*part, "resting", isResting);
}

void SliderRow::setEnabled(bool enabled)
{
    for (QWidget* part : std::initializer_list<QWidget*>{m_label, m_slider, m_number})
        part->setEnabled(enabled);
}

bool SliderRow::eventFilter(QObject* watched, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonDblClick:
        m_number->setValue(m_scale.standard);
        return true;
    case QEvent::MouseButtonPress:
        // Before the slider sees it: a press on the track moves the handle first and announces the drag
        // later.
        if (watched == m_slider && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton)
            emit draggingChanged(true);
        return false;
    case QEvent::MouseButtonRelease:
        emit draggingChanged(false);
        return false;
    case QEvent::Wheel:
        event->ignore();
        return !m_slider->hasFocus();
    default:
        return false;
    }
}

void SliderRow::followSlider(int action)
{
    // A key steps the value by one unit, however much travel that is on the curve.
    if (action == QSlider::SliderSingleStepAdd || action == QSlider::SliderSingleStepSub) {
        step(action == QSlider::SliderSingleStepAdd ? 1 : -1);
        m_slider->setSliderPosition(m_scale.positionOf(value()));
    } else {
        m_number->setValue(m_scale.valueAt(m_slider->sliderPosition()));
    }
}

} // namespace satin::gui
