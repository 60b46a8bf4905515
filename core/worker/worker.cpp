#include "worker/worker.h"

#include "base/system_message.h"
#include "base/text.h"
#include "platform/child_process.h"
#include "platform/socket.h"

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
Message activityOf(Stage stage)
{
    switch (stage) {
    case Stage::List:
        return Message("stage-list", "listing its devices");
    case Stage::Build:
        return Message("stage-build", "building a kernel");
    case Stage::Test:
        return Message("stage-test", "running the known-answer test");
    case Stage::Run:
        break;
    }
    return Message("stage-run", "working on the image");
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
        return Message::verbatim(lowered(ending.signalName));
    }
}

/// Khronos's loader takes libraries from OCL_ICD_FILENAMES, and finds no folder at OCL_ICD_VENDORS. ocl-icd
/// takes an OCL_ICD_VENDORS that is no folder as the one library to load. So the two together suit both.
std::map<std::string, std::string> onlyDriver(const std::string& library)
{
    return {{"OCL_ICD_FILENAMES", library}, {"OCL_ICD_VENDORS", library}};
}

} // namespace

fs::path WorkerSetup::findProgram()
{
    if (std::string named = environmentText("SATIN_WORKER"); !named.empty())
        return named;
    std::error_code ignored;
    const fs::path folder = platform::programPath().parent_path();
    // The last is for other programs that link the installed library.
    for (const fs::path& place : {folder, folder / "../libexec/satin", fs::path(SATIN_WORKER_FOLDER)}) {
        if (fs::exists(place / "satin-worker", ignored))
            return (place / "satin-worker").lexically_normal();
    }
    return folder / "satin-worker";
}

Worker::Worker(WorkerSetup setup, std::string library, std::stop_token stop)
    : Worker(std::move(setup), std::move(library), std::move(stop), socketPair())
{
}

Worker::Worker(WorkerSetup setup, std::string library, std::stop_token stop,
               std::pair<FileDescriptor, FileDescriptor> sockets)
    : m_setup(std::move(setup)), m_library(std::move(library)), m_stop(std::move(stop)),
      m_channel(std::move(sockets.first)), m_process(m_setup.program, sockets.second, onlyDriver(m_library))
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
        // The dynamic linker prints the name of the library that it misses.
        if (error.details().find("libOpenCL") != std::string::npos)
            throw Error(Error::Kind::Device,
                        Message("loader-missing", "the OpenCL loader (libOpenCL.so.1) is not installed"),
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
    send(ListRequest{m_library}, {}, Stage::List);
    return expect<Listing>({});
}

void Worker::enter(Stage stage)
{
    m_stage = stage;
    if (m_setup.onStage)
        m_setup.onStage(stage, m_process.id());
}

void Worker::send(const Request& request, std::span<const int> descriptors, Stage stage)
{
    checkOwned();
    const bool sent = m_channel.send(encode(request), descriptors);
    enter(stage);
    if (!sent)
        failAsDead();
}

Reply Worker::receive(Milliseconds extraTime)
{
    for (Channel::Packet packet;;) {
        const Milliseconds allowed = m_stage == Stage::List  ? m_setup.listTime
                                     : m_stage == Stage::Run ? m_setup.runTime + extraTime
                                                             : m_setup.buildTime;
        const auto deadline =
            std::chrono::steady_clock::now() + std::chrono::ceil<std::chrono::milliseconds>(allowed);
        switch (m_channel.receive(packet, deadline, m_stop)) {
        case Channel::Outcome::Closed:
            failAsDead();
        case Channel::Outcome::TimedOut:
            fail(Message("driver-hung", "the driver hung for %1 s while %2",
                         std::chrono::ceil<std::chrono::seconds>(allowed).count(), activityOf(m_stage)));
        case Channel::Outcome::Stopped:
            fail(Message("driver-shut-down", "the driver was shut down while %1", activityOf(m_stage)));
        case Channel::Outcome::Received:
            break;
        }
        Reply reply = decodeReply(packet.bytes);
        if (const auto* failure = std::get_if<Failure>(&reply))
            throw Error(failure->kind, codedOr(failure->coded, failure->message), failure->details);
        if (!std::holds_alternative<Stage>(reply))
            return reply;
        enter(std::get<Stage>(reply));
    }
}

void Worker::checkOwned() const
{
    if (isInherited()) {
        throw Error(Error::Kind::Usage,
                    Message("worker-inherited", "a forked process cannot use its parent's worker"));
    }
}

void Worker::fail(const Message& message)
{
    m_process.end();
    throw Error(Error::Kind::Device, message, m_process.output());
}

void Worker::failAsConfused()
{
    fail(Message("driver-confused", "the driver gave an answer that does not fit the request while %1",
                 activityOf(m_stage)));
}

void Worker::failAsDead()
{
    using Cause = platform::Ending::Cause;
    const platform::Ending ending = platform::endingOf(m_process.end().value_or(0));
    const Message activity = activityOf(m_stage);
    m_killed = ending.cause == Cause::Kill;
    if (m_killed)
        fail(Message("driver-killed", "the driver was killed while %1", activity));
    if (ending.cause == Cause::Exit)
        fail(Message("driver-exited", "the driver ended its process (status %1) while %2", ending.exitCode,
                     activity));
    fail(Message("driver-crashed", "the driver crashed (%1) while %2", signalOf(ending), activity));
}

} // namespace satin::worker
