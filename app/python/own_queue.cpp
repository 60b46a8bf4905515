#include "python/own_queue.h"

#include "stages/stages.h"

#include <bit>

namespace satin::python {

using opencl::DeviceImage;

OwnQueue::OwnQueue(std::uintptr_t handle)
    : m_queue(opencl::Queue::adopt(std::bit_cast<cl_command_queue>(handle))), m_backend(m_queue)
{
}

void OwnQueue::use(const std::function<void(Backend&)>& work)
{
    const std::scoped_lock lock(m_mutex);
    work(m_backend);
}

DeviceImage OwnQueue::imageOf(const DeviceArray& array) const
{
    checkImageSize(array.width, array.height);
    DeviceImage image{
        opencl::Buffer<cl_uchar>::adopt(m_queue, std::bit_cast<cl_mem>(array.buffer)),
        {array.width, array.height},
        {static_cast<Channels>(array.channels), array.bytesPerSample == 1 ? Depth::Eight : Depth::Sixteen},
        array.stride,
        array.offset};
    image.validate();
    return image;
}

void OwnQueue::render(Edit edit, const DeviceArray& source, const DeviceArray& target, const Control& control)
{
    const std::scoped_lock lock(m_mutex);
    const DeviceImage input = imageOf(source);
    const DeviceImage output = imageOf(target);
    const auto isReady = [](const Layer& layer) {
        return !layer.isWaiting() && (!layer.isActive() || isMeasured(layer.operation));
    };
    const bool staysOnDevice = std::ranges::any_of(edit.layers, &Layer::isActive) &&
                               edit.border == Border::Repeat &&
                               std::ranges::count(edit.layers, AutoMask::Background, &Layer::selects) == 0 &&
                               workingFormat(edit, input.format) == input.format;

    if (!staysOnDevice || !std::ranges::all_of(edit.layers, isReady)) {
        Pipeline pipeline{{Image(input.size, input.format)}, std::move(edit)};
        input.download(pipeline.picture.image.edit());
        if (!runStages(pipeline, staysOnDevice ? Stage::Analysis : Stage::Layers, control, &m_backend))
            return;
        if (const View result = pipeline.picture.image.view(); !staysOnDevice)
            return output.buffer.write({result.row<cl_uchar>(0), result.spanBytes()});
        edit = std::move(pipeline.edit);
    }
    edit.validate(input.size);
    std::erase_if(edit.layers, [](const Layer& layer) { return !layer.isActive(); });
    enqueueLayers(edit.layers, input, output);
}

void OwnQueue::enqueueLayers(const std::vector<Layer>& layers, const DeviceImage& source,
                             const DeviceImage& target)
{
    // Back and forth between the target and a spare image, ending in the target.
    const DeviceImage spare =
        layers.size() > 1 ? DeviceImage::allocate(m_queue, source.size, source.format) : target;
    const DeviceImage* input = &source;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Layer& layer = layers[index];
        const DeviceImage& output = (layers.size() - index) % 2 == 1 ? target : spare;
        const std::optional<Image> mask =
            layer.mask.exists() ? std::optional(layer.mask.toImage()) : std::nullopt;
        m_backend.applyOnDevice(*input, {layer.operation, layer.blend, mask ? &*mask : nullptr}, output);
        input = &output;
    }
}

} // namespace satin::python
