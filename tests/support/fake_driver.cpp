// An OpenCL driver with one fault, which FAULT names as it is compiled. It has just enough of the API for
// Satin to list its device, build and launch. Its kernels do nothing, so even without another fault its
// pixels are wrong.

#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>

#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <list>
#include <string_view>
#include <vector>

namespace {

enum class Fault { Aborts, Hangs, NoDevices, FailsToCompile, CompilerCrashes, CompilesSlowly, WrongPixels };
constexpr Fault fault = Fault::FAULT;

/// The loader finds a driver's functions through the first word of each of its objects.
struct Object {
    const cl_icd_dispatch* dispatch;
    std::vector<char> bytes;
    cl_uint parameterCount = 0;
};

const cl_icd_dispatch& dispatchTable();

template <typename Handle>
Handle create(cl_int* status = nullptr, std::size_t size = 0)
{
    static std::list<Object> objects;
    if (status != nullptr)
        *status = CL_SUCCESS;
    return reinterpret_cast<Handle>(&objects.emplace_back(Object{&dispatchTable(), std::vector<char>(size)}));
}

/// There is one platform, one device and one context.
template <typename Handle>
Handle the()
{
    static const auto handle = create<Handle>();
    return handle;
}

/// Where an answer to a query goes.
struct Answer {
    std::size_t room;
    void* value;
    std::size_t* size;

    cl_int bytes(const void* data, std::size_t count) const
    {
        if (size != nullptr)
            *size = count;
        if (value != nullptr)
            std::memcpy(value, data, std::min(room, count));
        return CL_SUCCESS;
    }

    cl_int text(const char* characters) const { return bytes(characters, std::strlen(characters) + 1); }

    template <typename Value>
    cl_int of(Value number) const
    {
        return bytes(&number, sizeof(std::array<Value, 1>));
    }
};

cl_int listPlatforms(cl_uint room, cl_platform_id* platforms, cl_uint* count)
{
    if (fault == Fault::Aborts) {
        std::fputs("fake driver: giving up\n", stderr);
        std::abort();
    }
    while (fault == Fault::Hangs)
        pause();
    std::puts("fake driver: chatter on standard output");
    if (count != nullptr)
        *count = 1;
    if (room > 0)
        *platforms = the<cl_platform_id>();
    return CL_SUCCESS;
}

cl_int platformInfo(cl_platform_id /*platform*/, cl_platform_info name, std::size_t room, void* value,
                    std::size_t* size)
{
    const char* text = name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : name == CL_PLATFORM_VERSION  ? "OpenCL 1.2 fake"
                                                      : "Fake";
    return Answer{room, value, size}.text(text);
}

cl_int listDevices(cl_platform_id /*platform*/, cl_device_type type, cl_uint room, cl_device_id* devices,
                   cl_uint* count)
{
    const bool found = fault != Fault::NoDevices && (type & CL_DEVICE_TYPE_GPU) != 0;
    if (count != nullptr)
        *count = found ? 1 : 0;
    if (found && room > 0)
        *devices = the<cl_device_id>();
    return found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int deviceInfo(cl_device_id /*device*/, cl_device_info name, std::size_t room, void* value,
                  std::size_t* size)
{
    const Answer answer{room, value, size};
    switch (name) {
    case CL_DEVICE_NAME:
        return answer.text(fault == Fault::CompilesSlowly ? "Fake GPU (radeonsi, LLVM 19.1.7, DRM 3.61)"
                                                          : "Fake GPU " FAULT_NAME);
    case CL_DEVICE_VENDOR:
    case CL_DRIVER_VERSION:
    case CL_DEVICE_EXTENSIONS:
        return answer.text("fake");
    case CL_DEVICE_VERSION:
        return answer.text("OpenCL 1.2 fake");
    case CL_DEVICE_PROFILE:
        return answer.text("FULL_PROFILE");
    case CL_DEVICE_PLATFORM:
        return answer.of(the<cl_platform_id>());
    case CL_DEVICE_TYPE:
        return answer.of(cl_device_type{CL_DEVICE_TYPE_GPU});
    case CL_DEVICE_GLOBAL_MEM_SIZE:
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
    case CL_DEVICE_LOCAL_MEM_SIZE:
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return answer.of(cl_ulong{1} << 30);
    default:
        return answer.of(cl_uint{1});
    }
}

cl_int queueInfo(cl_command_queue /*queue*/, cl_command_queue_info name, std::size_t room, void* value,
                 std::size_t* size)
{
    const Answer answer{room, value, size};
    return name == CL_QUEUE_DEVICE    ? answer.of(the<cl_device_id>())
           : name == CL_QUEUE_CONTEXT ? answer.of(the<cl_context>())
                                      : answer.of(cl_ulong{0});
}

cl_int build(cl_program /*program*/, cl_uint /*count*/, const cl_device_id* /*devices*/,
             const char* /*options*/, void (* /*notify*/)(cl_program, void*), void* /*data*/)
{
    if (fault == Fault::CompilerCrashes)
        std::abort();
    // Once for each process, so that the test stays short.
    static const auto done = std::chrono::steady_clock::now() + std::chrono::milliseconds(1200);
    while (fault == Fault::CompilesSlowly && std::chrono::steady_clock::now() < done) {
    }
    return fault == Fault::FailsToCompile ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS;
}

cl_int programInfo(cl_program /*program*/, cl_program_info name, std::size_t room, void* value,
                   std::size_t* size)
{
    const Answer answer{room, value, size};
    return name == CL_PROGRAM_NUM_DEVICES ? answer.of(cl_uint{1})
           : name == CL_PROGRAM_DEVICES   ? answer.of(the<cl_device_id>())
                                          : CL_INVALID_VALUE;
}

cl_kernel createKernel(cl_program /*program*/, const char* name, cl_int* status)
{
    auto* kernel = create<Object*>(status);
    const std::string_view text = name;
    kernel->parameterCount = text == "tally" ? 6 : text == "findSpans" ? 12 : text == "blurLevels" ? 13 : 9;
    return reinterpret_cast<cl_kernel>(kernel);
}

/// Gives a command's caller the event that it asks for. Any other argument is left alone.
template <typename Argument>
cl_int announce(Argument argument)
{
    if constexpr (std::is_same_v<Argument, cl_event*>) {
        if (argument != nullptr)
            *argument = create<cl_event>();
    }
    return CL_SUCCESS;
}

/// Stands in for any function that only has to succeed.
template <typename... Parameters>
void succeed(cl_int (*&function)(Parameters...))
{
    function = [](Parameters... arguments) { return (announce(arguments), ...); };
}

void addMemory(cl_icd_dispatch& table)
{
    table.clCreateBuffer = [](auto, auto, std::size_t size, auto, cl_int* status) {
        return create<cl_mem>(status, size);
    };
    table.clEnqueueWriteBuffer = [](auto, cl_mem buffer, auto, std::size_t offset, std::size_t size,
                                    const void* from, auto, auto, cl_event* event) {
        std::memcpy(&reinterpret_cast<Object*>(buffer)->bytes.at(offset), from, size);
        return announce(event);
    };
    table.clEnqueueReadBuffer = [](auto, cl_mem buffer, auto, std::size_t offset, std::size_t size, void* to,
                                   auto, auto, cl_event* event) {
        std::memcpy(to, &reinterpret_cast<Object*>(buffer)->bytes.at(offset), size);
        return announce(event);
    };
    succeed(table.clEnqueueFillBuffer);
}

void addPrograms(cl_icd_dispatch& table)
{
    table.clCreateProgramWithSource = [](auto, auto, auto, auto, cl_int* status) {
        return create<cl_program>(status);
    };
    table.clBuildProgram = build;
    table.clGetProgramInfo = programInfo;
    table.clGetProgramBuildInfo = [](auto, auto, auto, std::size_t room, void* value, std::size_t* size) {
        return Answer{room, value, size}.text("line 1: the fake compiler refuses everything");
    };
    table.clCreateKernel = createKernel;
    table.clGetKernelInfo = [](cl_kernel kernel, auto, std::size_t room, void* value, std::size_t* size) {
        return Answer{room, value, size}.of(reinterpret_cast<Object*>(kernel)->parameterCount);
    };
    table.clGetKernelWorkGroupInfo = [](auto, auto, auto, std::size_t room, void* value, std::size_t* size) {
        return Answer{room, value, size}.of(std::size_t{256});
    };
    succeed(table.clSetKernelArg);
    succeed(table.clEnqueueNDRangeKernel);
}

const cl_icd_dispatch& dispatchTable()
{
    static const cl_icd_dispatch filled = [] {
        cl_icd_dispatch table{};
        table.clGetPlatformIDs = listPlatforms;
        table.clGetPlatformInfo = platformInfo;
        table.clGetDeviceIDs = listDevices;
        table.clGetDeviceInfo = deviceInfo;
        table.clCreateContext = [](auto, auto, auto, auto, auto, cl_int* status) {
            return create<cl_context>(status), the<cl_context>();
        };
        table.clCreateCommandQueue = [](auto, auto, auto, cl_int* status) {
            return create<cl_command_queue>(status);
        };
        table.clGetCommandQueueInfo = queueInfo;
        addMemory(table);
        addPrograms(table);
        const auto succeedAll = [](auto&... functions) { (succeed(functions), ...); };
        succeedAll(table.clFinish, table.clFlush, table.clRetainDevice, table.clReleaseDevice,
                   table.clRetainContext, table.clReleaseContext, table.clRetainCommandQueue,
                   table.clReleaseCommandQueue, table.clRetainMemObject, table.clReleaseMemObject,
                   table.clRetainProgram, table.clReleaseProgram, table.clRetainKernel, table.clReleaseKernel,
                   table.clRetainEvent, table.clReleaseEvent);
        return table;
    }();
    return filled;
}

} // namespace

extern "C" void* clGetExtensionFunctionAddress(const char* name)
{
    const std::string_view wanted = name;
    if (wanted == "clIcdGetPlatformIDsKHR")
        return reinterpret_cast<void*>(listPlatforms);
    return wanted == "clGetPlatformInfo" ? reinterpret_cast<void*>(platformInfo) : nullptr;
}
