#include "worker/service.h"

#include "base/hash.h"
#include "engine/opencl_backend.h"
#include "opencl/platforms.h"
#include "platform/shared_library.h"
#include "platform/system.h"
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

    void forget(std::uint64_t memoryId)
    {
        m_entries.remove_if([memoryId](const Entry& entry) { return entry.memoryId == memoryId; });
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

/// Such as `surface_blur/levels_gpu.cl 3fa2c1`, where the hash stands for the definitions.
std::string nameOf(const std::vector<opencl::ProgramRecipe>& programs)
{
    std::string files;
    std::string options;
    for (const opencl::ProgramRecipe& program : programs) {
        files.append(program.files.back()).append(" ");
        options += program.compilerOptions();
    }
    return files + hashOf(options).substr(10);
}

class Service {
public:
    explicit Service(const Channel& channel) : m_channel(channel) {}

    /// Turns every failure into a reply.
    Reply answer(const Channel::Packet& packet)
    try {
        return std::visit([&](const auto& request) -> Reply { return handle(request, packet.descriptors); },
                          decodeRequest(packet.bytes));
    } catch (const KernelsFailed&) {
        return NoKernels{};
    } catch (const Error& error) {
        return Failure{error.kind(), error.message(), error.details()};
    } catch (const std::bad_alloc&) {
        return Failure{Error::Kind::Memory, Message("worker-no-memory", "the worker ran out of memory")};
    } catch (const std::exception& error) {
        return Failure{Error::Kind::Device, Message("worker-failed", "the worker failed: %1", error.what())};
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
        m_opened = request;
        m_queue.emplace(m_survey.devices.at(request.device));
        m_backends.clear();
        backendFor(request.shapes.at(0));
        return {};
    }

    Timing handle(const PrepareRequest& request, const Descriptors& /*files*/)
    {
        backendFor(m_opened.shapes.at(0)).prepare(request.format);
        return {};
    }

    Timing handle(const ForgetRequest& request, const Descriptors& /*files*/)
    {
        for (const std::uint64_t memoryId : request.memoryIds)
            m_images.forget(memoryId);
        return {};
    }

    Reply handle(const ApplyRequest& request, const Descriptors& files)
    {
        const Image& source = m_images.get(request.source, files.at(0), SharedMemory::Access::Read);
        Image& target = m_images.get(request.target, files.at(1), SharedMemory::Access::Write);
        Chain effects;
        std::size_t nextFile = 2;
        for (const auto& [operation, blend, mask, maskOrigin] : request.effects) {
            const Image* pixels =
                mask ? &m_images.get(*mask, files.at(nextFile++), SharedMemory::Access::Read) : nullptr;
            effects.push_back({operation, blend, pixels, maskOrigin});
        }
        return onFirstSoundShape([&](Backend& backend) {
            return backend.apply({source, request.rect, target, request.origin}, effects);
        });
    }

    Reply handle(const TallyRequest& request, const Descriptors& files)
    {
        const Image& source = m_images.get(request.source, files.at(0), SharedMemory::Access::Read);
        return onFirstSoundShape(
            [&](Backend& backend) { return backend.tally(source, request.rect, request.settings); });
    }

    Reply handle(const WaveformRequest& request, const Descriptors& files)
    {
        const Image& source = m_images.get(request.source, files.at(0), SharedMemory::Access::Read);
        return onFirstSoundShape(
            [&](Backend& backend) { return backend.waveform(source, request.rect, request.settings); });
    }

    /// Passes over the shapes whose programs for this call failed in an earlier worker. It is no retry: after
    /// a failure, a driver needs a new process.
    Reply onFirstSoundShape(const std::function<Reply(Backend&)>& call)
    {
        for (const KernelShape shape : m_opened.shapes) {
            try {
                return call(backendFor(shape));
            } catch (const KernelsFailed&) {
                continue;
            }
        }
        return NoKernels{};
    }

    Backend& backendFor(KernelShape shape)
    {
        if (const auto known = m_backends.find(shape); known != m_backends.end())
            return known->second;
        const auto announce = [this](DriverStage stage) { m_channel.send(encode(Reply(stage))); };
        const auto admit = [this](const std::vector<opencl::ProgramRecipe>& programs) {
            const std::string name = nameOf(programs);
            const bool isSound = std::ranges::count(m_opened.failedPrograms, name) == 0;
            if (isSound)
                m_channel.send(encode(Reply(Trial{name})));
            return isSound;
        };
        const opencl::Queue& queue = m_queue.value();
        opencl::Engine engine(queue, opencl::Tuning::forShape(queue, shape), m_opened.kernelCacheFolder);
        return m_backends.try_emplace(shape, std::move(engine), announce, admit).first->second;
    }

    const Channel& m_channel;
    MappedImages m_images;
    opencl::Survey m_survey;
    OpenRequest m_opened;
    std::optional<opencl::Queue> m_queue;
    /// Each is made when it is first needed.
    std::map<KernelShape, opencl::OpenClBackend> m_backends;
};

std::string loaderPath()
{
    const std::string path = platform::libraryDefining("clGetPlatformIDs");
    return path.empty() ? platform::openClLoader : path;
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
