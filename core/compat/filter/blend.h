#pragma once

#include "edit/blend.h"
#include "edit/detail_layer.h"
#include "filter/settings.h"
#include "image/image.h"

namespace satin {

inline void blend(const View& source, const View& smoothed, const Settings& settings, const View* mask,
                  const MutableView& target)
{
    settings.validate();
    blendPixels(source, smoothed, settings.blend(), mask, target);
}

} // namespace satin
