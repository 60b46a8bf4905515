#pragma once

// A DNG's three lists of opcodes: corrections of the numbers as stored, of the linear samples, and of the
// demosaiced picture. Any thread may call.

#include "sensor/recording.h"

namespace satin {

struct UnappliedOpcodes {
    /// As a list of its own, or empty.
    std::string list;
    /// The name of the first that a reader must not skip, or empty.
    std::string mandatory;
    /// It stays in the list, but Satin can apply it to a picture.
    std::optional<Warp> warp;
};

/// Adds to `levels` what Satin can apply of the list with this `number`, from 1 to 3. With no `levels`, it
/// applies none. Throws a File error if the list is damaged.
UnappliedOpcodes takeOpcodes(std::string_view list, int number, SensorLevels* levels);

} // namespace satin
