#include "support/test_device.h"

#include "base/text.h"
#include "opencl/platforms.h"

#include <iostream>

namespace satin::test {

cl::Device deviceOfType(std::string_view type)
{
    for (const cl::Device& device : opencl::surveyPlatforms().devices) {
        if (nameOf(opencl::describe(device).type) == type)
            return device;
    }
    throw Error(Error::Kind::Device,
                Message::verbatim("there is no OpenCL device of the type " + std::string(type)));
}

const opencl::Queue& testQueue()
{
    // Never destroyed: some drivers have taken themselves apart by the time that statics are.
    static const opencl::Queue* const queue = [] {
        const std::string type = environmentText("SATIN_TEST_DEVICE");
        opencl::Queue opened(deviceOfType(type.empty() ? "cpu" : type));
        std::cout << "Testing on " << opened.info().name << " (" << opened.info().platform << ")\n";
        return new opencl::Queue(opened);
    }();
    return *queue;
}

} // namespace satin::test
