#include "devices/devices.h"

#include "base/parallel.h"
#include "base/text.h"
#include "builtin/builtin_backend.h"
#include "devices/benchmark.h"
#include "devices/doctor.h"
#include "devices/recovering_backend.h"
#include "devices/team_backend.h"
#include "hardware/device_traits.h"

namespace satin {
namespace {

bool hasId(const DeviceInfo& device, const std::string& id)
{
    // The second of two alike has a number after its id.
    return id == device.id ||
           id == formerIdOf(device) + device.id.substr(std::min(device.id.size(), idOf(device).size()));
}

/// The best device that fits, usable or not.
std::optional<DeviceInfo> bestMatch(const std::vector<DeviceInfo>& devices, const std::string& choice)
{
    const bool byType = choice == "gpu" || choice == "cpu";
    for (const DeviceInfo& device : devices) {
        if (byType ? nameOf(device.type) == choice : hasId(device, choice))
            return device;
    }
    for (const DeviceInfo& device : devices) {
        if (!byType && !choice.empty() &&
            lowered(device.name + "\n" + device.platform).find(choice) != std::string::npos)
            return device;
    }
    return std::nullopt;
}

// The window knows the codes of these hints, and names its own menus instead.
Message doctorSaysWhy()
{
    return Message("hint-doctor-says-why", "`satin-cli doctor` says why");
}

Message doctorRetries()
{
    return Message("hint-doctor-retries", "`satin-cli doctor` tries it again");
}

Message devicesLists()
{
    return Message("hint-devices-lists", "`satin-cli devices` lists them");
}

/// Throws a Device error that says why no usable device fits.
DeviceInfo namedDevice(DriverSet& drivers, std::string_view typed)
{
    const std::string choice = lowered(trimmed(typed));
    const auto device = bestMatch(drivers.devices(), choice);
    if (device && device->usable())
        return *device;
    if (device)
        throw Error(Error::Kind::Device, Message("device-unusable", "the device \"%1\" cannot be used: %2",
                                                 device->name, device->problem));
    if (choice == "gpu" || choice == "cpu")
        throw Error(Error::Kind::Device,
                    Message("device-type-missing", "there is no working OpenCL device of the type %1 (%2)",
                            choice, doctorSaysWhy()));
    throw Error(Error::Kind::Device,
                Message("device-unknown", "no device matches \"%1\" (%2)", typed, devicesLists()));
}

/// Names whatever an automatic choice has had to pass over.
void reportPassedOver(DriverSet& drivers, const NoticeHandler& notify)
{
    for (const DriverReport& driver : drivers.reports()) {
        if (driver.state == DriverReport::State::SetAside)
            notify({Message("driver-set-aside", "the OpenCL driver %1 is set aside: %2 (%3)",
                            driver.entry.library, driver.problem, doctorRetries()),
                    driver.details});
    }
    const std::vector<DeviceInfo> devices = drivers.devices();
    for (const DeviceInfo& device : devices) {
        // Mesa lists each GPU a second time under its old Clover driver, which is nothing to tell at every
        // start.
        if (!device.usable() && !isTooOld(device))
            notify({Message("device-set-aside", "the device \"%1\" is set aside: %2 (%3)", device.name,
                            device.problem, doctorRetries())});
    }
    if (std::ranges::count_if(devices, &DeviceInfo::usable) == 1)
        notify({Message("running-without-opencl", "running without OpenCL, on the built-in engine (%1)",
                        doctorSaysWhy())});
}

std::unique_ptr<Backend> startAll(const std::shared_ptr<DriverSet>& drivers, const NoticeHandler& notify)
{
    std::vector<DeviceInfo> devices = drivers->devices();
    const DeviceInfo best = devices.front();
    std::erase_if(devices, [](const DeviceInfo& device) {
        return !device.usable() || device.type == DeviceType::Builtin;
    });
    if (devices.size() < 2)
        return std::make_unique<RecoveringBackend>(drivers, best, OnFailure::MoveOn, notify);

    std::vector<std::unique_ptr<Backend>> team(devices.size());
    std::vector<Notice> failures(devices.size());
    const auto count = static_cast<int>(devices.size());
    parallelFor(
        count,
        [&](int index, int) {
            try {
                team[index] = std::make_unique<RecoveringBackend>(drivers, devices[index]);
            } catch (const Error& error) {
                failures[index] = continuingWithout(error);
            }
        },
        count);
    for (const Notice& failure : failures) {
        if (!failure.message.empty())
            notify(failure);
    }
    std::erase(team, nullptr);
    if (team.empty())
        throw Error(Error::Kind::Device, Message("devices-none-started", "no OpenCL device started"));
    return std::make_unique<TeamBackend>(std::move(team), notify, [drivers, notify](const Error& failure) {
        return RecoveringBackend::after(failure, drivers, notify);
    });
}

} // namespace

Devices::Devices() : Devices(DeviceSetup{}) {}

Devices::Devices(const DeviceSetup& setup) : m_drivers(std::make_shared<DriverSet>(setup)) {}

std::vector<DeviceInfo> Devices::list()
{
    return m_drivers->devices();
}

std::unique_ptr<Backend> Devices::open(std::string_view choice, NoticeHandler notify, OnFailure onFailure)
{
    const std::string name = lowered(trimmed(choice));
    if (name == "builtin")
        return std::make_unique<BuiltinBackend>();
    if (!notify)
        notify = [](const Notice&) {};

    const bool isAutomatic = name == "auto" || name == "all";
    if (isAutomatic) {
        onFailure = OnFailure::MoveOn;
        reportPassedOver(*m_drivers, notify);
    } else if (const auto match = bestMatch(list(), name);
               onFailure == OnFailure::Stop && !(match && match->usable()) && m_drivers->recallsFailures()) {
        // To insist on a device is to ask that it be tried again.
        retry();
    }

    std::unique_ptr<Backend> backend;
    try {
        if (name == "all")
            backend = startAll(m_drivers, notify);
        else
            backend = std::make_unique<RecoveringBackend>(
                m_drivers, isAutomatic ? list().front() : namedDevice(*m_drivers, choice), onFailure, notify);
    } catch (const Error& failure) {
        if (onFailure == OnFailure::Stop)
            throw;
        backend = RecoveringBackend::after(failure, m_drivers, notify);
    }
    m_drivers->endIdleWorkers();
    return backend;
}

std::vector<DeviceSpeed> Devices::benchmark(std::string_view choice, const Control& control)
{
    const std::string name = lowered(trimmed(choice));
    std::vector<DeviceInfo> devices =
        name == "all" || name == "auto" ? list() : std::vector{namedDevice(*m_drivers, choice)};
    std::erase_if(devices, std::not_fn(&DeviceInfo::usable));
    if (name == "auto")
        devices.resize(1);
    std::vector<DeviceSpeed> speeds;
    for (const DeviceInfo& device : devices) {
        const double share = 1 / static_cast<double>(devices.size());
        const double start = share * static_cast<double>(speeds.size());
        std::optional<DeviceSpeed> speed =
            benchmarkDevice(*m_drivers, device, control.part(start, start + share));
        if (!speed)
            break;
        speeds.push_back(std::move(*speed));
    }
    m_drivers->endIdleWorkers();
    return speeds;
}

void Devices::retry()
{
    m_drivers->reset();
}

void Devices::shutDown()
{
    m_drivers->shutDown();
}

Diagnosis Devices::diagnose(const Message::Translator& language)
{
    retry();
    const Findings findings = examine(m_drivers);
    return {writeReport(findings, language), findings.openclWorks()};
}

} // namespace satin
