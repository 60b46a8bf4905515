#pragma once

#include "worker/driver_error.h"

#include <chrono>

namespace satin {

/// Decides what to do about each failure of a device. It is a value, and does nothing itself.
///
///     Sound --failure--> Restarted or Rebuilding --success--> OnProbation --ten minutes--> Sound
///
/// Only a sound device is restarted. In any other state, whatever is at fault is set aside.
class DeviceHealth {
public:
    using Clock = std::chrono::steady_clock;

    enum class State {
        Sound,
        /// No call has succeeded since the restart.
        Restarted,
        /// The same with an emptied cache of kernels, which is to blame if the next call succeeds.
        Rebuilding,
        OnProbation,
    };
    enum class Remedy { Restart, RestartWithEmptyCache, SetKernelsAside, SetDeviceAside };

    /// A driver may lose its device each time a laptop sleeps, so one restart cannot be the last for good.
    static constexpr std::chrono::minutes probation{10};

    State state() const { return m_state; }

    void noteSuccess()
    {
        if (m_state != State::Sound)
            m_state = State::OnProbation;
    }

    Remedy noteFailure(worker::Fault fault, Clock::time_point now)
    {
        const bool isInKernels = fault == worker::Fault::Kernels;
        if (m_state == State::Sound || (m_state == State::OnProbation && now - m_restart > probation)) {
            m_restart = now;
            m_state = isInKernels ? State::Rebuilding : State::Restarted;
            return isInKernels ? Remedy::RestartWithEmptyCache : Remedy::Restart;
        }
        if (m_state == State::Rebuilding)
            m_state = State::Restarted;
        return isInKernels ? Remedy::SetKernelsAside : Remedy::SetDeviceAside;
    }

private:
    State m_state = State::Sound;
    Clock::time_point m_restart;
};

} // namespace satin
