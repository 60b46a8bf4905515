#pragma once

#include "backend/backend.h"
#include "backend/driver_stage.h"
#include "backend/failed_kernels.h"
#include "engine/engine.h"
#include "opencl/in_place_transfers.h"
#include "opencl/staged_transfers.h"

#include <set>

namespace satin::opencl {

/// The backend on an OpenCL queue in this process. It cuts images to the device's memory, and when the device
/// runs out all the same, halves the pieces and tries again. No program touches an image before it has passed
/// a known-answer test.
class OpenClBackend final : public Backend {
public:
    /// Is asked before programs are built or tested. If it refuses them, the call throws
    /// `KernelsFailed`.
    using Admission = std::function<bool(const std::vector<ProgramRecipe>&)>;

    explicit OpenClBackend(const Queue& queue) : OpenClBackend(Engine(queue)) {}
    /// `onStage` hears what the driver is about to be asked.
    explicit OpenClBackend(Engine engine, DriverStageHandler onStage = {}, Admission admits = {});

    DeviceInfo device() const override { return m_engine.queue().info(); }
    void prepare(PixelFormat format) override;
    Timing apply(const HostTask& task, const Chain& effects) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;
    Waveform waveform(const Image& source, Rect rect, const WaveformSettings& settings) override;

    /// Enqueues an effect for a whole image that is on the device already, into another of its size and
    /// format.
    void applyOnDevice(const DeviceImage& source, const Effect& effect, const DeviceImage& target);

    /// The bytes of sources that were copied to the device.
    std::uint64_t bytesSent() const { return m_staged ? m_staged->bytesSent() : 0; }

private:
    using PieceTask = std::function<void(Transfers&, Rect piece)>;

    void enter(DriverStage stage) const;
    void admit(const std::vector<ProgramRecipe>& programs) const;
    void build(const std::vector<ProgramRecipe>& programs);
    /// Builds the programs and runs their test, unless they have passed it together before.
    void selfTest(const std::vector<ProgramRecipe>& programs, const std::function<void()>& knownAnswerTest);
    void selfTest(const Operation& step, PixelTraits pixels);
    void selfTest(PixelFormat format, const TallySettings& settings);
    void selfTest(const Effect& effect, PixelTraits pixels);
    void selfTestStepsAndTexture(const Operation& operation, PixelTraits pixels);
    void selfTestBlend(PixelFormat format);
    bool hasTransparency(const Image& image);
    /// `start` runs before each attempt, and `task` for each of its pieces.
    void inPieces(const View& widest, Rect rect, int margin, const std::function<void()>& start,
                  const PieceTask& task);
    void attempt(const View& widest, Rect rect, int margin, const PieceTask& task);

    Engine m_engine;
    DriverStageHandler m_onStage;
    Admission m_admits;
    std::size_t m_largestBufferBytes;
    bool m_inPlace;
    std::optional<StagedTransfers> m_staged;
    /// The results of a chain's earlier effects, in turn.
    std::array<ScratchImage, 2> m_intermediates;
    std::set<std::vector<ProgramRecipe>> m_built;
    std::set<std::vector<ProgramRecipe>> m_tested;
    /// By revision, for the last few sources.
    std::map<std::uint64_t, bool> m_transparency;
};

} // namespace satin::opencl
