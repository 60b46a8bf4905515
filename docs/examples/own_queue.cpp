// Blurs and measures pixels on a queue and in a buffer that the program made itself.

#include <satin/opencl.h>

#include <iostream>

int main()
try {
    // The program's own OpenCL objects: here, four grey pixels with an edge in the middle.
    const cl::Context context(CL_DEVICE_TYPE_DEFAULT);
    const cl::CommandQueue ownQueue(context);
    std::array<cl_uchar, 4> pixels{100, 102, 200, 200};
    const cl::Buffer ownBuffer(context, CL_MEM_COPY_HOST_PTR, pixels.size(), pixels.data());

    using namespace satin;
    using namespace satin::opencl;
    const Queue queue = Queue::adopt(ownQueue.get()); // It finds the device, context and platform.
    const PixelFormat grey{Channels::Grey, Depth::Eight};
    const auto source = DeviceImage::in(Buffer<cl_uchar>::adopt(queue, ownBuffer.get()), {4, 1}, grey);
    const auto target = DeviceImage::allocate(queue, {4, 1}, grey);

    Engine engine(queue);
    engine.apply(source, SurfaceBlur{.radius = 1, .thresholdTenths = 150}, target);
    const Tally tally = engine.tally(target, {});

    target.buffer.read(pixels);
    for (const int pixel : pixels)
        std::cout << pixel << ' ';
    std::cout << "on " << queue.info().name << ", mean " << static_cast<double>(tally.sums[0]) / 4 << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
