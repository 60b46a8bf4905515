#include "worker/service.h"

#include "engine/opencl_backend.h"
#include "opencl/platforms.h"
#include "worker/messages.h"

#include <dlfcn.h>
#include <link.h>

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

class Service {
public:
    explicit Service(const Channel& channel) : m_channel(channel) {}

    /// Turns every failure into a reply.
    Reply answer(const Channel::Packet& packet)
    try {
        return std::visit([&](const auto& request) -> Reply { return handle(request, packet.descriptors); },
                          decodeRequest(packet.bytes));
    } catch (const Error& error) {
        return Failure{error.kind(), error.what(), error.details()};
    } catch (const std::bad_alloc&) {
        return Failure{Error::Kind::Memory, "the worker ran out of memory"};
    } catch (const std::exception& error) {
        return Failure{Error::Kind::Device, std::string("the worker failed: ") + error.what()};
    }

private:
    using Descriptors = std::vector<FileDescriptor>;

    Listing handle(const ListRequest& request, const Descriptors& /*files*/)
    {
        // The loader passes over a library that does not load, and never says why.
        void* library = dlopen(request.library.c_str(), RTLD_LAZY | RTLD_LOCAL);
        link_map* loaded = nullptr;
        if (library == nullptr || dlinfo(library, RTLD_DI_LINKMAP, &loaded) != 0)
            return {.loadProblem = dlerror()};
        m_survey = opencl::surveyPlatforms();
        return {.platforms = m_survey.platforms, .file = loaded->l_name};
    }

    Timing handle(const OpenRequest& request, const Descriptors& /*files*/)
    {
        const opencl::Queue queue(m_survey.devices.at(request.device));
        m_backend.emplace(opencl::Engine(queue, opencl::Tuning::forDevice(queue), request.kernelCacheFolder),
                          [this](Stage stage) { m_channel.send(encode(Reply(stage))); });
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
        const Image* mask =
            request.mask ? &m_images.get(*request.mask, files.at(2), SharedMemory::Access::Read) : nullptr;
        return m_backend.value().apply(source, request.rect,
                                       {request.operation, request.blend, mask, request.maskOrigin}, target);
    }

    Timing handle(const BlurRequest& request, const Descriptors& files)
    {
        return handle(
            ApplyRequest{request.source, request.target, request.rect, SurfaceBlur::of(request.settings)},
            files);
    }

    Tally handle(const TallyRequest& request, const Descriptors& files)
    {
        return m_backend.value().tally(m_images.get(request.source, files.at(0), SharedMemory::Access::Read),
                                       request.rect, request.settings);
    }

    const Channel& m_channel;
    MappedImages m_images;
    opencl::Survey m_survey;
    std::optional<opencl::OpenClBackend> m_backend;
};

std::string loaderPath()
{
    Dl_info library{};
    const bool found =
        dladdr(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"), &library) != 0 && library.dli_fname != nullptr;
    return found ? library.dli_fname : "(its path is unknown)";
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
