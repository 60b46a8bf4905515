#pragma once

#include "backend/backend.h"
#include "base/control.h"
#include "base/message.h"

#include <functional>
#include <memory>
#include <vector>

namespace satin {

class DriverSet;
struct DeviceSetup;

/// Something the user should hear of, such as a move to another device.
struct Notice {
    Message message;
    /// Longer evidence, such as a compiler's log. Often empty.
    std::string details{};
};

/// Called on whichever thread is using the backend.
using NoticeHandler = std::function<void(const Notice&)>;

/// What a backend does when its device is missing or fails. `auto` and `all` always move on.
enum class OnFailure { Stop, MoveOn };

struct Diagnosis {
    /// Plain text for a fixed-width font: loader, drivers, devices, causes and remedies.
    std::string report;
    bool openclWorks = false;
};

struct ShapeSpeed {
    KernelShape shape{};
    /// In megapixels a second, or zero with the `problem`.
    double speed = 0;
    Message problem{};
};

struct DeviceSpeed {
    /// With the `speed` and the `shape` that it keeps.
    DeviceInfo device;
    /// Empty for the built-in engine.
    std::vector<ShapeSpeed> shapes{};
};

/// The machine's devices. Every driver runs in a worker process of its own, so none can take this one down.
///
/// Any thread may call. Constructing starts nothing; the other calls may block for seconds while drivers
/// start. Backends may outlive the object that opened them.
class Devices {
public:
    /// Finds drivers as the OpenCL loader would, and `satin-worker` relative to this program or library.
    Devices();
    explicit Devices(const DeviceSetup& setup);

    /// Every device, best first and unusable ones last. The built-in engine is always among them.
    std::vector<DeviceInfo> list();

    /// Opens `auto`, `gpu`, `cpu`, `builtin`, `all`, a device's id, or part of its name. `builtin` starts no
    /// worker. Throws a Device error if nothing fits and moving on is not allowed.
    std::unique_ptr<Backend> open(std::string_view choice, NoticeHandler notify = {},
                                  OnFailure onFailure = OnFailure::Stop);

    /// Times one device, named as for `open`, or with `all` each that is usable. From then on each uses its
    /// fastest kernels, and is ranked by its speed. It takes up to a minute for each. After a cancel, it
    /// gives those that were done.
    std::vector<DeviceSpeed> benchmark(std::string_view choice = "all", const Control& control = {});

    /// Gives every driver and device that was set aside another chance.
    void retry();

    /// Makes every call that waits for a driver, now or later and on any thread, throw at once: for a program
    /// that is ending and must not wait for a compiler or a hung driver.
    void shutDown();

    /// Retries, runs a known-answer test on every device, and explains what it finds, in English unless a
    /// translator is given.
    Diagnosis diagnose(const Message::Translator& language = {});

private:
    std::shared_ptr<DriverSet> m_drivers;
};

} // namespace satin
