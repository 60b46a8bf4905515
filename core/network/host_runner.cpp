#include "network/host_runner.h"

#include "base/parallel.h"
#include "base/rounding.h"
#include "base/vectorised.h"

#include <system_error>

namespace satin::network {

namespace {

void runOnRows(const kernels::Step& step, int* scratch, const int* settings, int top, int bottom)
{
    for (int y = top; y < bottom; ++y)
        kernels::runStep(scratch, settings, step, step.area.left, step.area.right, y);
}

} // namespace

int* HostRunner::scratchFor(const Plan& plan)
{
    if (const std::size_t bytes = plan.scratchSize * sizeof(int);
        !m_scratch || m_scratch->bytes().size() < bytes) {
        m_scratch.reset();
        // The next piece may need a little more, and fresh memory is slow to touch.
        try {
            m_scratch = std::make_unique<platform::MemoryMapping>(bytes + bytes / 4);
        } catch (const std::system_error&) {
            throw std::bad_alloc();
        }
    }
    return reinterpret_cast<int*>(m_scratch->bytes().data());
}

void HostRunner::run(const Plan& plan, std::span<const int> settings)
{
    int* scratch = scratchFor(plan);
    for (const auto& planned : plan.steps) {
        if (const auto* step = std::get_if<kernels::Step>(&planned)) {
            const kernels::Area area = step->area;
            parallelRows(area.top, area.bottom, (area.right - area.left) * step->targetPlanes,
                         [&](int top, int bottom) {
                             vectorised<runOnRows>(*step, scratch, settings.data(), top, bottom);
                         });
        } else {
            const auto& layer = std::get<kernels::Convolution>(planned);
            parallelFor(piecesOf(layer.area.bottom - layer.area.top, kernels::PADDED_ROWS),
                        [&](int band, int) {
                            m_convolver.convolve(layer, scratch, plan.network->weights.data(), band);
                        });
        }
    }
}

} // namespace satin::network
