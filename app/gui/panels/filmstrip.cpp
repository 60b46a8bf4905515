#include "gui/panels/filmstrip.h"

#include "gui/flows/qt_images.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"
#include "io/reading.h"

#include <QCoreApplication>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace satin::gui {
namespace {

constexpr QSize cellSize(14 * grid, 11 * grid);
constexpr QSize pictureSize(12 * grid, 7 * grid);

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
        const bool shown = option.state.testFlag(QStyle::State_Selected);
        const QRect cell(option.rect.topLeft(), cellSize);
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        if (shown || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(shown ? QPen(colours.accent) : Qt::NoPen);
            painter->setBrush(colours.raised);
            painter->drawRoundedRect(QRectF(cell).adjusted(2.5, 4.5, -2.5, -0.5), 4, 4);
        }

        const QRect frame(cell.topLeft() + QPoint(grid, grid + 2), pictureSize);
        const QImage* picture = m_strip.thumbnail(index.row());
        if (picture && !picture->isNull()) {
            QRect place({}, picture->size().scaled(pictureSize, Qt::KeepAspectRatio));
            place.moveCenter(frame.center());
            painter->drawImage(place, *picture);
        } else {
            painter->fillRect(frame, colours.field);
            if (picture)
                themedIcon(QStringLiteral("error"))
                    .paint(painter, QRect(frame.center() - QPoint(9, 9), QSize(20, 20)));
        }

        painter->setFont(smallFont());
        painter->setPen(shown ? colours.text : colours.muted);
        painter->drawText(
            QRect(frame.left(), frame.bottom(), frame.width(), cell.bottom() - frame.bottom()),
            Qt::AlignCenter | Qt::TextSingleLine,
            painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, frame.width()));
        painter->restore();
    }

private:
    const Filmstrip& m_strip;
};

QImage readThumbnail(const Path& file, QSize deviceSize, const std::stop_token& stop)
{
    try {
        const std::optional<Image> small = io::readThumbnail(file, deviceSize.width(), {stop});
        return small ? toQImage(small->view()) : QImage();
    } catch (const std::exception&) {
        // The cell shows a warning sign, and a click on it tells why.
        return {};
    }
}

} // namespace

Filmstrip::Filmstrip()
{
    withRole(this, "filmstrip");
    setAccessibleName(tr("Filmstrip"));
    setItemDelegate(new CellPainter(*this));
    setFlow(LeftToRight);
    setUniformItemSizes(true);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setViewportMargins(grid / 2, 0, grid / 2, 0);
    setFixedHeight(cellSize.height() + grid + 1);
    hide();
    connect(this, &QListWidget::currentRowChanged, this, &Filmstrip::chosen);
}

void Filmstrip::setFiles(const std::vector<Path>& files)
{
    const QSignalBlocker blocker(this);
    m_job.cancel();
    m_files = files;
    m_thumbnails.clear();
    clear();
    for (const Path& file : files)
        (new QListWidgetItem(shownName(file), this))->setToolTip(plainToolTip(shownPath(file)));
    setVisible(files.size() > 1);
}

void Filmstrip::setShownIndex(int index)
{
    const QSignalBlocker blocker(this);
    setCurrentRow(index);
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
            m_job.post(stop, [this, index, picture = readThumbnail(file, side, stop)] {
                m_thumbnails.insert(index, new QImage(picture));
                viewport()->update();
                readNextThumbnail();
            });
        });
        return;
    }
}

} // namespace satin::gui
