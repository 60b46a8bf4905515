#include "devices/device_records.h"

#include "base/message_bytes.h"
#include "base/text.h"

#include <chrono>
#include <cmath>

namespace satin {
namespace {

constexpr int daysRemembered = 7;

int today()
{
    return static_cast<int>(
        std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()).time_since_epoch().count());
}

/// The prefix names the form of the entries.
std::string failureKey(const DriverEntry& driver, const DeviceInfo* device)
{
    return "coded\n" + driver.fingerprint() + (device != nullptr ? device->id + device->driverVersion : "");
}

/// A device's failed kernels are numbered from zero.
std::string kernelKey(const DriverEntry& driver, const DeviceInfo& device, std::size_t number)
{
    return failureKey(driver, &device) + "\nkernel " + std::to_string(number);
}

std::string speedKey(const DeviceInfo& device)
{
    return joined({SATIN_VERSION, device.id, device.driverVersion, std::to_string(device.computeUnits)},
                  "\n");
}

} // namespace

DeviceRecords::DeviceRecords(const std::filesystem::path& cacheFolder)
    : m_failures(DiskCache::subfolder(cacheFolder, "failures")),
      m_speeds(DiskCache::subfolder(cacheFolder, "speeds"))
{
}

// An entry is the day, a space, and the message.
std::optional<Message> DeviceRecords::load(const std::string& key) const
{
    const std::string note = m_failures.load(key).value_or("");
    const std::size_t gap = note.find(' ');
    const auto day = parseInteger(note.substr(0, gap));
    if (!day || gap == std::string::npos || std::abs(today() - *day) > daysRemembered)
        return std::nullopt;
    return parseMessageBytes(std::string_view(note).substr(gap + 1));
}

void DeviceRecords::store(const std::string& key, const Message& message) const
{
    m_failures.store(key, std::to_string(today()) + " " + bytesOf(message));
}

std::optional<Message> DeviceRecords::failureOf(const DriverEntry& driver, const DeviceInfo* device) const
{
    const std::optional<Message> problem = load(failureKey(driver, device));
    if (!problem)
        return std::nullopt;
    return Message("failed-earlier", "at an earlier start, %1", *problem);
}

void DeviceRecords::noteFailure(const DriverEntry& driver, const DeviceInfo* device,
                                const Message& problem) const
{
    store(failureKey(driver, device), problem);
}

std::vector<Message> DeviceRecords::failedKernelsOf(const DriverEntry& driver, const DeviceInfo& device)
{
    const std::scoped_lock lock(m_mutex);
    const auto [entry, isNew] = m_failedKernels.try_emplace(device.id);
    std::vector<Message>& known = entry->second;
    while (isNew) {
        std::optional<Message> next = load(kernelKey(driver, device, known.size()));
        if (!next || next->arguments.size() != 2)
            break;
        known.push_back(std::move(*next));
    }
    return known;
}

void DeviceRecords::noteFailedKernel(const DriverEntry& driver, const DeviceInfo& device,
                                     const std::string& name, const Message& problem)
{
    const std::scoped_lock lock(m_mutex);
    std::vector<Message>& known = m_failedKernels[device.id];
    known.push_back(Message("failed-kernel", "%1: %2", name, problem));
    store(kernelKey(driver, device, known.size() - 1), known.back());
}

void DeviceRecords::forgetFailures()
{
    const std::scoped_lock lock(m_mutex);
    m_failures.clear();
    m_failedKernels.clear();
}

// An entry is the speed in kilopixels a second, a space, and the shape's name.
void DeviceRecords::recallSpeed(DeviceInfo& device) const
{
    const std::string note = m_speeds.load(speedKey(device)).value_or("");
    const auto words = split(note, ' ');
    device.speed = std::max(0, parseInteger(words.front()).value_or(0)) / 1000.0;
    if (const auto shape = shapeNamed(words.back()))
        device.shape = shape;
}

void DeviceRecords::noteSpeed(const DeviceInfo& device) const
{
    m_speeds.store(speedKey(device), std::to_string(std::lround(1000 * device.speed)) + " " +
                                         std::string(device.shape ? nameOf(*device.shape) : ""));
}

} // namespace satin
