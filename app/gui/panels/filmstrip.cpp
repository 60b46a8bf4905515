#include "gui/panels/filmstrip.h"

#include "base/error.h"
#include "files/reading.h"
#include "gui/flows/qt_images.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QCoreApplication>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QWheelEvent>
#include <set>

namespace satin::gui {
namespace {

constexpr QSize cellSize(17 * grid, 14 * grid);
constexpr QSize pictureSize(15 * grid, 10 * grid);

/// A tick on a disc, which shows on any picture.
void drawMark(QPainter& painter, QPointF centre)
{
    const ThemeColours& colours = themeColours();
    painter.setPen(QPen(colours.panel, 1.5));
    painter.setBrush(colours.accent);
    painter.drawEllipse(centre, 7.5, 7.5);
    painter.setPen(QPen(colours.onAccent, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({{-3, 0.2}, {-0.9, 2.4}, {3.1, -2.2}}).translated(centre));
}

class CellPainter : public QStyledItemDelegate {
public:
    explicit CellPainter(Filmstrip& strip) : QStyledItemDelegate(&strip), m_strip(strip) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return cellSize;
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const ThemeColours& colours = themeColours();
        const bool shown = index.row() == m_strip.shownIndex();
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const QRect cell(option.rect.topLeft(), cellSize);
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        if (shown || selected || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(shown ? QPen(colours.accent) : selected ? QPen(colours.muted) : Qt::NoPen);
            painter->setBrush(colours.raised);
            painter->drawRoundedRect(QRectF(cell).adjusted(2.5, 4.5, -2.5, -0.5), 4, 4);
        }

        const QRect frame(cell.topLeft() + QPoint(grid, grid + 2), pictureSize);
        const Filmstrip::Thumbnail* thumbnail = m_strip.thumbnail(index.row());
        QRect place = frame;
        if (thumbnail && !thumbnail->image.isNull()) {
            place.setSize(thumbnail->image.size().scaled(pictureSize, Qt::KeepAspectRatio));
            place.moveCenter(frame.center());
            painter->drawImage(place, thumbnail->image);
        } else {
            painter->fillRect(frame, colours.field);
            if (thumbnail && thumbnail->isUnreadable)
                themedIcon(QStringLiteral("error"))
                    .paint(painter, QRect(frame.center() - QPoint(9, 9), QSize(20, 20)));
        }

        if (m_strip.isMarked(index.row()))
            drawMark(*painter, QPointF(place.right() - 9, place.top() + 10));

        painter->setFont(smallFont());
        painter->setPen(shown || selected ? colours.text : colours.muted);
        painter->drawText(
            QRect(frame.left(), frame.bottom(), frame.width(), cell.bottom() - frame.bottom()),
            Qt::AlignCenter | Qt::TextSingleLine,
            painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, frame.width()));
        painter->restore();
    }

private:
    const Filmstrip& m_strip;
};

Filmstrip::Thumbnail thumbnailOf(const Path& file, QSize deviceSize, const std::stop_token& stop)
{
    try {
        const std::optional<Image> small = readThumbnail(file, deviceSize.width(), {stop});
        return {small ? toQImage(small->view()) : QImage()};
    } catch (const Error& error) {
        // The cell shows a warning sign, and a click on it tells why.
        return {.isUnreadable = error.kind() != Error::Kind::Memory};
    } catch (const std::bad_alloc&) {
        return {};
    }
}

} // namespace

Filmstrip::Filmstrip(const EditKeeper& keeper) : m_keeper(keeper)
{
    withRole(this, "filmstrip");
    setAccessibleName(tr("Filmstrip"));
    setItemDelegate(new CellPainter(*this));
    setFlow(LeftToRight);
    setSelectionMode(ExtendedSelection);
    setUniformItemSizes(true);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setViewportMargins(grid / 2, 0, grid / 2, 0);
    setFixedHeight(cellSize.height() + grid + 1);
    hide();
    connect(this, &QListWidget::itemSelectionChanged, this, [this] {
        if (const std::vector<int> indices = selectedIndices();
            indices.size() == 1 && indices.front() != m_shownIndex)
            emit chosen(indices.front());
    });
    connect(&keeper, &EditKeeper::editedChanged, this, [this](const Path& file, bool isEdited) {
        m_marks[keyOf(file)] = {isEdited, 0};
        viewport()->update();
    });
}

void Filmstrip::setFiles(const std::vector<Path>& files)
{
    const QSignalBlocker blocker(this);
    m_marks.clear();
    m_thumbnails.clear();
    m_shownIndex = -1;
    fill(files);
}

void Filmstrip::follow(const std::vector<Path>& files, const Renames& renames)
{
    if (files == m_files && renames.empty())
        return;
    std::set<Path> selected;
    for (const int index : selectedIndices())
        selected.insert(renamed(m_files[index], renames));
    const Path shown = m_shownIndex >= 0 ? renamed(m_files[m_shownIndex], renames) : Path();
    const int offset = horizontalScrollBar()->value();
    {
        const QSignalBlocker blocker(this);
        fill(files);
        m_shownIndex = -1;
        QItemSelection selection;
        for (int index = 0; index < count(); ++index) {
            if (files[index] == shown)
                m_shownIndex = index;
            if (selected.contains(files[index]))
                selection.select(model()->index(index, 0), model()->index(index, 0));
        }
        setCurrentRow(m_shownIndex, QItemSelectionModel::NoUpdate);
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    }
    executeDelayedItemsLayout();
    horizontalScrollBar()->setValue(offset);
    emit selectionFollowed();
}

void Filmstrip::fill(const std::vector<Path>& files)
{
    m_job.cancel();
    m_markJob.cancel();
    m_files = files;
    clear();
    for (const Path& file : files)
        (new QListWidgetItem(shownName(file), this))->setToolTip(plainToolTip(shownPath(file)));
    setVisible(files.size() > 1);
    findNextMarks();
}

void Filmstrip::extendSelection(int direction)
{
    if (m_shownIndex < 0)
        return;
    const int end = std::clamp((currentRow() < 0 ? m_shownIndex : currentRow()) + direction, 0, count() - 1);
    const auto [first, last] = std::minmax(end, m_shownIndex);
    selectionModel()->select({model()->index(first, 0), model()->index(last, 0)},
                             QItemSelectionModel::ClearAndSelect);
    setCurrentRow(end, QItemSelectionModel::NoUpdate);
}

void Filmstrip::setShownIndex(int index)
{
    if (std::exchange(m_shownIndex, index) == index)
        return;
    const bool isSelected = index >= 0 && item(index)->isSelected();
    setCurrentRow(index, isSelected ? QItemSelectionModel::NoUpdate : QItemSelectionModel::ClearAndSelect);
    viewport()->update();
}

std::vector<int> Filmstrip::selectedIndices() const
{
    std::vector<int> indices;
    for (const QModelIndex& index : selectedIndexes())
        indices.push_back(index.row());
    std::ranges::sort(indices);
    return indices;
}

void Filmstrip::forgetThumbnail(const Path& file)
{
    m_thumbnails.remove(keyOf(file));
    viewport()->update();
}

bool Filmstrip::isMarked(int index) const
{
    return m_marks.value(keyOf(m_files.at(index))).isEdited;
}

void Filmstrip::forgetMarks(const std::vector<Path>& files)
{
    for (const Path& file : files)
        ++m_marks[keyOf(file)].doubts;
    if (!files.empty() && !m_markJob.isBusy())
        findNextMarks();
}

std::span<const Path> Filmstrip::filesInSight(int margin) const
{
    const int first = horizontalOffset() / cellSize.width();
    const int start = std::clamp(first - margin, 0, count());
    const int end = std::clamp(first + viewport()->width() / cellSize.width() + 2 + margin, start, count());
    return std::span(m_files).subspan(start, end - start);
}

/// Only near those in sight, since a sidecar's picture may have to be read.
void Filmstrip::findNextMarks()
{
    constexpr int margin = 30;
    std::vector<std::pair<Path, Mark>> asked;
    for (const Path& file : filesInSight(margin)) {
        if (const Mark mark = m_marks.value(keyOf(file)); mark.doubts > 0)
            asked.emplace_back(file, mark);
    }
    if (asked.empty())
        return m_markJob.cancel();
    m_markJob.start([this, asked](const std::stop_token& stop) mutable {
        for (auto& [file, mark] : asked)
            mark.isEdited = !stop.stop_requested() && m_keeper.isEdited(file);
        m_markJob.post(stop, [this, asked] {
            // What has been heard meanwhile is newer.
            for (const auto& [file, found] : asked) {
                if (Mark& mark = m_marks[keyOf(file)]; mark.doubts == found.doubts)
                    mark = {found.isEdited, 0};
            }
            viewport()->update();
            findNextMarks();
        });
    });
}

void Filmstrip::paintEvent(QPaintEvent* event)
{
    QListWidget::paintEvent(event);
    if (!m_markJob.isBusy())
        findNextMarks();
    if (!m_job.isBusy())
        readNextThumbnail();
}

void Filmstrip::resizeEvent(QResizeEvent* event)
{
    QListWidget::resizeEvent(event);
    scrollToItem(item(m_shownIndex));
}

void Filmstrip::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - turn.x() - turn.y());
}

void Filmstrip::readNextThumbnail()
{
    for (const Path& file : filesInSight(0)) {
        if (m_thumbnails.contains(keyOf(file)))
            continue;
        m_job.start([this, file, side = pictureSize * devicePixelRatio()](const std::stop_token& stop) {
            m_job.post(stop, [this, file, picture = thumbnailOf(file, side, stop)] {
                m_thumbnails.insert(keyOf(file), new Thumbnail(picture));
                viewport()->update();
                readNextThumbnail();
            });
        });
        return;
    }
}

} // namespace satin::gui
