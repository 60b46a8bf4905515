#pragma once

#include "backend/backend.h"
#include "edit/operation.h"
#include "image/tiling.h"
#include "render/render.h"
#include "sensor/sensor_light.h"

namespace satin::gui {

/// A raw file's light after a Denoise, as far as it has been asked for. It outlasts a change of the exposure
/// or the white balance, which only develop it again. It belongs to the preview's thread.
class DenoisedLight {
public:
    explicit DenoisedLight(std::shared_ptr<const SensorLight> light);

    const std::shared_ptr<const SensorLight>& light() const { return m_light; }
    /// Right only in the picture's tiles that are rendered.
    View pixels() const { return m_pixels.view(); }

    /// Those of the picture's `tiles` that `render` would have to denoise.
    std::vector<Rect> missing(const Operation& operation, Rect tiles) const;
    RenderReport render(Backend& backend, const Operation& operation, Rect tiles,
                        const std::stop_token& stop);

private:
    std::shared_ptr<const SensorLight> m_light;
    Tiling m_tiling;
    Image m_pixels;
    Operation m_operation;
    std::vector<bool> m_isRendered;
};

} // namespace satin::gui
