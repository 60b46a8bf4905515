#include "core/machine.h"

#include "render/render.h"
#include "support/reference.h"
#include "support/test_images.h"

namespace satin::test {

Machine::Machine() : setup{{}, folder / "cache"}
{
    // Only the tests of hangs want a deadline to pass, and a loaded machine must not make one.
    setup.worker.listTime = setup.worker.buildTime = setup.worker.runTime = std::chrono::minutes(5);
}

void Machine::installFake(const std::string& fault)
{
    const std::string library = FAKE_DRIVER_FOLDER "/libfake" + fault + ".so";
    setup.drivers.push_back({folder.write(fault + ".icd", library), library});
}

void Machine::installPocl()
{
    for (const DriverEntry& entry : findDrivers(DriverPlaces::fromEnvironment())) {
        if (entry.library.find("pocl") != std::string::npos) {
            setup.drivers.push_back(entry);
            return;
        }
    }
    throw Error(Error::Kind::Device, Message::verbatim("these tests need PoCL"));
}

bool Machine::poclWorks() const
{
    return std::ranges::any_of(Devices(setup).list(), [](const DeviceInfo& device) {
        return device.type == DeviceType::Cpu && device.usable();
    });
}

std::unique_ptr<Backend> Machine::openPocl(Devices devices)
{
    return devices.open("cpu", listener(), OnFailure::MoveOn);
}

NoticeHandler Machine::listener()
{
    return [this](const Notice& notice) { m_heard += notice.message.text() + "\n" + notice.details + "\n"; };
}

void Machine::expectExact(Backend& backend, Size size)
{
    const Image source = sceneImage(size, rgb8, 1);
    Image result(size, rgb8);
    const SurfaceBlur blur{2, 150};
    EXPECT_TRUE(render(backend, source, {{{blur}}}, result).finished);
    EXPECT_EQ(differences(result.view(), referenceBlur(source.view(), blur.settings()).view()), "");
}

} // namespace satin::test
