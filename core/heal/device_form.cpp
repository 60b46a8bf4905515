// Heal on an OpenCL device: the host's side of kernels/heal.

#include "opencl/device_form.h"
#include "heal/heal_plan.h"
#include "image/test_card.h"
#include "opencl/pixel_kernel.h"

namespace satin {
namespace opencl {
namespace {

class HealDeviceForm final : public DeviceForm<Heal> {
public:
    explicit HealDeviceForm(const Tuning& tuning) : m_tuning(tuning) {}

    std::vector<ProgramRecipe> programsFor(const Heal& /*step*/, PixelTraits pixels) const override
    {
        ProgramRecipe recipe = m_tuning.recipeFor(pixels.format);
        recipe.add({"heal/heal.cl"});
        return {recipe};
    }

    Interval enqueue(ProgramCache& programs, const Heal& step, const DeviceTask& task) override
    {
        const Program& program = programs.get(programsFor(step, task.traits()).front());
        const heal::Plan plan(step, task.rect, task.origin);
        const Buffer<int>& table = m_table.holding(program.queue, plan.table);
        const Buffer<int>& rims = m_rims.reserve(program.queue, plan.rimWords() + 1);
        const auto launch = [&](const char* name, Size size, const auto&... more) {
            return launchOnPixels(m_tuning, program, name, size, task.source, task.source.extent(), table,
                                  rims, more...);
        };
        std::optional<cl::Event> first;
        if (plan.spotCount > 0)
            first = launch("measureRims", {kernels::RIM_POINTS, plan.spotCount});
        const cl::Event last = launch("heal", task.rect.size(), plan.cells, task.target);
        return {first.value_or(last), last};
    }

    /// Two that overlap, and one at the edge.
    Heal testStep(const Heal& /*step*/) const override
    {
        return {{{12, 5, 2, 17, 1}, {15, 6, 1, 21, -1}, {1, 2, 4, 20, -1}}};
    }

    Image testCard(const Heal& /*step*/, PixelTraits pixels) const override
    {
        return noiseCard(pixels.format, pixels.format.maximum(), pixels.hasTransparency);
    }

    std::vector<Heal> representatives() const override { return {testStep({})}; }

private:
    Tuning m_tuning;
    TableBuffer<int> m_table;
    ScratchBuffer<int> m_rims;
};

} // namespace
} // namespace opencl

std::unique_ptr<opencl::DeviceForm<Heal>> Heal::deviceForm(const opencl::Tuning& tuning)
{
    return std::make_unique<opencl::HealDeviceForm>(tuning);
}

} // namespace satin
