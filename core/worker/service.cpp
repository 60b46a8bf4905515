#include "worker/service.h"

#include "engine/shaped_backend.h"
#include "hardware/device_traits.h"
#include "opencl/platforms.h"
#include "platform/shared_library.h"
#include "worker/messages.h"

#include <list>

namespace satin::worker {
namespace {

/// The parent's images, mapped once each: touching a fresh mapping costs as much as a small blur.
class MappedImages {
public:
    /// Valid until several other images have been asked for.
    Image& get(const SharedImage& shared, const FileDescriptor& file, SharedMemory::Access access)
    {
        const auto known = std::find_if(m_entries.begin(), m_entries.end(), [&](const Entry& entry) {
            return entry.memoryId == shared.memoryId && entry.access == access &&
                   entry.image.size() == shared.size && entry.image.format() == shared.format;
        });
        if (known != m_entries.end()) {
            m_entries.splice(m_entries.begin(), m_entries, known);
        } else {
            checkImageSize(shared.size.width, shared.size.height);
            auto memory = std::make_shared<SharedMemory>(
                file, shared.size.area() * shared.format.bytesPerPixel(), access);
            m_entries.push_front({shared.memoryId, shared.revision, access,
                                  Image(shared.size, shared.format, std::move(memory))});
            if (m_entries.size() > mostEntries)
                m_entries.pop_back();
        }
        Entry& entry = m_entries.front();
        if (std::exchange(entry.revision, shared.revision) != shared.revision)
            entry.image.edit();
        return entry.image;
    }

private:
    struct Entry {
        std::uint64_t memoryId;
        std::uint64_t revision;
        SharedMemory::Access access;
        Image image;
    };

    static constexpr std::size_t mostEntries = 24;

    /// The most recently used first.
    std::list<Entry> m_entries;
};

Failure failureOf(Error::Kind kind, const Message& message, std::string details = {})
{
    return {kind, message.text(), std::move(details), message};
}

class Service {
public:
    explicit Service(const Channel& channel) : m_channel(channel) {}

    /// Turns every failure into a reply.
    Reply answer(const Channel::Packet& packet)
    try {
        return std::visit([&](const auto& request) -> Reply { return handle(request, packet.descriptors); },
                          decodeRequest(packet.bytes));
    } catch (const Error& error) {
        return failureOf(error.kind(), error.message(), error.details());
    } catch (const std::bad_alloc&) {
        return failureOf(Error::Kind::Memory, Message("worker-no-memory", "the worker ran out of memory"));
    } catch (const std::exception& error) {
        return failureOf(Error::Kind::Device,
                         Message("worker-failed", "the worker failed: %1", error.what()));
    }

private:
    using Descriptors = std::vector<FileDescriptor>;

    Listing handle(const ListRequest& request, const Descriptors& /*files*/)
    {
        // The loader passes over a library that does not load, and never says why.
        const platform::LoadedLibrary library = platform::loadLibrary(request.library);
        if (!library.problem.empty())
            return {.loadProblem = library.problem};
        m_survey = opencl::surveyPlatforms();
        return {.platforms = m_survey.platforms, .file = library.file};
    }

    Timing handle(const OpenRequest& request, const Descriptors& /*files*/)
    {
        const opencl::Queue queue(m_survey.devices.at(request.device));
        m_backend.emplace(
            queue,
            opencl::ShapedBackend::Setup{
                .shapes = request.shapes.empty() ? usualShapesFor(queue.info()) : request.shapes,
                .failedPrograms = request.failedPrograms,
                .cacheFolder = request.kernelCacheFolder,
                .onStage = [this](Stage stage) { m_channel.send(encode(Reply(stage))); },
                .onTrial = [this](const std::string& name) { m_channel.send(encode(Reply(Trial{name}))); },
            });
        return {};
    }

    Timing handle(const PrepareRequest& request, const Descriptors& /*files*/)
    {
        m_backend.value().prepare(request.format);
        return {};
    }

    Timing handle(const ApplyRequest& request, const Descriptors& files)
    {
        const Image& source = m_images.get(request.source, files.at(0), SharedMemory::Access::Read);
        Image& target = m_images.get(request.target, files.at(1), SharedMemory::Access::Write);
        std::vector<Effect> effects;
        std::size_t nextFile = 2;
        for (const auto& [operation, blend, mask, maskOrigin] : request.effects) {
            const Image* pixels =
                mask ? &m_images.get(*mask, files.at(nextFile++), SharedMemory::Access::Read) : nullptr;
            effects.push_back({operation, blend, pixels, maskOrigin});
        }
        return m_backend.value().applyChain(source, request.rect, effects, target);
    }

    Timing handle(const BlurRequest& request, const Descriptors& files)
    {
        return handle(
            ApplyRequest{request.source, request.target, request.rect, {{SurfaceBlur::of(request.settings)}}},
            files);
    }

    Tally handle(const TallyRequest& request, const Descriptors& files)
    {
        return m_backend.value().tally(m_images.get(request.source, files.at(0), SharedMemory::Access::Read),
                                       request.rect, request.settings);
    }

    Waveform handle(const WaveformRequest& request, const Descriptors& files)
    {
        return m_backend.value().waveform(
            m_images.get(request.source, files.at(0), SharedMemory::Access::Read), request.rect,
            request.settings);
    }

    const Channel& m_channel;
    MappedImages m_images;
    opencl::Survey m_survey;
    std::optional<opencl::ShapedBackend> m_backend;
};

std::string loaderPath()
{
    const std::string path = platform::libraryDefining("clGetPlatformIDs");
    return path.empty() ? "libOpenCL.so.1" : path;
}

} // namespace

void serve(const Channel& channel)
{
    channel.send(encode(Reply(Greeting{.loader = loaderPath()})));
    Service service(channel);
    for (Channel::Packet packet; channel.receive(packet) == Channel::Outcome::Received;)
        channel.send(encode(service.answer(packet)));
}

} // namespace satin::worker
