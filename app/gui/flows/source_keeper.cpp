#include "gui/flows/source_keeper.h"
#include "files/stack_edit.h"

namespace satin::gui {

SourceKeeper::SourceKeeper(const FlowContext& context) : Flow(context)
{
    connect(&document(), &Document::photoChanged, this, [this] {
        cancel();
        stayOnShownPage();
    });
    // The canvas shows a dragged exposure by itself, and more smoothly if it has the cores.
    m_rest.setInterval(std::chrono::milliseconds(120));
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &SourceKeeper::catchUp);
    connect(&document(), &Document::editChanged, this,
            [this] { document().isGestureActive() ? m_rest.start() : catchUp(); });
    // After a failure or a cancel. It is queued, so that work that has succeeded is adopted first.
    connect(
        this, &Flow::busyChanged, this,
        [this] {
            if (!isBusy())
                stayOnShownPage();
        },
        Qt::QueuedConnection);
}

void SourceKeeper::showPage(int page)
{
    if (!document().photo() || page < 0 || page >= document().photo()->pageCount())
        return;
    m_page = page;
    emit pageChanged();
    catchUp();
}

/// Work under way is left to end. In a steady drag it would otherwise never do so, and nothing would appear.
void SourceKeeper::catchUp()
{
    const std::shared_ptr<const Photo> photo = document().photo();
    const Edit& edit = document().edit();
    if (isBusy() || !photo || (photo->extras.page == m_page && photo->isSourceFor(edit)))
        return;
    run(tr("Opening %1…").arg(photo->name),
        [this, photo, edit, page = m_page](const Control& control) -> Ending {
            const std::shared_ptr<const Photo> next =
                photo->isSourceFor(edit) ? atPage(*photo, page, control) : sourceFor(edit, photo, control);
            if (!next)
                return {};
            return [this, next] { adopt(next); };
        });
}

void SourceKeeper::adopt(const std::shared_ptr<const Photo>& photo)
{
    if (!fitsSize(document().edit(), photo->image().size())) {
        emit reported(
            {Report::Kind::Error,
             tr("Page %1 has another size, so the edit's masks do not fit it.").arg(photo->extras.page + 1)});
        return stayOnShownPage();
    }
    // Three pages may have become one in colour.
    m_page = std::min(m_page, photo->pageCount() - 1);
    document().replaceSource(photo);
    emit pageChanged();
}

void SourceKeeper::stayOnShownPage()
{
    m_page = document().photo() ? document().photo()->extras.page : 0;
    emit pageChanged();
}

} // namespace satin::gui
