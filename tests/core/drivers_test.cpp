// Broken, missing and working drivers, each in a real worker.

#include "base/folder_entries.h"
#include "core/errors.h"
#include "core/machine.h"

#include <filesystem>
#include <fstream>

namespace satin::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Drivers = Machine;

TEST_F(Drivers, WithNoneTheBuiltInEngineWorksAndSaysSo)
{
    Devices devices(setup);
    ASSERT_EQ(devices.list().size(), 1U);
    const auto backend = devices.open("auto", listener());
    expectExact(*backend);
    EXPECT_EQ(backend->device().type, DeviceType::Builtin);
    EXPECT_THAT(heard(), HasSubstr("without OpenCL"));

    const Diagnosis diagnosis = devices.diagnose();
    EXPECT_FALSE(diagnosis.openclWorks);
    EXPECT_THAT(diagnosis.report, HasSubstr("libOpenCL.so"));
    EXPECT_THAT(diagnosis.report, HasSubstr("pocl-opencl-icd"));
}

TEST_F(Drivers, WithNoLoaderTheBuiltInEngineWorksAndTheDoctorNamesThePackage)
{
    installPocl();
    setup.worker.program = folder.write(
        "worker", "#!/bin/sh\necho 'error while loading shared libraries: libOpenCL.so.1' >&2\nexit 127\n");
    std::filesystem::permissions(setup.worker.program, std::filesystem::perms::owner_all);
    Devices devices(setup);
    expectExact(*devices.open("auto", listener()));
    EXPECT_THAT(heard(), HasSubstr("without OpenCL"));
    EXPECT_THAT(devices.diagnose().report, HasSubstr("ocl-icd-libopencl1"));
}

TEST_F(Drivers, AMissingWorkerIsNoDriversFault)
{
    installPocl();
    DeviceSetup broken = setup;
    broken.worker.program = folder / "nothing";
    expectExact(*Devices(broken).open("all"));
    EXPECT_TRUE(poclWorks());
}

TEST_F(Drivers, TheBuiltInEngineStartsNoWorker)
{
    installFake("Hangs");
    setup.worker.onStage = [](DriverStage, pid_t) { ADD_FAILURE() << "a worker was started"; };
    expectExact(*Devices(setup).open("builtin", listener()));
    EXPECT_THAT(heard(), IsEmpty());
}

TEST_F(Drivers, BadOnesDoNotHideAGoodOne)
{
    installFake("Aborts");
    installFake("NoDevices");
    setup.drivers.push_back({folder.write("dangling.icd", "libgone.so.1"), "libgone.so.1"});
    installPocl();
    Devices devices(setup);
    const auto backend = devices.open("auto", listener());
    expectExact(*backend);
    expectExact(*devices.open("cpu"));
    EXPECT_THAT(heard(),
                HasSubstr("libfakeAborts.so is set aside: the driver crashed (aborted) while listing"));

    const Diagnosis diagnosis = devices.diagnose();
    EXPECT_TRUE(diagnosis.openclWorks);
    for (const char* text : {"fake driver: giving up", "loaded, but it finds no device",
                             "libgone.so.1: cannot open", "Known-answer test: passed", "compute units"})
        EXPECT_THAT(diagnosis.report, HasSubstr(text));
}

TEST_F(Drivers, OneThatHangsIsSetAsideUntilItChangesOrTheUserAsks)
{
    installFake("Hangs");
    setup.worker.listTime = std::chrono::seconds(2);
    int listings = 0;
    setup.worker.onStage = [&](DriverStage, pid_t) { ++listings; };
    expectExact(*Devices(setup).open("auto", listener()));
    EXPECT_THAT(heard(), HasSubstr("hung for 2 s while listing"));
    EXPECT_EQ(listings, 1);

    Devices later(setup);
    later.open("auto", listener());
    EXPECT_EQ(listings, 1);
    EXPECT_THAT(heard(), HasSubstr("at an earlier start, the driver hung"));

    later.retry();
    later.list();
    EXPECT_EQ(listings, 2);

    std::ofstream(setup.drivers[0].origin, std::ios::app) << '\n';
    Devices(setup).list();
    EXPECT_EQ(listings, 3);
}

TEST_F(Drivers, TheJobGoesFromOneFailingDeviceToTheNext)
{
    for (const char* fault : {"FailsToCompile", "CompilerCrashes", "WrongPixels"})
        installFake(fault);
    installPocl();
    const auto backend = Devices(setup).open("auto", listener());
    EXPECT_EQ(backend->device().type, DeviceType::Gpu);
    expectExact(*backend);
    EXPECT_EQ(backend->device().type, DeviceType::Builtin);
    for (const char* text :
         {"\"Fake GPU FailsToCompile\" failed: could not build a kernel: CL_BUILD_PROGRAM_FAILURE (",
          "the fake compiler refuses everything", "crashed (aborted) while building a kernel",
          "\"Fake GPU WrongPixels\" failed: it returned wrong pixels"})
        EXPECT_THAT(heard(), HasSubstr(text));

    const std::vector<DeviceInfo> later = Devices(setup).list();
    EXPECT_EQ(later[0].type, DeviceType::Builtin);
    EXPECT_EQ(later[1].type, DeviceType::Cpu);
    EXPECT_EQ(std::count_if(later.begin(), later.end(), std::mem_fn(&DeviceInfo::usable)), 2);
}

TEST_F(Drivers, WrongCountsAreCaughtToo)
{
    installFake("WrongPixels");
    const Image image({3, 2}, {});
    EXPECT_EQ(Devices(setup).open("auto", listener())->tally(image, image.bounds(), {}).luminance[0], 6U);
    EXPECT_THAT(heard(), HasSubstr("wrong counts"));
    EXPECT_THAT(Devices(setup).diagnose().report, HasSubstr("Known-answer test: FAILED"));
}

TEST_F(Drivers, ANamedDeviceThatFailsIsAnErrorEveryTime)
{
    installFake("WrongPixels");
    installPocl();
    EXPECT_ERROR(expectExact(*Devices(setup).open("gpu")), "\"Fake GPU WrongPixels\" failed");
    EXPECT_ERROR(expectExact(*Devices(setup).open("fake gpu")), "\"Fake GPU WrongPixels\" failed");
    expectExact(*Devices(setup).open("gpu", listener(), OnFailure::MoveOn));
    EXPECT_THAT(heard(), HasSubstr("cannot be used"));
}

TEST_F(Drivers, ADeviceIsFoundByTypeIdOrNameWhateverTheOrder)
{
    installPocl();
    installFake("WrongPixels");
    const DeviceInfo cpu = Devices(setup).open("cpu")->device();
    std::swap(setup.drivers[0], setup.drivers[1]);
    Devices devices(setup);
    for (const std::string& choice : {cpu.id, cpu.name.substr(2, 9), std::string(" CPU")})
        EXPECT_EQ(devices.open(choice)->device().id, cpu.id) << choice;
    EXPECT_ERROR(devices.open("abacus"), "no device matches \"abacus\"");
    EXPECT_ERROR(devices.open(""), "no device matches");
    EXPECT_EQ(devices.open("abacus", listener(), OnFailure::MoveOn)->device().type, DeviceType::Gpu);
    EXPECT_THAT(heard(), HasSubstr("continuing on \"Fake GPU"));
}

TEST_F(Drivers, OneThatIsNamedTwiceOffersItsDevicesOnce)
{
    installFake("WrongPixels");
    std::filesystem::create_symlink(setup.drivers[0].library, folder / "libalias.so");
    setup.drivers.push_back({"OCL_ICD_FILENAMES", folder / "libalias.so"});
    EXPECT_EQ(Devices(setup).list().size(), 2U);
}

TEST_F(Drivers, AskingForAGpuThatIsNotThereIsAnError)
{
    installPocl();
    EXPECT_ERROR(Devices(setup).open("gpu"), "no working OpenCL device of the type gpu");
}

TEST_F(Drivers, ADamagedKernelCacheIsRebuilt)
{
    installPocl();
    expectExact(*Devices(setup).open("cpu"));
    const auto files = entriesOf(setup.cacheFolder / "kernels");
    ASSERT_THAT(files, Not(IsEmpty()));
    const auto size = std::filesystem::file_size(files[0]);
    std::filesystem::resize_file(files[0], size / 2);
    expectExact(*Devices(setup).open("cpu"));
    EXPECT_GT(std::filesystem::file_size(files[0]), size / 2);

    const auto written = std::filesystem::last_write_time(files[0]);
    expectExact(*Devices(setup).open("cpu"));
    EXPECT_EQ(std::filesystem::last_write_time(files[0]), written);
}

TEST_F(Drivers, AllSharesOneImageBetweenTwoDevices)
{
    installPocl();
    installFake("WrongPixels");
    setenv("POCL_DEVICES", "pthread pthread", 1);
    Devices devices(setup);
    const std::vector<DeviceInfo> listed = devices.list();
    const auto backend = devices.open("all", listener());
    unsetenv("POCL_DEVICES");
    ASSERT_EQ(listed.size(), 4U);
    EXPECT_NE(listed[2].id, listed[3].id);

    // The best device is timed alone twice; then the second gets a trial, and then its share.
    for (int call = 0; call < 4; ++call)
        expectExact(*backend, {700, 600});
    EXPECT_THAT(heard(), HasSubstr("continuing without it"));
    EXPECT_EQ(backend->device().name, listed[2].name + " + " + listed[3].name);
}

TEST(DriverSearch, HonoursTheVariablesOfBothLoaders)
{
    const TemporaryFolder folder;
    folder.write("system/b.icd", "libb.so\r\n");
    folder.write("system/a.icd", "liba.so");
    folder.write("system/readme", "libnot.so");
    const std::string other = folder.write("other/c.icd", "libc3.so\n");
    const auto libraries = [&](const std::string& fileNames, const std::string& vendors) {
        std::string names;
        for (const DriverEntry& entry : findDrivers({fileNames, vendors, folder / "system"}))
            names += entry.library + " ";
        return names;
    };
    EXPECT_EQ(libraries("", ""), "liba.so libb.so ");
    EXPECT_EQ(libraries("libn.so.1:liba.so:", ""), "liba.so libb.so libn.so.1 ");
    EXPECT_EQ(libraries("libn.so.1", folder / "other"), "libc3.so libn.so.1 ");
    EXPECT_EQ(libraries("", other), "libc3.so ");
    EXPECT_EQ(libraries("", "b.icd"), "libb.so ");
    EXPECT_EQ(libraries("", "/opt/libd.so"), "/opt/libd.so ");
    EXPECT_EQ(libraries("", folder / "missing"), "");
}

} // namespace
} // namespace satin::test
