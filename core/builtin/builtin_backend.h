#pragma once

#include "backend/backend.h"

namespace satin {

/// The engine in portable, threaded C++. It needs no driver and starts no process.
class BuiltinBackend final : public Backend {
public:
    static DeviceInfo info();

    DeviceInfo device() const override { return info(); }
    void prepare(PixelFormat /*format*/) override {}
    Timing blur(const Image& source, Rect rect, BlurSettings settings, Image& target) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;
};

} // namespace satin
