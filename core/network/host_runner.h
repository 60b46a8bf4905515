#pragma once

#include "network/convolvers.h"
#include "network/plan.h"
#include "platform/memory_mapping.h"

#include <memory>
#include <span>

namespace satin::network {

/// Runs plans on every core. It keeps its memory between them, so it is for one thread at a time.
class HostRunner {
public:
    explicit HostRunner(Convolver convolver = usableConvolvers().front()) : m_convolver(convolver) {}

    /// The scratch memory for a plan, for the caller to load the colours into.
    int* scratchFor(const Plan& plan);
    /// `settings` is the table of kernels/network/steps.h.
    void run(const Plan& plan, std::span<const int> settings);

private:
    Convolver m_convolver;
    std::unique_ptr<platform::MemoryMapping> m_scratch;
};

} // namespace satin::network
