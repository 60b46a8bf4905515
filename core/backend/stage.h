#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace satin {

/// What a driver is being asked to do. Each stage has its own deadline, and a failure names it.
enum class Stage : std::uint8_t { List, Build, Test, Run };

using StageHandler = std::function<void(Stage)>;

/// Completes "the driver crashed while ...".
constexpr std::string_view describe(Stage stage)
{
    switch (stage) {
    case Stage::List:
        return "listing its devices";
    case Stage::Build:
        return "building a kernel";
    case Stage::Test:
        return "running the known-answer test";
    case Stage::Run:
        break;
    }
    return "working on the image";
}

} // namespace satin
