#include "opencl/program_cache.h"

#include "base/text.h"
#include "kernels/kernel_sources.h"

namespace satin::opencl {

std::string ProgramRecipe::compilerOptions() const
{
    std::string all = "-cl-std=CL1.2 " + std::string(options);
    for (const auto& [name, value] : definitions)
        all.append(" -D").append(name).append("=").append(std::to_string(value));
    return all;
}

const Program& ProgramCache::get(const ProgramRecipe& recipe)
{
    if (const auto known = m_programs.find(recipe); known != m_programs.end())
        return known->second;
    std::string source;
    for (const std::string_view file : recipe.files) {
        const std::string_view text = kernelSource(file);
        if (text.empty())
            throw Error(Error::Kind::Usage,
                        Message("kernel-file-missing", "there is no kernel file %1", std::string(file)));
        source += text;
    }
    return m_programs.emplace(recipe, build(source, recipe.compilerOptions())).first->second;
}

Program ProgramCache::build(const std::string& source, const std::string& options) const
{
    const DeviceInfo& device = m_queue.info();
    const std::string key = joined({query<CL_PLATFORM_VERSION>(m_queue.platform()), device.platform,
                                    device.name, device.version, device.driverVersion, options, source},
                                   "\n");
    if (auto cached = load(key, options))
        return {m_queue, std::move(*cached)};

    const cl::Program program =
        checked(Message("cannot-create-program", "could not create a program"),
                [&](cl_int* status) { return cl::Program(m_queue.context(), source, false, status); });
    if (const cl_int status = program.build(std::vector{m_queue.device()}, options.c_str());
        status != CL_SUCCESS) {
        std::string log;
        if (program.getBuildInfo(m_queue.device(), CL_PROGRAM_BUILD_LOG, &log) != CL_SUCCESS)
            log = "(the driver gave no build log)";
        throw Error(Error::Kind::Device,
                    Message("cannot-build-kernel", "could not build a kernel: %1", statusMessage(status)),
                    "Options: " + options + "\n" + std::string(trimmed(log)));
    }

    // An adopted context may have more devices, each with a binary of its own. Those are not worth keeping
    // apart. To give a binary, PoCL compiles every kernel a second time.
    cl::Program::Binaries binaries;
    if (m_disk.keepsAnything() && query<CL_PROGRAM_NUM_DEVICES>(program) == 1 &&
        program.getInfo(CL_PROGRAM_BINARIES, &binaries) == CL_SUCCESS && binaries.size() == 1)
        m_disk.store(key, {reinterpret_cast<const char*>(binaries[0].data()), binaries[0].size()});
    return {m_queue, program};
}

std::optional<cl::Program> ProgramCache::load(const std::string& key, const std::string& options) const
{
    const auto binary = m_disk.load(key);
    if (!binary || binary->empty())
        return std::nullopt;
    cl_int status = CL_SUCCESS;
    const std::vector devices{m_queue.device()};
    cl::Program program(m_queue.context(), devices, cl::Program::Binaries{{binary->begin(), binary->end()}},
                        nullptr, &status);
    if (status != CL_SUCCESS || program.build(devices, options.c_str()) != CL_SUCCESS)
        return std::nullopt;
    return program;
}

} // namespace satin::opencl
