#include "gui/widgets/fold_button.h"

#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QBoxLayout>
#include <QPainter>

namespace satin::gui {

FoldButton::FoldButton(const char* name, QLabel* heading, QWidget* body)
{
    setObjectName(QLatin1String(name));
    setAccessibleName(tr("Fold %1").arg(heading->text()));
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setMinimumHeight(3 * grid);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2 * grid, 0, 0, 0);
    layout->addWidget(heading);
    connect(this, &QAbstractButton::toggled, body, &QWidget::setHidden);
}

void FoldButton::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int side = 14;
    QPainter painter(this);
    themedIcon(isChecked() ? QStringLiteral("collapsed") : QStringLiteral("expanded"))
        .paint(&painter, QRect(-2, (height() - side) / 2, side, side));
    if (hasFocus()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(themeColours().accent);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    }
}

} // namespace satin::gui
