#include "devices/driver_set.h"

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
    report.problem = listing.loadProblem.empty() ? "it finds no device" : listing.loadProblem;
    for (const PlatformInfo& platform : report.platforms) {
        if (!platform.devices.empty()) {
            report.state = State::Working;
            report.problem.clear();
            return;
        }
        if (!platform.problem.empty())
            report.problem = platform.problem;
    }
}

} // namespace

DriverSet::DriverSet(DeviceSetup setup)
    : m_setup(std::move(setup)), m_failures(inside(m_setup.cacheFolder, "failures"))
{
}

std::optional<std::string> DriverSet::recall(const DriverEntry& entry, const std::string& deviceId) const
{
    const std::string note = m_failures.load(entry.fingerprint() + deviceId).value_or("");
    const std::size_t gap = note.find(' ');
    const auto day = parseInteger(note.substr(0, gap));
    if (!day || gap == std::string::npos || std::abs(today() - *day) > daysRemembered)
        return std::nullopt;
    return "at an earlier start, " + note.substr(gap + 1);
}

void DriverSet::remember(const DriverEntry& entry, const std::string& deviceId,
                         const std::string& problem) const
{
    if (!isShutDown())
        m_failures.store(entry.fingerprint() + deviceId, std::to_string(today()) + " " + problem);
}

DriverSet::Driver DriverSet::ask(const DriverEntry& entry) const
{
    if (entry.library.empty())
        return {{entry, State::Unloadable, "the file is empty or cannot be read"}};
    if (const auto problem = recall(entry, {}))
        return {{entry, State::SetAside, *problem}, nullptr, true};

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
            driver.report.problem = error.what();
            driver.report.details = error.details();
            if (driver.report.state == State::SetAside && !killed)
                remember(entry, {}, error.what());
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
            *driver = {{driver->report.entry, State::NoDevices,
                        "it is the same library as " + first->report.entry.library}};
    }
    m_drivers = std::move(asked);

    std::map<std::string, int> seen;
    for (const Place& place : places()) {
        DeviceInfo& device = *place.device;
        if (const int twins = ++seen[device.id]; twins > 1)
            device.id += "-" + std::to_string(twins);
        if (const auto problem = recall(place.driver->report.entry, device.id + device.driverVersion)) {
            device.problem = *problem;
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
        throw Error(Error::Kind::Device, "it is no longer there");
    const std::string library = place->driver->report.entry.library;
    worker = std::move(place->driver->idle);
    lock.unlock();

    if (!worker) {
        worker = std::make_unique<Worker>(m_setup.worker, library, m_stop.get_token());
        std::vector<DeviceInfo> listed;
        for (const PlatformInfo& platform : worker->list().platforms)
            listed.insert(listed.end(), platform.devices.begin(), platform.devices.end());
        if (place->index >= listed.size() || listed[place->index].name != device.name)
            throw Error(Error::Kind::Device, "its driver no longer lists it");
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
    const std::scoped_lock lock(m_mutex);
    if (const auto place = placeOf(device)) {
        place->device->problem = problem;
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
