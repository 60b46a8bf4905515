#pragma once

#include <cstdint>
#include <functional>

namespace satin {

/// What a driver is being asked to do. Each stage has its own deadline, and a failure names it.
enum class DriverStage : std::uint8_t { List, Build, Test, Run };

using DriverStageHandler = std::function<void(DriverStage)>;

} // namespace satin
