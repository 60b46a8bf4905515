#include "worker/worker.h"

#include "backend/failed_kernels.h"
#include "base/system_message.h"
#include "base/text.h"
#include "platform/shared_library.h"
#include "platform/socket.h"
#include "platform/system.h"

namespace satin::worker {
namespace {

namespace fs = std::filesystem;

std::pair<FileDescriptor, FileDescriptor> socketPair()
try {
    return platform::createSocketPair();
} catch (const std::system_error& error) {
    throw Error(Error::Kind::Device, Message("worker-no-socket", "could not make a socket for the worker: %1",
                                             systemMessage(error.code())));
}

/// Completes "the driver crashed while ...".
Message activityOf(DriverStage stage)
{
    switch (stage) {
    case DriverStage::List:
        return Message("stage-list", "listing its devices");
    case DriverStage::Build:
        return Message("stage-build", "building a kernel");
    case DriverStage::Test:
        return Message("stage-test", "running the known-answer test");
    case DriverStage::Run:
        break;
    }
    return Message("stage-run", "working on the picture");
}

Message signalOf(const platform::Ending& ending)
{
    using enum platform::Ending::Cause;
    switch (ending.cause) {
    case Abort:
        return Message("signal-abort", "aborted");
    case SegmentationFault:
        return Message("signal-segmentation-fault", "segmentation fault");
    case BusError:
        return Message("signal-bus-error", "bus error");
    case IllegalInstruction:
        return Message("signal-illegal-instruction", "illegal instruction");
    default:
        return Message::verbatim(lowered(ending.faultName));
    }
}

std::map<std::string, std::string> environmentFor(const WorkerSetup& setup, const std::string& library)
{
    std::map<std::string, std::string> variables = setup.environment;
    // On Windows the loader itself stands for all the drivers.
    if (platform::isWindows)
        return variables;
    // Khronos's loader takes libraries from OCL_ICD_FILENAMES, and finds no folder at OCL_ICD_VENDORS.
    // ocl-icd takes an OCL_ICD_VENDORS that is no folder as the one library to load. So the two together suit
    // both.
    variables["OCL_ICD_FILENAMES"] = variables["OCL_ICD_VENDORS"] = library;
    // Mesa lists no GPU unless its driver is named here. These are AMD's, Intel's and Apple's.
    if (environmentText("RUSTICL_ENABLE").empty())
        variables.try_emplace("RUSTICL_ENABLE", "radeonsi,iris,asahi");
    return variables;
}

} // namespace

fs::path WorkerSetup::findProgram()
{
    if (std::string named = environmentText("SATIN_WORKER"); !named.empty())
        return named;
    std::error_code ignored;
    const std::string name = std::string("satin-worker") + platform::programSuffix;
    const fs::path folder = platform::programPath().parent_path();
    // The shared library's own comes first. The last is for other programs that link the static one.
    for (const fs::path& place : {platform::ownFolder() / SATIN_LIBRARY_FOLDER, folder,
                                  folder.parent_path() / "libexec/satin", fs::path(SATIN_WORKER_FOLDER)}) {
        if (fs::exists(place / name, ignored))
            return place / name;
    }
    return folder / name;
}

Worker::Worker(WorkerSetup setup, std::string library, std::stop_token stop)
    : Worker(std::move(setup), std::move(library), std::move(stop), socketPair())
{
}

Worker::Worker(WorkerSetup setup, std::string library, std::stop_token stop,
               std::pair<FileDescriptor, FileDescriptor> sockets)
    : m_setup(std::move(setup)), m_library(std::move(library)), m_stop(std::move(stop)),
      m_channel(std::move(sockets.first)),
      m_process(m_setup.program, sockets.second, environmentFor(m_setup, m_library))
{
}

const std::string& Worker::loader()
{
    if (m_loader)
        return *m_loader;
    checkOwned();
    Greeting greeting;
    try {
        greeting = expect<Greeting>({});
    } catch (const Error& error) {
        if (platform::isLibraryMissing(platform::openClLoader, error.details()))
            throw Error(
                Error::Kind::Device,
                Message("loader-missing", "the OpenCL loader (%1) is not installed", platform::openClLoader),
                error.details());
        throw Error(Error::Kind::Device, Message("worker-did-not-start", "%1 did not start", m_setup.program),
                    error.details());
    }
    if (greeting.version != protocolVersion)
        throw Error(Error::Kind::Device,
                    Message("worker-other-release", "%1 is of another release of Satin", m_setup.program));
    return m_loader.emplace(greeting.loader);
}

Listing Worker::list()
{
    loader();
    send(ListRequest{m_library}, {}, DriverStage::List);
    return expect<Listing>({});
}

SharedImage Worker::share(const Image& image)
{
    m_sharedMemory.emplace(image.memory()->id(), image.memory());
    return {image.memory()->id(), image.revision(), image.size(), image.format()};
}

void Worker::forgetFreedMemory()
{
    ForgetRequest request;
    for (auto shared = m_sharedMemory.begin(); shared != m_sharedMemory.end();) {
        const bool isFreed = shared->second.expired();
        if (isFreed)
            request.memoryIds.push_back(shared->first);
        shared = isFreed ? m_sharedMemory.erase(shared) : std::next(shared);
    }
    if (!request.memoryIds.empty()) {
        send(request, {}, DriverStage::Run);
        expect<Timing>({});
    }
}

void Worker::enter(DriverStage stage)
{
    m_stage = stage;
    if (m_setup.onStage)
        m_setup.onStage(stage, m_process.id());
}

void Worker::send(const Request& request, std::span<const int> descriptors, DriverStage stage)
{
    checkOwned();
    const bool sent = m_channel.send(encode(request), descriptors);
    enter(stage);
    if (!sent)
        failAsDead();
}

bool Worker::awaitReply(Milliseconds allowed)
{
    constexpr std::chrono::milliseconds tick(50);
    const bool isCompiling = m_stage == DriverStage::Build || m_stage == DriverStage::Test;
    Milliseconds cpuTime = m_process.cpuTime();
    const Milliseconds slowFrom = cpuTime + m_setup.slowBuildTime;
    // Ticks are counted and the clock is not read, so a stop or a sleep of any length is one tick.
    for (Milliseconds silence{}; silence < allowed;) {
        if (m_stop.stop_requested() || m_channel.isReadableWithin(tick))
            return true;
        // Even on a crowded machine a compiler gets a fiftieth of a core, which a driver that polls does not
        // take.
        const Milliseconds before = std::exchange(cpuTime, m_process.cpuTime());
        silence += isCompiling && cpuTime - before > tick / 50 ? tick / 10 : tick;
        if (isCompiling && cpuTime > slowFrom && m_tellOfSlowBuild)
            std::exchange(m_tellOfSlowBuild, {})();
    }
    return false;
}

Reply Worker::receive(Milliseconds extraTime)
{
    for (Channel::Packet packet;;) {
        const Milliseconds allowed = m_stage == DriverStage::List  ? m_setup.listTime
                                     : m_stage == DriverStage::Run ? m_setup.runTime + extraTime
                                                                   : m_setup.buildTime;
        const bool hasReply = awaitReply(allowed);
        const auto deadline =
            std::chrono::steady_clock::now() + std::chrono::ceil<std::chrono::milliseconds>(allowed);
        switch (hasReply ? m_channel.receive(packet, deadline, m_stop) : Channel::Outcome::TimedOut) {
        case Channel::Outcome::Closed:
            failAsDead();
        case Channel::Outcome::TimedOut:
            fail(Fault::Driver,
                 Message("driver-hung", "the driver hung for %1 s while %2",
                         std::chrono::ceil<std::chrono::seconds>(allowed).count(), activityOf(m_stage)));
        case Channel::Outcome::Stopped:
            fail(Fault::Outside,
                 Message("driver-shut-down", "the driver was shut down while %1", activityOf(m_stage)));
        case Channel::Outcome::Received:
            break;
        }
        Reply reply = decodeReply(packet.bytes);
        if (const auto* failure = std::get_if<Failure>(&reply)) {
            if (failure->kind == Error::Kind::Device)
                throw DriverError(suspect(), failure->message, failure->details, m_trial);
            throw Error(failure->kind, failure->message, failure->details);
        }
        if (std::holds_alternative<NoKernels>(reply))
            throw KernelsFailed();
        if (const auto* stage = std::get_if<DriverStage>(&reply))
            enter(*stage);
        else if (const auto* trial = std::get_if<Trial>(&reply))
            m_trial = trial->programs;
        else
            return reply;
    }
}

void Worker::checkOwned() const
{
    if (isInherited()) {
        throw Error(Error::Kind::Usage,
                    Message("worker-inherited", "a forked process cannot use its parent's worker"));
    }
}

Fault Worker::suspect() const
{
    const bool isOnTrial =
        (m_stage == DriverStage::Build || m_stage == DriverStage::Test) && !m_trial.empty();
    return isOnTrial ? Fault::Kernels : Fault::Driver;
}

void Worker::fail(Fault fault, const Message& message)
{
    m_process.end();
    throw DriverError(fault, message, m_process.output(), m_trial);
}

void Worker::failAsConfused()
{
    fail(suspect(),
         Message("driver-confused", "the driver gave an answer that does not fit the request while %1",
                 activityOf(m_stage)));
}

void Worker::failAsDead()
{
    using Cause = platform::Ending::Cause;
    const platform::Ending ending = m_process.end().value_or(platform::Ending());
    const Message activity = activityOf(m_stage);
    if (ending.cause == Cause::Kill)
        fail(Fault::Outside, Message("driver-killed", "the driver was killed while %1", activity));
    if (ending.cause == Cause::Exit)
        fail(suspect(), Message("driver-exited", "the driver ended its process (status %1) while %2",
                                ending.exitCode, activity));
    fail(suspect(),
         Message("driver-crashed", "the driver crashed (%1) while %2", signalOf(ending), activity));
}

} // namespace satin::worker
