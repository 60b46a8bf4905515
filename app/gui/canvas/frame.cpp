#include "gui/canvas/frame.h"

#include "base/parallel.h"
#include "edit/blend.h"
#include "gui/canvas/false_colour.h"
#include "gui/canvas/resample.h"
#include "image/sample_layout.h"

#include <QRegion>

#include <cmath>

namespace satin::gui {
namespace {

constexpr QRgb opaque = 0xff000000;
/// In the order of `OverlayColour`.
constexpr std::array<QRgb, 5> overlayTints{0xff2f6fe8, 0xffe8384f, 0xff22b573, 0xff000000, 0xffffffff};

using Rgb = std::array<std::uint32_t, 3>;

MutableView pixelsOf(QImage& image)
{
    return {reinterpret_cast<std::byte*>(image.bits()),
            {image.width(), image.height()},
            {Channels::Rgba, Depth::Eight},
            static_cast<std::size_t>(image.bytesPerLine())};
}

/// Calls `change(row, y)` for each row of `deviceRect`, on all cores.
template <typename Change>
void changeRows(const MutableView& frame, Rect deviceRect, const Change& change)
{
    if (deviceRect.empty())
        return;
    parallelRows(deviceRect.y, deviceRect.bottom(), deviceRect.width, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            change(std::span(frame.row<QRgb>(y) + deviceRect.x, deviceRect.width), y);
    });
}

/// A part of the screen, and the pixels that it shows.
struct Patch {
    Rect deviceRect;
    const Pyramid* pyramid;
    /// The finest mip that is up to date.
    int finestMip;
};

class FramePainter {
public:
    FramePainter(const Scene& scene, const MutableView& frame)
        : m_scene(scene), m_photo(*scene.document.photo()), m_frame(frame),
          m_mip(std::min(scene.view.mip(), m_photo.pyramid.lastMip()))
    {
    }

    void draw(Rect area) const
    {
        const Look& look = m_scene.look;
        int split = look.showsSplit() ? std::clamp(m_scene.splitColumn(), area.x, area.right()) : area.x;
        if (look.original)
            split = area.right();

        std::unique_lock<std::mutex> lock;
        if (m_scene.result)
            lock = std::unique_lock(m_scene.result->mutex);
        std::vector<Patch> patches = resultPatches({split, area.y, area.right() - split, area.height});
        if (split > area.x)
            patches.push_back({{area.x, area.y, split - area.x, area.height}, &m_photo.pyramid, 0});

        for (const Patch& patch : patches)
            drawPatch(patch, m_frame);
        if (look.comparison == Comparison::Difference && !look.original)
            subtractSource(patches);
        else
            convertForDisplay(area, split);
        if (m_scene.light) {
            for (const Patch& patch : patches)
                paintZones(patch, *m_scene.light);
        }
        if (look.showsMask())
            tintSelected(area);
        if (look.clipping) {
            for (const Patch& patch : patches)
                markClipped(patch);
        }
    }

private:
    std::vector<Patch> resultPatches(Rect area) const
    {
        const ShownResult* result = m_scene.result;
        if (!result)
            return {{area, &m_photo.pyramid, 0}};
        std::vector<Patch> patches;
        const Rect tiles = result->tiling.covering(m_scene.view.visibleRect());
        for (const auto& group :
             result->tiling.groups(tiles, [&](std::size_t at) { return result->finestMips[at]; })) {
            const Rect part =
                toRect(m_scene.view.toDevice(result->tiling.pixelsOf(group.tiles))).intersected(area);
            if (!part.empty())
                patches.push_back({part, &result->pyramid, group.key});
        }
        return patches;
    }

    void drawPatch(const Patch& patch, const MutableView& target) const
    {
        const int mip = std::max(m_mip, patch.finestMip);
        resample(patch.pyramid->mip(mip).view(), mip, m_scene.view, patch.deviceRect, target,
                 m_scene.look.stretched ? std::span(m_photo.stretchedLevels)
                                        : std::span<const std::uint8_t>());
    }

    /// Each patch is compared with the same mip of the source, or a draft would differ by its softness.
    void subtractSource(const std::vector<Patch>& patches) const
    {
        QImage storage(m_frame.size.width, m_frame.size.height, QImage::Format_RGB32);
        const MutableView source = pixelsOf(storage);
        const auto amplified = [](int after, int before) {
            return std::clamp(128 + differenceGain * (after - before), 0, 255);
        };
        for (const Patch& patch : patches) {
            drawPatch({patch.deviceRect, &m_photo.pyramid, patch.finestMip}, source);
            changeRows(m_frame, patch.deviceRect, [&](std::span<QRgb> row, int y) {
                const QRgb* before = source.row<QRgb>(y) + patch.deviceRect.x;
                for (std::size_t x = 0; x < row.size(); ++x) {
                    row[x] = qRgb(amplified(qRed(row[x]), qRed(before[x])),
                                  amplified(qGreen(row[x]), qGreen(before[x])),
                                  amplified(qBlue(row[x]), qBlue(before[x])));
                }
            });
        }
    }

    /// Developing a raw file anew takes too long for a slider, so until then the old pixels are changed.
    void regrade(Rect area, const std::optional<Grading>& shown) const
    {
        const Development wanted = m_scene.document.edit().development;
        if (area.empty() || !shown || !m_photo.light || shown->development == wanted)
            return;
        const Regrading regrading(*shown, Grading(*m_photo.light, wanted, &*shown));
        changeRows(m_frame, area, [&](std::span<QRgb> row, int) { regrading.apply(row); });
    }

    void convertForDisplay(Rect area, int split) const
    {
        regrade({area.x, area.y, split - area.x, area.height}, m_photo.grading);
        regrade({split, area.y, area.right() - split, area.height},
                m_scene.result ? m_scene.result->grading : m_photo.grading);
        const bool hasAlpha = m_photo.image().format().hasAlpha();
        if (!hasAlpha && m_scene.display.changesNothing())
            return;
        changeRows(m_frame, area, [&](std::span<QRgb> row, int y) {
            if (hasAlpha)
                layOverCheckerboard(row, area.x, y);
            m_scene.display.convert(row);
        });
    }

    static void layOverCheckerboard(std::span<QRgb> row, int x, int y)
    {
        constexpr int square = 8;
        for (QRgb& pixel : row) {
            const QRgb grey = (x++ / square + y / square) % 2 == 0 ? 0x99 : 0x77;
            pixel = (pixel + grey * (255 - qAlpha(pixel)) / 255 * 0x010101) | opaque;
        }
    }

    /// Calls `change(pixel, devicePoint, mipPoint, rgb)` for each pixel of `area` that is not fully
    /// transparent.
    template <typename Change>
    void changeByColour(const Pyramid& pyramid, int mip, Rect area, const Change& change) const
    {
        const View pixels = pyramid.mip(mip).view();
        const NearestPixels nearest(pixels.size, mip, m_scene.view, area);
        withSampleLayout(pixels.format, [&]<typename Sample>(Sample, auto count) {
            changeRows(m_frame, area, [&](std::span<QRgb> row, int y) {
                const int mipY = nearest.rows[y - area.y];
                for (int x = 0; x < area.width; ++x) {
                    const Sample* in = pixels.row<Sample>(mipY) + nearest.columns[x] * count;
                    if (count % 2 != 0 || in[count - 1] != 0)
                        change(row[x], Point{area.x + x, y}, Point{nearest.columns[x], mipY},
                               count < 3 ? Rgb{in[0], in[0], in[0]} : Rgb{in[0], in[1], in[2]});
                }
            });
        });
    }

    void paintZones(const Patch& patch, const LinearLight& light) const
    {
        const int mip = std::max(m_mip, patch.finestMip);
        const View pixels = patch.pyramid->mip(mip).view();
        const Rect area = patch.deviceRect;
        if (area.empty())
            return;
        const NearestPixels nearest(pixels.size, mip, m_scene.view, area);
        const int left = nearest.columns.front();
        const View shown = pixels.cropped({left, 0, nearest.columns.back() - left + 1, pixels.size.height});
        const auto overGrey = static_cast<float>(1 / light.middleGrey());
        changeRows(m_frame, area, [&](std::span<QRgb> row, int y) {
            std::vector<float> lights(shown.size.width);
            light.readRow(shown, nearest.rows[y - area.y], lights);
            for (std::size_t x = 0; x < row.size(); ++x) {
                if (const float value = lights[nearest.columns[x] - left]; !std::isnan(value))
                    row[x] = zoneColour(zoneOf(value * overGrey));
            }
        });
    }

    void tintSelected(Rect area) const
    {
        const Mask& mask = m_scene.document.mask();
        const TonalRange tones = m_scene.document.tones();
        const bool isAlone = m_scene.look.maskAlone;
        if (!mask.exists() && tones.coversAll() && !isAlone)
            return;
        const QRgb tint = overlayTints.at(static_cast<std::size_t>(m_scene.look.overlayColour));
        std::array<std::uint32_t, 256> shares{};
        for (int level = 0; level < 256; ++level)
            shares[level] = static_cast<std::uint32_t>(256 * tonalShare(tones, level));
        const int shift = m_photo.image().format().bits() - 8;
        changeByColour(m_photo.pyramid, m_mip, area, [&](QRgb& pixel, Point, Point point, const Rgb& rgb) {
            const std::uint32_t luminance = Weights::rec709().level(rgb[0], rgb[1], rgb[2]);
            const std::uint32_t painted =
                mask.exists() ? mask.at({point.x << m_mip, point.y << m_mip}) : Mask::white;
            const std::uint32_t effect = shares[luminance >> shift] * (painted + 1) >> 16;
            pixel = isAlone ? mix(opaque, ~QRgb{0}, effect) : mix(pixel, tint, effect * 7 / 16);
        });
    }

    /// Looks at the finest pixels there are: a reduced copy averages small clipped spots away.
    void markClipped(const Patch& patch) const
    {
        const auto white = static_cast<std::uint32_t>(m_photo.image().format().maximum());
        changeByColour(
            *patch.pyramid, patch.finestMip, patch.deviceRect,
            [white](QRgb& pixel, Point devicePoint, Point, const Rgb& rgb) {
                const auto channelsAt = [&rgb](std::uint32_t level) {
                    return (rgb[0] == level ? 1 : 0) | (rgb[1] == level ? 2 : 0) | (rgb[2] == level ? 4 : 0);
                };
                pixel = clippingColour(channelsAt(white), channelsAt(0), devicePoint.x, devicePoint.y)
                            .value_or(pixel);
            });
    }

    const Scene& m_scene;
    const Photo& m_photo;
    MutableView m_frame;
    int m_mip;
};

} // namespace

void drawFrame(const Scene& scene, const QRect& deviceRect, QImage& frame)
{
    const MutableView pixels = pixelsOf(frame);
    const QRect area = deviceRect & frame.rect();
    const QRect picture = scene.view.pictureRect() & area;
    for (const QRect& part : QRegion(area) - picture) {
        for (int y = part.top(); y <= part.bottom(); ++y)
            std::fill_n(pixels.row<QRgb>(y) + part.x(), part.width(), scene.surround);
    }
    if (!picture.isEmpty())
        FramePainter(scene, pixels).draw(toRect(picture));
}

} // namespace satin::gui
