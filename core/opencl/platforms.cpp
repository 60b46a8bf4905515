#include "opencl/platforms.h"

#include "base/error.h"
#include "base/text.h"
#include "hardware/device_traits.h"

#include <algorithm>

namespace satin::opencl {
namespace {

template <cl_uint Name, typename Object>
std::string text(const Object& object)
{
    return std::string(trimmed(query<Name>(object)));
}

DeviceType typeOf(cl_device_type type)
{
    // Simulators claim every type at once, and should not win the choice of the best GPU.
    if ((type & CL_DEVICE_TYPE_CPU) != 0)
        return DeviceType::Cpu;
    return (type & CL_DEVICE_TYPE_GPU) != 0 ? DeviceType::Gpu : DeviceType::Accelerator;
}

Message problemOf(const cl::Device& device, const DeviceInfo& info)
{
    if (query<CL_DEVICE_AVAILABLE>(device) == CL_FALSE)
        return Message("device-unavailable", "its driver reports it as unavailable");
    if (query<CL_DEVICE_COMPILER_AVAILABLE>(device) == CL_FALSE)
        return Message("device-no-compiler", "its driver has no compiler");
    if (query<CL_DEVICE_ENDIAN_LITTLE>(device) == CL_FALSE)
        return Message("device-big-endian", "it is big-endian");
    if (isTooOld(info))
        return Message("device-too-old", "it has only %1, and Satin needs OpenCL 1.2", info.version);
    if (text<CL_DEVICE_PROFILE>(device) != "FULL_PROFILE" &&
        text<CL_DEVICE_EXTENSIONS>(device).find("cles_khr_int64") == std::string::npos)
        return Message("device-no-int64", "it has no 64-bit integers");
    return {};
}

} // namespace

DeviceInfo describe(const cl::Device& device)
{
    DeviceInfo info;
    info.name = text<CL_DEVICE_NAME>(device);
    info.platform = text<CL_PLATFORM_NAME>(cl::Platform(query<CL_DEVICE_PLATFORM>(device)));
    info.vendor = text<CL_DEVICE_VENDOR>(device);
    info.version = text<CL_DEVICE_VERSION>(device);
    info.driverVersion = text<CL_DRIVER_VERSION>(device);
    info.type = typeOf(query<CL_DEVICE_TYPE>(device));
    info.id = idOf(info);
    info.computeUnits = static_cast<int>(query<CL_DEVICE_MAX_COMPUTE_UNITS>(device));
    info.clockMegahertz = static_cast<int>(query<CL_DEVICE_MAX_CLOCK_FREQUENCY>(device));
    info.memoryBytes = query<CL_DEVICE_GLOBAL_MEM_SIZE>(device);
    info.largestBufferBytes = query<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(device);
    info.localMemoryBytes = query<CL_DEVICE_LOCAL_MEM_SIZE>(device);
    info.largestWorkGroup = query<CL_DEVICE_MAX_WORK_GROUP_SIZE>(device);
    cl_bool unified = CL_FALSE;
    check(device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified),
          Message("cannot-query-driver", "could not query the driver"));
    info.sharesHostMemory = unified != CL_FALSE || isAmdApu(info);
    info.problem = problemOf(device, info);
    return info;
}

Survey surveyPlatforms()
{
    std::vector<cl::Platform> platforms;
    cl_uint count = 0;
    const cl_int status = clGetPlatformIDs(0, nullptr, &count);
    if (status == CL_PLATFORM_NOT_FOUND_KHR || (status == CL_SUCCESS && count == 0))
        return {};
    check(cl::Platform::get(&platforms), Message("cannot-list-platforms", "could not list the platforms"));

    // A driver that is named twice is listed twice by some loaders.
    const auto isSame = [](const cl::Platform& one, const cl::Platform& other) { return one() == other(); };
    platforms.erase(std::unique(platforms.begin(), platforms.end(), isSame), platforms.end());

    Survey survey;
    for (const cl::Platform& platform : platforms) {
        PlatformInfo& info = survey.platforms.emplace_back();
        try {
            info.name = text<CL_PLATFORM_NAME>(platform);
            info.version = text<CL_PLATFORM_VERSION>(platform);
            std::vector<cl::Device> devices;
            if (const cl_int found = platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
                found != CL_DEVICE_NOT_FOUND)
                check(found, Message("cannot-list-devices", "could not list the devices"));
            for (const cl::Device& device : devices) {
                info.devices.push_back(describe(device));
                survey.devices.push_back(device);
            }
        } catch (const Error& error) {
            info.problem = error.message();
        }
    }
    return survey;
}

} // namespace satin::opencl
