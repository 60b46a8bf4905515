#include "devices/device_health.h"

#include <gtest/gtest.h>

namespace satin::test {
namespace {

using worker::Fault;
using Remedy = DeviceHealth::Remedy;

DeviceHealth::Clock::time_point atMinute(int minute)
{
    return DeviceHealth::Clock::time_point(std::chrono::minutes(minute));
}

TEST(DeviceHealth, ADeviceIsRestartedOnceUnlessItHasWorkedThroughItsProbation)
{
    for (const bool hasWorked : {false, true}) {
        for (const int minute : {9, 11}) {
            DeviceHealth health;
            EXPECT_EQ(health.noteFailure(Fault::Driver, atMinute(0)), Remedy::Restart);
            if (hasWorked)
                health.noteSuccess();
            EXPECT_EQ(health.noteFailure(Fault::Outside, atMinute(minute)),
                      hasWorked && minute > 10 ? Remedy::Restart : Remedy::SetDeviceAside);
        }
    }
}

TEST(DeviceHealth, TheCacheIsSuspectedOnlyUntilTheKernelsFailWithoutIt)
{
    DeviceHealth health;
    EXPECT_EQ(health.noteFailure(Fault::Kernels, atMinute(0)), Remedy::RestartWithEmptyCache);
    EXPECT_EQ(health.state(), DeviceHealth::State::Rebuilding);
    EXPECT_EQ(health.noteFailure(Fault::Kernels, atMinute(0)), Remedy::SetKernelsAside);
    EXPECT_EQ(health.state(), DeviceHealth::State::Restarted);
}

} // namespace
} // namespace satin::test
