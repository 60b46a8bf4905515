#include "opencl/api.h"

#include "base/error.h"

namespace satin::opencl {
namespace {

struct Status {
    cl_int code;
    const char* name;
    Message meaning;
};

std::vector<Status> knownStatuses()
{
    return {
        {CL_DEVICE_NOT_FOUND, "CL_DEVICE_NOT_FOUND",
         Message("cl-device-not-found", "no device of the wanted kind was found")},
        {CL_DEVICE_NOT_AVAILABLE, "CL_DEVICE_NOT_AVAILABLE",
         Message("cl-device-not-available", "the device is switched off or taken by another program")},
        {CL_COMPILER_NOT_AVAILABLE, "CL_COMPILER_NOT_AVAILABLE",
         Message("cl-compiler-not-available", "the driver has no compiler")},
        {CL_MEM_OBJECT_ALLOCATION_FAILURE, "CL_MEM_OBJECT_ALLOCATION_FAILURE",
         Message("cl-mem-object-allocation-failure", "the device is out of memory")},
        {CL_OUT_OF_RESOURCES, "CL_OUT_OF_RESOURCES",
         Message("cl-out-of-resources", "the device ran out of resources, or was reset")},
        {CL_OUT_OF_HOST_MEMORY, "CL_OUT_OF_HOST_MEMORY",
         Message("cl-out-of-host-memory", "the driver could not get memory from the system")},
        {CL_PROFILING_INFO_NOT_AVAILABLE, "CL_PROFILING_INFO_NOT_AVAILABLE",
         Message("cl-profiling-info-not-available", "the command was not timed")},
        {CL_MEM_COPY_OVERLAP, "CL_MEM_COPY_OVERLAP",
         Message("cl-mem-copy-overlap", "a copy overlaps itself")},
        {CL_IMAGE_FORMAT_MISMATCH, "CL_IMAGE_FORMAT_MISMATCH",
         Message("cl-image-format-mismatch", "the images have different formats")},
        {CL_IMAGE_FORMAT_NOT_SUPPORTED, "CL_IMAGE_FORMAT_NOT_SUPPORTED",
         Message("cl-image-format-not-supported", "the device lacks this image format")},
        {CL_BUILD_PROGRAM_FAILURE, "CL_BUILD_PROGRAM_FAILURE",
         Message("cl-build-program-failure", "the driver's compiler refused the kernel")},
        {CL_MAP_FAILURE, "CL_MAP_FAILURE", Message("cl-map-failure", "the buffer could not be mapped")},
        {CL_MISALIGNED_SUB_BUFFER_OFFSET, "CL_MISALIGNED_SUB_BUFFER_OFFSET",
         Message("cl-misaligned-sub-buffer-offset", "a part of a buffer is not aligned")},
        {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
         Message("cl-exec-status-error-for-events-in-wait-list", "an earlier command failed")},
        {CL_COMPILE_PROGRAM_FAILURE, "CL_COMPILE_PROGRAM_FAILURE",
         Message("cl-compile-program-failure", "the kernel did not compile")},
        {CL_LINKER_NOT_AVAILABLE, "CL_LINKER_NOT_AVAILABLE",
         Message("cl-linker-not-available", "the driver has no linker")},
        {CL_LINK_PROGRAM_FAILURE, "CL_LINK_PROGRAM_FAILURE",
         Message("cl-link-program-failure", "the kernel did not link")},
        {CL_DEVICE_PARTITION_FAILED, "CL_DEVICE_PARTITION_FAILED",
         Message("cl-device-partition-failed", "the device could not be divided")},
        {CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
         Message("cl-kernel-arg-info-not-available", "the kernel's parameters are not described")},
        {CL_INVALID_VALUE, "CL_INVALID_VALUE", Message("cl-invalid-value", "the driver refused a value")},
        {CL_INVALID_DEVICE_TYPE, "CL_INVALID_DEVICE_TYPE",
         Message("cl-invalid-device-type", "the kind of device is not valid")},
        {CL_INVALID_PLATFORM, "CL_INVALID_PLATFORM",
         Message("cl-invalid-platform", "the platform is missing or not valid")},
        {CL_INVALID_DEVICE, "CL_INVALID_DEVICE",
         Message("cl-invalid-device", "the device is not valid, or was lost")},
        {CL_INVALID_CONTEXT, "CL_INVALID_CONTEXT",
         Message("cl-invalid-context", "the context is not valid, or was lost")},
        {CL_INVALID_QUEUE_PROPERTIES, "CL_INVALID_QUEUE_PROPERTIES",
         Message("cl-invalid-queue-properties", "the device lacks this kind of queue")},
        {CL_INVALID_COMMAND_QUEUE, "CL_INVALID_COMMAND_QUEUE",
         Message("cl-invalid-command-queue", "the queue is not valid, or the device was lost")},
        {CL_INVALID_HOST_PTR, "CL_INVALID_HOST_PTR",
         Message("cl-invalid-host-ptr", "the host memory is not valid")},
        {CL_INVALID_MEM_OBJECT, "CL_INVALID_MEM_OBJECT",
         Message("cl-invalid-mem-object", "the buffer is not valid")},
        {CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
         Message("cl-invalid-image-format-descriptor", "the image format is not valid")},
        {CL_INVALID_IMAGE_SIZE, "CL_INVALID_IMAGE_SIZE",
         Message("cl-invalid-image-size", "the device lacks images of this size")},
        {CL_INVALID_SAMPLER, "CL_INVALID_SAMPLER", Message("cl-invalid-sampler", "the sampler is not valid")},
        {CL_INVALID_BINARY, "CL_INVALID_BINARY",
         Message("cl-invalid-binary", "the driver refused a compiled kernel")},
        {CL_INVALID_BUILD_OPTIONS, "CL_INVALID_BUILD_OPTIONS",
         Message("cl-invalid-build-options", "the compiler refused its options")},
        {CL_INVALID_PROGRAM, "CL_INVALID_PROGRAM", Message("cl-invalid-program", "the program is not valid")},
        {CL_INVALID_PROGRAM_EXECUTABLE, "CL_INVALID_PROGRAM_EXECUTABLE",
         Message("cl-invalid-program-executable", "the program has not been built")},
        {CL_INVALID_KERNEL_NAME, "CL_INVALID_KERNEL_NAME",
         Message("cl-invalid-kernel-name", "the program has no such kernel")},
        {CL_INVALID_KERNEL_DEFINITION, "CL_INVALID_KERNEL_DEFINITION",
         Message("cl-invalid-kernel-definition", "the kernel differs between devices")},
        {CL_INVALID_KERNEL, "CL_INVALID_KERNEL", Message("cl-invalid-kernel", "the kernel is not valid")},
        {CL_INVALID_ARG_INDEX, "CL_INVALID_ARG_INDEX",
         Message("cl-invalid-arg-index", "the kernel has no such parameter")},
        {CL_INVALID_ARG_VALUE, "CL_INVALID_ARG_VALUE",
         Message("cl-invalid-arg-value", "the kernel refused an argument")},
        {CL_INVALID_ARG_SIZE, "CL_INVALID_ARG_SIZE",
         Message("cl-invalid-arg-size", "an argument has the wrong size")},
        {CL_INVALID_KERNEL_ARGS, "CL_INVALID_KERNEL_ARGS",
         Message("cl-invalid-kernel-args", "an argument is missing")},
        {CL_INVALID_WORK_DIMENSION, "CL_INVALID_WORK_DIMENSION",
         Message("cl-invalid-work-dimension", "the number of dimensions is not valid")},
        {CL_INVALID_WORK_GROUP_SIZE, "CL_INVALID_WORK_GROUP_SIZE",
         Message("cl-invalid-work-group-size", "the device refused the work-group size")},
        {CL_INVALID_WORK_ITEM_SIZE, "CL_INVALID_WORK_ITEM_SIZE",
         Message("cl-invalid-work-item-size", "the work-group is too long in one dimension")},
        {CL_INVALID_GLOBAL_OFFSET, "CL_INVALID_GLOBAL_OFFSET",
         Message("cl-invalid-global-offset", "the launch's offset is not valid")},
        {CL_INVALID_EVENT_WAIT_LIST, "CL_INVALID_EVENT_WAIT_LIST",
         Message("cl-invalid-event-wait-list", "the list of events is not valid")},
        {CL_INVALID_EVENT, "CL_INVALID_EVENT", Message("cl-invalid-event", "the event is not valid")},
        {CL_INVALID_OPERATION, "CL_INVALID_OPERATION",
         Message("cl-invalid-operation", "the driver does not allow this now")},
        {CL_INVALID_GL_OBJECT, "CL_INVALID_GL_OBJECT",
         Message("cl-invalid-gl-object", "the OpenGL object is not valid")},
        {CL_INVALID_BUFFER_SIZE, "CL_INVALID_BUFFER_SIZE",
         Message("cl-invalid-buffer-size", "the buffer is larger than the device allows")},
        {CL_INVALID_MIP_LEVEL, "CL_INVALID_MIP_LEVEL",
         Message("cl-invalid-mip-level", "the mipmap level is not valid")},
        {CL_INVALID_GLOBAL_WORK_SIZE, "CL_INVALID_GLOBAL_WORK_SIZE",
         Message("cl-invalid-global-work-size", "the launch is empty or too large")},
        {CL_INVALID_PROPERTY, "CL_INVALID_PROPERTY",
         Message("cl-invalid-property", "the driver refused a property")},
        {CL_INVALID_IMAGE_DESCRIPTOR, "CL_INVALID_IMAGE_DESCRIPTOR",
         Message("cl-invalid-image-descriptor", "the image's description is not valid")},
        {CL_INVALID_COMPILER_OPTIONS, "CL_INVALID_COMPILER_OPTIONS",
         Message("cl-invalid-compiler-options", "the compiler refused its options")},
        {CL_INVALID_LINKER_OPTIONS, "CL_INVALID_LINKER_OPTIONS",
         Message("cl-invalid-linker-options", "the linker refused its options")},
        {CL_INVALID_DEVICE_PARTITION_COUNT, "CL_INVALID_DEVICE_PARTITION_COUNT",
         Message("cl-invalid-device-partition-count", "the device cannot be divided so")},
        {CL_PLATFORM_NOT_FOUND_KHR, "CL_PLATFORM_NOT_FOUND_KHR",
         Message("cl-platform-not-found-khr", "no OpenCL driver offers a platform")},
    };
}

} // namespace

Message statusMessage(cl_int status)
{
    for (const Status& known : knownStatuses()) {
        if (known.code == status)
            return Message("cl-status", "%1 (%2)", known.name, known.meaning);
    }
    return Message("cl-status-unknown",
                   "a failure that OpenCL 1.2 has no name for (the driver's own code %1)", status);
}

void check(cl_int status, const Message& failure)
{
    if (status == CL_SUCCESS)
        return;
    const bool memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
                        status == CL_OUT_OF_HOST_MEMORY || status == CL_INVALID_BUFFER_SIZE;
    throw Error(memory ? Error::Kind::Memory : Error::Kind::Device,
                Message("cl-failure", "%1: %2", failure, statusMessage(status)));
}

} // namespace satin::opencl
