#pragma once

// The small widgets that panels and dialogs are made of. A role picks a variant in resources/theme/satin.qss.

#include <QComboBox>
#include <QLabel>

class QHBoxLayout;
class QPushButton;
class QToolButton;

namespace satin::gui {

/// The layout's grid, in pixels.
inline constexpr int grid = 8;

template <typename Widget>
Widget* withRole(Widget* widget, const char* role)
{
    widget->setProperty("role", QLatin1String(role));
    return widget;
}

/// Sets a property that the style sheet selects by, and has the widget styled anew.
void setStyleFlag(QWidget& widget, const char* name, bool value);

/// Never takes its text for markup, so it is safe for file names and drivers' messages.
QLabel* plainLabel(const QString& text = {}, const char* role = "");
QLabel* headingLabel(const QString& text);
QWidget* horizontalRule();
/// Styles a widget as a tool's bar of options, and returns its empty row.
QHBoxLayout* layOutAsBar(QWidget& bar);

/// Shows the action's icon, or its short text if it has none.
QToolButton* buttonFor(QAction* action);
/// The same for an icon in a row of the side panel.
QToolButton* smallButtonFor(QAction* action);
/// A push button that triggers the action, and is enabled when it is.
QPushButton* pushButtonFor(QAction* action, const QString& text, const char* role = "");
/// Shows and hides `content`, which starts hidden, and may be null.
QToolButton* disclosureButton(const QString& text, QWidget* content);

/// One line of plain text that is cut short where it does not fit, and is then whole in its tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role = "", Qt::TextElideMode mode = Qt::ElideRight);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Qt::TextElideMode m_mode;
};

/// A combo box that stays narrow whatever it holds, and lets the wheel scroll the panel.
class Picker : public QComboBox {
public:
    explicit Picker(const QString& name);

    void showPopup() override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace satin::gui
