#include "gui/panels/status_bar.h"

#include "gui/base/wording.h"
#include "gui/canvas/canvas.h"
#include "gui/panels/banners.h"
#include "gui/preview/preview.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/theme.h"

#include <QBoxLayout>

namespace satin::gui {
namespace {

QString samplesAt(const Document& document, const Image& image, Point point)
{
    const bool usesSliderScale = document.probe().usesSliderScale;
    QStringList samples;
    for (int channel = 0; channel < image.format().channelCount(); ++channel) {
        const int level = image.view().sample(point, channel);
        const bool isPlainAlpha = channel == image.format().colourCount() && !usesSliderScale;
        samples << QString::number(isPlainAlpha ? level : document.photo()->valueOf(level, usesSliderScale),
                                   'g', usesSliderScale ? 4 : 5);
    }
    return samples.join(u' ');
}

} // namespace

StatusBar::StatusBar(const Document& document, const Preview& preview, const Canvas& canvas)
    : m_document(document), m_preview(preview), m_canvas(canvas), m_photo(new ElidedLabel("muted")),
      m_zoom(plainLabel()), m_pixel(new ElidedLabel("muted")), m_rendition(plainLabel()),
      m_device(new ElidedLabel("muted"))
{
    setSizeGripEnabled(false);
    m_pixel->setObjectName(QStringLiteral("pixel"));
    m_rendition->setObjectName(QStringLiteral("rendition"));
    m_rendition->setToolTip(
        tr("<p>Exact pixels are those that an export writes. A draft is a quick, reduced stand-in.</p>"));
    m_pixel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_device->setMaximumWidth(34 * grid);

    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(grid + grid / 2, 2, grid + grid / 2, 2);
    layout->setSpacing(2 * grid);
    for (QLabel* label : {m_photo, m_zoom, m_pixel, m_rendition, m_device}) {
        label->setFont(smallFont());
        layout->addWidget(label, label == m_pixel ? 1 : 0);
    }
    addPermanentWidget(row, 1);

    m_patience.setSingleShot(true);
    m_patience.setInterval(busyDelay);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        m_waiting = true;
        showRendition();
    });
    connect(&document, &Document::sourceChanged, this, &StatusBar::showPhoto);
    connect(&canvas, &Canvas::viewChanged, this, &StatusBar::showZoom);
    connect(&canvas, &Canvas::pointerMoved, this, &StatusBar::showPixel);
    connect(&preview, &Preview::pixelsChanged, this, [this] {
        m_waiting = false;
        m_patience.stop();
        followPreview();
    });
    connect(&preview, &Preview::stateChanged, this, &StatusBar::followPreview);
    connect(&preview, &Preview::deviceChanged, this, &StatusBar::showRendition);
}

void StatusBar::showPhoto()
{
    const Photo& photo = *m_document.photo();
    const Image& image = photo.image();
    QStringList facts{QStringLiteral("%1 × %2").arg(image.width()).arg(image.height()),
                      describe(photo.extras.samples ? photo.extras.samples->samples().format()
                                                    : sampleFormatOf(image.format()))};
    if (!photo.profileName.isEmpty())
        facts << photo.profileName;
    m_photo->setText(facts.join(tr(", ")));
}

void StatusBar::showZoom()
{
    const double percent = 100 * m_canvas.view().zoom();
    m_zoom->setText(QLocale().toString(percent, 'f', percent < 10 ? 1 : 0) + u'%');
}

void StatusBar::showPixel()
{
    const std::optional<Point> point = m_canvas.pointedPixel();
    if (!point)
        return m_pixel->clear();
    // Only exact values are given: never a draft's, nor those of earlier settings.
    QString after = QStringLiteral("…");
    if (const auto& result = m_preview.result(); result && m_preview.isViewportExact()) {
        const std::scoped_lock lock(result->mutex);
        after = samplesAt(m_document, result->pyramid.mip(0), *point);
    }
    m_pixel->setText(QStringLiteral("%1, %2:  %3 → %4")
                         .arg(point->x)
                         .arg(point->y)
                         .arg(samplesAt(m_document, m_document.photo()->image(), *point), after));
}

void StatusBar::followPreview()
{
    if (m_preview.isViewportExact() || m_preview.isSettled()) {
        m_waiting = false;
        m_patience.stop();
    } else if (!m_waiting && !m_patience.isActive()) {
        m_patience.start();
    }
    showRendition();
    showPixel();
}

void StatusBar::showRendition()
{
    const Rendition& rendition = m_preview.rendition();
    const QString time = QLocale().toString(std::max(1.0, rendition.time.count()), 'f', 0);
    QString text = tr("Original");
    if (m_preview.isSettled() && !m_preview.isViewportExact())
        text = tr("Not up to date");
    else if (rendition.quality == Rendition::Quality::Draft)
        text = tr("Draft, %1 ms").arg(time);
    else if (m_waiting)
        text = tr("Working…");
    else if (rendition.quality == Rendition::Quality::Exact)
        text = tr("Exact, %1 ms").arg(time);
    m_rendition->setText(text);
    if (m_preview.usesStandIn())
        m_device->setText(tr("Built-in engine, while the device starts"));
    else
        m_device->setText(m_preview.device() ? titleOf(*m_preview.device()) : QString());
}

} // namespace satin::gui
