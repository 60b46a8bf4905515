#include "base/text.h"
#include "devices/doctor.h"
#include "hardware/device_traits.h"
#include "support/temporary_folder.h"

#include <gmock/gmock.h>

namespace satin::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Findings withDevice(DeviceType type, const std::string& vendor)
{
    const DeviceInfo device{.name = "Device", .vendor = vendor, .type = type};
    return {.loader = "libOpenCL.so.1",
            .drivers = {{.entry = {"x.icd", "libx.so"},
                         .state = DriverReport::State::Working,
                         .platforms = {{.devices = {device}}}}}};
}

std::string adviceText(const Findings& findings)
{
    return joined(textsOf(adviceFor(findings)), "\n");
}

TEST(Doctor, FindsGpusAmongThePciDevices)
{
    const TemporaryFolder root;
    const auto add = [&](const std::string& slot, const char* kind, const char* vendor) {
        root.write("sys/bus/pci/devices/" + slot + "/class", kind);
        root.write("sys/bus/pci/devices/" + slot + "/vendor", vendor);
    };
    add("bridge", "0x060000\n", "0x8086\n");
    add("radeon", "0x030000\n", "0x1002\n");
    add("tesla", "0x030200\n", "0x10de\n");
    add("another-tesla", "0x030200\n", "0x10de\n");
    EXPECT_THAT(Hardware::scan(root.path()).gpus, ElementsAre(GpuMaker::Amd, GpuMaker::Nvidia));
}

TEST(Doctor, FindsARenderNodeThatTheUserMayNotOpen)
{
    namespace fs = std::filesystem;
    const TemporaryFolder root;
    fs::permissions(root.write("dev/dri/renderD128", ""), fs::perms::none);
    fs::permissions(root.write("dev/dri/renderD129", ""), fs::perms::all);
    for (const char* folder : {"", "dev", "dev/dri"})
        fs::permissions(root / folder, fs::perms::all);
    const auto scanAsUser = [&] {
        constexpr uid_t nobody = 65534;
        const bool isUser = getuid() != 0 || setuid(nobody) == 0;
        _exit(isUser && Hardware::scan(root.path()).deniedNodes ==
                            std::vector<std::string>{root / "dev/dri/renderD128"}
                  ? 0
                  : 1);
    };
    EXPECT_EXIT(scanAsUser(), testing::ExitedWithCode(0), "");

    Findings findings;
    findings.hardware.deniedNodes = {"/dev/dri/renderD128"};
    EXPECT_THAT(adviceText(findings),
                HasSubstr("no permission to use /dev/dri/renderD128. Run `sudo usermod -aG render"));
}

TEST(Doctor, NamesThePackageForEachGpuWithoutARuntime)
{
    Findings findings = withDevice(DeviceType::Cpu, "GenuineIntel");
    findings.hardware.gpus = {GpuMaker::Intel, GpuMaker::Amd, GpuMaker::Nvidia};
    for (const char* text :
         {"intel-opencl-icd", "mesa-opencl-icd", "nvidia-opencl-icd", "Only a CPU runtime"})
        EXPECT_THAT(adviceText(findings), HasSubstr(text));
}

TEST(Doctor, NamesOnlyPackagesThatTheReleaseHas)
{
    const TemporaryFolder root;
    const auto adviceOn = [&](const char* version) {
        root.write("etc/debian_version", version);
        Findings findings{.hardware = Hardware::scan(root.path())};
        findings.hardware.gpus = {GpuMaker::Intel, GpuMaker::Amd};
        return adviceText(findings);
    };
    EXPECT_THAT(adviceOn("12.11\n"),
                testing::AllOf(HasSubstr("intel-opencl-icd"), HasSubstr("bookworm-backports"),
                               Not(HasSubstr("rocm-opencl-icd"))));
    EXPECT_THAT(adviceOn("13.1\n"),
                testing::AllOf(HasSubstr("rocm-opencl-icd"), Not(HasSubstr("intel-opencl-icd"))));
}

TEST(Doctor, DoesNotTakeMesasOldDriverForARuntime)
{
    Findings findings = withDevice(DeviceType::Gpu, "AMD");
    DeviceInfo& clover = findings.drivers[0].platforms[0].devices[0];
    clover.version = "OpenCL 1.1 Mesa 22.3.6";
    clover.problem = Message::verbatim("it is too old");
    findings.hardware.gpus = {GpuMaker::Amd};
    EXPECT_THAT(adviceText(findings),
                testing::AllOf(HasSubstr("An AMD GPU is present"), Not(HasSubstr("Update its"))));
}

TEST(DeviceTraits, AnIdOutlastsUpdatesOfMesaAndTheKernel)
{
    const auto named = [](const char* name) {
        return DeviceInfo{.name = name, .platform = "rusticl", .type = DeviceType::Gpu};
    };
    const DeviceInfo before =
        named("AMD Radeon RX 6600 (radeonsi, navi23, LLVM 19.1.7, DRM 3.61, 6.12.38-amd64)");
    const DeviceInfo after = named("AMD Radeon RX 6600 (radeonsi, navi23, ACO, DRM 3.64, 6.16.3-amd64)");
    EXPECT_EQ(idOf(before), idOf(after));
    EXPECT_NE(formerIdOf(before), formerIdOf(after));
    for (const char* name : {"NVIDIA H200", "Mesa Intel(R) UHD Graphics 620 (KBL GT2)"})
        EXPECT_EQ(idOf(named(name)), formerIdOf(named(name)));

    EXPECT_FALSE(isAmdApu(before));
    EXPECT_TRUE(
        isAmdApu(named("AMD Radeon Graphics (radeonsi, renoir, LLVM 19.1.7, DRM 3.61, 6.12.38-amd64)")));
}

TEST(Doctor, HasNoAdviceForAGpuThatWorks)
{
    Findings findings = withDevice(DeviceType::Gpu, "NVIDIA Corporation");
    findings.hardware.gpus = {GpuMaker::Nvidia};
    EXPECT_EQ(adviceText(findings), "");
    EXPECT_THAT(writeReport(findings), HasSubstr("OpenCL works."));
    findings.hardware.gpus.push_back(GpuMaker::Intel);
    EXPECT_THAT(adviceText(findings),
                testing::AllOf(HasSubstr("An Intel GPU is present"), Not(HasSubstr("NVIDIA"))));
}

TEST(Doctor, GivesSizesInUnitsThatPeopleUse)
{
    Findings findings = withDevice(DeviceType::Gpu, "NVIDIA Corporation");
    DeviceInfo& device = findings.drivers[0].platforms[0].devices[0];
    device.memoryBytes = std::uint64_t{7900} << 20;
    device.largestBufferBytes = std::uint64_t{2} << 30;
    device.localMemoryBytes = 48 << 10;
    EXPECT_THAT(writeReport(findings), HasSubstr("7900 MiB, 2 GiB in one buffer, 48 KiB local"));
}

TEST(Doctor, SaysWhichFileToDeleteForALeftOverDriver)
{
    const Findings findings{.drivers = {{{"/etc/OpenCL/vendors/old.icd", "libold.so"},
                                         DriverReport::State::Unloadable,
                                         Message::verbatim("not found")}}};
    EXPECT_THAT(adviceText(findings), HasSubstr("delete /etc/OpenCL/vendors/old.icd"));
}

TEST(DeviceTraits, MesasSoftwareDeviceGetsOnlyAGpusShape)
{
    EXPECT_EQ(usualShapesFor({.name = "llvmpipe (LLVM 19.1.7, 256 bits)", .type = DeviceType::Cpu}),
              std::vector{KernelShape::GpuNarrow});
}

} // namespace
} // namespace satin::test
