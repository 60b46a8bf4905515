#include "devices/driver_set.h"

#include "base/parallel.h"
#include "builtin/builtin_backend.h"
#include "hardware/device_traits.h"

#include <tuple>

namespace satin {
namespace {

using State = DriverReport::State;
using worker::DriverError;
using worker::Fault;
using worker::Worker;

/// Lower is better: a discrete GPU before an integrated one, and then the larger. The built-in engine runs
/// the code of a CPU's kernels, with no driver to start or to wait for.
auto rankOf(const DeviceInfo& device)
{
    return std::tuple(!device.usable(), device.type == DeviceType::Cpu, device.type, device.sharesHostMemory,
                      -std::int64_t{device.computeUnits} * device.clockMegahertz);
}

/// The measured devices change places among themselves, the fastest first. The others stay where they are.
void rankBySpeed(std::vector<DeviceInfo>& devices)
{
    const auto isMeasured = [](const DeviceInfo& device) { return device.usable() && device.speed > 0; };
    std::vector<DeviceInfo> measured;
    std::ranges::copy_if(devices, std::back_inserter(measured), isMeasured);
    std::ranges::stable_sort(measured, std::greater(), &DeviceInfo::speed);
    auto next = measured.begin();
    for (DeviceInfo& device : devices) {
        if (isMeasured(device))
            device = *next++;
    }
}

/// The one that the benchmark chose comes first.
std::vector<KernelShape> shapesOf(const DeviceInfo& device)
{
    std::vector<KernelShape> shapes = usualShapesFor(device);
    if (device.shape) {
        std::erase(shapes, *device.shape);
        shapes.insert(shapes.begin(), *device.shape);
    }
    return shapes;
}

void takeListing(worker::Listing listing, DriverReport& report)
{
    report.file = std::move(listing.file);
    report.platforms = std::move(listing.platforms);
    report.state = listing.loadProblem.empty() ? State::NoDevices : State::Unloadable;
    report.problem = listing.loadProblem.empty() ? Message("driver-no-devices", "it finds no device")
                                                 : Message::verbatim(listing.loadProblem);
    for (const PlatformInfo& platform : report.platforms) {
        if (!platform.devices.empty()) {
            report.state = State::Working;
            report.problem = {};
            return;
        }
        if (!platform.problem.empty())
            report.problem = platform.problem;
    }
}

} // namespace

DriverSet::DriverSet(DeviceSetup setup)
    : m_setup(std::move(setup)), m_records(m_setup.cacheFolder), m_kernelCache(m_setup.cacheFolder),
      m_builtin(BuiltinBackend::info())
{
    m_records.recallSpeed(m_builtin);
}

std::unique_ptr<Worker> DriverSet::startWorker(const std::string& library)
{
    worker::WorkerSetup setup = m_setup.worker;
    setup.environment.merge(m_kernelCache.environment());
    return std::make_unique<Worker>(setup, library, m_stop.get_token());
}

DriverSet::Driver DriverSet::ask(const DriverEntry& entry)
{
    if (entry.library.empty())
        return {
            {entry, State::Unloadable, Message("driver-entry-empty", "the file is empty or cannot be read")}};
    if (const auto problem = m_records.failureOf(entry))
        return {{entry, State::SetAside, *problem}, nullptr, true};

    for (bool lastTry = false;; lastTry = true) {
        Driver driver{{entry, State::NoWorker}};
        try {
            driver.idle = startWorker(entry.library);
            driver.idle->loader();
            driver.report.state = State::SetAside; // From here on, a failure is the driver's.
            takeListing(driver.idle->list(), driver.report);
        } catch (const Error& error) {
            const auto* inWorker = dynamic_cast<const DriverError*>(&error);
            const bool isFromOutside = inWorker != nullptr && inWorker->fault() == Fault::Outside;
            if (isFromOutside && !lastTry && !isShutDown())
                continue;
            driver.report.problem = error.message();
            driver.report.details = error.details();
            if (driver.report.state == State::SetAside && !isFromOutside && !isShutDown())
                m_records.noteFailure(entry, nullptr, error.message());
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
            *driver = {
                {driver->report.entry, State::NoDevices,
                 Message("driver-duplicate", "it is the same library as %1", first->report.entry.library)}};
    }
    m_drivers = std::move(asked);

    std::map<std::string, int> seen;
    for (const Place& place : places()) {
        DeviceInfo& device = *place.device;
        if (const int twins = ++seen[device.id]; twins > 1)
            device.id += "-" + std::to_string(twins);
        m_records.recallSpeed(device);
        if (const auto problem = m_records.failureOf(place.driver->report.entry, &device)) {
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
    std::vector found{m_builtin};
    for (const Place& place : places())
        found.push_back(*place.device);
    std::stable_sort(found.begin(), found.end(),
                     [](const DeviceInfo& a, const DeviceInfo& b) { return rankOf(a) < rankOf(b); });
    rankBySpeed(found);
    return found;
}

std::string DriverSet::loader() const
{
    return Worker(m_setup.worker, {}, m_stop.get_token()).loader();
}

std::unique_ptr<Worker> DriverSet::connect(const DeviceInfo& device, std::optional<KernelShape> onlyShape)
{
    std::unique_lock lock(m_mutex);
    const auto place = placeOf(device);
    if (!place)
        throw Error(Error::Kind::Device, Message("device-gone", "it is no longer there"));
    const std::string library = place->driver->report.entry.library;
    worker::OpenRequest request{place->index, m_kernelCache.binaries().string(), shapesOf(*place->device)};
    if (onlyShape) {
        request.shapes = {*onlyShape};
    } else {
        for (const Message& kernel : m_records.failedKernelsOf(place->driver->report.entry, device))
            request.failedPrograms.push_back(kernel.arguments.front().text());
    }
    std::unique_ptr<Worker> worker = std::move(place->driver->idle);
    lock.unlock();

    if (!worker || worker->isInherited()) {
        worker = startWorker(library);
        std::vector<DeviceInfo> listed;
        for (const PlatformInfo& platform : worker->list().platforms)
            listed.insert(listed.end(), platform.devices.begin(), platform.devices.end());
        if (place->index >= listed.size() || listed[place->index].name != device.name)
            throw DriverError(Fault::Driver, Message("device-unlisted", "its driver no longer lists it"));
    }
    worker->call<Timing>(request);
    return worker;
}

void DriverSet::endIdleWorkers()
{
    const std::scoped_lock lock(m_mutex);
    for (Driver& driver : drivers())
        driver.idle.reset();
}

void DriverSet::setAside(const DeviceInfo& device, const Message& problem, bool lasting)
{
    const std::scoped_lock lock(m_mutex);
    if (const auto place = placeOf(device)) {
        place->device->problem = problem;
        if (lasting && !isShutDown())
            m_records.noteFailure(place->driver->report.entry, &device, problem);
    }
}

void DriverSet::setKernelAside(const DeviceInfo& device, const std::string& programs, const Message& problem)
{
    const std::scoped_lock lock(m_mutex);
    if (const auto place = placeOf(device))
        m_records.noteFailedKernel(place->driver->report.entry, device, programs, problem);
}

std::vector<Message> DriverSet::failedKernelsOf(const DeviceInfo& device)
{
    const std::scoped_lock lock(m_mutex);
    const auto place = placeOf(device);
    return place ? m_records.failedKernelsOf(place->driver->report.entry, device) : std::vector<Message>();
}

void DriverSet::keepSpeed(const DeviceInfo& measured)
{
    const std::scoped_lock lock(m_mutex);
    m_records.noteSpeed(measured);
    const auto place = measured.type == DeviceType::Builtin ? std::nullopt : placeOf(measured);
    if (DeviceInfo& device = place ? *place->device : m_builtin; device.id == measured.id) {
        device.speed = measured.speed;
        device.shape = measured.shape;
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
    m_records.forgetFailures();
    m_drivers.reset();
}

} // namespace satin
