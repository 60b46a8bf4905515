#pragma once

#include "backend/backend.h"
#include "base/control.h"
#include "filter/settings.h"
#include "render/render.h"

namespace satin {

/// `rect` of the operation's result, without the blend.
RenderReport smooth(Backend& backend, const Image& source, const Settings& settings, Rect rect, Image& target,
                    const Control& control = {});

/// An edit of one layer. `mask` may be null.
RenderReport render(Backend& backend, const Image& source, const Settings& settings, const Image* mask,
                    Image& target, const Control& control = {});

} // namespace satin
