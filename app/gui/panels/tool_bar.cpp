#include "gui/panels/tool_bar.h"

#include <QLayout>
#include <QToolButton>

namespace satin::gui {

ToolBar::ToolBar() : QToolBar(tr("Tools")) {}

void ToolBar::resizeEvent(QResizeEvent* /*event*/)
{
    for (qsizetype worded = m_worded.size(); worded >= 0; --worded) {
        for (qsizetype index = 0; index < m_worded.size(); ++index) {
            static_cast<QToolButton*>(m_worded[index])
                ->setToolButtonStyle(index < worded ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        }
        layout()->invalidate();
        if (sizeHint().width() <= width())
            break;
    }
}

} // namespace satin::gui
