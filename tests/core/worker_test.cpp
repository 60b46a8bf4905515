// Workers that die, stop or lose their parent, and the messages between the two.

#include "base/text.h"
#include "core/errors.h"
#include "core/machine.h"
#include "render/render.h"
#include "support/reference.h"
#include "support/test_images.h"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <set>

namespace satin::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class Workers : public Machine {
protected:
    Workers() { installPocl(); }

    /// Sends a signal to each of the next `times` workers that reach the stage.
    void signalAt(DriverStage stage, int signal, int times)
    {
        setup.worker.onStage = [=, this](DriverStage reached, pid_t worker) {
            if (reached == stage && static_cast<int>(signalled.size()) < times &&
                signalled.insert(worker).second)
                kill(worker, signal);
        };
    }

    std::set<pid_t> signalled;
};

TEST_F(Workers, OneKillAtAnyStageCostsOnlyARestart)
{
    for (const DriverStage stage :
         {DriverStage::List, DriverStage::Build, DriverStage::Test, DriverStage::Run}) {
        signalled.clear();
        signalAt(stage, SIGKILL, 1);
        expectExact(*Devices(setup).open("cpu", listener()));
        EXPECT_EQ(signalled.size(), 1U) << static_cast<int>(stage);
    }
    EXPECT_THAT(heard(), IsEmpty());
}

TEST_F(Workers, KillsThatKeepComingMoveTheJobOnButAreNotHeldAgainstTheDriver)
{
    for (const DriverStage stage :
         {DriverStage::List, DriverStage::Build, DriverStage::Test, DriverStage::Run}) {
        signalled.clear();
        signalAt(stage, SIGKILL, 100);
        const auto backend = openPocl(Devices(setup));
        // Each of the two workers may answer before its kill arrives, and is then found dead by the next
        // call.
        for (int call = 0; call < 3; ++call)
            expectExact(*backend);
        EXPECT_EQ(backend->device().type, DeviceType::Builtin) << static_cast<int>(stage);
        EXPECT_EQ(signalled.size(), 2U) << static_cast<int>(stage);
    }
    EXPECT_THAT(heard(), HasSubstr("the driver was killed"));
}

TEST_F(Workers, AKillInMidImageLeavesTheResultExact)
{
    const Image source = sceneImage({2000, 1500}, grey8, 3);
    const Edit edit{{{SurfaceBlur{2, 150}}}};
    const Image expected = referenceBlur(source.view(), {2, 150});
    for (const std::size_t kills : {1U, 2U}) {
        // The first rows are done before any kill, which then comes as the worker starts on the rest.
        bool started = false;
        signalled.clear();
        setup.worker.onStage = [&](DriverStage, pid_t worker) {
            if (started && signalled.size() < kills && signalled.insert(worker).second)
                kill(worker, SIGKILL);
        };
        const auto backend = openPocl(Devices(setup));
        Image result(source.size(), source.format());
        renderRegion(*backend, source, edit, {0, 0, 2000, 300}, result);
        started = true;
        renderRegion(*backend, source, edit, {0, 300, 2000, 1200}, result);
        EXPECT_EQ(signalled.size(), kills);
        EXPECT_EQ(backend->device().type, kills == 1 ? DeviceType::Cpu : DeviceType::Builtin);
        EXPECT_EQ(differences(result.view(), expected.view()), "");
    }
}

TEST_F(Workers, AHangWhileBuildingEndsAtItsDeadline)
{
    setup.worker.buildTime = std::chrono::milliseconds(200);
    signalAt(DriverStage::Build, SIGSTOP, 2);
    expectExact(*openPocl(Devices(setup)));
    EXPECT_THAT(heard(), HasSubstr("the driver hung"));
    for (const pid_t worker : signalled)
        EXPECT_NE(kill(worker, 0), 0);
}

TEST_F(Workers, ShuttingDownEndsAWaitAndBlamesNoDriver)
{
    std::optional<Devices> devices;
    DeviceSetup stopping = setup;
    stopping.worker.onStage = [&](DriverStage stage, pid_t worker) {
        if (stage == DriverStage::Build) {
            kill(worker, SIGSTOP);
            devices.value().shutDown();
        }
    };
    EXPECT_ERROR(expectExact(*openPocl(devices.emplace(stopping))), "shut down");
    EXPECT_TRUE(poclWorks());
}

TEST_F(Workers, NoneOutlivesItsOwner)
{
    signalAt(DriverStage::List, 0, 100);
    {
        Devices devices(setup);
        const auto first = devices.open("cpu");
        const auto second = devices.open("cpu");
    }
    ASSERT_EQ(signalled.size(), 2U);
    for (const pid_t worker : signalled)
        EXPECT_NE(kill(worker, 0), 0);
}

TEST_F(Workers, EvenAHungOneEndsWhenItsParentIsKilled)
{
    setup.drivers.clear();
    installFake("Hangs");
    setup.worker.onStage = [](DriverStage, pid_t) { raise(SIGKILL); };
    // The orphan becomes this process's child, which can then wait for it.
    ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    const pid_t parent = fork();
    if (parent == 0) {
        Devices(setup).list();
        _exit(1);
    }
    int status = 0;
    ASSERT_EQ(waitpid(parent, &status, 0), parent);
    EXPECT_TRUE(WIFSIGNALED(status));
    EXPECT_GT(wait(&status), 0);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

TEST_F(Workers, UnmapPicturesThatWereFreed)
{
    signalAt(DriverStage::Run, 0, 1);
    const auto backend = Devices(setup).open("cpu");
    const auto mappingsAfterABlur = [&] {
        expectExact(*backend);
        const std::string maps = fileText("/proc/" + std::to_string(*signalled.begin()) + "/maps");
        return std::ranges::count_if(split(maps, '\n'),
                                     [](std::string_view line) { return contains(line, "satin-pixels"); });
    };
    const auto first = mappingsAfterABlur();
    EXPECT_GT(first, 0);
    mappingsAfterABlur();
    EXPECT_EQ(mappingsAfterABlur(), first);
}

TEST_F(Workers, SeeEditsAndTakeBorrowedPixels)
{
    const auto backend = Devices(setup).open("cpu");
    Image image = sceneImage({50, 40}, rgba8, 4);
    Image result(image.size(), rgba8);
    // Opaque at first, so that a stale finding about its alpha would show.
    std::fill_n(image.edit().data, image.view().spanBytes(), std::byte{255});
    backend->apply({image, image.bounds(), result}, {{SurfaceBlur{2, 150}}});
    copyPixels(sceneImage({50, 40}, rgba8, 5).view(), image.edit());
    backend->apply({image, image.bounds(), result}, {{SurfaceBlur{2, 150}}});
    EXPECT_EQ(differences(result.view(), referenceBlur(image.view(), {2, 150}).view()), "");

    const Image part = Image::borrow(image.edit().cropped({5, 6, 30, 20}));
    Image target = Image::borrow(result.edit().cropped({1, 2, 30, 20}));
    backend->apply({part, part.bounds(), target}, {{SurfaceBlur{2, 150}}});
    EXPECT_EQ(differences(target.view(), referenceBlur(part.view(), {2, 150}).view()), "");
    EXPECT_TRUE(backend->tally(part, {1, 1, 9, 9}, {}) ==
                referenceTally(part.view().cropped({1, 1, 9, 9}), {}));
    const WaveformSettings parade{.parade = true, .columnWidth = 2};
    EXPECT_TRUE(backend->waveform(part, {1, 1, 9, 9}, parade) ==
                referenceWaveform(part.view().cropped({1, 1, 9, 9}), parade));
    // Too many columns for one message.
    const Image wide = noiseImage({12'001, 2}, rgb8, 2);
    EXPECT_TRUE(backend->waveform(wide, wide.bounds(), parade) == referenceWaveform(wide.view(), parade));
}

TEST(Messages, ComeBackAsTheyWereSent)
{
    const DeviceInfo device{"gpu-1",
                            "name",
                            "platform",
                            "vendor",
                            "1.2",
                            "535",
                            DeviceType::Gpu,
                            1,
                            2,
                            3,
                            4,
                            5,
                            6,
                            true,
                            Message("hot", "it is too hot")};
    const worker::Reply listing = worker::decodeReply(
        encode(worker::Reply(worker::Listing{"", {{"a", "b", Message::verbatim("c"), {device, device}}}})));
    EXPECT_EQ(std::get<worker::Listing>(listing).platforms.at(0).devices.at(1), device);

    const Tally tally = referenceTally(noiseImage({9, 9}, rgb16, 1).view(), {});
    EXPECT_TRUE(std::get<Tally>(worker::decodeReply(worker::encode(worker::Reply(tally)))) == tally);
}

TEST(Messages, CarryAnyOperationByItsTable)
{
    for (Operation operation : allOperations()) {
        for (const auto& [parameter, value] : settingsOf(operation))
            setValue(operation, parameter.key, parameter.choices.empty() ? parameter.maximum : 1);
        const Blend blend{40, {1, 2, 3}};
        const std::string bytes = encode(worker::Request(worker::ApplyRequest{
            .effects = {{SurfaceBlur{}}, {operation, blend, worker::SharedImage{7}, {4, 5}}}}));
        const auto request = std::get<worker::ApplyRequest>(worker::decodeRequest(bytes)).effects.at(1);
        EXPECT_EQ(request.operation, operation);
        EXPECT_EQ(request.blend, blend);
        EXPECT_EQ(request.mask.value_or(worker::SharedImage{}).memoryId, 7U);
        EXPECT_EQ(request.maskOrigin, (Point{4, 5}));
    }
    EXPECT_ERROR(
        worker::decodeRequest(encode(worker::Request(worker::ApplyRequest{.effects = {{SurfaceBlur{101}}}}))),
        "damaged");
}

TEST(Messages, AreRefusedWhenCutPaddedOrOutOfRange)
{
    const std::string bytes = encode(worker::Request(worker::ApplyRequest{.effects = {{SurfaceBlur{}}}}));
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_ERROR(worker::decodeRequest(bytes.substr(0, size)), "damaged");
    EXPECT_ERROR(worker::decodeRequest(bytes + "x"), "damaged");
    EXPECT_ERROR(worker::decodeRequest("\x02\x05\x08"), "damaged");
    EXPECT_ERROR(worker::decodeReply("\x7F"), "damaged");
    EXPECT_ERROR(worker::decodeReply("\x04\xFF\xFF\xFF\xFF"), "damaged");
}

} // namespace
} // namespace satin::test
