// What a kernel that fails, a bad cache and a slow compiler cost, and what the benchmark keeps. Real workers
// run PoCL.

#include "builtin/builtin_backend.h"
#include "core/errors.h"
#include "core/machine.h"
#include "devices/driver_set.h"
#include "hardware/device_traits.h"
#include "render/render.h"
#include "support/test_images.h"

#include <filesystem>
#include <set>

namespace satin::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Recovery : public Machine {
protected:
    Recovery() { installPocl(); }

    /// Makes every program that uses this name fail to compile.
    void breakProgramsWith(const std::string& name)
    {
        setup.worker.environment["POCL_EXTRA_BUILD_FLAGS"] = "-D" + name + "=!";
    }

    static void expectDenoised(Backend& backend)
    {
        const Image source = sceneImage({60, 40}, rgb8, 2);
        const Edit edit{{{Denoise{}}}};
        Image expected(source.size(), rgb8);
        Image result(source.size(), rgb8);
        BuiltinBackend builtin;
        render(builtin, source, edit, expected);
        render(backend, source, edit, result);
        EXPECT_EQ(differences(result.view(), expected.view()), "");
    }
};

TEST_F(Recovery, AnotherShapeTakesOverFromAKernelThatFails)
{
    // A processor has a second shape once the benchmark has preferred a GPU's.
    DriverSet drivers(setup);
    DeviceInfo cpu = drivers.devices().back();
    cpu.speed = 1;
    cpu.shape = KernelShape::GpuNarrow;
    drivers.keepSpeed(cpu);
    breakProgramsWith("blurPairs");
    const auto backend = Devices(setup).open("cpu", listener());
    expectExact(*backend);
    EXPECT_EQ(backend->device().type, DeviceType::Cpu);
    EXPECT_THAT(heard(), IsEmpty());
    EXPECT_THAT(textsOf(DriverSet(setup).failedKernelsOf(cpu)),
                testing::ElementsAre(HasSubstr("pairs_gpu.cl")));

    // A later start goes straight to that shape.
    std::set<pid_t> workers;
    setup.worker.onStage = [&](DriverStage, pid_t worker) { workers.insert(worker); };
    expectExact(*Devices(setup).open("cpu"));
    EXPECT_EQ(workers.size(), 1U);
}

TEST_F(Recovery, AnotherDeviceTakesOnlyTheSettingsThatHaveNoKernel)
{
    breakProgramsWith("networkStep");
    Devices devices(setup);
    const auto backend = openPocl(devices);
    expectDenoised(*backend);
    EXPECT_EQ(backend->device().type, DeviceType::Builtin);
    EXPECT_THAT(heard(), HasSubstr("cannot run these settings: could not build a kernel"));

    expectExact(*backend);
    EXPECT_EQ(backend->device().type, DeviceType::Cpu);
    EXPECT_TRUE(poclWorks());
    EXPECT_ERROR(expectDenoised(*devices.open("cpu")), "cannot run these settings");
}

TEST_F(Recovery, TheDoctorListsAKernelThatFailsOnADeviceThatWorks)
{
    breakProgramsWith("tally");
    const Diagnosis diagnosis = Devices(setup).diagnose();
    EXPECT_TRUE(diagnosis.openclWorks);
    EXPECT_THAT(diagnosis.report, HasSubstr("Set aside: tally/tally_cpu.cl"));
    EXPECT_THAT(diagnosis.report, Not(HasSubstr("damaged")));
}

TEST_F(Recovery, ADriversEmptiedCacheIsRebuiltAndNamed)
{
    const std::string usual = getenv("POCL_CACHE_DIR") != nullptr ? getenv("POCL_CACHE_DIR") : "";
    unsetenv("POCL_CACHE_DIR");
    expectExact(*Devices(setup).open("cpu"));
    fs::remove_all(setup.cacheFolder / "kernels");
    int emptied = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(setup.cacheFolder / "pocl")) {
        if (entry.is_regular_file()) {
            fs::resize_file(entry, 0);
            ++emptied;
        }
    }
    EXPECT_GT(emptied, 0);
    const Diagnosis diagnosis = Devices(setup).diagnose();
    expectExact(*Devices(setup).open("cpu"));
    if (!usual.empty())
        setenv("POCL_CACHE_DIR", usual.c_str(), 1);
    EXPECT_TRUE(diagnosis.openclWorks);
    EXPECT_THAT(diagnosis.report, HasSubstr("rebuilt"));
    EXPECT_THAT(diagnosis.report, Not(HasSubstr("Set aside")));
}

TEST_F(Recovery, ACacheThatCannotBeWrittenIsNamedAndCostsNothingElse)
{
    // Not even root can make a folder inside a file.
    setup.cacheFolder = folder.write("file", "") / "cache";
    const Diagnosis diagnosis =
        Devices(setup).diagnose([](const Message& message) { return message.wording; });
    EXPECT_TRUE(diagnosis.openclWorks);
    EXPECT_THAT(diagnosis.report, HasSubstr(setup.cacheFolder.string() + " cannot be written"));
}

TEST_F(Recovery, ACompilerThatIsBusyIsSaidToBeSlowAndHasNotHung)
{
    setup.drivers.clear();
    installFake("CompilesSlowly");
    setup.worker.buildTime = std::chrono::milliseconds(500);
    setup.worker.slowBuildTime = std::chrono::milliseconds(20);
    expectExact(*Devices(setup).open("auto", listener()));
    EXPECT_THAT(heard(), HasSubstr("is slow to compile its kernels"));
    EXPECT_THAT(heard(), HasSubstr("wrong pixels"));
    EXPECT_THAT(heard(), Not(HasSubstr("hung")));
}

TEST_F(Recovery, TheBenchmarkKeepsTheFastestShapeThatIsRightAndRanksByIt)
{
    installFake("WrongPixels");
    const std::vector<DeviceSpeed> speeds = Devices(setup).benchmark();
    ASSERT_EQ(speeds.size(), 3U);
    EXPECT_EQ(speeds[0].device.speed, 0);
    for (const ShapeSpeed& shape : speeds[0].shapes)
        EXPECT_THAT(shape.problem.text(), HasSubstr("wrong pixels"));

    const DeviceInfo& cpu = speeds[2].device;
    ASSERT_EQ(speeds[2].shapes.size(), 2U);
    for (const ShapeSpeed& shape : speeds[2].shapes)
        EXPECT_TRUE(shape.speed > 0 && shape.speed <= 1.05 * cpu.speed)
            << nameOf(shape.shape) << shape.problem.text();

    const std::vector<DeviceInfo> later = Devices(setup).list();
    EXPECT_EQ(later[0].type, DeviceType::Gpu);
    EXPECT_GE(later[1].speed, later[2].speed);
    EXPECT_EQ(std::ranges::find(later, cpu.id, &DeviceInfo::id)->shape, cpu.shape);
}

TEST_F(Recovery, AutoTakesTheDeviceThatWasMeasuredFastest)
{
    DriverSet drivers(setup);
    for (DeviceInfo device : drivers.devices()) {
        device.speed = device.type == DeviceType::Builtin ? 20 : 10;
        drivers.keepSpeed(device);
    }
    EXPECT_EQ(Devices(setup).open("auto", listener())->device().type, DeviceType::Builtin);
    EXPECT_THAT(heard(), IsEmpty());
}

TEST_F(Recovery, AnIdThatTheFirstReleaseSavedStillSelectsItsDevice)
{
    installFake("CompilesSlowly");
    Devices devices(setup);
    const DeviceInfo gpu = devices.list().front();
    ASSERT_NE(formerIdOf(gpu), gpu.id);
    EXPECT_EQ(devices.open(formerIdOf(gpu))->device().id, gpu.id);
}

TEST_F(Recovery, TheWorkerSwitchesMesasGpusOn)
{
    setup.worker.program = folder.write("worker", "#!/bin/sh\necho \"enabled: $RUSTICL_ENABLE\"\n");
    fs::permissions(setup.worker.program, fs::perms::owner_all);
    EXPECT_THAT(Devices(setup).diagnose().report, HasSubstr("enabled: radeonsi,iris"));
}

} // namespace
} // namespace satin::test
