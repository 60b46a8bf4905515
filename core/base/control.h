#pragma once

#include <functional>
#include <stop_token>

namespace satin {

/// How a caller follows and cancels long work. Cancelling is an outcome, never an exception.
struct Control {
    std::stop_token stop;
    /// Called on the working thread with the share done, from 0 to 1. May be empty.
    std::function<void(double)> progress;

    bool cancelled() const { return stop.stop_requested(); }

    void report(double share) const
    {
        if (progress)
            progress(share);
    }

    /// The control for a step that covers the shares `from` to `to` of this work. It must not outlive this.
    Control part(double from, double to) const
    {
        return {stop, [this, from, to](double share) { report(from + (to - from) * share); }};
    }
};

} // namespace satin
