#include "gui/panels/side_panel.h"

#include "gui/settings/preferences.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/fold_button.h"

#include <QEvent>
#include <QScrollArea>
#include <QVBoxLayout>

namespace satin::gui {
namespace {

/// Asks for its content's whole height, and scrolls where it gets less. It never gets less than
/// `leastHeight`, unless the content needs less.
class Section : public QScrollArea {
public:
    Section(const QList<QWidget*>& parts, int leastHeight) : m_leastHeight(leastHeight)
    {
        auto* content = withRole(new QFrame, "panel");
        auto* layout = new QVBoxLayout(content);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        for (QWidget* part : parts)
            layout->addWidget(part);
        setWidget(content);
        setWidgetResizable(true);
        setFrameShape(QFrame::NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setFocusPolicy(Qt::NoFocus);
    }

    QSize sizeHint() const override { return widget()->minimumSizeHint(); }
    QSize minimumSizeHint() const override { return {0, std::min(m_leastHeight, sizeHint().height())}; }

protected:
    bool viewportEvent(QEvent* event) override
    {
        if (event->type() == QEvent::LayoutRequest)
            updateGeometry();
        return QScrollArea::viewportEvent(event);
    }

private:
    int m_leastHeight;
};

} // namespace

SidePanel::SidePanel(const QList<QWidget*>& editSections, QWidget* measure, QWidget* device,
                     Preferences& preferences)
{
    withRole(this, "side");
    auto* edit = new Section(editSections, 12 * grid);
    edit->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    auto* figures = new Section({measure}, measure->minimumSizeHint().height());
    figures->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(edit);
    layout->addWidget(horizontalRule());
    layout->addWidget(figures);
    layout->addWidget(horizontalRule());
    layout->addWidget(device);
    setFixedWidth(
        std::max(39 * grid, std::max(edit->sizeHint().width(), figures->sizeHint().width()) + 2 * grid));

    for (FoldButton* fold : findChildren<FoldButton*>()) {
        fold->setChecked(preferences.isFolded(fold->objectName()));
        connect(fold, &FoldButton::toggled, this,
                [&preferences, fold](bool folded) { preferences.setFolded(fold->objectName(), folded); });
    }
}

} // namespace satin::gui
