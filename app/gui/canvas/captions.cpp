#include "gui/canvas/captions.h"

#include "gui/canvas/false_colour.h"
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
    if (scene.light)
        lines << Captions::tr("Stops from middle grey. Press Z to hide them");
    else if (scene.look.stretched)
        lines << Captions::tr("Stretched for display only. Press X to see it as it is");
    if (scene.look.clipping && scene.document.photo()->image().format().colourCount() == 3)
        lines << Captions::tr("Stripes: that colour is blown (on white) or at zero (on black)");
    if (scene.look.clipping)
        lines << Captions::tr("Clipped: white shows as red, black as blue");
    if (scene.look.showsMask() && scene.look.maskAlone) {
        lines << Captions::tr("White: smoothed. Press Shift+O for the picture");
    } else if (scene.look.showsMask()) {
        const bool spares = scene.document.mask().exists() || !scene.document.tones().coversAll();
        if (!spares)
            lines << Captions::tr("Overlay: there is no mask or tonal range to show");
        else if (scene.document.edit().layers.size() == 1 &&
                 std::holds_alternative<SurfaceBlur>(scene.document.layerInHand().operation))
            lines << Captions::tr("Tinted: smoothed. Press O to hide it");
        else
            lines << Captions::tr("Tinted: changed by %1. Press O to hide it")
                         .arg(namesOfMaskedLayers(scene.document));
    }
    return lines;
}

/// From the darkest zone to that of the picture's white.
QList<std::pair<QRgb, QString>> zoneSwatches(const LinearLight& light)
{
    QList<std::pair<QRgb, QString>> swatches;
    for (int zone = -outermostZone; zone <= zoneOf(static_cast<float>(1 / light.middleGrey())); ++zone) {
        const QString sign = zone < 0 ? QStringLiteral("−") : zone > 0 ? QStringLiteral("+") : QString();
        swatches.emplace_back(zoneColour(zone), sign + QString::number(std::abs(zone)));
    }
    return swatches;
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
    if (scene.light) {
        drawSwatches(painter, zoneSwatches(*scene.light), bottom);
        bottom.ry() -= painter.fontMetrics().height() + inset;
    }
    for (const QString& line : legendOf(scene)) {
        drawLabel(painter, line, bottom, Qt::AlignHCenter | Qt::AlignBottom);
        bottom.ry() -= painter.fontMetrics().height() + inset;
    }
}

} // namespace satin::gui
