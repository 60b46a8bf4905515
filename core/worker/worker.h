#pragma once

#include "worker/channel.h"
#include "worker/child_process.h"
#include "worker/driver_error.h"
#include "worker/messages.h"

namespace satin::worker {

struct WorkerSetup {
    /// `$SATIN_WORKER`, or else `satin-worker` in the shared library's own folder, beside this program, in
    /// `../libexec/satin`, or where it was to be installed.
    static std::filesystem::path findProgram();

    std::filesystem::path program = findProgram();
    /// How long a driver may stay silent in each stage. `runTime` grows with the size of the request, and a
    /// compiler that is using the CPU gets ten times as long. Time in which this process is stopped does not
    /// count.
    Milliseconds listTime = std::chrono::seconds(5);
    Milliseconds buildTime = std::chrono::seconds(60);
    Milliseconds runTime = std::chrono::seconds(20);
    /// How much of the CPU's time a compiler takes before its build counts as slow. PoCL needs over
    /// ten seconds for Denoise.
    Milliseconds slowBuildTime = std::chrono::seconds(30);
    /// Hears of every stage of every worker, on the thread that is waiting for it. May be empty.
    std::function<void(DriverStage, platform::ProcessId)> onStage;
    /// Variables to add to the worker's environment, or to replace in it.
    std::map<std::string, std::string> environment{};
};

/// A running satin-worker that sees one driver and no other. For one thread at a time.
///
/// A call throws a `DriverError` that names the stage if the worker dies or misses a deadline; the worker is
/// then gone.
class Worker {
public:
    /// `library` is the driver, or empty for none. Once `stop` is requested, every call throws at once.
    Worker(WorkerSetup setup, std::string library, std::stop_token stop);

    /// The path of the OpenCL loader. Throws if the worker cannot run, as when there is no loader.
    const std::string& loader();

    /// Has `tell` called during the first slow build, on the thread that is waiting for it.
    void whenBuildIsSlow(std::function<void()> tell) { m_tellOfSlowBuild = std::move(tell); }

    /// Loads the driver.
    Listing list();

    /// Describes an image for the next request. Once its memory is freed, a later call has the worker unmap
    /// it.
    SharedImage share(const Image& image);

    /// Sends a request and waits for its result, allowing `extraTime` beyond the setup's `runTime`.
    template <typename Result>
    Result call(const Request& request, std::span<const int> descriptors = {}, Milliseconds extraTime = {})
    {
        forgetFreedMemory();
        send(request, descriptors, DriverStage::Run);
        return expect<Result>(extraTime);
    }

    /// Whether this object is the copy that a forked process got. The worker serves only the process that
    /// started it, so every call on such a copy throws, and destroying the copy does not end the worker.
    bool isInherited() const { return m_process.isInherited(); }

private:
    Worker(WorkerSetup setup, std::string library, std::stop_token stop,
           std::pair<FileDescriptor, FileDescriptor> sockets);

    template <typename Result>
    Result expect(Milliseconds extraTime)
    {
        Reply reply = receive(extraTime);
        if (auto* result = std::get_if<Result>(&reply))
            return std::move(*result);
        failAsConfused();
    }

    void forgetFreedMemory();
    void send(const Request& request, std::span<const int> descriptors, DriverStage stage);
    Reply receive(Milliseconds extraTime);
    /// False if the driver stays silent for longer than `allowed`.
    bool awaitReply(Milliseconds allowed);
    void enter(DriverStage stage);
    void checkOwned() const;
    /// What a crash or an error in the present stage is held against.
    Fault suspect() const;
    [[noreturn]] void fail(Fault fault, const Message& message);
    [[noreturn]] void failAsConfused();
    [[noreturn]] void failAsDead();

    WorkerSetup m_setup;
    std::string m_library;
    std::stop_token m_stop;
    Channel m_channel;
    ChildProcess m_process;
    std::optional<std::string> m_loader;
    DriverStage m_stage = DriverStage::List;
    std::string m_trial;
    std::function<void()> m_tellOfSlowBuild;
    /// By its id.
    std::map<std::uint64_t, std::weak_ptr<const SharedMemory>> m_sharedMemory;
};

} // namespace satin::worker
