#pragma once

#include "engine/opencl_backend.h"

namespace satin::opencl {

/// The backend on a queue that has several shapes to choose from. Each call goes to the first shape none of
/// whose programs has failed before. It never retries by itself: after a failure, a driver needs a new
/// process.
class ShapedBackend final : public ChainBackend {
public:
    struct Setup {
        /// The preferred one first.
        std::vector<KernelShape> shapes;
        /// As `onTrial` named them.
        std::vector<std::string> failedPrograms;
        std::filesystem::path cacheFolder;
        StageHandler onStage;
        /// Hears which programs are about to be built and tested.
        std::function<void(const std::string& name)> onTrial;
    };

    ShapedBackend(Queue queue, Setup setup);

    DeviceInfo device() const override { return m_queue.info(); }
    void prepare(PixelFormat format) override;
    /// These throw the error `kernels-failed-before` if no shape is left for them.
    Timing applyChain(const Image& source, Rect rect, Chain effects, Image& target) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;
    Waveform waveform(const Image& source, Rect rect, const WaveformSettings& settings) override;

private:
    OpenClBackend& backendFor(std::size_t shape);
    template <typename Call>
    auto onFirstSoundShape(const Call& call);

    Queue m_queue;
    Setup m_setup;
    /// In the order of the shapes. Each is made when it is first needed.
    std::vector<std::unique_ptr<OpenClBackend>> m_backends;
};

} // namespace satin::opencl
