#pragma once

#include "base/error.h"

namespace satin::worker {

/// What a failure in a worker is held against.
enum class Fault {
    /// Nothing: a lack of memory, or a kill from outside, may well be over by the next start.
    Outside,
    /// The driver, which crashed, hung or answered wrongly.
    Driver,
    /// Just the programs that it was building or testing.
    Kernels,
};

/// A Device error from a worker.
class DriverError : public Error {
public:
    DriverError(Fault fault, Message message, std::string details = {}, std::string programs = {})
        : Error(Kind::Device, std::move(message), std::move(details)), m_fault(fault),
          m_programs(std::move(programs))
    {
    }

    Fault fault() const { return m_fault; }
    /// For `Fault::Kernels`, as their `Trial` named them.
    const std::string& programs() const { return m_programs; }

private:
    Fault m_fault;
    std::string m_programs;
};

} // namespace satin::worker
