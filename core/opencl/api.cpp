#include "opencl/api.h"

#include "base/error.h"

namespace satin::opencl {
namespace {

struct Status {
    cl_int code;
    const char* name;
    const char* meaning;
};

constexpr std::array statuses{
    Status{CL_DEVICE_NOT_FOUND, "CL_DEVICE_NOT_FOUND", "no device of the wanted kind was found"},
    Status{CL_DEVICE_NOT_AVAILABLE, "CL_DEVICE_NOT_AVAILABLE",
           "the device is switched off or taken by another program"},
    Status{CL_COMPILER_NOT_AVAILABLE, "CL_COMPILER_NOT_AVAILABLE", "the driver has no compiler"},
    Status{CL_MEM_OBJECT_ALLOCATION_FAILURE, "CL_MEM_OBJECT_ALLOCATION_FAILURE",
           "the device is out of memory"},
    Status{CL_OUT_OF_RESOURCES, "CL_OUT_OF_RESOURCES", "the device ran out of resources, or was reset"},
    Status{CL_OUT_OF_HOST_MEMORY, "CL_OUT_OF_HOST_MEMORY", "the driver could not get memory from the system"},
    Status{CL_PROFILING_INFO_NOT_AVAILABLE, "CL_PROFILING_INFO_NOT_AVAILABLE", "the command was not timed"},
    Status{CL_MEM_COPY_OVERLAP, "CL_MEM_COPY_OVERLAP", "a copy overlaps itself"},
    Status{CL_IMAGE_FORMAT_MISMATCH, "CL_IMAGE_FORMAT_MISMATCH", "the images have different formats"},
    Status{CL_IMAGE_FORMAT_NOT_SUPPORTED, "CL_IMAGE_FORMAT_NOT_SUPPORTED",
           "the device lacks this image format"},
    Status{CL_BUILD_PROGRAM_FAILURE, "CL_BUILD_PROGRAM_FAILURE", "the driver's compiler refused the kernel"},
    Status{CL_MAP_FAILURE, "CL_MAP_FAILURE", "the buffer could not be mapped"},
    Status{CL_MISALIGNED_SUB_BUFFER_OFFSET, "CL_MISALIGNED_SUB_BUFFER_OFFSET",
           "a part of a buffer is not aligned"},
    Status{CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
           "an earlier command failed"},
    Status{CL_COMPILE_PROGRAM_FAILURE, "CL_COMPILE_PROGRAM_FAILURE", "the kernel did not compile"},
    Status{CL_LINKER_NOT_AVAILABLE, "CL_LINKER_NOT_AVAILABLE", "the driver has no linker"},
    Status{CL_LINK_PROGRAM_FAILURE, "CL_LINK_PROGRAM_FAILURE", "the kernel did not link"},
    Status{CL_DEVICE_PARTITION_FAILED, "CL_DEVICE_PARTITION_FAILED", "the device could not be divided"},
    Status{CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
           "the kernel's parameters are not described"},
    Status{CL_INVALID_VALUE, "CL_INVALID_VALUE", "the driver refused a value"},
    Status{CL_INVALID_DEVICE_TYPE, "CL_INVALID_DEVICE_TYPE", "the kind of device is not valid"},
    Status{CL_INVALID_PLATFORM, "CL_INVALID_PLATFORM", "the platform is missing or not valid"},
    Status{CL_INVALID_DEVICE, "CL_INVALID_DEVICE", "the device is not valid, or was lost"},
    Status{CL_INVALID_CONTEXT, "CL_INVALID_CONTEXT", "the context is not valid, or was lost"},
    Status{CL_INVALID_QUEUE_PROPERTIES, "CL_INVALID_QUEUE_PROPERTIES", "the device lacks this kind of queue"},
    Status{CL_INVALID_COMMAND_QUEUE, "CL_INVALID_COMMAND_QUEUE",
           "the queue is not valid, or the device was lost"},
    Status{CL_INVALID_HOST_PTR, "CL_INVALID_HOST_PTR", "the host memory is not valid"},
    Status{CL_INVALID_MEM_OBJECT, "CL_INVALID_MEM_OBJECT", "the buffer is not valid"},
    Status{CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
           "the image format is not valid"},
    Status{CL_INVALID_IMAGE_SIZE, "CL_INVALID_IMAGE_SIZE", "the device lacks images of this size"},
    Status{CL_INVALID_SAMPLER, "CL_INVALID_SAMPLER", "the sampler is not valid"},
    Status{CL_INVALID_BINARY, "CL_INVALID_BINARY", "the driver refused a compiled kernel"},
    Status{CL_INVALID_BUILD_OPTIONS, "CL_INVALID_BUILD_OPTIONS", "the compiler refused its options"},
    Status{CL_INVALID_PROGRAM, "CL_INVALID_PROGRAM", "the program is not valid"},
    Status{CL_INVALID_PROGRAM_EXECUTABLE, "CL_INVALID_PROGRAM_EXECUTABLE", "the program has not been built"},
    Status{CL_INVALID_KERNEL_NAME, "CL_INVALID_KERNEL_NAME", "the program has no such kernel"},
    Status{CL_INVALID_KERNEL_DEFINITION, "CL_INVALID_KERNEL_DEFINITION",
           "the kernel differs between devices"},
    Status{CL_INVALID_KERNEL, "CL_INVALID_KERNEL", "the kernel is not valid"},
    Status{CL_INVALID_ARG_INDEX, "CL_INVALID_ARG_INDEX", "the kernel has no such parameter"},
    Status{CL_INVALID_ARG_VALUE, "CL_INVALID_ARG_VALUE", "the kernel refused an argument"},
    Status{CL_INVALID_ARG_SIZE, "CL_INVALID_ARG_SIZE", "an argument has the wrong size"},
    Status{CL_INVALID_KERNEL_ARGS, "CL_INVALID_KERNEL_ARGS", "an argument is missing"},
    Status{CL_INVALID_WORK_DIMENSION, "CL_INVALID_WORK_DIMENSION", "the number of dimensions is not valid"},
    Status{CL_INVALID_WORK_GROUP_SIZE, "CL_INVALID_WORK_GROUP_SIZE",
           "the device refused the work-group size"},
    Status{CL_INVALID_WORK_ITEM_SIZE, "CL_INVALID_WORK_ITEM_SIZE",
           "the work-group is too long in one dimension"},
    Status{CL_INVALID_GLOBAL_OFFSET, "CL_INVALID_GLOBAL_OFFSET", "the launch's offset is not valid"},
    Status{CL_INVALID_EVENT_WAIT_LIST, "CL_INVALID_EVENT_WAIT_LIST", "the list of events is not valid"},
    Status{CL_INVALID_EVENT, "CL_INVALID_EVENT", "the event is not valid"},
    Status{CL_INVALID_OPERATION, "CL_INVALID_OPERATION", "the driver does not allow this now"},
    Status{CL_INVALID_GL_OBJECT, "CL_INVALID_GL_OBJECT", "the OpenGL object is not valid"},
    Status{CL_INVALID_BUFFER_SIZE, "CL_INVALID_BUFFER_SIZE", "the buffer is larger than the device allows"},
    Status{CL_INVALID_MIP_LEVEL, "CL_INVALID_MIP_LEVEL", "the mipmap level is not valid"},
    Status{CL_INVALID_GLOBAL_WORK_SIZE, "CL_INVALID_GLOBAL_WORK_SIZE", "the launch is empty or too large"},
    Status{CL_INVALID_PROPERTY, "CL_INVALID_PROPERTY", "the driver refused a property"},
    Status{CL_INVALID_IMAGE_DESCRIPTOR, "CL_INVALID_IMAGE_DESCRIPTOR",
           "the image's description is not valid"},
    Status{CL_INVALID_COMPILER_OPTIONS, "CL_INVALID_COMPILER_OPTIONS", "the compiler refused its options"},
    Status{CL_INVALID_LINKER_OPTIONS, "CL_INVALID_LINKER_OPTIONS", "the linker refused its options"},
    Status{CL_INVALID_DEVICE_PARTITION_COUNT, "CL_INVALID_DEVICE_PARTITION_COUNT",
           "the device cannot be divided so"},
    Status{CL_PLATFORM_NOT_FOUND_KHR, "CL_PLATFORM_NOT_FOUND_KHR", "no OpenCL driver offers a platform"},
};

} // namespace

std::string describeStatus(cl_int status)
{
    for (const Status& known : statuses) {
        if (known.code == status)
            return std::string(known.name) + " (" + known.meaning + ")";
    }
    return "a failure that OpenCL 1.2 has no name for (the driver's own code " + std::to_string(status) + ")";
}

void check(cl_int status, std::string_view action)
{
    if (status == CL_SUCCESS)
        return;
    const bool memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
                        status == CL_OUT_OF_HOST_MEMORY || status == CL_INVALID_BUFFER_SIZE;
    throw Error(memory ? Error::Kind::Memory : Error::Kind::Device,
                "could not " + std::string(action) + ": " + describeStatus(status));
}

} // namespace satin::opencl
