#include "gui/panels/layer_row.h"

#include "gui/document/document.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QCoreApplication>
#include <QLineEdit>
#include <QPainter>

namespace satin::gui {
namespace {

constexpr QSize eyeSize(18, 18);
constexpr QSize thumbnailRoom(4 * grid, 20);

/// Point samples, so that its cost does not depend on the picture's size: it is redrawn for every dab.
QImage thumbnailOf(const Mask& mask, QSize size)
{
    const Size imageSize = mask.tiling().imageSize();
    const auto centreOf = [](int cell, int cells, int pixels) {
        return static_cast<int>((cell + 0.5) * pixels / cells);
    };
    QImage thumbnail(size, QImage::Format_Grayscale8);
    for (int y = 0; y < size.height(); ++y) {
        uchar* row = thumbnail.scanLine(y);
        const int imageY = centreOf(y, size.height(), imageSize.height);
        for (int x = 0; x < size.width(); ++x)
            row[x] = mask.at({centreOf(x, size.width(), imageSize.width), imageY}) >> 8;
    }
    return thumbnail;
}

void drawMask(QPainter& painter, const Mask& mask, const QRect& room)
{
    const Size imageSize = mask.tiling().imageSize();
    QRect place(
        {},
        QSize(imageSize.width, imageSize.height).scaled(room.size(), Qt::KeepAspectRatio).expandedTo({4, 4}));
    place.moveCenter(room.center());
    constexpr int samplesPerPixel = 2;
    painter.drawImage(place, thumbnailOf(mask, place.size() * samplesPerPixel));
    painter.setPen(themeColours().disabled);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(place).adjusted(-0.5, -0.5, 0.5, 0.5));
}

} // namespace

int LayerRow::heightFor(const QFontMetrics& font)
{
    return std::max(28, font.height() + grid);
}

QRect LayerRow::eyeRect(const QRect& row)
{
    return {row.topLeft(), QSize(4 * grid, row.height())};
}

QSize LayerRow::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const
{
    return {0, heightFor(option.fontMetrics)};
}

void LayerRow::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Layer& layer = m_document.edit().layers.at(index.row());
    const ThemeColours& colours = themeColours();
    const bool selected = m_document.selection() == static_cast<std::size_t>(index.row());
    const QRect& row = option.rect;
    painter->save();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (selected) {
        painter->fillRect(row, colours.raised);
        painter->fillRect(QRect(row.topLeft(), QSize(2, row.height())), colours.accent);
    } else if (option.state.testFlag(QStyle::State_MouseOver)) {
        painter->fillRect(row, colours.panel);
    }

    QRect eye({}, eyeSize);
    eye.moveCenter(eyeRect(row).center() + QPoint(1, 0));
    painter->setOpacity(layer.visible ? 1 : 0.5);
    themedIcon(layer.visible ? QStringLiteral("shown") : QStringLiteral("hidden")).paint(painter, eye);
    painter->setOpacity(1);

    QRect name = row.adjusted(eyeRect(row).width() + 2, 0, -grid, 0);
    if (layer.mask.exists()) {
        QRect room({}, thumbnailRoom);
        room.moveCenter(row.center());
        room.moveRight(name.right());
        drawMask(*painter, layer.mask, room);
        name.setRight(room.left() - grid);
    }
    painter->setPen(layer.visible ? colours.text : colours.muted);
    painter->drawText(name, Qt::AlignVCenter | Qt::TextSingleLine,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, name.width()));
    painter->restore();
}

QWidget* LayerRow::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                const QModelIndex& /*index*/) const
{
    auto* editor = withRole(new QLineEdit(parent), "inRow");
    editor->setObjectName(QStringLiteral("layerName"));
    editor->setAccessibleName(QCoreApplication::translate("satin::gui::LayerList", "Layer name"));
    return editor;
}

void LayerRow::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                    const QModelIndex& /*index*/) const
{
    editor->setGeometry(option.rect.adjusted(eyeRect(option.rect).width() - 3, 2, -2, -2));
}

} // namespace satin::gui
