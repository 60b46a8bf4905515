#include "gui/widgets/controls.h"

#include "gui/base/qt_types.h"
#include "gui/widgets/theme.h"

#include <QAbstractItemView>
#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QStylePainter>
#include <QToolButton>
#include <QToolTip>
#include <QWheelEvent>

namespace satin::gui {

void setStyleFlag(QWidget& widget, const char* name, bool value)
{
    if (widget.property(name).toBool() == value)
        return;
    widget.setProperty(name, value);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
    widget.update();
}

QLabel* plainLabel(const QString& text, const char* role)
{
    auto* label = withRole(new QLabel, role);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* headingLabel(const QString& text)
{
    QLabel* label = plainLabel(text, "heading");
    label->setFont(headingFont());
    return label;
}

QWidget* horizontalRule()
{
    auto* rule = withRole(new QFrame, "rule");
    rule->setFixedHeight(1);
    return rule;
}

QHBoxLayout* layOutAsBar(QWidget& bar)
{
    withRole(&bar, "bar");
    auto* layout = new QHBoxLayout(&bar);
    layout->setContentsMargins(2 * grid, grid / 2, grid, grid / 2);
    layout->setSpacing(grid);
    return layout;
}

QToolButton* buttonFor(QAction* action)
{
    auto* button = withRole(new QToolButton, action->icon().isNull() ? "word" : "");
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    button->setIconSize({20, 20});
    button->setMinimumHeight(28);
    return button;
}

QToolButton* smallButtonFor(QAction* action)
{
    QToolButton* button = buttonFor(action);
    button->setIconSize({16, 16});
    button->setFixedSize(3 * grid, 3 * grid);
    return button;
}

QPushButton* pushButtonFor(QAction* action, const QString& text, const char* role)
{
    auto* button = withRole(new QPushButton(text), role);
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

QToolButton* disclosureButton(const QString& text, QWidget* content)
{
    auto* button = withRole(new QToolButton, "disclosure");
    button->setText(text);
    button->setCheckable(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({14, 14});
    const auto follow = [button, content](bool open) {
        button->setIcon(themedIcon(open ? QStringLiteral("expanded") : QStringLiteral("collapsed")));
        if (content != nullptr)
            content->setHidden(!open);
    };
    follow(false);
    QObject::connect(button, &QToolButton::toggled, button, follow);
    return button;
}

ElidedLabel::ElidedLabel(const char* role, Qt::TextElideMode mode) : m_mode(mode)
{
    withRole(this, role);
    setTextFormat(Qt::PlainText);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {0, fontMetrics().height()};
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || sizeHint().width() <= width() || !toolTip().isEmpty())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
    return true;
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QStylePainter painter(this);
    painter.drawItemText(contentsRect(), static_cast<int>(alignment()) | Qt::TextSingleLine, palette(),
                         isEnabled(), fontMetrics().elidedText(text(), m_mode, contentsRect().width() + 1),
                         foregroundRole());
}

Picker::Picker(const QString& name)
{
    setAccessibleName(name);
    setFocusPolicy(Qt::TabFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(6);
}

void Picker::showPopup()
{
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 2 * grid);
    QComboBox::showPopup();
}

void Picker::paintEvent(QPaintEvent* /*event*/)
{
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const QRect field =
        style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideRight, field.width());
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

void Picker::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

} // namespace satin::gui
