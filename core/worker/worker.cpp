#include "worker/worker.h"

#include "base/text.h"

#include <sys/socket.h>
#include <sys/wait.h>

#include <cstring>

namespace satin::worker {
namespace {

namespace fs = std::filesystem;

std::pair<FileDescriptor, FileDescriptor> socketPair()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error(Error::Kind::Device,
                    "could not make a socket for the worker: " + std::generic_category().message(errno));
    return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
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
    if (const std::string named = environmentText("SATIN_WORKER"); !named.empty())
        return named;
    std::error_code ignored;
    const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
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
    Greeting greeting;
    try {
        greeting = expect<Greeting>({});
    } catch (const Error& error) {
        if (error.details().find("libOpenCL") != std::string::npos)
            throw Error(Error::Kind::Device, "the OpenCL loader (libOpenCL.so.1) is not installed",
                        error.details());
        throw Error(Error::Kind::Device, m_setup.program.string() + " did not start", error.details());
    }
    if (greeting.version != protocolVersion)
        throw Error(Error::Kind::Device, m_setup.program.string() + " is of another release of Satin");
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
            fail("hung for " + std::to_string(std::chrono::ceil<std::chrono::seconds>(allowed).count()) +
                 " s");
        case Channel::Outcome::Stopped:
            fail("was shut down");
        case Channel::Outcome::Received:
            break;
        }
        Reply reply = decodeReply(packet.bytes);
        if (const auto* failure = std::get_if<Failure>(&reply))
            throw Error(failure->kind, failure->message, failure->details);
        if (!std::holds_alternative<Stage>(reply))
            return reply;
        enter(std::get<Stage>(reply));
    }
}

void Worker::fail(const std::string& what)
{
    m_process.end();
    throw Error(Error::Kind::Device, "the driver " + what + " while " + std::string(describe(m_stage)),
                m_process.output());
}

void Worker::failAsDead()
{
    const int status = m_process.end().value_or(0);
    if (!WIFSIGNALED(status))
        fail("ended its process (status " + std::to_string(WEXITSTATUS(status)) + ")");
    m_killed = WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM;
    const char* meaning = sigdescr_np(WTERMSIG(status));
    fail(m_killed ? "was killed"
                  : "crashed (" + lowered(meaning != nullptr ? meaning : "unknown signal") + ")");
}

} // namespace satin::worker
