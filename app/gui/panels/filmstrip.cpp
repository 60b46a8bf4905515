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

namespace satin::gui {
namespace {

constexpr QSize cellSize(14 * grid, 11 * grid);
constexpr QSize pictureSize(12 * grid, 7 * grid);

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
        if (thumbnail && !thumbnail->image.isNull()) {
            QRect place({}, thumbnail->image.size().scaled(pictureSize, Qt::KeepAspectRatio));
            place.moveCenter(frame.center());
            painter->drawImage(place, thumbnail->image);
        } else {
            painter->fillRect(frame, colours.field);
            if (thumbnail && thumbnail->isUnreadable)
                themedIcon(QStringLiteral("error"))
                    .paint(painter, QRect(frame.center() - QPoint(9, 9), QSize(20, 20)));
        }

        if (m_strip.isMarked(index.row()))
            drawMark(*painter, QPointF(frame.right() - 5, frame.top() + 7));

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
        if (const int index = indexOf(file);
            index >= 0 && std::exchange(m_marks[index], isEdited) != isEdited)
            viewport()->update();
    });
}

void Filmstrip::setFiles(const std::vector<Path>& files)
{
    const QSignalBlocker blocker(this);
    m_job.cancel();
    m_files = files;
    m_shownIndex = -1;
    findMarks();
    m_thumbnails.clear();
    clear();
    for (const Path& file : files)
        (new QListWidgetItem(shownName(file), this))->setToolTip(plainToolTip(shownPath(file)));
    setVisible(files.size() > 1);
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
    m_thumbnails.remove(indexOf(file));
    viewport()->update();
}

int Filmstrip::indexOf(const Path& file) const
{
    const auto found = std::ranges::find(m_files, file.native(), &Path::native);
    return found == m_files.end() ? -1 : static_cast<int>(found - m_files.begin());
}

void Filmstrip::findMarks()
{
    m_marks.assign(m_files.size(), std::nullopt);
    m_markJob.start([this, files = m_files](const std::stop_token& stop) {
        std::vector<bool> found(files.size());
        for (std::size_t index = 0; index < files.size() && !stop.stop_requested(); ++index)
            found[index] = m_keeper.isEdited(files[index]);
        m_markJob.post(stop, [this, found] {
            // What the keeper has told meanwhile is newer.
            for (std::size_t index = 0; index < found.size(); ++index)
                m_marks[index] = m_marks[index].value_or(found[index]);
            viewport()->update();
        });
    });
}

void Filmstrip::paintEvent(QPaintEvent* event)
{
    QListWidget::paintEvent(event);
    if (!m_job.isBusy())
        readNextThumbnail();
}

void Filmstrip::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - turn.x() - turn.y());
}

void Filmstrip::readNextThumbnail()
{
    const int first = horizontalOffset() / cellSize.width();
    const int end = std::min(count(), first + viewport()->width() / cellSize.width() + 2);
    for (int index = first; index < end; ++index) {
        if (m_thumbnails.contains(index))
            continue;
        m_job.start([this, index, file = m_files[index],
                     side = pictureSize * devicePixelRatio()](const std::stop_token& stop) {
            m_job.post(stop, [this, index, picture = thumbnailOf(file, side, stop)] {
                m_thumbnails.insert(index, new Thumbnail(picture));
                viewport()->update();
                readNextThumbnail();
            });
        });
        return;
    }
}

} // namespace satin::gui
