#pragma once

#include "devices/device_setup.h"
#include "devices/devices.h"
#include "support/temporary_folder.h"

#include <gtest/gtest.h>

namespace satin::test {

/// A fixture that starts as a machine with no OpenCL driver and an empty cache. Tests install drivers, and
/// then use real workers.
class Machine : public testing::Test {
protected:
    Machine();

    /// One of the faults in support/fake_driver.cpp.
    void installFake(const std::string& fault);
    void installPocl();

    /// Whether a new start would find PoCL's device usable.
    bool poclWorks() const;
    /// PoCL's device, with leave to move on as `auto` has. That itself would take the built-in engine first.
    std::unique_ptr<Backend> openPocl(Devices devices);

    NoticeHandler listener();
    /// Every notice so far, with its details, a line each.
    const std::string& heard() const { return m_heard; }

    /// Renders a scene on the backend, and expects the definition's bytes.
    static void expectExact(Backend& backend, Size size = {90, 60});

    TemporaryFolder folder;
    DeviceSetup setup;

private:
    std::string m_heard;
};

} // namespace satin::test
