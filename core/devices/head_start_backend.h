#pragma once

#include "builtin/builtin_backend.h"

#include <functional>

namespace satin {

/// Works on the built-in engine until a device is ready, and on that from the next call on. Both give the
/// same bytes, so the change may come in the middle of a picture.
class HeadStartBackend final : public Backend {
public:
    /// `readyDevice` gives null for as long as there is none, and must not wait.
    explicit HeadStartBackend(std::function<Backend*()> readyDevice) : m_readyDevice(std::move(readyDevice))
    {
    }

    /// The one that did the last call.
    DeviceInfo device() const override { return m_current->device(); }
    void prepare(PixelFormat format) override { current().prepare(format); }
    Timing apply(const HostTask& task, const Chain& effects) override
    {
        return current().apply(task, effects);
    }
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override
    {
        return current().tally(source, rect, settings);
    }
    Waveform waveform(const Image& source, Rect rect, const WaveformSettings& settings) override
    {
        return current().waveform(source, rect, settings);
    }

private:
    Backend& current()
    {
        if (Backend* ready = m_current == &m_builtin ? m_readyDevice() : nullptr)
            m_current = ready;
        return *m_current;
    }

    std::function<Backend*()> m_readyDevice;
    BuiltinBackend m_builtin;
    Backend* m_current = &m_builtin;
};

} // namespace satin
