#pragma once

#include "backend/backend.h"
#include "edit/form_set.h"
#include "surface_blur/builtin/builtin_form.h"

namespace satin {

/// The engine in portable, threaded C++. It needs no driver and starts no process.
class BuiltinBackend final : public Backend {
public:
    /// Tests and benchmarks can give it a blur of their own choice.
    explicit BuiltinBackend(const builtin::SurfaceBlurForm& blur = builtin::SurfaceBlurForm());

    static DeviceInfo info();

    DeviceInfo device() const override { return info(); }
    void prepare(PixelFormat /*format*/) override {}
    Timing apply(const HostTask& task, const Chain& effects) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;

private:
    void applyEffect(const HostTask& task, const Effect& effect);

    FormSet<BuiltinForm> m_forms;
};

} // namespace satin
