#include "devices/driver_set.h"

#include "base/message_bytes.h"
#include "base/parallel.h"
#include "base/text.h"
#include "builtin/builtin_backend.h"

#include <tuple>

namespace satin {
namespace {

using State = DriverReport::State;
using worker::Worker;

std::filesystem::path inside(const std::filesystem::path& folder, const char* name)
{
    return folder.empty() ? folder : folder / name;
}

/// A good driver can miss its deadline on a busy machine, so no failure is remembered for ever.
constexpr int daysRemembered = 7;

int today()
{
    return static_cast<int>(
        std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()).time_since_epoch().count());
}

/// The prefix keeps these entries apart from the first release's, which hold plain English.
std::string failureKey(const DriverEntry& entry, const std::string& deviceId)
{
    return "coded\n" + entry.fingerprint() + deviceId;
}

DriverReport reportOf(const DriverEntry& entry, State state, Message problem)
{
    DriverReport report{entry, state};
    report.setProblem(std::move(problem));
    return report;
}

/// Lower is better: a discrete GPU before an integrated one, and then the larger.
auto rankOf(const DeviceInfo& device)
{
    return std::tuple(!device.usable(), device.type, device.sharesHostMemory,
                      -std::int64_t{device.computeUnits} * device.clockMegahertz);
}

void takeListing(worker::Listing listing, DriverReport& report)
{
    report.file = std::move(listing.file);
    report.platforms = std::move(listing.platforms);
    report.state = listing.loadProblem.empty() ? State::NoDevices : State::Unloadable;
    report.setProblem(listing.loadProblem.empty() ? Message("driver-no-devices", "it finds no device")
                                                  : Message::verbatim(listing.loadProblem));
    for (const PlatformInfo& platform : report.platforms) {
        if (!platform.devices.empty()) {
            report.state = State::Working;
            report.setProblem({});
            return;
        }
        if (!platform.problem.empty())
            report.setProblem(platform.problemMessage());
    }
}

} // namespace

DriverSet::DriverSet(DeviceSetup setup)
    : m_setup(std::move(setup)), m_failures(inside(m_setup.cacheFolder, "failures"))
{
}

std::optional<Message> DriverSet::recall(const DriverEntry& entry, const std::string& deviceId) const
{
    const std::string note = m_failures.load(failureKey(entry, deviceId)).value_or("");
    const std::size_t gap = note.find(' ');
    const auto day = parseInteger(note.substr(0, gap));
    if (!day || gap == std::string::npos || std::abs(today() - *day) > daysRemembered)
        return std::nullopt;
    const std::optional<Message> problem = parseMessageBytes(std::string_view(note).substr(gap + 1));
    if (!problem)
        return std::nullopt;
    return Message("failed-earlier", "at an earlier start, %1", *problem);
}

void DriverSet::remember(const DriverEntry& entry, const std::string& deviceId, const Message& problem) const
{
    if (!isShutDown())
        m_failures.store(failureKey(entry, deviceId), std::to_string(today()) + " " + bytesOf(problem));
}

DriverSet::Driver DriverSet::ask(const DriverEntry& entry) const
{
    if (entry.library.empty())
        return {reportOf(entry, State::Unloadable,
                         Message("driver-entry-empty", "the file is empty or cannot be read"))};
    if (const auto problem = recall(entry, {}))
        return {reportOf(entry, State::SetAside, *problem), nullptr, true};

    for (bool lastTry = false;; lastTry = true) {
        Driver driver{{entry, State::NoWorker}};
        try {
            driver.idle = std::make_unique<Worker>(m_setup.worker, entry.library, m_stop.get_token());
            driver.idle->loader();
            driver.report.state = State::SetAside; // From here on, a failure is the driver's.
            takeListing(driver.idle->list(), driver.report);
        } catch (const Error& error) {
            const bool killed = driver.idle && driver.idle->wasKilled();
            if (killed && !lastTry)
                continue;
            driver.report.setProblem(error.message());
            driver.report.details = error.details();
            if (driver.report.state == State::SetAside && !killed)
                remember(entry, {}, error.message());
        }
        if (driver.report.state != State::Working)
            driver.idle.reset();
        return driver;
    }
}

std::vector<DriverSet::Driver>& DriverSet::drivers()
{
    if (m_drivers)
        return *m_drivers;
    const auto count = static_cast<int>(m_setup.drivers.size());
    std::vector<Driver> asked(count);
    parallelFor(
        count, [&](int index, int) { asked[index] = ask(m_setup.drivers[index]); }, count);
    // Only loading shows that two names, such as libpocl.so.2 and libpocl.so.2.12.0, are one driver.
    for (auto driver = asked.begin(); driver != asked.end(); ++driver) {
        const auto first = std::find_if(asked.begin(), driver, [&](const Driver& other) {
            std::error_code ignored;
            return std::filesystem::equivalent(other.report.file, driver->report.file, ignored);
        });
        if (first != driver)
            *driver = {reportOf(
                driver->report.entry, State::NoDevices,
                Message("driver-duplicate", "it is the same library as %1", first->report.entry.library))};
    }
    m_drivers = std::move(asked);

    std::map<std::string, int> seen;
    for (const Place& place : places()) {
        DeviceInfo& device = *place.device;
        if (const int twins = ++seen[device.id]; twins > 1)
            device.id += "-" + std::to_string(twins);
        if (const auto problem = recall(place.driver->report.entry, device.id + device.driverVersion)) {
            device.setProblem(*problem);
            place.driver->failedBefore = true;
        }
    }
    return *m_drivers;
}

std::vector<DriverSet::Place> DriverSet::places()
{
    std::vector<Place> found;
    for (Driver& driver : drivers()) {
        std::uint32_t index = 0;
        for (PlatformInfo& platform : driver.report.platforms) {
            for (DeviceInfo& device : platform.devices)
                found.push_back({&driver, &device, index++});
        }
    }
    return found;
}

std::optional<DriverSet::Place> DriverSet::placeOf(const DeviceInfo& device)
{
    for (const Place& place : places()) {
        if (place.device->id == device.id)
            return place;
    }
    return std::nullopt;
}

std::vector<DriverReport> DriverSet::reports()
{
    const std::scoped_lock lock(m_mutex);
    std::vector<DriverReport> found;
    for (const Driver& driver : drivers())
        found.push_back(driver.report);
    return found;
}

std::vector<DeviceInfo> DriverSet::devices()
{
    const std::scoped_lock lock(m_mutex);
    std::vector found{BuiltinBackend::info()};
    for (const Place& place : places())
        found.push_back(*place.device);
    std::stable_sort(found.begin(), found.end(),
                     [](const DeviceInfo& a, const DeviceInfo& b) { return rankOf(a) < rankOf(b); });
    return found;
}

std::string DriverSet::loader() const
{
    return Worker(m_setup.worker, {}, m_stop.get_token()).loader();
}

void DriverSet::connect(const DeviceInfo& device, std::unique_ptr<Worker>& worker)
{
    std::unique_lock lock(m_mutex);
    const auto place = placeOf(device);
    if (!place)
        throw Error(Error::Kind::Device, Message("device-gone", "it is no longer there"));
    const std::string library = place->driver->report.entry.library;
    worker = std::move(place->driver->idle);
    lock.unlock();

    if (!worker || worker->isInherited()) {
        worker = std::make_unique<Worker>(m_setup.worker, library, m_stop.get_token());
        std::vector<DeviceInfo> listed;
        for (const PlatformInfo& platform : worker->list().platforms)
            listed.insert(listed.end(), platform.devices.begin(), platform.devices.end());
        if (place->index >= listed.size() || listed[place->index].name != device.name)
            throw Error(Error::Kind::Device, Message("device-unlisted", "its driver no longer lists it"));
    }
    worker->call<Timing>(worker::OpenRequest{place->index, inside(m_setup.cacheFolder, "kernels")});
}

void DriverSet::endIdleWorkers()
{
    const std::scoped_lock lock(m_mutex);
    for (Driver& driver : drivers())
        driver.idle.reset();
}

void DriverSet::setAside(const DeviceInfo& device, const std::string& problem, bool lasting)
{
    setAsideFor(device, Message::verbatim(problem), lasting);
}

void DriverSet::setAsideFor(const DeviceInfo& device, const Message& problem, bool lasting)
{
    const std::scoped_lock lock(m_mutex);
    if (const auto place = placeOf(device)) {
        place->device->setProblem(problem);
        if (lasting)
            remember(place->driver->report.entry, device.id + device.driverVersion, problem);
    }
}

bool DriverSet::recallsFailures()
{
    const std::scoped_lock lock(m_mutex);
    return std::any_of(drivers().begin(), drivers().end(),
                       [](const Driver& driver) { return driver.failedBefore; });
}

void DriverSet::reset()
{
    const std::scoped_lock lock(m_mutex);
    m_failures.clear();
    m_drivers.reset();
}

} // namespace satin
