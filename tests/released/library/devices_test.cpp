// The released headers of worker/ and devices/, with a real worker on the first CPU device.

#include "pictures.h"

#include <builtin/builtin_backend.h>
#include <devices/device_setup.h>
#include <devices/devices.h>
#include <devices/doctor.h>
#include <devices/driver_entry.h>
#include <devices/driver_report.h>
#include <devices/driver_set.h>
#include <devices/fallback_backend.h>
#include <devices/guarded_backend.h>
#include <devices/hardware.h>
#include <devices/persistent_backend.h>
#include <devices/team_backend.h>
#include <filter/render.h>
#include <worker/channel.h>
#include <worker/child_process.h>
#include <worker/forwarded_backend.h>
#include <worker/messages.h>
#include <worker/service.h>
#include <worker/worker.h>

#include <gtest/gtest.h>
#include <sys/socket.h>

namespace released {
namespace {

using namespace satin;
using namespace satin::worker;

// The release declares `serve`, but only satin-worker holds it, so no other program could ever link it.
static_assert(std::is_void_v<decltype(serve(std::declval<const Channel&>()))>);

constexpr BlurSettings settings{cardRadius, cardThreshold};

/// A user's way of trying again.
class OwnRetries final : public PersistentBackend {
public:
    DeviceInfo device() const override { return m_builtin.device(); }

    int calls = 0;

private:
    Milliseconds persist(const Call& call) override
    {
        ++calls;
        call(m_builtin);
        return {};
    }

    BuiltinBackend m_builtin;
};

std::string renderedOn(Backend& backend)
{
    Image result({24, 16}, rgb8);
    render(backend, card(), {settings}, nullptr, result);
    return digestOf(result);
}

/// Only PoCL, so that the machine's other drivers make no difference.
DeviceSetup poclSetup()
{
    DeviceSetup setup{.drivers = findDrivers(DriverPlaces::fromEnvironment()), .cacheFolder = {}};
    std::erase_if(setup.drivers,
                  [](const DriverEntry& entry) { return entry.library.find("pocl") == std::string::npos; });
    setup.worker.listTime = setup.worker.buildTime = setup.worker.runTime = std::chrono::minutes(5);
    return setup;
}

std::pair<FileDescriptor, FileDescriptor> socketPair()
{
    std::array<int, 2> ends{-1, -1};
    EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), 0);
    return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

template <typename Message>
Message sentAndReceived(const Message& message)
{
    if constexpr (std::is_constructible_v<Request, Message>)
        return std::get<Message>(decodeRequest(encode(Request(message))));
    else
        return std::get<Message>(decodeReply(encode(Reply(message))));
}

TEST(Workers, MessagesComeBackAsTheyWereSent)
{
    const SharedImage image{.memoryId = 1, .revision = 2, .size = {3, 4}, .format = grey16};
    EXPECT_EQ(sentAndReceived(ListRequest{.library = "a.so"}).library, "a.so");
    EXPECT_EQ(sentAndReceived(OpenRequest{.device = 2, .kernelCacheFolder = "cache"}).device, 2U);
    EXPECT_EQ(sentAndReceived(PrepareRequest{.format = grey16}).format, grey16);
    EXPECT_EQ(sentAndReceived(BlurRequest{.source = image, .target = image, .rect = {}, .settings = settings})
                  .settings,
              settings);
    EXPECT_EQ(sentAndReceived(TallyRequest{.source = image, .rect = {}, .settings = {}}).source.revision, 2U);
    EXPECT_EQ(sentAndReceived(Greeting{.version = protocolVersion, .loader = "loader"}).loader, "loader");
    EXPECT_EQ(sentAndReceived(Stage::Test), Stage::Test);
    EXPECT_EQ(sentAndReceived(Listing{.loadProblem = "why", .platforms = {}, .file = "a.so"}).loadProblem,
              "why");
    EXPECT_EQ(sentAndReceived(Timing{{}, Milliseconds(2)}).compute, Milliseconds(2));
    EXPECT_EQ(sentAndReceived(Tally::empty(rgb8, {})), Tally::empty(rgb8, {}));
    const Failure failure =
        sentAndReceived(Failure{.kind = Error::Kind::Memory, .message = "full", .details = "log"});
    EXPECT_EQ(failure.kind, Error::Kind::Memory);
    EXPECT_EQ(failure.message + failure.details, "fulllog");
    EXPECT_EQ(failureOf([] { decodeReply(""); }), Error::Kind::Device);
}

TEST(Workers, AChannelCarriesBytesAndDescriptors)
{
    auto [near, far] = socketPair();
    const Channel receiver(std::move(near));
    std::optional<Channel> sender(std::move(far));
    const SharedMemory memory(1);
    Channel::Packet packet;
    EXPECT_TRUE(sender->send("hello", std::array{memory.descriptor().get()}));
    EXPECT_EQ(receiver.receive(packet), Channel::Outcome::Received);
    EXPECT_EQ(packet.bytes, "hello");
    EXPECT_EQ(packet.descriptors.size(), 1U);

    EXPECT_EQ(receiver.receive(packet, std::chrono::steady_clock::now()), Channel::Outcome::TimedOut);
    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(receiver.receive(packet, Deadline::max(), stop.get_token()), Channel::Outcome::Stopped);
    sender.reset();
    EXPECT_EQ(receiver.receive(packet), Channel::Outcome::Closed);
}

TEST(Workers, AChildGreetsOnItsSocket)
{
    static_assert(socketDescriptor == 3);
    auto [near, far] = socketPair();
    ChildProcess child(WorkerSetup::findProgram(), far, {{"LC_ALL", "C"}});
    const Channel channel(std::move(near));
    Channel::Packet packet;
    ASSERT_EQ(channel.receive(packet, std::chrono::steady_clock::now() + std::chrono::minutes(5)),
              Channel::Outcome::Received);
    EXPECT_EQ(std::get<Greeting>(decodeReply(packet.bytes)).version, protocolVersion);
    EXPECT_GT(child.id(), 0);
    EXPECT_TRUE(child.end().has_value());
    EXPECT_EQ(child.output(), "");
}

TEST(Workers, AnswerTheReleasedRequests)
{
    DeviceSetup setup = poclSetup();
    pid_t heardFrom = 0;
    setup.worker.program = WorkerSetup::findProgram();
    setup.worker.onStage = [&](Stage, pid_t process) { heardFrom = process; };
    Worker process(setup.worker, setup.drivers.at(0).library, {});
    EXPECT_NE(process.loader(), "");
    const DeviceInfo device = process.list().platforms.at(0).devices.at(0);
    process.call<Timing>(OpenRequest{});

    const Image source = card();
    const Image result(source.size(), rgb8);
    const auto shared = [](const Image& image) {
        return SharedImage{image.memory()->id(), image.revision(), image.size(), image.format()};
    };
    process.call<Timing>(BlurRequest{shared(source), shared(result), source.bounds(), settings},
                         std::array{source.memory()->descriptor().get(), result.memory()->descriptor().get()},
                         Milliseconds(1));
    EXPECT_EQ(digestOf(result), blurredCard);
    EXPECT_EQ(process.stage(), Stage::Run);
    EXPECT_FALSE(process.wasKilled());
    EXPECT_GT(heardFrom, 0);

    ForwardedBackend backend(process, device);
    EXPECT_EQ(backend.device(), device);
    EXPECT_EQ(renderedOn(backend), blurredCard);
    EXPECT_EQ(backend.tally(source, source.bounds(), {}),
              BuiltinBackend().tally(source, source.bounds(), {}));
}

TEST(Devices, MoveOnWithANotice)
{
    Devices devices(DeviceSetup{.drivers = {}, .cacheFolder = {}});
    std::vector<Notice> heard{{.message = "a user's own", .details = "words"}, {"two", "more"}};
    const NoticeHandler listen = [&](const Notice& notice) { heard.push_back(notice); };
    EXPECT_EQ(failureOf([&] { devices.open("gpu", listen, OnFailure::Stop); }), Error::Kind::Device);
    EXPECT_EQ(renderedOn(*devices.open("gpu", listen, OnFailure::MoveOn)), blurredCard);
    const std::string& message = heard.at(2).message;
    EXPECT_NE(message, "");
    EXPECT_EQ(heard.at(1).details, "more");

    devices.retry();
    EXPECT_EQ(devices.list(), std::vector{BuiltinBackend::info()});
    const Diagnosis diagnosis = devices.diagnose();
    EXPECT_FALSE(diagnosis.openclWorks || diagnosis.report.empty());
    devices.shutDown();
}

TEST(Devices, ADriverSetStartsAndSetsAside)
{
    const auto drivers = std::make_shared<DriverSet>(poclSetup());
    const DriverReport report = drivers->reports().at(0);
    EXPECT_EQ(report.state, DriverReport::State::Working);
    EXPECT_NE(report.entry.fingerprint(), "");
    EXPECT_NE(drivers->loader(), "");
    const DeviceInfo cpu = drivers->devices().at(0);
    std::unique_ptr<Worker> process;
    drivers->connect(cpu, process);
    EXPECT_NE(process, nullptr);
    drivers->endIdleWorkers();

    GuardedBackend guarded(drivers, cpu);
    guarded.connect();
    EXPECT_EQ(renderedOn(guarded), blurredCard);
    const FallbackBackend::Start start = [&] { return startDevice(drivers, cpu); };
    FallbackBackend fallback(drivers, start, {});
    EXPECT_EQ(renderedOn(fallback), blurredCard);
    EXPECT_EQ(fallback.device(), guarded.device());

    drivers->setAside(cpu, "a user's reason", false);
    EXPECT_EQ(drivers->devices().back().problem, "a user's reason");
    EXPECT_FALSE(drivers->recallsFailures());
    drivers->reset();
    EXPECT_TRUE(drivers->devices().at(0) == cpu);
    drivers->shutDown();
    EXPECT_TRUE(drivers->isShutDown());
}

TEST(Devices, AUsersBackendsRetryAndJoinATeam)
{
    OwnRetries own;
    own.prepare(rgb8);
    EXPECT_EQ(renderedOn(own), blurredCard);
    EXPECT_GE(own.calls, 2);

    std::vector<std::unique_ptr<Backend>> members;
    members.push_back(std::make_unique<OwnRetries>());
    members.push_back(std::make_unique<BuiltinBackend>());
    TeamBackend team(std::move(members), {});
    EXPECT_EQ(renderedOn(team), blurredCard);
}

TEST(Devices, TheDoctorReportsAUsersFindings)
{
    const DriverPlaces places{.fileNames = "liba.so", .vendors = "libb.so", .systemFolder = "none"};
    EXPECT_EQ(findDrivers(places).size(), 2U);
    EXPECT_TRUE(Hardware::scan("none").gpus.empty());
    EXPECT_FALSE(examine(std::make_shared<DriverSet>(DeviceSetup{{}, {}})).openclWorks());

    using State = DriverReport::State;
    Findings findings{
        .loader = "libOpenCL.so.1",
        .loaderProblem = "",
        .drivers = {},
        .evidence = {{"id", "a log"}},
        .hardware = {.gpus = {GpuMaker::Intel, GpuMaker::Amd, GpuMaker::Nvidia}, .deniedNodes = {}}};
    for (const State state : {State::NoDevices, State::Unloadable, State::SetAside, State::NoWorker}) {
        findings.drivers.push_back({.entry = {.origin = "a.icd", .library = "liba.so"},
                                    .state = state,
                                    .problem = "a user's problem",
                                    .details = "",
                                    .platforms = {},
                                    .file = ""});
    }
    EXPECT_TRUE(findings.workingDevices().empty());
    const std::vector<std::string> advice = adviceFor(findings);
    EXPECT_FALSE(advice.empty());
    EXPECT_NE(writeReport(findings).find("a user's problem"), std::string::npos);
}

} // namespace
} // namespace released
