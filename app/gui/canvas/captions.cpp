#include "gui/canvas/captions.h"

#include "gui/canvas/marks.h"
#include "gui/document/layers.h"

#include <QCoreApplication>
#include <QLocale>

namespace satin::gui {
namespace {

struct Captions {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::Captions)
};

/// The selected layer, and any that share its mask.
QString namesOfMaskedLayers(const Document& document)
{
    const QStringList all = layerNames(document.edit());
    QStringList names;
    for (const std::size_t index : layersSharingMask(document.edit(), document.selection().value_or(0)))
        names << all.at(static_cast<qsizetype>(index));
    return QLocale().createSeparatedList(names);
}

/// What the false colours mean.
QStringList legendOf(const Scene& scene)
{
    QStringList lines;
    if (scene.look.stretched)
        lines << Captions::tr("Stretched for display only. Press X to see it as it is");
    if (scene.look.clipping)
        lines << Captions::tr("Clipped: white shows as red, black as blue");
    if (scene.look.showsMask() && scene.look.maskAlone) {
        lines << Captions::tr("White: smoothed. Press Shift+O for the picture");
    } else if (scene.look.showsMask()) {
        const bool spares = scene.document.mask().exists() || !scene.document.tones().coversAll();
        if (!spares)
            lines << Captions::tr("Overlay: there is no mask or tonal range to show");
        else if (scene.document.edit().layers.size() == 1)
            lines << Captions::tr("Tinted: not smoothed. Press O to hide it");
        else
            lines << Captions::tr("Tinted: not changed by %1. Press O to hide it")
                         .arg(namesOfMaskedLayers(scene.document));
    }
    return lines;
}

} // namespace

void drawCaptions(QPainter& painter, const Scene& scene, double scale)
{
    constexpr double inset = 12;
    const QRectF picture =
        QTransform::fromScale(1 / scale, 1 / scale).mapRect(QRectF(scene.view.pictureRect()));
    const QPointF top(picture.center().x(), picture.top() + inset);
    if (scene.look.original) {
        drawLabel(painter, Captions::tr("Original"), top, Qt::AlignHCenter);
    } else if (scene.look.comparison == Comparison::Difference && !scene.look.maskAlone) {
        drawLabel(painter, Captions::tr("Difference × %1").arg(differenceGain), top, Qt::AlignHCenter);
    } else if (scene.look.showsSplit()) {
        const double x = scene.splitColumn() / scale;
        drawSplit(painter, x, picture);
        drawLabel(painter, Captions::tr("Before"), {x - inset, top.y()}, Qt::AlignRight);
        drawLabel(painter, Captions::tr("After"), {x + inset, top.y()}, Qt::AlignLeft);
    }
    QPointF bottom(top.x(), picture.bottom() - inset);
    for (const QString& line : legendOf(scene)) {
        drawLabel(painter, line, bottom, Qt::AlignHCenter | Qt::AlignBottom);
        bottom.ry() -= painter.fontMetrics().height() + inset;
    }
}

} // namespace satin::gui
