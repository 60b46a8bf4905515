#include "gui/preview/denoised_light.h"

namespace satin::gui {

DenoisedLight::DenoisedLight(std::shared_ptr<const SensorLight> light)
    : m_light(std::move(light)), m_tiling(m_light->pictureSize()),
      m_pixels(m_light->pixels.size(), m_light->pixels.format()), m_isRendered(m_tiling.count())
{
}

std::vector<Rect> DenoisedLight::missing(const Operation& operation, Rect tiles) const
{
    const bool isSame = operation == m_operation;
    return m_tiling.where(tiles, [&](std::size_t index) { return !isSame || !m_isRendered[index]; });
}

RenderReport DenoisedLight::render(Backend& backend, const Operation& operation, Rect tiles,
                                   const std::stop_token& stop)
{
    if (std::exchange(m_operation, operation) != operation)
        m_isRendered.assign(m_isRendered.size(), false);
    RenderReport total{.finished = true};
    for (const Rect& group : missing(operation, tiles)) {
        const RenderReport report =
            renderRegion(backend, m_light->pixels, {{{operation}}},
                         m_light->sourcesOf(m_tiling.pixelsOf(group)), m_pixels, {stop});
        if (!report.finished)
            return report;
        m_tiling.forEach(group, [this](std::size_t index, Point) { m_isRendered[index] = true; });
        total.wall += report.wall;
    }
    return total;
}

} // namespace satin::gui
