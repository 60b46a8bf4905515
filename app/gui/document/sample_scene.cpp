#include "gui/document/sample_scene.h"

#include "base/parallel.h"

#include <QImage>
#include <QPainter>
#include <QPainterPath>

#include <cmath>
#include <random>

namespace satin::gui {
namespace {

constexpr int sceneWidth = 1500;
constexpr int sceneHeight = 1000;
constexpr int shore = 680;

QLinearGradient vertical(double top, double bottom, const QGradientStops& stops)
{
    QLinearGradient gradient(0, top, 0, bottom);
    gradient.setStops(stops);
    return gradient;
}

void drawSky(QPainter& painter)
{
    painter.fillRect(
        0, 0, sceneWidth, shore,
        vertical(0, shore, {{0, QColor(0x1c2a55)}, {0.45, QColor(0x7a5c8e)}, {0.8, QColor(0xf2a071)}}));
    std::minstd_rand random(7);
    painter.setBrush(QColor(0xf4f1ff));
    for (int star = 0; star < 90; ++star) {
        const QPoint place(static_cast<int>(random() % sceneWidth), static_cast<int>(random() % 240));
        const double radius = 0.8 + static_cast<double>(random() % 10) / 10;
        painter.drawEllipse(QPointF(place), radius, radius);
    }
    painter.setBrush(QColor(0xffe9c4));
    painter.drawEllipse(QPoint(1010, 410), 78, 78);
}

void drawRidge(QPainter& painter, double base, double height, double phase, const QColor& colour)
{
    QPainterPath ridge(QPointF(0, shore));
    for (int x = 0; x <= sceneWidth; x += 3) {
        double rise = 0;
        for (int octave = 0; octave < 6; ++octave)
            rise +=
                std::sin(x / 210.0 * std::pow(2.13, octave) + phase * (octave + 1)) / std::pow(2.2, octave);
        ridge.lineTo(x, base - height * rise);
    }
    ridge.lineTo(sceneWidth, shore);
    painter.fillPath(ridge, vertical(base - height, shore, {{0, colour}, {1, colour.lighter(125)}}));
}

void drawLand(QPainter& painter)
{
    drawSky(painter);
    drawRidge(painter, 490, 58, 0.6, QColor(0x86587a));
    drawRidge(painter, 560, 44, 2.9, QColor(0x4f3c66));
    drawRidge(painter, 635, 22, 4.4, QColor(0x262647));
}

void drawLake(QPainter& painter)
{
    painter.save();
    painter.translate(0, shore * 1.6);
    painter.scale(1, -0.6);
    drawLand(painter);
    painter.restore();
    painter.fillRect(
        0, shore, sceneWidth, sceneHeight - shore,
        vertical(shore, sceneHeight, {{0, QColor(150, 140, 190, 90)}, {1, QColor(20, 30, 70, 190)}}));
}

void drawBoat(QPainter& painter)
{
    painter.setBrush(QColor(0x14142a));
    painter.drawPolygon(QPolygon({{350, 830}, {530, 830}, {505, 855}, {370, 855}}));
    painter.setBrush(QColor(0xf6e3d0));
    painter.drawPolygon(QPolygon({{436, 610}, {436, 818}, {358, 818}}));
    painter.setBrush(QColor(0xd9604c));
    painter.drawPolygon(QPolygon({{446, 650}, {446, 818}, {512, 818}}));
    painter.setPen(QPen(QColor(0x14142a), 1.5));
    painter.drawPolyline(QPolygon({{441, 830}, {441, 596}, {528, 830}}));
}

} // namespace

Image drawSampleScene()
{
    QImage drawing(sceneWidth, sceneHeight, QImage::Format_RGB32);
    QPainter painter(&drawing);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    drawLand(painter);
    drawLake(painter);
    drawBoat(painter);
    painter.end();

    Image scene({sceneWidth, sceneHeight}, {Channels::Rgb, Depth::Eight});
    const MutableView pixels = scene.edit();
    parallelRows(0, sceneHeight, sceneWidth, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            std::mt19937 random(y);
            const auto* in = reinterpret_cast<const QRgb*>(drawing.constScanLine(y));
            auto* out = pixels.row<std::uint8_t>(y);
            for (int x = 0; x < sceneWidth; ++x) {
                for (const int value : {qRed(in[x]), qGreen(in[x]), qBlue(in[x])}) {
                    // Four dice of sixteen sides: nearly Gaussian, with a deviation of 9 levels.
                    const auto dice = static_cast<int>(random() & 0xffff);
                    const int grain = (dice & 15) + (dice >> 4 & 15) + (dice >> 8 & 15) + (dice >> 12) - 30;
                    *out++ = static_cast<std::uint8_t>(std::clamp(value + grain, 0, 255));
                }
            }
        }
    });
    return scene;
}

} // namespace satin::gui
