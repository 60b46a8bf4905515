#pragma once

#include "backend/backend.h"

#include <functional>

namespace satin {

/// A backend that passes each call on to another, and has a way to try again when that one fails.
class PersistentBackend : public ChainBackend {
public:
    void prepare(PixelFormat format) final;
    /// What was spent on getting a backend that works counts as `Timing::setup`.
    Timing applyChain(const Image& source, Rect rect, Chain effects, Image& target) final;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) final;
    Waveform waveform(const Image& source, Rect rect, const WaveformSettings& settings) final;

protected:
    using Call = std::function<void(Backend&)>;

private:
    /// Makes the call until it succeeds, or gives up and throws. Gives the time before the last try began.
    virtual Milliseconds persist(const Call& call) = 0;
};

} // namespace satin
