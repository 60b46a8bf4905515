#pragma once

#include "worker/worker.h"

namespace satin::worker {

/// The backend that has a worker do the work. Pixels stay in this process's shared memory, which the worker
/// maps, a source for reading only; so a worker that dies takes nothing with it.
class ForwardedBackend final : public ChainBackend {
public:
    /// `worker` must have opened `device`, and must outlive this object.
    ForwardedBackend(Worker& worker, DeviceInfo device) : m_worker(worker), m_device(std::move(device)) {}

    DeviceInfo device() const override { return m_device; }
    void prepare(PixelFormat format) override;
    Timing applyChain(const Image& source, Rect rect, Chain effects, Image& target) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;
    Waveform waveform(const Image& source, Rect rect, const WaveformSettings& settings) override;

private:
    /// The worker cannot reach borrowed pixels, so it is given copies.
    Timing applyToCopies(const Image& source, Rect rect, Chain effects, Image& target);

    Worker& m_worker;
    DeviceInfo m_device;
};

} // namespace satin::worker
