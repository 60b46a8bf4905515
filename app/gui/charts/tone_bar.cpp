#include "gui/charts/tone_bar.h"

#include "gui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace satin::gui {

ToneBar::ToneBar()
{
    setFixedHeight(16);
    setCursor(Qt::SizeHorCursor);
    setAccessibleName(tr("Tonal range"));
    setToolTip(
        tr("<p>Drag a handle to smooth only the tones between the two. Double-click to smooth all.</p>"));
}

void ToneBar::setTones(const TonalRange& tones)
{
    m_tones = tones;
    update();
}

void ToneBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QRectF ramp(inset, 0, width() - 2 * inset, 5);
    QLinearGradient greys(ramp.topLeft(), ramp.topRight());
    greys.setStops({{0, Qt::black}, {1, Qt::white}});
    painter.fillRect(ramp, greys);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(m_tones.coversAll() ? themeColours().muted : themeColours().accent);
    for (const int level : {m_tones.low, m_tones.high}) {
        const QPolygonF handle({{0, 5}, {5, 11}, {5, 15}, {-5, 15}, {-5, 11}});
        painter.drawPolygon(handle.translated(ramp.left() + ramp.width() * level / 255, 0));
    }
}

void ToneBar::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    const int level = levelAt(event->position().x());
    m_held =
        2 * level < m_tones.low + m_tones.high || m_tones.low == 255 ? &TonalRange::low : &TonalRange::high;
    emit draggingChanged(true);
    mouseMoveEvent(event);
}

void ToneBar::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_held)
        return;
    TonalRange tones = m_tones;
    const int level = levelAt(event->position().x());
    tones.*m_held = m_held == &TonalRange::low ? std::min(level, tones.high) : std::max(level, tones.low);
    emit edited(tones);
}

void ToneBar::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (std::exchange(m_held, nullptr))
        emit draggingChanged(false);
}

void ToneBar::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    emit edited({.softness = m_tones.softness});
}

int ToneBar::levelAt(double x) const
{
    return std::clamp(qRound((x - inset) * 255 / (width() - 2 * inset)), 0, 255);
}

} // namespace satin::gui
