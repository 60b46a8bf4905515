#pragma once

#include "worker/worker.h"

namespace satin::worker {

/// The backend that has a worker do the work. Pixels stay in this process's shared memory, which the worker
/// maps, a source for reading only; so a worker that dies takes nothing with it.
class ForwardedBackend final : public Backend {
public:
    /// `worker` must have opened `device`, and must outlive this object.
    ForwardedBackend(Worker& worker, DeviceInfo device) : m_worker(worker), m_device(std::move(device)) {}

    DeviceInfo device() const override { return m_device; }
    void prepare(PixelFormat format) override;
    Timing apply(const HostTask& task, const Chain& effects) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;
    Waveform waveform(const Image& source, Rect rect, const WaveformSettings& settings) override;

private:
    /// The worker cannot reach borrowed pixels, so it is given copies.
    Timing applyToCopies(const HostTask& task, Chain effects);
    /// For a chain with more masks than one message carries.
    Timing applyInTurn(const HostTask& task, const Chain& effects);

    Worker& m_worker;
    DeviceInfo m_device;
};

} // namespace satin::worker
